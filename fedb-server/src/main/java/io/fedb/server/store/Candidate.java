package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Hosts;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the primary, and watches there for the chance to become the active server. One thread uses it. */
final class Candidate implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Candidate.class.getName());

    private static final String RIVAL =
            "SELECT pid, state = 'idle' AND state_change < clock_timestamp() - ? * interval '1 ms' FROM " + Locks.HELD
                    + " LEFT JOIN pg_stat_activity USING (pid) WHERE " + Locks.SERVER.condition();

    private record Rival(int pid, boolean silent) {}

    private record Primary(String host, OwnConnection connection) {}

    private final Duration timeout;
    private final Runnable onLoss;
    private volatile @Nullable Primary primary;
    private boolean seenFree;
    private long freeSince;

    /** The timeout is how long a rival, or PostgreSQL, may be silent. */
    Candidate(Duration timeout, Runnable onLoss) {
        this.timeout = timeout.compareTo(Tenure.TERM) < 0 ? Tenure.TERM : timeout;
        this.onLoss = onLoss;
    }

    /** Gives null while another server is active, and for a standby also shortly after. */
    @Nullable
    Tenure attempt(Database database, boolean standby) {
        try {
            if (primary == null) {
                primary = Hosts.first(
                        database.hosts(), host -> new Primary(host, new OwnConnection(database.connect(host))));
                primary.connection().awaitRepliesFor(timeout);
                primary.connection().readFormat();
                seenFree = false;
            }
            if (!takeLock(primary.connection(), standby)) {
                return null;
            }
            Tenure tenure = new Tenure(database, primary.host(), primary.connection(), onLoss);
            primary = null;
            return tenure;
        } catch (FedbException e) {
            close();
            throw e;
        }
    }

    /** Whether the last attempt reached PostgreSQL, and lost. Any thread may call. */
    boolean isWatching() {
        return primary != null;
    }

    @Override
    public void close() {
        if (primary != null) {
            primary.connection().close();
            primary = null;
        }
    }

    private boolean takeLock(OwnConnection connection, boolean standby) {
        List<Rival> rivals =
                connection.query(RIVAL, row -> new Rival(row.getInt(1), row.getBoolean(2)), timeout.toMillis());
        freeSince = seenFree ? freeSince : System.nanoTime();
        seenFree = rivals.isEmpty();
        // A healthy server that has only lost its connection gets the time to come back.
        if (seenFree && standby && System.nanoTime() - freeSince < Tenure.TERM.toNanos()) {
            return false;
        }
        for (Rival rival : rivals) {
            if (!rival.silent()) {
                return false;
            }
            LOG.log(System.Logger.Level.WARNING, "Deposing the active server, which has stopped answering");
            connection.one("SELECT pg_terminate_backend(?, 1000)", row -> true, rival.pid());
        }
        return connection.one("SELECT pg_try_advisory_lock" + Locks.SERVER.arguments(), row -> row.getBoolean(1));
    }
}
