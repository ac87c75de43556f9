package io.fedb.server.collection;

import io.fedb.enclave.Sweeper;
import io.fedb.protocol.FedbException;
import io.fedb.server.CrashPoint;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Collects from time to time and on request, on a thread and a connection of its own. */
public final class Collector implements AutoCloseable {
    static final String APPLICATION_NAME = "fedb-collector";

    private static final System.Logger LOG = System.getLogger(Collector.class.getName());

    /** 48 MB of heap, for up to 134 million values at a time. */
    private static final int MAX_GROUPS = 1 << 21;

    private static final Duration LONGEST_IDLE = Duration.ofSeconds(30);
    private static final Duration RETRY = Duration.ofSeconds(2);
    private static final Duration LONG_WAIT = Duration.ofMinutes(10);

    /**
     * What has happened since the enclave started.
     *
     * @param doubts why some values are being kept
     * @param damagedColumns those found to hold a FID that has no value
     */
    public record Counts(long finished, long freed, List<String> doubts, int damagedColumns) {}

    private final Sweeper sweeper;
    private final Supplier<Connection> connector;
    private final Schedule schedule;
    private final Runnable checkpoint;
    private final Set<Activity> sessions = ConcurrentHashMap.newKeySet();
    private final Set<Integer> damaged = ConcurrentHashMap.newKeySet();
    private final Thread thread = new Thread(this::run, APPLICATION_NAME);
    private final AtomicLong finished = new AtomicLong();
    private final AtomicLong freed = new AtomicLong();

    private volatile List<String> logged = List.of();
    private volatile boolean closed;
    private volatile @Nullable Connection connection;

    // Only the thread touches these.
    private boolean resumed;
    private boolean lateRecordsFolded;
    private boolean checkpointOwed;
    private String awaited = "";
    private long complaintDue;

    /**
     * Does nothing until it is started.
     *
     * @param connector reaches only the PostgreSQL that the enclave's state belongs to
     * @param checkpoint returns once what was freed before it is gone from the database
     */
    public Collector(Sweeper sweeper, Supplier<Connection> connector, Duration interval, Runnable checkpoint) {
        this.sweeper = sweeper;
        this.connector = connector;
        this.schedule = new Schedule(interval);
        this.checkpoint = checkpoint;
    }

    /** The enclave must have recovered. Soon after a restore from a dump, this first looks for damage. */
    public void start(boolean restored) {
        if (restored) {
            inspect();
        }
        thread.setDaemon(true);
        thread.start();
    }

    /** Whether a table was found to hold a FID of this partition that has no value. */
    public boolean isDamaged(int partition) {
        return damaged.contains(partition);
    }

    public Counts counts() {
        return new Counts(finished.get(), freed.get(), logged, damaged.size());
    }

    /** Takes the id of the session's PostgreSQL process. */
    public Activity follow(int process) {
        Activity activity = new Activity(sessions, process);
        sessions.add(activity);
        return activity;
    }

