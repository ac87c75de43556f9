package io.fedb.cli;

import static java.util.stream.Collectors.toSet;

import io.fedb.server.collection.Queries;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.ddl.Conversion;
import java.sql.SQLException;
import java.util.Set;

/** Finds what was changed past FEDB: columns and keys that no longer match the sealed catalog, and objects that compute on FIDs. */
final class SchemaCheck {
    private static final String COLUMN = """
            SELECT format('%I.%I.%I', schema, relation, name), (
                SELECT format_type(atttypid, NULL) FROM pg_namespace n
                JOIN pg_class c ON relnamespace = n.oid JOIN pg_attribute ON attrelid = c.oid
                WHERE (nspname, relname, attname) = (schema::name, relation::name, name::name))
            FROM (VALUES (?, ?, ?)) wanted (schema, relation, name)""";

    /** A row if the table is there, but has no unique index on the tag column. */
    private static final String UNENFORCED = """
            SELECT format('%I.%I', nspname, relname) FROM pg_namespace n JOIN pg_class c ON relnamespace = n.oid
            WHERE (nspname, relname) = (?::name, ?::name) AND NOT EXISTS (
                SELECT FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
                WHERE indrelid = c.oid AND indisunique AND indisvalid AND attname = ?::name)""";

    /** What fedb.computing leaves out, as no statement of an application names it, and views that replace a stand-in. */
    private static final String DEPENDENTS = """
            SELECT DISTINCT pg_describe_object(classid, objid, 0)
            FROM pg_type t JOIN pg_attribute ON atttypid = t.oid
            JOIN pg_depend d ON refclassid = 'pg_class'::regclass AND (refobjid, refobjsubid) = (attrelid, attnum)
            LEFT JOIN pg_constraint k ON classid = k.tableoid AND objid = k.oid
            LEFT JOIN pg_index ON indrelid = attrelid
                AND indexrelid = CASE WHEN classid = refclassid THEN objid ELSE conindid END
            LEFT JOIN pg_rewrite r ON classid = r.tableoid AND objid = r.oid
            WHERE typnamespace = 'fedb'::regnamespace AND typtype = 'd' AND (
                contype = 'f'
                OR (indisunique OR indisexclusion) AND attnum = ANY ((indkey::int2[])[0:indnkeyatts - 1])
                OR concat(indexprs, indpred) ~ (':varattno ' || attnum || ' ')
                OR (SELECT relname FROM pg_class WHERE oid = ev_class) = ANY (?::name[]) AND NOT EXISTS (
                    SELECT FROM pg_depend
                    WHERE (classid, objid) = (d.classid, d.objid) AND refobjid = 'fedb.stand_in'::regproc))
            ORDER BY 1""";

    private static final String COMPUTING = "Made past FEDB";

    private SchemaCheck() {}

    static void run(Queries database, Catalog catalog, Findings findings) throws SQLException {
        for (Catalog.Table table : catalog.tables()) {
            for (Catalog.Column column : table.columns()) {
                compare(database, table, column, findings);
            }
            // A conversion builds its indexes last.
            if (!table.name().startsWith(Conversion.PREFIX)) {
                findUnenforced(database, table, findings);
            }
        }
        Set<String> views = catalog.views().stream().map(Catalog.View::name).collect(toSet());
        for (String name : database.strings("SELECT * FROM fedb.computing()")) {
            if (!views.contains(name)) {
                findings.add(COMPUTING, "\"" + name + "\", or something that it has or uses, may compute on FIDs");
            }
        }
        for (String object : database.strings(DEPENDENTS, (Object) views.toArray(String[]::new))) {
            findings.add(COMPUTING, object + " computes on FIDs");
        }
    }

    private static void findUnenforced(Queries database, Catalog.Table table, Findings findings) throws SQLException {
        for (Catalog.Key key : table.keys()) {
            if (!key.awaitsIndex()) {
                database.strings(UNENFORCED, table.schema(), table.name(), key.tagColumn())
                        .forEach(
                                name -> findings.add(name, "the unique key \"" + key.name() + "\" has lost its index"));
            }
        }
    }

    private static void compare(Queries database, Catalog.Table table, Catalog.Column column, Findings findings)
            throws SQLException {
        String expected = "fedb.p" + column.partition();
        String[] found = database.one(
                COLUMN,
                row -> new String[] {row.getString(1), row.getString(2)},
                table.schema(),
                table.name(),
                column.name());
        if (!expected.equals(found[1])) {
            findings.add(
                    found[0],
                    "the catalog has it as confidential, but "
                            + (found[1] == null ? "it is gone" : "its type is " + found[1] + " and not " + expected));
        }
    }
}
