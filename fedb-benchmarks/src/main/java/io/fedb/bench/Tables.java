package io.fedb.bench;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;

/** Gets large tables ready quickly. */
final class Tables {
    private Tables() {}

    /** In one transaction, so that PostgreSQL writes the rows once, and no WAL for them. */
    static void create(Connection connection, String table, String columns, Stream<String> lines) throws SQLException {
        connection.setAutoCommit(false);
        Deployment.execute(connection, "CREATE TABLE " + table + " (" + columns + ")");
        Deployment.copyIn(connection, "COPY " + table + " FROM STDIN (FREEZE)", lines);
        connection.setAutoCommit(true);
    }

    /** Loading passes PostgreSQL's buffers by, and short rounds would be over before they had filled them. */
    static void prewarm(Deployment deployment) throws IOException, SQLException {
        prewarm(deployment.connection(Side.EMBEDDED_CONFIDENTIAL, 0).getCatalog());
        prewarm(deployment.served().database());
    }

    private static void prewarm(String database) throws IOException, SQLException {
        Deployment.administer(
                database,
                "CREATE EXTENSION pg_prewarm; SELECT pg_prewarm(oid) FROM pg_class"
                        + " WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i')");
    }
}