    /** Returns when all transactions and requests that are in progress have ended, and says what it waits for. */
    public void outwaitWork(Connection idle, Consumer<String> waitingFor) throws SQLException, InterruptedException {
        new Barrier(new Queries(idle), sessions, waitingFor::accept).outwaitWork();
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        Connection open = connection;
        try {
            if (open != null) {
                open.abort(Runnable::run);
            }
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "Cannot close the collector's connection", e);
        }
    }

    private void inspect() {
        try (Connection opened = connector.get()) {
            Queries database = new Queries(opened);
            Pass pass = new Pass(database, sweeper, new Barrier(database, sessions, what -> {}), damaged, () -> {});
            pass.inspect(Survey.of(database, sweeper, Origin.read(database)), MAX_GROUPS);
            logOnce(pass.doubts());
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            logOnce(List.of(failure(e)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            while (!closed) {
                try (Connection opened = connector.get()) {
                    connection = opened;
                    serve(new Queries(opened));
                } catch (SQLException | RuntimeException | OutOfMemoryError e) {
                    Thread.sleep(RETRY.toMillis());
                    logOnce(List.of(failure(e)));
                }
            }
        } catch (InterruptedException e) {
            LOG.log(Level.DEBUG, "Collection has stopped");
        }
    }

    private void serve(Queries database) throws SQLException, InterruptedException {
        database.execute("LISTEN fedb_collection; SET application_name = '" + APPLICATION_NAME + "'");
        if (!resumed) {
            schedule.resume(database.one(
                    "SELECT extract(epoch FROM now() - finished)::bigint FROM fedb.collection",
                    row -> Duration.ofSeconds(row.getLong(1))));
            resumed = true;
        }
        while (!closed) {
            long request = database.one(
                    "SELECT CASE WHEN requested > served THEN requested END FROM fedb.collection",
                    row -> row.getLong(1));
            long idle = Math.min(schedule.untilDue().toMillis(), LONGEST_IDLE.toMillis());
            if (request > 0) {
                answer(database, request);
            } else if (idle <= 0) {
                collect(database, false);
            } else {
                database.connection().unwrap(PGConnection.class).getNotifications((int) idle);
            }
        }
    }

    private void answer(Queries database, long request) throws SQLException, InterruptedException {
        Outcome outcome;
        try {
            outcome = collect(database, true);
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            outcome = new Outcome(0, List.of(failure(e)));
        }
        database.execute(
                "UPDATE fedb.collection SET served = ?, waiting_for = NULL, freed = ?, doubts = ?",
                request,
                outcome.freed(),
                outcome.doubts().toArray(String[]::new));
    }

    private Outcome collect(Queries database, boolean requested) throws SQLException, InterruptedException {
        schedule.postpone();
        Barrier barrier = new Barrier(database, sessions, what -> noteWait(database, what));
        barrier.forgetEnded();
        Origin origin = Origin.read(database);
        List<Survey> surveys = Survey.of(database, sweeper, origin);
        List<Survey> chosen = requested ? surveys : schedule.choose(surveys);
        Pass pass = new Pass(database, sweeper, barrier, damaged, this::foldLateRecords);
        try {
            pass.collect(chosen, MAX_GROUPS);
        } finally {
            checkpointOwed |= requested || pass.freed() > 0;
            freed.addAndGet(pass.freed());
        }
        if (checkpointOwed) {
            CrashPoint.COLLECTION_SWEPT.reach();
            checkpoint.run();
            checkpointOwed = false;
        }
        schedule.finished(surveys, chosen, pass);
        database.execute("UPDATE fedb.collection SET finished = now(), ever_finished = true");
        finished.incrementAndGet();

        List<String> doubts = new ArrayList<>(pass.doubts());
        if (origin.sparedUntil() != null) {
            doubts.add("the database was restored from a dump or upgraded, so older values are spared until "
                    + origin.sparedUntil() + "; if all tables are complete, run fedb collect --restored");
        }
        logOnce(doubts);
        LOG.log(Level.DEBUG, "Collection freed {0} values", pass.freed());
        return new Outcome(pass.freed(), doubts);
    }

    /**
     * The record of a transaction that an earlier server prepared appears at its commit, and replaying it after a sweep
     * would bring its values back. By the first sweep all those have been outwaited.
     */
    private void foldLateRecords() {
        if (!lateRecordsFolded) {
            checkpoint.run();
            lateRecordsFolded = true;
        }
    }

    private void noteWait(Queries database, String what) throws SQLException {
        if (!what.equals(awaited)) {
            awaited = what;
            complaintDue = System.nanoTime() + LONG_WAIT.toNanos();
        } else if (System.nanoTime() - complaintDue > 0) {
            logOnce(List.of("it is waiting for " + what));
        }
        database.execute(
                "UPDATE fedb.collection SET waiting_for = ? WHERE requested > served AND waiting_for IS DISTINCT FROM ?",
                what,
                what);
    }

    private void logOnce(List<String> doubts) {
        doubts.stream()
                .filter(doubt -> !logged.contains(doubt))
                .forEach(doubt -> LOG.log(Level.WARNING, "Collection keeps some values: {0}", doubt));
        logged = doubts;
    }

    private static String failure(Throwable cause) {
        return "it failed: "
                + (cause instanceof SQLException || cause instanceof FedbException ? cause.getMessage() : cause);
    }
}
