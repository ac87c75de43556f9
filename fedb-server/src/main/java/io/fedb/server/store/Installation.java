package io.fedb.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fedb.protocol.FedbException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.postgresql.PGConnection;

/** Creates the schema {@code fedb}. */
public final class Installation {
    /** The version of that schema's layout. */
    static final int FORMAT = 1;

    private static final int OLDEST_POSTGRESQL = 14;

    private Installation() {}

    /**
     * Installs in the connection's transaction, which the caller commits once the keys are safe on disk.
     *
     * @param resources further SQL scripts on the class path, run once the schema exists
     */
    public static void install(
            Connection connection, List<String> resources, byte[] wrappedKey, byte[] keyCheck, byte[] sealedCatalog)
            throws SQLException {
        requireSuitable(connection);
        run(connection, "/io/fedb/server/store/schema.sql");
        run(connection, "/io/fedb/server/store/reach.sql");
        for (String resource : resources) {
            run(connection, resource);
        }
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO fedb.store (format, wrapped_key, key_check) VALUES (?, ?, ?);"
                        + "INSERT INTO fedb.catalog (version, sealed) VALUES (0, ?)")) {
            insert.setInt(1, FORMAT);
            insert.setBytes(2, wrappedKey);
            insert.setBytes(3, keyCheck);
            insert.setBytes(4, sealedCatalog);
            insert.execute();
        }
    }

    private static void requireSuitable(Connection connection) throws SQLException {
        if (connection.getMetaData().getDatabaseMajorVersion() < OLDEST_POSTGRESQL) {
            throw FedbException.unsupported("FEDB needs PostgreSQL " + OLDEST_POSTGRESQL + " or later");
        }
        if (!"UTF8".equals(connection.unwrap(PGConnection.class).getParameterStatus("server_encoding"))) {
            throw FedbException.unsupported("FEDB needs a database whose encoding is UTF8");
        }
        try (Statement statement = connection.createStatement();
                ResultSet schema =
                        statement.executeQuery("SELECT FROM pg_catalog.pg_namespace WHERE nspname = 'fedb'")) {
            if (schema.next()) {
                throw new FedbException(
                        "42P06", "the database already has a schema fedb; use the keys that were made with it");
            }
        }
    }

    private static void run(Connection connection, String resource) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(script(resource));
        }
    }

    private static String script(String resource) {
        try (InputStream script = requireNonNull(Installation.class.getResourceAsStream(resource), resource)) {
            return new String(script.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
