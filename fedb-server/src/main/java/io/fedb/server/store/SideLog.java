package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import java.sql.Connection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Appends to the log outside any user's transaction.
 *
 * <p>A prepared transaction's own records stay invisible until it commits, which it may do under a later server and past
 * FEDB. With a copy here every later enclave has its values from the start. If it rolls back they have no FID, and are
 * collected.
 */
public final class SideLog {
    private final Supplier<Connection> connector;
    private final long epoch;
    private @Nullable OwnConnection connection;

    SideLog(Supplier<Connection> connector, long epoch) {
        this.connector = connector;
        this.epoch = epoch;
    }

    /** Commits without a flush: PREPARE TRANSACTION follows in PostgreSQL's WAL, and flushes and replicates both. */
    public synchronized void append(byte[] record) {
        boolean reused = connection != null;
        try {
            connection().one("SELECT fedb.append(?, ?)", row -> true, epoch, record);
        } catch (FedbException e) {
            if (connection == null || !connection.isClosed()) {
                throw e;
            }
            connection = null;
            if (!reused) {
                throw e;
            }
            // It may have died while it was idle, and a repeated record is harmless.
            append(record);
        }
    }

    private OwnConnection connection() {
        if (connection == null) {
            connection = new OwnConnection(connector.get());
            connection.execute("SET synchronous_commit = off");
        }
        return connection;
    }
}
