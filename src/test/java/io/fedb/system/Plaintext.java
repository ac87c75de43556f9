package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** Searches PostgreSQL's files. */
final class Plaintext {
    private Plaintext() {}

    /** The relations of a database, catalogs included, whose files have the text. Long files are read in pieces. */
    static List<String> holders(String database, String text) throws SQLException {
        try (Connection superuser =
                DriverManager.getConnection(Shared.postgres().superuserUrl(database))) {
            execute(superuser, "CHECKPOINT");
            return rows(superuser, """
                    SELECT oid::regclass FROM pg_class WHERE NOT relisshared AND EXISTS (
                        SELECT FROM generate_series(0, pg_relation_size(oid) - 1, 1 << 24) start
                        WHERE position(convert_to(?, 'UTF8') IN pg_read_binary_file(
                            pg_relation_filepath(oid) || coalesce('.' || nullif(start >> 30, 0), ''), start % (1 << 30), 1 << 24, true)) > 0)
                    ORDER BY relname""", text);
        }
    }
}
