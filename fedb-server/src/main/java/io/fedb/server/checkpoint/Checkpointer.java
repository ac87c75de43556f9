package io.fedb.server.checkpoint;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.fedb.enclave.Durability;
import io.fedb.protocol.FedbException;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The thread that recovers an enclave, then reads the rest of its pages and takes its checkpoints. One begins when the
 * log is half full, so that writers can fill the other half meanwhile. Thread-safe.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The tasks handle their own failures.
public final class Checkpointer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Checkpointer.class.getName());
    private static final long INTERVAL_MINUTES = 5;
    private static final long RETRY_SECONDS = 2;

    /**
     * What has happened since the enclave started.
     *
     * @param logBytes of the records that no checkpoint has folded yet
     * @param failing whether the last checkpoint failed
     */
    public record Counts(long logBytes, long succeeded, long failed, boolean failing) {}

    private final Durability enclave;
    private final PageReader pages;
    private final LazyConnection connection;
    private final Checkpoint checkpoint;
    private final long logSize;
    private final Runnable giveUp;
    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, Checkpointer::newThread, new ThreadPoolExecutor.DiscardPolicy());
    private final CompletableFuture<Void> recovered = new CompletableFuture<>();

    /** Bytes committed to the log since the last checkpoint began. */
    private final AtomicLong unclaimed = new AtomicLong();

    // The monitor guards these.
    private @Nullable CompletableFuture<Void> next;
    private @Nullable CompletableFuture<Void> running;
    private long claimed;
    private long successes;
    private long failures;
    private boolean recovering;
    private boolean failing;
    private boolean retryScheduled;
    private boolean closed;

    /** Runs {@code giveUp} if recovery fails, or the database turns out to have been restored. */
    public Checkpointer(
            Durability enclave,
            PageReader pages,
            Supplier<Connection> connector,
            long epoch,
            long logSize,
            Runnable giveUp) {
        this.enclave = enclave;
        this.pages = pages;
        this.connection = new LazyConnection(connector);
        this.checkpoint = new Checkpoint(enclave, epoch);
        this.logSize = logSize;
        this.giveUp = giveUp;
    }

    /** Makes the enclave ready for statements, once. A driver must have given it its key. */
    public synchronized CompletableFuture<Void> recover() {
        if (!recovering) {
            recovering = true;
            thread.execute(this::runRecovery);
        }
        return recovered;
    }

    /** Returns when a checkpoint that began after the call has committed. What was deleted before is then gone. */
    public void runAndWait() {
        try {
            recovered.thenCompose(ready -> request()).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof FedbException failure ? failure : e;
        }
    }

    /**
     * Counts records whose transaction has ended. While the log is full, this waits for a checkpoint, unless they are
     * failing: a long log is better than no service.
     */
    public void noteLogged(long bytes) {
        long logged = unclaimed.addAndGet(bytes);
        CompletableFuture<Void> room = logged < logSize / 2 ? null : makeRoom();
        if (room != null) {
            room.exceptionally(failure -> null).join();
        }
    }

    public synchronized Counts counts() {
        return new Counts(claimed + unclaimed.get(), successes, failures, failing);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            if (next != null) {
                next.completeExceptionally(LazyConnection.stopped());
            }
        }
        recovered.completeExceptionally(LazyConnection.stopped());
        thread.shutdownNow();
        connection.close();
        pages.close();
    }

    /** Gives what a writer must wait for, if anything. */
    private synchronized @Nullable CompletableFuture<Void> makeRoom() {
        if (failing || unclaimed.get() < logSize / 2) {
            return null;
        }
        CompletableFuture<Void> requested = request();
        if (claimed + unclaimed.get() < logSize) {
            return null;
        }
        return running != null ? running : requested;
    }

    private synchronized CompletableFuture<Void> request() {
        if (closed) {
            return CompletableFuture.failedFuture(LazyConnection.stopped());
        }
        CompletableFuture<Void> requested = next;
        if (requested == null) {
            CompletableFuture<Void> fresh = new CompletableFuture<>();
            thread.execute(() -> runCheckpoint(fresh));
            next = requested = fresh;
        }
        return requested;
    }

    private void runRecovery() {
        try {
            unclaimed.addAndGet(connection.use("recover from the schema fedb", checkpoint::recover));
        } catch (RuntimeException | Error e) {
            giveUp.run();
            recovered.completeExceptionally(e);
            return;
        }
        recovered.complete(null);
        makeRoom();
        thread.execute(this::warm);
        thread.scheduleWithFixedDelay(this::request, INTERVAL_MINUTES, INTERVAL_MINUTES, MINUTES);
    }

    /** One step at a time, so that checkpoints get their turn. */
    private void warm() {
        try {
            if (enclave.warm()) {
                thread.execute(this::warm);
            } else {
                pages.release();
            }
        } catch (FedbException e) {
            // Statements read these pages when they need them, or fail in the same way.
            warn("Cannot load pages ahead of their use", e);
            thread.schedule(this::warm, e.sqlState().equals("XX001") ? 0 : RETRY_SECONDS, SECONDS);
        }
    }

    private void runCheckpoint(CompletableFuture<Void> done) {
        synchronized (this) {
            running = done;
            next = null;
            claimed += unclaimed.getAndSet(0);
        }
        try {
            if (connection.use("take a checkpoint", checkpoint::write)) {
                vacuum();
            }
            finish(true);
            done.complete(null);
        } catch (RuntimeException | Error e) {
            finish(false);
            done.completeExceptionally(e);
            warn("A checkpoint failed, and the log grows until one succeeds", e);
            if (e instanceof Checkpoint.Superseded) {
                giveUp.run();
            }
        }
    }

    private synchronized void finish(boolean succeeded) {
        running = null;
        claimed = succeeded ? 0 : claimed;
        failing = !succeeded;
        successes += succeeded ? 1 : 0;
        failures += succeeded ? 0 : 1;
        if (failing && !retryScheduled) {
            retryScheduled = true;
            thread.schedule(this::retry, RETRY_SECONDS, SECONDS);
        }
    }

    private synchronized void retry() {
        retryScheduled = false;
        if (failing) {
            request();
        }
    }

    private void vacuum() {
        try {
            connection.use("vacuum the schema fedb", open -> {
                Checkpoint.vacuum(open, logSize);
                return true;
            });
        } catch (FedbException e) {
            warn("Leaving dead rows for later", e);
        }
    }

    private synchronized void warn(String what, Throwable cause) {
        if (!closed) {
            LOG.log(Level.WARNING, "{0}: {1}", what, cause instanceof FedbException ? cause.getMessage() : cause);
        }
    }

    private static Thread newThread(Runnable task) {
        Thread thread = new Thread(task, "fedb-checkpointer");
        thread.setDaemon(true);
        return thread;
    }
}
