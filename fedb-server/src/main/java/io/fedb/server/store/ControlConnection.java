package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.FedbSchema;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** The server's own connection to PostgreSQL. While it lives, no other server can become active. */
final class ControlConnection implements AutoCloseable {
    private static final int LOCK_CLASS = 0x46454442;
    static final String SERVER_LOCK = "(" + LOCK_CLASS + ", 0)";
    private static final String COMMIT_LOCK = "(" + LOCK_CLASS + ", 1)";
    private static final String CATALOG_LOCK = "(" + LOCK_CLASS + ", 2)";

    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String UNDEFINED_TABLE = "42P01";
    private static final String INSUFFICIENT_PRIVILEGE = "42501";

    private static final int COPY_HEADER = 19;
    private static final int RECOVERY_BATCH_BYTES = 4 << 20;

    /** The keepalives let PostgreSQL free the server's lock when the server's host vanishes. */
    private static final String SETTINGS = """
            SET search_path = pg_catalog, pg_temp; SET default_transaction_isolation = 'read committed';
            SET default_transaction_read_only = off; SET statement_timeout = 0; SET lock_timeout = '10s'; SET jit = off;
            SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5;
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
            """;

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;

    private final String url;
    private final Properties properties;

    private ControlConnection(String url, Properties properties) {
        this.connection = connect(url, properties);
        this.url = url;
        this.properties = properties;
    }

    static ControlConnection open(String url, Properties properties) {
        return new ControlConnection(url, properties);
    }

    /** A further connection to the same PostgreSQL, as the same role and with the same settings. The caller closes it. */
    Connection openAnother() {
        ControlConnection another = open(url, properties);
        another.execute(SETTINGS);
        return another.connection;
    }

    private static Connection connect(String url, Properties properties) {
        Properties own = new Properties();
        own.putAll(properties);
        own.setProperty("ApplicationName", "fedb-server");
        own.setProperty("socketTimeout", "60");
        try {
            Connection connection = new Driver().connect(url, own);
            if (connection == null) {
                throw new FedbException("08001", "the address of PostgreSQL is not valid");
            }
            return connection;
        } catch (SQLException e) {
            throw failure("cannot connect to PostgreSQL", e);
        }
    }

    /** Checks the database's format and reads its key's check value. */
    byte[] readKeyCheck() {
        execute(SETTINGS);
        try {
            readFormat();
        } catch (FedbException e) {
            throw switch (e.sqlState()) {
                case UNDEFINED_TABLE ->
                    new FedbException("08004", "the database is not set up for FEDB; run fedb init");
                case INSUFFICIENT_PRIVILEGE ->
                    new FedbException(e.sqlState(), "a FEDB server must log in as the role that ran fedb init");
                default -> e;
            };
        }
        return one("SELECT key_check FROM fedb.store", row -> row.getBytes(1));
    }

    /** Becomes the one active server. Afterwards nothing that an earlier one began can commit. */
    void takeOver(long epoch) {
        lock(
                SERVER_LOCK,
                "another FEDB server is active for this database; stop it, or connect through it with a"
                        + " jdbc:fedb://HOST:PORT/DB URL");
        one("SELECT setval('fedb.epoch', ?)", row -> true, epoch);
        List<String> prepared =
                query("SELECT gid FROM pg_prepared_xacts WHERE database = current_database()", row -> row.getString(1));
        lock(
                COMMIT_LOCK,
                "transactions of an earlier FEDB server are still open; end them and try again"
                        + (prepared.isEmpty() ? "" : " (prepared transactions: " + prepared + ")"));
        execute("SELECT pg_advisory_unlock" + COMMIT_LOCK);
    }

    /** Brings an earlier format up to date. Only the active server may, since an earlier one cannot run on the result. */
    synchronized void upgrade() {
        if (readFormat() < FedbSchema.FORMAT) {
            try {
                connection.setAutoCommit(false);
                FedbSchema.define(connection);
                connection.commit();
                connection.setAutoCommit(true);
            } catch (SQLException e) {
                throw failure("cannot upgrade the schema fedb, which is left as it was", e);
            }
        }
    }

    /** Durably raises the ceiling on slots, and returns the new one. */
    long leaseSlots(long count) {
        return one(
                "UPDATE fedb.store SET slot_ceiling = slot_ceiling + ? RETURNING slot_ceiling",
                row -> row.getLong(1),
                count);
    }

    /** Whether no open transaction has changed the catalog. */
    boolean isCatalogSettled() {
        return one("SELECT pg_try_advisory_xact_lock_shared" + CATALOG_LOCK, row -> row.getBoolean(1));
    }

    /** Streams the log in batches. COPY hands over one record at a time, however large they are. */
    synchronized void readLog(Consumer<List<byte[]>> batches) {
        try {
            CopyOut copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY fedb.log TO STDOUT BINARY");
            List<byte[]> batch = new ArrayList<>();
            long batchBytes = 0;
            int header = COPY_HEADER;
            for (byte[] data; (data = copy.readFromCopy()) != null; header = 0) {
                ByteBuffer row = ByteBuffer.wrap(data).position(header);
                boolean trailer = row.getShort() < 0;
                if (!trailer) {
                    byte[] record = new byte[row.getInt()];
                    row.get(record);
                    batch.add(record);
                    batchBytes += record.length;
                }
                if (trailer || batchBytes >= RECOVERY_BATCH_BYTES) {
                    batches.accept(batch);
                    batch = new ArrayList<>();
                    batchBytes = 0;
                }
            }
        } catch (SQLException e) {
            throw failure("cannot read fedb.log", e);
        }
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
            throw failure("the FEDB server's own connection to PostgreSQL failed", e);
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

    private int readFormat() {
        int format = one("SELECT format FROM fedb.store", row -> row.getInt(1));
        if (format < 1 || format > FedbSchema.FORMAT) {
            throw FedbException.unsupported("the database has FEDB format " + format + "; upgrade FEDB to open it");
        }
        return format;
    }

    private void lock(String lock, String whenHeld) {
        try {
            execute("SELECT pg_advisory_lock" + lock);
        } catch (FedbException e) {
            throw e.sqlState().equals(LOCK_NOT_AVAILABLE) ? new FedbException("08004", whenHeld) : e;
        }
    }

    private synchronized void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure("the FEDB server's own connection to PostgreSQL failed", e);
        }
    }

    private static FedbException failure(String what, SQLException cause) {
        String sqlState = cause.getSQLState();
        return new FedbException(sqlState == null ? "08006" : sqlState, what + ": " + cause.getMessage(), cause);
    }
}
