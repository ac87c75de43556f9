package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Planner;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Namesakes;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.syntax.Name;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    /** Takes in what another command has stored. */
    void refresh() {
        catalog = session.lockCatalog();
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
        return schemaOf(name, session);
    }

    /** The same, without the catalog's lock. */
    static @Nullable String schemaOf(Name name, DdlSession session) {
        List<List<@Nullable String>> found = session.query("""
                SELECT n.nspname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                WHERE c.oid = pg_catalog.to_regclass($1)""", name.sql());
        return found.isEmpty()
                ? null
                : name.qualifier() != null ? name.qualifier() : found.get(0).get(0);
    }

    /** The table's entry, if it has one. */
    List<Table> entries(String schema, String name) {
        return candidates(catalog.tables(), Name.of(schema, name));
    }

    boolean exists(String schema, String name) {
        return schemaOf(Name.of(schema, name)) != null;
    }

    /** Plans a query or a write under the newest catalog. Null means that PostgreSQL may get its text. */
    Planner.@Nullable Prepared plan(String sql, Set<String> dependents) {
        Set<String> others = new HashSet<>(dependents);
        catalog.views().forEach(view -> others.remove(view.name()));
        return new Planner(catalog, others).prepare(Statement.split(sql).get(0), List.of(), "", session);
    }

    Set<String> columnNames(String table) {
        return new HashSet<>(strings("""
                SELECT attname FROM pg_catalog.pg_attribute
                WHERE attrelid = pg_catalog.to_regclass($1) AND attnum > 0 AND NOT attisdropped""", table));
    }

    /** The schema in which a table of that name would be created. */
    String creationSchema(Name name) {
        String schema = name.qualifier() == null ? string("SELECT pg_catalog.current_schema()") : name.qualifier();
        if (schema.isEmpty()) {
            throw new FedbException("3F000", "no schema has been selected to create in");
        }
        return schema;
    }

    /**
     * The entry of the table that a name means, or null if it is plain. Which schema an unqualified name is
     * in is only PostgreSQL's word, so it must not change what is confidential.
     */
    @Nullable
    Table entryOf(Name name) {
        String schema = schemaOf(name);
        if (schema == null) {
            throw new FedbException("42P01", "relation " + name.sql() + " does not exist");
        } else if (name.qualifier() == null) {
            new Namesakes(catalog).check(name.last(), schema, session.searchPath());
        }
        return catalog.table(schema, name.last());
    }

    /** These tables and their partitions, at every depth. */
    Set<TableName> withPartitions(Set<TableName> roots) {
        Set<TableName> family = new HashSet<>(roots);
        for (int before = 0; before < family.size(); ) {
            before = family.size();
            catalog.tables().stream()
                    .filter(table -> family.contains(table.parent()))
                    .map(Table::qualifiedName)
                    .forEach(family::add);
        }
        return family;
    }

    static Table withParent(Table table, @Nullable TableName parent) {
        return table.at(table.qualifiedName(), parent);
    }

    /** Stores a catalog with these entries in the place of any of their names. One without columns is left out. */
    void replace(List<Table> next) {
        Set<TableName> names = next.stream().map(Table::qualifiedName).collect(Collectors.toSet());
        store(Stream.concat(
                        catalog.tables().stream().filter(table -> !names.contains(table.qualifiedName())),
                        next.stream().filter(table -> !table.columns().isEmpty()))
                .toList());
    }

    /** Follows tables to new names or schemas. PostgreSQL has allowed that, so any entries there were stale. */
    void move(UnaryOperator<TableName> to) {
        Set<TableName> targets = catalog.tables().stream()
                .map(Table::qualifiedName)
                .filter(name -> !to.apply(name).equals(name))
                .map(to)
                .collect(Collectors.toSet());
        forget(catalog.tables().stream()
                .filter(table -> targets.contains(table.qualifiedName()))
                .toList());
        store(catalog.tables().stream()
                .map(table -> table.at(
                        to.apply(table.qualifiedName()), table.parent() == null ? null : to.apply(table.parent())))
                .toList());
    }

    /** Removes the entries of tables that are gone, those of their partitions, and their domains. */
    void forget(List<Table> gone) {
        if (!gone.isEmpty()) {
            Set<TableName> family =
                    withPartitions(gone.stream().map(Table::qualifiedName).collect(Collectors.toSet()));
            store(catalog.tables().stream()
                    .filter(table -> !family.contains(table.qualifiedName()))
                    .toList());
            gone.stream().flatMap(table -> table.columns().stream()).distinct().forEach(this::dropDomain);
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
