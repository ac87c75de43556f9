package io.fedb.server.store;

import static java.util.Objects.requireNonNull;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Hosts;
import io.fedb.server.Settings;
import io.fedb.server.store.ServerStatus.State;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an enclave running for one database: starts it when this server can be the active one, and drops it when
 * PostgreSQL is lost or another server takes over.
 *
 * <p>An embedded server starts it when a connection asks. A resident one tries all the time, and stands by meanwhile.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Repeated tasks end with the worker.
public final class Host implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Host.class.getName());

    /** Long enough for an embedded server whose last connection has just closed to leave. */
    private static final Duration EMBEDDED_PATIENCE = Duration.ofSeconds(10);

    /** Long enough for PostgreSQL to notice that a server has just died. */
    private static final Duration RESIDENT_PATIENCE = Duration.ofSeconds(1);

    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final long RETRY_MILLIS = 500;

    private record Active(Tenure tenure, Instance instance) {}

    private final byte[] identity;
    private final Settings settings;
    private final ScheduledExecutorService worker = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "fedb-host");
        thread.setDaemon(true);
        return thread;
    });

    private final AtomicLong starts = new AtomicLong();

    private volatile @Nullable Database database;
    private volatile boolean resident;
    private volatile boolean closed;
    private @Nullable CompletableFuture<Active> queued;

    // Only the worker changes these.
    private final Candidate candidate;
    private volatile @Nullable Active active;
    private volatile boolean standby;
    private String lastNews = "";

    /** Takes the enclave's private key. */
    public Host(byte[] identity, Settings settings) {
        this.settings = settings;
        this.identity = identity;
        this.candidate = new Candidate(settings.get(Settings.FAILOVER_TIMEOUT), this::checkSoon);
        worker.scheduleWithFixedDelay(this::check, 1, 1, TimeUnit.SECONDS);
    }

    /** Says how to reach the database, from the next start of the enclave on. */
    public void connectWith(Database database) {
        this.database = database;
    }

    /** Tries from now on to be the active server. Fails if the first try shows a fault that waiting does not cure. */
    public void reside() {
        resident = true;
        CompletableFuture.runAsync(() -> compete(true), worker).join();
        worker.scheduleWithFixedDelay(() -> compete(false), RETRY_MILLIS, RETRY_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** An instance whose connection to PostgreSQL has just been seen to work. */
    public CompletableFuture<Instance> instance() {
        return confirm().thenApply(Active::instance);
    }

    /** The PostgreSQL that sessions are to be relayed to, as HOST:PORT. Fails on a standby. */
    public CompletableFuture<String> primary() {
        Active known = active;
        if (known != null && !known.tenure().isLost() && known.tenure().doubt() == null) {
            return CompletableFuture.completedFuture(known.tenure().host());
        }
        return standby
                ? CompletableFuture.failedFuture(outranked())
                : confirm().thenApply(confirmed -> confirmed.tenure().host());
    }

    /** It waits for nothing. */
    public State state() {
        Active known = active;
        if (known == null) {
            return standby && candidate.isWatching() ? State.STANDBY : State.WAITING;
        }
        return known.instance().isLost() || known.tenure().doubt() != null
                ? State.WAITING
                : known.instance().state();
    }

    /** It does not wait for PostgreSQL. */
    public ServerStatus status() {
        State state = state();
        Active known = active;
        return new ServerStatus(
                state,
                !resident,
                settings.mode(),
                Attester.kind(settings),
                known == null ? null : known.instance().attester().measurement(),
                Math.min(settings.get(Settings.MEMORY), settings.core().mostMemory()),
                settings.get(Settings.LOG_SIZE),
                starts.get(),
                known != null && state == State.SERVING ? known.instance().store() : null);
    }

    @Override
    public void close() {
        closed = true;
        CompletableFuture.runAsync(
                        () -> {
                            drop();
                            candidate.close();
                        },
                        worker)
                .join();
        worker.shutdown();
    }

    /** Callers share an attempt that has not begun, so that a slow failure is not suffered once for each. */
    private synchronized CompletableFuture<Active> confirm() {
        if (queued == null) {
            queued = CompletableFuture.supplyAsync(
                    () -> {
                        synchronized (this) {
                            queued = null;
                        }
                        check();
                        return activate();
                    },
                    worker);
        }
        return queued;
    }

    private void compete(boolean first) {
        try {
            activate();
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            if (first && !(e instanceof FedbException failure && Hosts.mayPass(failure))) {
                throw e;
            }
            report("Waiting: " + e.getMessage());
        }
    }

    private Active activate() {
        Active running = active;
        if (running != null) {
            return running;
        }
        Tenure tenure = win();
        standby = false;
        try {
            running = new Active(tenure, new Instance(new ControlConnection(tenure), identity, settings, worker));
        } catch (RuntimeException | Error e) {
            tenure.close();
            throw e;
        }
        active = running;
        starts.incrementAndGet();
        report("This is the active server, on the PostgreSQL at " + tenure.host());
        return running;
    }

    private Tenure win() {
        Duration patience = resident ? RESIDENT_PATIENCE : EMBEDDED_PATIENCE;
        long start = System.nanoTime();
        while (!closed) {
            Tenure tenure = candidate.attempt(requireNonNull(database), standby);
            if (tenure != null) {
                return tenure;
            }
            if (standby || System.nanoTime() - start > patience.toNanos()) {
                standby = resident;
                if (!resident) {
                    candidate.close();
                }
                throw outranked();
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        throw new FedbException(Hosts.NOT_NOW, "the FEDB server is shutting down");
    }

    private FedbException outranked() {
        return resident
                ? new FedbException(Hosts.NOT_NOW, "this FEDB server is a standby, since another is the active one")
                : new FedbException(
                        "08004",
                        "another FEDB server is active for this database. To share a database between processes, run"
                                + " fedb-server (fedb serve) and connect through it with a jdbc:fedb://HOST:PORT/DB URL");
    }

    private void checkSoon() {
        try {
            worker.execute(this::check);
        } catch (RejectedExecutionException alreadyClosed) {
            // The instance has been dropped.
        }
    }

    private void check() {
        Active running = active;
        if (running == null) {
            return;
        }
        try {
            running.tenure().beat();
            if (running.instance().isLost()) {
                drop();
            } else {
                running.instance().checkStore();
                running.instance().refresh();
                running.instance().answerInquiries(this::status);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.log(Level.WARNING, "Stopping the enclave: {0}", e.getMessage());
            drop();
        }
    }

    private void drop() {
        Active dropped = active;
        active = null;
        lastNews = "";
        if (dropped != null) {
            try {
                dropped.instance().close();
            } finally {
                dropped.tenure().close();
            }
        }
    }

    private void report(String news) {
        if (resident && !news.equals(lastNews)) {
            LOG.log(Level.INFO, news);
        }
        lastNews = news;
    }
}
