package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A server's time as the active one. It lasts as long as the connection that holds the server's lock, which does nothing
 * else but show that the server is alive, so that no slow work can look like a freeze.
 *
 * <p>The lock can be lost without the server hearing of it. So sessions work only within {@link #TERM} of a heartbeat's
 * sending, and a successor ends them or waits that long ({@link Takeover}).
 */
public final class Tenure implements AutoCloseable {
    /** Every version must agree on it. */
    static final Duration TERM = Duration.ofSeconds(3);

    private static final Duration HEARTBEAT = Duration.ofMillis(500);
    private static final System.Logger LOG = System.getLogger(Tenure.class.getName());

    /** These let PostgreSQL end a session, and free its locks, when the server's machine vanishes. */
    private static final String KEEPALIVES = """
            pg_catalog.set_config('tcp_keepalives_idle', '5', false),
            pg_catalog.set_config('tcp_keepalives_interval', '2', false),
            pg_catalog.set_config('tcp_keepalives_count', '5', false)
            """;

    private final Database database;
    private final String host;
    private final OwnConnection holder;
    private final Runnable onLoss;

    /** Unlike the epoch, a lock reaches no replica and outlives no restart: where it is held is this tenure's home. */
    private final Locks.Key presence =
            new Locks.Key(Locks.TENURE_CLASS, ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE));

    private final List<OwnConnection> members = new ArrayList<>();
    private volatile long expiry;
    private volatile CompletableFuture<Void> nextBeat = new CompletableFuture<>();
    private volatile boolean lost;

    /** Takes over a connection that holds the server's lock. */
    Tenure(Database database, String host, OwnConnection holder, Runnable onLoss) {
        this.database = database;
        this.host = host;
        this.holder = holder;
        this.onLoss = onLoss;
        expiry = System.nanoTime() + TERM.toNanos();
        holder.execute("SELECT pg_advisory_lock" + presence.arguments() + ", " + KEEPALIVES);
        Thread heart = new Thread(this::keepBeating, "fedb-heartbeat");
        heart.setDaemon(true);
        heart.start();
    }

    /**
     * What a session must select before it works with the enclave. It enlists the session, and the last column is true
     * only on the very PostgreSQL that the enclave's state belongs to.
     */
    public String joining() {
        return KEEPALIVES + ", pg_catalog.pg_advisory_lock_shared" + Locks.MEMBER.arguments()
                + ", NOT pg_catalog.pg_try_advisory_xact_lock_shared" + presence.arguments();
    }

    public static FedbException notJoined() {
        return new FedbException(
                "08006",
                "the connection reached another PostgreSQL than the one that FEDB is active on; connect again");
    }

    /** Null unless another server may have taken over. The future then completes when there is news. */
    public @Nullable CompletableFuture<Void> doubt() {
        CompletableFuture<Void> news = nextBeat;
        return expiry - System.nanoTime() > 0 ? null : news;
    }

    boolean isLost() {
        return lost;
    }

    /** The primary, as HOST:PORT. */
    String host() {
        return host;
    }

    Locks.Key presence() {
        return presence;
    }

    /** A further connection, which ends with the tenure at the latest. */
    Connection connect() {
        OwnConnection member = new OwnConnection(database.connect(host));
        boolean enlisted = false;
        try {
            enlisted = member.one(
                            "SELECT " + joining(),
                            row -> row.getBoolean(row.getMetaData().getColumnCount()))
                    && enlist(member);
        } finally {
            if (!enlisted) {
                member.close();
            }
        }
        if (!enlisted) {
            throw notJoined();
        }
        return member.connection;
    }

    /** Asks PostgreSQL now, and ends the tenure if it does not answer. */
    synchronized void beat() {
        long sent = System.nanoTime();
        try {
            holder.execute("SELECT");
        } catch (FedbException | OutOfMemoryError e) {
            if (!lost) {
                LOG.log(System.Logger.Level.WARNING, "No longer the active server: {0}", e.getMessage());
                close();
                onLoss.run();
            }
            return;
        }
        expiry = sent + TERM.toNanos();
        CompletableFuture<Void> news = nextBeat;
        nextBeat = new CompletableFuture<>();
        news.complete(null);
    }

    @Override
    public void close() {
        synchronized (members) {
            lost = true;
            members.forEach(OwnConnection::abort);
        }
        holder.abort();
        synchronized (this) {
            nextBeat.complete(null);
        }
    }

    private boolean enlist(OwnConnection member) {
        synchronized (members) {
            members.removeIf(OwnConnection::isClosed);
            return !lost && members.add(member);
        }
    }

    private void keepBeating() {
        while (!lost) {
            beat();
            LockSupport.parkNanos(HEARTBEAT.toNanos());
        }
    }
}
