package io.fedb.sql.ddl;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds tables in the catalog and in PostgreSQL, and stores changes to the catalog. */
final class Tables {
    private final DdlSession session;
    private Catalog catalog;

    /** Takes the catalog's lock. */
    Tables(DdlSession session) {
        this.session = session;
        this.catalog = session.lockCatalog();
    }

    static List<Table> candidates(List<Table> tables, Name name) {
        return tables.stream()
                .filter(table -> table.name().equals(name.last())
                        && (name.qualifier() == null || table.schema().equals(name.qualifier())))
                .toList();
    }

    /** The tables with a confidential key that the name of an index could mean. */
    static List<Table> withKey(Catalog catalog, Name index) {
        return catalog.tables().stream()
                .filter(table -> index.qualifier() == null || table.schema().equals(index.qualifier()))
                .filter(table ->
                        table.keys().stream().anyMatch(key -> key.name().equals(index.last())))
                .toList();
    }

    static Set<String> confidentialColumns(List<Table> tables) {
        return tables.stream()
                .flatMap(table -> table.columns().stream())
                .map(Column::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    DdlSession session() {
        return session;
    }

    Catalog catalog() {
        return catalog;
    }

    /** The first column of a query's rows, with the empty string for NULL. */
    List<String> strings(String sql, String... parameters) {
        return session.query(sql, parameters).stream()
                .map(row -> Objects.requireNonNullElse(row.get(0), ""))
                .toList();
    }

    /** The one value that a query gives. */
    String string(String sql, String... parameters) {
        return String.join("", strings(sql, parameters));
    }

    /**
     * The schema of the table or index that a name means now, or null if there is none. PostgreSQL is not believed
     * about a schema that the name itself gives.
     */
    @Nullable
    String schemaOf(Name name) {
        String schema = string("""
                SELECT n.nspname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                WHERE c.oid = pg_catalog.to_regclass($1)""", name.sql());
        return schema.isEmpty() ? null : Objects.requireNonNullElse(name.qualifier(), schema);
    }

    boolean exists(String schema, String name) {
        return schemaOf(Name.of(schema, name)) != null;
    }

    /** Stores a catalog with one table's entry replaced. A table with no confidential column has no entry. */
    void replace(String schema, String name, Table next) {
        List<Table> tables = new ArrayList<>(catalog.tables());
        tables.remove(catalog.table(schema, name));
        if (!next.columns().isEmpty()) {
            tables.remove(catalog.table(next.schema(), next.name()));
            tables.add(next);
        }
        store(tables);
    }

    /** Removes the entries of tables that are gone, and their domains. */
    void forget(List<Table> gone) {
        if (!gone.isEmpty()) {
            List<Table> tables = new ArrayList<>(catalog.tables());
            tables.removeAll(new HashSet<>(gone));
            store(tables);
            gone.forEach(table -> table.columns().forEach(this::dropDomain));
        }
    }

    void store(List<Table> tables) {
        store(tables, catalog.views());
    }

    void store(List<Table> tables, List<Catalog.View> views) {
        catalog = new Catalog(catalog.version() + 1, List.copyOf(tables), List.copyOf(views));
        session.storeCatalog(catalog);
    }

    void dropDomain(Column column) {
        session.query("SELECT fedb.drop_partition(" + column.partition() + ")");
    }
}
