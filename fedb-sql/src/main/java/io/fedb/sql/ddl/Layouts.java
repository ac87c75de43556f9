package io.fedb.sql.ddl;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes PostgreSQL's word, once, for the columns of a table whose DDL the catalog has not followed. */
public final class Layouts {
    private Layouts() {}

    public static boolean areSealed(Catalog catalog) {
        return catalog.tables().stream().noneMatch(table -> table.layout().isUnknown());
    }

    /** Completes a catalog of format 1. */
    public static String seal(DdlSession session) {
        Tables tables = new Tables(session);
        if (!areSealed(tables.catalog())) {
            tables.store(tables.catalog().tables().stream()
                    .map(table -> table.layout().isUnknown() ? table.with(found(table, tables)) : table)
                    .toList());
        }
        return "ALTER TABLE";
    }

    static Layout described(String table, Tables tables) {
        return read(tables.session().query(query("c.oid = pg_catalog.to_regclass($1)"), table));
    }

    /** A table that was dropped past FEDB must not be looked for at every connection. */
    private static Layout found(Table table, Tables tables) {
        // Not as a regclass, which would need a privilege on the schema.
        Layout layout =
                read(tables.session().query(query("n.nspname = $1 AND c.relname = $2"), table.schema(), table.name()));
        return layout.isUnknown()
                ? new Layout(table.columns().stream().map(Column::name).toList(), List.of())
                : layout;
    }

    private static String query(String condition) {
        return """
                SELECT attname, attgenerated <> '' FROM pg_catalog.pg_attribute
                JOIN pg_catalog.pg_class c ON c.oid = attrelid JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                WHERE %s AND attnum > 0 AND NOT attisdropped AND NOT pg_catalog.starts_with(attname, '%s')
                ORDER BY attnum""".formatted(condition, TableEdit.TAG_PREFIX);
    }

    private static Layout read(List<List<@Nullable String>> rows) {
        return new Layout(
                rows.stream().map(row -> String.valueOf(row.get(0))).toList(),
                rows.stream()
                        .filter(row -> "t".equals(row.get(1)))
                        .map(row -> String.valueOf(row.get(0)))
                        .toList());
    }
}
