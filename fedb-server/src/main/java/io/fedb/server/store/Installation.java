package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.FedbSchema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;

/** Creates the schema {@code fedb}, and stores its wrapped keys. */
public final class Installation {
    private static final int OLDEST_POSTGRESQL = 14;
    private static final int MAX_WRAPPINGS = 100;

    static final String WRAPPINGS = "SELECT wrapped FROM fedb.wrapping ORDER BY wrapped LIMIT " + MAX_WRAPPINGS;

    private Installation() {}

    /** Installs in the connection's transaction, which the caller commits once the keys are safe on disk. */
    public static void install(Connection connection, byte[] keyCheck, byte[] sealedCatalog) throws SQLException {
        requireSuitable(connection);
        FedbSchema.define(connection);
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO fedb.store (format, key_check) VALUES (?, ?);"
                        + "INSERT INTO fedb.catalog (version, sealed) VALUES (0, ?)")) {
            insert.setInt(1, FedbSchema.FORMAT);
            insert.setBytes(2, keyCheck);
            insert.setBytes(3, sealedCatalog);
            insert.execute();
        }
    }

    /** Fails unless the schema is there, is of this version's format, and is the role's to read. */
    public static void requireCurrent(Connection connection) {
        if (new OwnConnection(connection).readFormat() < FedbSchema.FORMAT) {
            throw new FedbException(
                    "55000", "the database has an earlier FEDB format; start this version's server, which upgrades it");
        }
    }

    /** The data key under each master key. An earlier format is first upgraded, as its server may be lost. */
    public static List<byte[]> wrappings(Connection connection) throws SQLException {
        if (holds(connection, "NOT EXISTS (SELECT FROM fedb.store WHERE format = " + FedbSchema.FORMAT + ")")) {
            if (!holds(connection, "(SELECT format FROM fedb.store) < " + FedbSchema.FORMAT)) {
                throw FedbException.unsupported("the database has a later FEDB format; upgrade FEDB to open it");
            }
            if (!holds(
                    connection,
                    "pg_try_advisory_xact_lock%s AND pg_try_advisory_xact_lock%s"
                            .formatted(Locks.SERVER.arguments(), Locks.COMMIT.arguments()))) {
                throw new FedbException(
                        "55006",
                        "a server of an earlier FEDB version is active, or has left transactions; upgrade it first");
            }
            FedbSchema.define(connection);
        }
        List<byte[]> wrappings = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(WRAPPINGS)) {
            while (rows.next()) {
                wrappings.add(rows.getBytes(1));
            }
        }
        return wrappings;
    }

    public static void addWrapping(Connection connection, byte[] wrapped) throws SQLException {
        if (wrappings(connection).size() >= MAX_WRAPPINGS) {
            throw new FedbException("54000", "a database can have at most " + MAX_WRAPPINGS + " master keys");
        }
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO fedb.wrapping VALUES (?)")) {
            insert.setBytes(1, wrapped);
            insert.execute();
        }
    }

    /** Keeps other transactions from changing the catalog, and gives it sealed. */
    public static byte[] lockCatalog(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT fedb.lock_catalog()");
            try (ResultSet row = statement.executeQuery("SELECT sealed FROM fedb.catalog")) {
                if (!row.next()) {
                    throw new FedbException("XX001", "the schema fedb lacks data; let the restore finish");
                }
                return row.getBytes(1);
            }
        }
    }

    /** Stores a catalog that differs from the locked one only in its version. */
    public static void renumberCatalog(Connection connection, long version, byte[] sealed) throws SQLException {
        try (PreparedStatement update = connection.prepareStatement(
                "WITH changed AS (UPDATE fedb.catalog SET version = ?, sealed = ? RETURNING version)"
                        + " INSERT INTO fedb.catalog_change SELECT version, '{}' FROM changed")) {
            update.setLong(1, version);
            update.setBytes(2, sealed);
            update.execute();
        }
    }

    private static void requireSuitable(Connection connection) throws SQLException {
        if (connection.getMetaData().getDatabaseMajorVersion() < OLDEST_POSTGRESQL) {
            throw FedbException.unsupported("FEDB needs PostgreSQL " + OLDEST_POSTGRESQL + " or later");
        }
        if (!"UTF8".equals(connection.unwrap(PGConnection.class).getParameterStatus("server_encoding"))) {
            throw FedbException.unsupported("FEDB needs a database whose encoding is UTF8");
        }
        if (holds(connection, "to_regnamespace('fedb') IS NOT NULL")) {
            throw new FedbException(
                    "42P06", "the database already has a schema fedb; use the keys that were made with it");
        }
    }

    private static boolean holds(Connection connection, String condition) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet answer = statement.executeQuery("SELECT " + condition)) {
            return answer.next() && answer.getBoolean(1);
        }
    }
}
