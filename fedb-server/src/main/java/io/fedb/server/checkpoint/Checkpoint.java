package io.fedb.server.checkpoint;

import io.fedb.enclave.CheckpointStep;
import io.fedb.enclave.Durability;
import io.fedb.protocol.FedbException;
import io.fedb.server.CrashPoint;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** The SQL that reads the last checkpoint and writes the next, as docs/storage.md describes. Not thread-safe. */
final class Checkpoint {
    /** The database has gone back in time, so that the enclave knows of pages that it lacks. */
    static final class Superseded extends FedbException {
        private static final long serialVersionUID = 1L;

        Superseded() {
            super("08006", "fedb.manifest is not the one that this server wrote last");
        }
    }

    private final Durability enclave;
    private final long epoch;

    /** The last manifest known to have committed, and those since whose outcome is unknown. */
    private final Set<Long> possibleManifests = new HashSet<>();

    Checkpoint(Durability enclave, long epoch) {
        this.enclave = enclave;
        this.epoch = epoch;
    }

    /** Fails if a later server has taken over, and otherwise makes any wait for the end of the transaction. */
    static void fence(Connection connection, long epoch) throws SQLException {
        update(connection, "SELECT fedb.append(?, NULL)", epoch);
    }

    /** Loads the manifest and replays the log. Gives the log's size. */
    long recover(Connection connection) throws SQLException {
        // Otherwise a later server's checkpoint could come between the two.
        begin(connection);
        possibleManifests.add(load(connection, enclave));
        long bytes = LogReplay.run(connection, "SELECT record FROM fedb.log", enclave)
                .bytes();
        connection.setAutoCommit(true);
        return bytes;
    }

    /** Gives the enclave the manifest, and returns its id. */
    static long load(Connection connection, Durability enclave) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT id, sealed, EXISTS (SELECT FROM fedb.page) FROM fedb.manifest")) {
            if (!row.next() || (row.getBytes(2) == null && row.getBoolean(3))) {
                throw new FedbException("XX001", "fedb.manifest is missing; restore the database from a backup");
            }
            if (row.getBytes(2) != null) {
                enclave.load(row.getBytes(2));
            }
            return row.getLong(1);
        }
    }

    /** Tells whether there was anything to do. After a failure the connection must be dropped. */
    boolean write(Connection connection) throws SQLException {
        begin(connection);
        lockManifest(connection);
        // The records go first. Whichever the DELETE sees have their values in the enclave before it begins, in
        // whatever order they committed. Only an earlier server's can be news to it.
        String delete =
                "DELETE FROM fedb.log RETURNING CASE WHEN substr(record, 1, 16) <> decode('%s', 'hex') THEN record END"
                        .formatted(HexFormat.of().formatHex(enclave.logSalt()));
        long records = LogReplay.run(connection, delete, enclave).rows();
        CrashPoint.CHECKPOINT_AFTER_DELETE.reach();
        if (!enclave.beginCheckpoint() && records == 0) {
            connection.setAutoCommit(true);
            return false;
        }
        CheckpointStep step;
        CheckpointStep.Block manifest;
        do {
            step = enclave.nextStep();
            manifest = step.manifest();
            insert(connection, step.blocks());
            CrashPoint.CHECKPOINT_AFTER_PAGES.reach();
        } while (manifest == null);
        update(connection, "DELETE FROM fedb.page WHERE id = ANY (?)", step.obsolete());
        update(
                connection,
                "UPDATE fedb.manifest SET id = ?, sealed = ?, written = now()",
                manifest.id(),
                manifest.sealed());
        possibleManifests.add(manifest.id());
        CrashPoint.CHECKPOINT_BEFORE_COMMIT.reach();
        connection.setAutoCommit(true);
        CrashPoint.CHECKPOINT_AFTER_COMMIT.reach();
        enclave.confirmCheckpoint();
        possibleManifests.retainAll(Set.of(manifest.id()));
        return true;
    }

    /**
     * Makes the space of the deleted rows reusable. Cutting a file short takes a lock that stops writers, and queries on
     * replicas, so it is done only when the log's has grown well beyond its bound.
     */
    static void vacuum(Connection connection, long logSize) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            boolean oversized;
            try (ResultSet row = statement.executeQuery("SELECT pg_table_size('fedb.log')")) {
                oversized = row.next() && row.getLong(1) / 4 > Math.max(logSize, 1 << 20);
            }
            statement.execute("VACUUM (SKIP_LOCKED, TRUNCATE " + oversized + ") fedb.log");
            statement.execute("VACUUM (SKIP_LOCKED, TRUNCATE false) fedb.page, fedb.manifest");
        }
    }

    private void begin(Connection connection) throws SQLException {
        // The work is as large as the log. If PostgreSQL is lost, the instance ends and closes the connection.
        connection.setNetworkTimeout(Runnable::run, 0);
        connection.setAutoCommit(false);
        fence(connection, epoch);
    }

    /** Also outwaits a checkpoint whose connection was lost. */
    private void lockManifest(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT id FROM fedb.manifest FOR UPDATE")) {
            if (!row.next() || !possibleManifests.contains(row.getLong(1))) {
                throw new Superseded();
            }
        }
    }

    private static void insert(Connection connection, List<CheckpointStep.Block> blocks) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO fedb.page VALUES (?, ?)")) {
            for (CheckpointStep.Block block : blocks) {
                insert.setLong(1, block.id());
                insert.setBytes(2, block.sealed());
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static void update(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            statement.execute();
        }
    }
}
