package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.FedbSchema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One of the server's own connections to PostgreSQL, with FedbExceptions for failures. Thread-safe. */
class OwnConnection implements AutoCloseable {
    private static final String FAILED = "the FEDB server's own connection to PostgreSQL failed";
    private static final String UNDEFINED_TABLE = "42P01";
    static final String INSUFFICIENT_PRIVILEGE = "42501";

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    final Connection connection;

    OwnConnection(Connection connection) {
        this.connection = connection;
    }

    /** Fails unless the database has a format that this version can open. */
    int readFormat() {
        int format;
        try {
            format = one("SELECT format FROM fedb.store", row -> row.getInt(1));
        } catch (FedbException e) {
            throw switch (e.sqlState()) {
                case UNDEFINED_TABLE ->
                    new FedbException("08004", "the database is not set up for FEDB; run fedb init");
                case INSUFFICIENT_PRIVILEGE ->
                    new FedbException(e.sqlState(), "a FEDB server must log in as the role that ran fedb init");
                default -> e;
            };
        }
        if (format < 1 || format > FedbSchema.FORMAT) {
            throw FedbException.unsupported("the database has FEDB format " + format + "; upgrade FEDB to open it");
        }
        return format;
    }

    <T> T one(String sql, RowReader<T> reader, Object... parameters) {
        List<T> rows = query(sql, reader, parameters);
        if (rows.size() != 1) {
            throw new FedbException("XX001", "the schema fedb is damaged: a row is missing; restore it from a backup");
        }
        return rows.get(0);
    }

    synchronized <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            List<T> results = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
            }
            return results;
        } catch (SQLException e) {
            throw failure(FAILED, e);
        }
    }

    synchronized void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure(FAILED, e);
        }
    }

    void awaitRepliesFor(Duration timeout) {
        try {
            connection.setNetworkTimeout(Runnable::run, (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
        } catch (SQLException e) {
            throw failure(FAILED, e);
        }
    }

    boolean isClosed() {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    /** Closes the socket, which also fails a statement that another thread is waiting for. */
    void abort() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            throw failure("cannot close the connection to PostgreSQL", e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure("cannot close the connection to PostgreSQL", e);
        }
    }

    static FedbException failure(String what, SQLException cause) {
        String sqlState = cause.getSQLState();
        return new FedbException(sqlState == null ? "08006" : sqlState, what + ": " + cause.getMessage(), cause);
    }
}
