package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What a key holder's commands read and change in the schema fedb, all in the connection's transaction. */
public final class StoredKeys {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Sealed(byte[] keyRing, byte[] catalog) {}

    /**
     * How far the store has moved to the newest data key.
     *
     * @param finished nothing needs an earlier data key than this
     * @param attended whether a server is at work on it
     */
    public record Resealing(
            int finished,
            long pages,
            boolean pagesDone,
            @Nullable String waitingFor,
            boolean attended) {}

    /** The ring and its newest data key, of one moment. That key is unfinished while something needs an earlier one. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Newest(byte[] check, byte[] ring, int dataKey, boolean unfinished) {}

    private final OwnConnection database;

    /** An earlier format is first upgraded, as its server may be lost. */
    public StoredKeys(Connection connection) throws SQLException {
        this.database = new OwnConnection(connection);
        Installation.upgrade(connection);
    }

    static Newest newest(OwnConnection database) {
        return database.one(
                "SELECT key_check, key_ring, data_key, finished < data_key FROM fedb.catalog, fedb.store, fedb.resealing",
                row -> new Newest(row.getBytes(1), row.getBytes(2), row.getInt(3), row.getBoolean(4)));
    }

    public Sealed read() {
        return database
                .query("SELECT key_ring, sealed FROM fedb.catalog", row -> new Sealed(row.getBytes(1), row.getBytes(2)))
                .stream()
                .findAny()
                .orElseThrow(() -> new FedbException("XX001", "the schema fedb lacks data; let the restore finish"));
    }

    /** Keeps other transactions from changing the keys or the catalog. The transaction must be READ COMMITTED. */
    public Sealed lock() {
        database.execute("SELECT fedb.lock_catalog()");
        return read();
    }

    /** Whether some transaction has that lock in the database of a connection, which may be any role's. */
    public static boolean areLocked(Connection other) throws SQLException {
        try (Statement statement = other.createStatement();
                ResultSet held =
                        statement.executeQuery("SELECT 1 FROM " + Locks.HELD + " WHERE " + Locks.CATALOG.condition())) {
            return held.next();
        }
    }

    /** Replaces what was locked. The catalog may differ only in its version. */
    public void store(long version, Sealed sealed) {
        database.one(
                "WITH changed AS (UPDATE fedb.catalog SET version = ?, sealed = ?, key_ring = ? RETURNING version)"
                        + " INSERT INTO fedb.catalog_change SELECT version, '{}' FROM changed RETURNING 1",
                row -> true,
                version,
                sealed.catalog(),
                sealed.keyRing());
    }

    /** Has the active server take a new data key from drivers, and seal the store under it. */
    public void beginResealing(int dataKey, byte[] keyCheck) {
        database.one("UPDATE fedb.store SET key_check = ? RETURNING 1", row -> true, keyCheck);
        database.one(
                "UPDATE fedb.resealing SET data_key = ?, next_fid = 0, pages = 0, waiting_for = NULL RETURNING 1",
                row -> true,
                dataKey);
    }

    public Resealing resealing() {
        return database.one(
                """
                SELECT finished, pages, next_fid IS NULL, waiting_for, EXISTS (
                    SELECT FROM pg_catalog.pg_stat_activity WHERE datname = current_database() AND application_name = ?)
                FROM fedb.resealing""",
                row -> new Resealing(
                        row.getInt(1), row.getLong(2), row.getBoolean(3), row.getString(4), row.getBoolean(5)),
                Resealer.APPLICATION_NAME);
    }

    /** A number for a unique key that is above all that have been given out. */
    public int nextUniqueKey() {
        return database.one("SELECT nextval('fedb.key_id')", row -> row.getInt(1));
    }

    /** Whether a connection that came with this master key is open, or was a second ago. */
    public boolean isInUse(int masterKey) {
        return database.one(
                "SELECT EXISTS (SELECT FROM " + Locks.HELD + " WHERE "
                        + Locks.masterKey(masterKey).condition() + ")",
                row -> row.getBoolean(1));
    }
}
