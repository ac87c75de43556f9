package io.fedb.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** The tables and functions of the schema {@code fedb}, which the driver and the server both call. */
public final class FedbSchema {
    /** The version of the layout. A release that changes a script raises it, so that servers run the scripts again. */
    public static final int FORMAT = 3;

    /** Each must work on an empty database, on every earlier format and on its own result. */
    private static final String SCRIPTS = """
            store.sql
            keys.sql
            planner.sql
            views.sql
            optional.sql
            ddl.sql
            reach.sql
            restore.sql
            collection.sql
            status.sql
            privileges.sql
            """;

    private FedbSchema() {}

    /** Creates the schema, or brings an earlier format's up to date, in the connection's transaction. */
    public static void define(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String name : SCRIPTS.lines().toList()) {
                statement.execute(script(name));
            }
            statement.execute("UPDATE fedb.store SET format = " + FORMAT);
        }
    }

    private static String script(String name) {
        try (InputStream script = requireNonNull(FedbSchema.class.getResourceAsStream("schema/" + name), name)) {
            return new String(script.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
