package io.fedb.system;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Scripts of DDL and writes, which FEDB and the plaintext twin must answer alike. */
final class Migration {
    private Migration() {}

    /**
     * Plays one statement a line. After {@code !} it must fail, after {@code +} only FEDB runs it, and {@code ?} compares
     * the metadata of the table that follows.
     */
    static void compare(String script) {
        Shared.twin().compareInText(session -> {
            for (String line : script.strip().split("\n", -1)) {
                String rest = line.substring(1).strip();
                switch (line.charAt(0)) {
                    case '!' -> session.fails(rest);
                    case '?' -> describe(session, rest);
                    case '+' -> {
                        if (!session.isPlaintext()) {
                            Sql.execute(session.connection(), rest);
                        }
                    }
                    default -> session.run(line);
                }
            }
        });
    }

    /** The names of a table's confidential columns, by what PostgreSQL stores. */
    static List<String> confidentialColumns(String table) throws SQLException {
        try (var direct = Route.SERVER.connectDirectly()) {
            return Sql.rows(direct, """
                    SELECT attname FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
                    WHERE attrelid = ?::regclass AND typnamespace = 'fedb'::regnamespace ORDER BY attnum""", table);
        }
    }

    private static void describe(Session session, String table) throws SQLException {
        DatabaseMetaData metadata = session.connection().getMetaData();
        note(
                session,
                metadata.getColumns(null, null, table, "%"),
                "COLUMN_NAME TYPE_NAME COLUMN_SIZE DECIMAL_DIGITS NULLABLE");
        note(session, metadata.getPrimaryKeys(null, null, table), "COLUMN_NAME KEY_SEQ PK_NAME");
        note(session, metadata.getBestRowIdentifier(null, null, table, 0, true), "COLUMN_NAME TYPE_NAME");
        note(
                session,
                metadata.getIndexInfo(null, null, table, false, true),
                "INDEX_NAME NON_UNIQUE COLUMN_NAME FILTER_CONDITION");
    }

    private static void note(Session session, ResultSet result, String labels) throws SQLException {
        try (result) {
            List<String> values = new ArrayList<>();
            while (result.next()) {
                for (String label : labels.split(" ", -1)) {
                    values.add(result.getString(label));
                }
            }
            session.note(labels + " after " + session.latest(), values.toString());
        }
    }
}
