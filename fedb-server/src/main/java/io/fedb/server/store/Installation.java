package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.FedbSchema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGConnection;

/** Creates the schema {@code fedb}, and brings it up to date. */
public final class Installation {
    private static final int OLDEST_POSTGRESQL = 14;

    private Installation() {}

    /** Installs in the connection's transaction, which the caller commits once the keys are safe on disk. */
    public static void install(Connection connection, byte[] keyCheck, StoredKeys.Sealed sealed) throws SQLException {
        requireSuitable(connection);
        FedbSchema.define(connection);
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO fedb.store (format, key_check) VALUES (?, ?);"
                        + "INSERT INTO fedb.catalog (version, sealed, key_ring) VALUES (0, ?, ?)")) {
            insert.setInt(1, FedbSchema.FORMAT);
            insert.setBytes(2, keyCheck);
            insert.setBytes(3, sealed.catalog());
            insert.setBytes(4, sealed.keyRing());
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

    /** For a command that runs beside the server, or without one. */
    static void upgrade(Connection connection) throws SQLException {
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
        if (!holds(connection, "has_database_privilege(current_database(), 'CREATE')")) {
            throw new FedbException(
                    "42501",
                    "this role may not create a schema; GRANT it CREATE ON DATABASE, or run fedb init as the database's"
                            + " owner");
        }
    }

    private static boolean holds(Connection connection, String condition) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet answer = statement.executeQuery("SELECT " + condition)) {
            return answer.next() && answer.getBoolean(1);
        }
    }
}
