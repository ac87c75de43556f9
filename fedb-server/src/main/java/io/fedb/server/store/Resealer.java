package io.fedb.server.store;

import io.fedb.enclave.Durability;
import io.fedb.protocol.FedbException;
import io.fedb.server.CrashPoint;
import io.fedb.server.collection.Collector;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Moves the store to the newest data key, on a thread and a connection that last until it is done. Each round is an
 * ordinary checkpoint, after which fedb.resealing says where a later server is to go on.
 */
final class Resealer {
    static final String APPLICATION_NAME = "fedb-resealer";

    private static final System.Logger LOG = System.getLogger(Resealer.class.getName());
    private static final Duration RETRY = Duration.ofSeconds(2);
    private static final long STEP_BYTES = 2 << 20;
    private static final int MOST_STEPS = 32;

    private final Durability enclave;
    private final Supplier<Connection> connector;
    private final Runnable checkpoint;
    private final Collector collector;
    private final long epoch;
    private final long steps;
    private @Nullable Thread thread;
    private volatile boolean closed;

    /** A round is kept to about the log's size, since writers may have to wait for its checkpoint. */
    Resealer(
            Durability enclave,
            Supplier<Connection> connector,
            Runnable checkpoint,
            Collector collector,
            long epoch,
            long logSize) {
        this.enclave = enclave;
        this.connector = connector;
        this.checkpoint = checkpoint;
        this.collector = collector;
        this.epoch = epoch;
        this.steps = Math.max(1, Math.min(logSize / STEP_BYTES, MOST_STEPS));
    }

    /** The enclave must have recovered, and seal under the data key of this number. */
    synchronized void start(int dataKey) {
        if (!closed && (thread == null || !thread.isAlive())) {
            thread = new Thread(() -> run(dataKey), APPLICATION_NAME);
            thread.setDaemon(true);
            thread.start();
        }
    }

    synchronized void close() {
        closed = true;
        if (thread != null) {
            thread.interrupt();
        }
    }

    private void run(int dataKey) {
        try (OwnConnection own = new OwnConnection(connector.get())) {
            own.execute("SET application_name = '" + APPLICATION_NAME + "'");
            try {
                reseal(own, dataKey);
            } catch (FedbException | SQLException e) {
                warn(e);
                note(own, dataKey, "waiting_for = ?", "a remedy for this: " + e.getMessage());
                Thread.sleep(RETRY.toMillis());
            }
        } catch (FedbException e) {
            warn(e);
        } catch (InterruptedException e) {
            LOG.log(Level.DEBUG, "Re-sealing has stopped");
        }
    }

    private void reseal(OwnConnection own, int dataKey) throws SQLException, InterruptedException {
        long next = own.one("SELECT coalesce(next_fid, -1) FROM fedb.resealing", row -> row.getLong(1));
        while (next >= 0) {
            int pages = 0;
            for (int step = 0; step < steps && next >= 0; step++) {
                Durability.Renewed renewed = enclave.renew(next);
                pages += renewed.pages();
                next = renewed.next() == 0 ? -1 : renewed.next();
            }
            checkpoint.run();
            if (!note(
                    own,
                    dataKey,
                    "next_fid = nullif(?, -1), pages = pages + " + pages + ", waiting_for = NULL",
                    next)) {
                return;
            }
            CrashPoint.RESEALING_PAGES.reach();
        }
        // Once their leases have run out, drivers bring the new key before they begin anything.
        Thread.sleep(CatalogLeases.TERM.toMillis());
        collector.outwaitWork(own.connection, what -> note(own, dataKey, "waiting_for = ?", what));
        // All records under earlier keys have now committed or never will, so this takes the last of them from the log.
        checkpoint.run();
        CrashPoint.RESEALING_DONE.reach();
        if (note(own, dataKey, "finished = ?, waiting_for = NULL", dataKey)) {
            LOG.log(Level.INFO, "The store is sealed under the key data-{0} alone", dataKey);
        }
    }

    /** Tells whether this is still the work to be done. */
    private boolean note(OwnConnection own, int dataKey, String assignments, Object value) {
        return !own.query(
                        "UPDATE fedb.resealing SET " + assignments
                                + " WHERE data_key = ? AND pg_sequence_last_value('fedb.epoch') = ? RETURNING 1",
                        row -> true,
                        value,
                        dataKey,
                        epoch)
                .isEmpty();
    }

    private void warn(Exception cause) {
        if (!closed) {
            LOG.log(Level.WARNING, "Cannot seal the store under the new data key yet: {0}", cause.getMessage());
        }
    }
}
