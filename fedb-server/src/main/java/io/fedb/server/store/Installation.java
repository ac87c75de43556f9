package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.FedbSchema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGConnection;

/** Creates the schema {@code fedb}. */
public final class Installation {
    private static final int OLDEST_POSTGRESQL = 14;

    private Installation() {}

    /** Installs in the connection's transaction, which the caller commits once the keys are safe on disk. */
    public static void install(Connection connection, byte[] wrappedKey, byte[] keyCheck, byte[] sealedCatalog)
            throws SQLException {
        requireSuitable(connection);
        FedbSchema.define(connection);
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO fedb.store (format, wrapped_key, key_check) VALUES (?, ?, ?);"
                        + "INSERT INTO fedb.catalog (version, sealed) VALUES (0, ?)")) {
            insert.setInt(1, FedbSchema.FORMAT);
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
}
