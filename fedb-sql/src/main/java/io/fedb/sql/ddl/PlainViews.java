package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Name;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The views that a table had while it was plain. FEDB must now see writes through them, so the catalog needs them. */
final class PlainViews {
    /** Those in the way of a confidential column, each after the views that it reads. */
    private static final String ABOVE = """
            WITH RECURSIVE above (relation, depth) AS (
                SELECT pg_catalog.to_regclass($1), 0
                UNION SELECT relid, 0 FROM pg_catalog.pg_partition_tree(pg_catalog.to_regclass($1))
                UNION SELECT ev_class, depth + 1 FROM above
                JOIN pg_catalog.pg_depend d ON refobjid = relation AND refclassid = 'pg_catalog.pg_class'::pg_catalog.regclass
                JOIN pg_catalog.pg_rewrite r ON classid = r.tableoid AND objid = r.oid AND ev_class <> relation
                WHERE depth < 16)
            SELECT nspname, relname, pg_catalog.array_to_string(reloptions, ', '), pg_catalog.pg_get_viewdef(c.oid)
            FROM (SELECT relation, pg_catalog.max(depth) AS depth FROM above GROUP BY 1) found
            JOIN pg_catalog.pg_class c ON c.oid = relation AND relkind = 'v' AND relpersistence <> 't'
            JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
            WHERE relname IN (SELECT * FROM fedb.computing()) ORDER BY depth""";

    private PlainViews() {}

    /** Defines each again, as PostgreSQL prints it. */
    static void adopt(TableEdit edit, Set<String> dependents) {
        Tables tables = edit.tables();
        for (List<@Nullable String> row : tables.session().query(ABOVE, edit.sql())) {
            String schema = String.valueOf(row.get(0));
            Name name = Name.of(schema, String.valueOf(row.get(1)));
            if (tables.catalog().view(schema, name.last()) != null || dependents.contains(name.last())) {
                continue;
            }
            String sql = "CREATE OR REPLACE VIEW " + name.sql()
                    + (row.get(2) == null ? "" : " WITH (" + row.get(2) + ")") + " AS " + row.get(3);
            if (Commands.read(Statement.split(sql).get(0), tables.catalog(), dependents)
                    instanceof Command.Run create) {
                create.run(tables.session());
                tables.refresh();
            }
            Catalog.View made = tables.catalog().view(schema, name.last());
            // PostgreSQL must not choose a query for the enclave.
            if (made != null && !made.isPlain()) {
                throw FedbException.unsupported(
                        "view " + name.sql() + " would read confidential columns: drop it, and make it again");
            }
        }
    }
}
