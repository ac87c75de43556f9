package io.fedb.server.session;

import io.fedb.enclave.EnclaveSession;
import io.fedb.protocol.FedbException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stops a session's plan on a cancel request or when its time is up. PostgreSQL cannot: it is idle while the enclave
 * works, and ignores a cancel that comes between two batches. Thread-safe.
 */
final class Interrupter implements AutoCloseable {
    private static final String QUERY_CANCELED = "57014";

    private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "fedb-timeouts");
        thread.setDaemon(true);
        return thread;
    });

    static {
        TIMER.setRemoveOnCancelPolicy(true);
    }

    private final EnclaveSession enclave;
    private final Runnable wake;

    private @Nullable String reason;
    private boolean inEnclave;
    private long timeoutNanos;
    private long started;
    private @Nullable Future<?> alarm;

    Interrupter(EnclaveSession enclave, Runnable wake) {
        this.enclave = enclave;
        this.wake = wake;
    }

    /** Begins a statement or a fetch, with no limit if the timeout is 0. Statements share one alarm while they can. */
    synchronized void start(long timeoutMillis) {
        reason = null;
        long nanos = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        if (nanos != timeoutNanos) {
            close();
            timeoutNanos = nanos;
        }
        if (nanos != 0) {
            started = System.nanoTime();
            if (alarm == null) {
                alarm = TIMER.schedule(this::ring, nanos, TimeUnit.NANOSECONDS);
            }
        }
    }

    /** Makes a call into the enclave that may be cut short. */
    <T> T during(Supplier<T> call) {
        synchronized (this) {
            if (reason != null) {
                throw failure(reason);
            }
            inEnclave = true;
        }
        try {
            return call.get();
        } catch (FedbException e) {
            FedbException interruption = failure();
            throw interruption != null && e.sqlState().equals(QUERY_CANCELED) ? interruption : e;
        } finally {
            leaveEnclave();
        }
    }

    /** Why the latest statement is to stop, if it is. */
    synchronized @Nullable FedbException failure() {
        return reason == null ? null : failure(reason);
    }

    void cancel() {
        stop("user request");
        wake.run();
    }

    @Override
    public synchronized void close() {
        timeoutNanos = 0;
        if (alarm != null) {
            alarm.cancel(false);
            alarm = null;
        }
    }

    private void ring() {
        synchronized (this) {
            if (alarm == null) {
                return;
            }
            alarm.cancel(false);
            long left = started + timeoutNanos - System.nanoTime();
            alarm = left > 0 ? TIMER.schedule(this::ring, left, TimeUnit.NANOSECONDS) : null;
            if (left > 0) {
                return;
            }
            stop("statement timeout");
        }
        wake.run();
    }

    private synchronized void stop(String why) {
        if (reason == null) {
            reason = why;
            if (inEnclave) {
                signal(true);
            }
        }
    }

    private synchronized void leaveEnclave() {
        inEnclave = false;
        if (reason != null) {
            signal(false);
        }
    }

    private void signal(boolean interrupted) {
        try {
            enclave.interrupt(interrupted);
        } catch (FedbException enclaveStopped) {
            // The session is about to end anyway.
        }
    }

    private static FedbException failure(String reason) {
        return new FedbException(QUERY_CANCELED, "canceling statement due to " + reason);
    }
}
