package io.fedb.system;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;

/** Work on a thread of its own. */
final class Background<T> {
    private final FutureTask<T> task;

    Background(Callable<T> work) {
        task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }

    static <T> List<Background<T>> several(int count, IntFunction<Callable<T>> work) {
        List<Background<T>> all = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            all.add(new Background<>(work.apply(i)));
        }
        return all;
    }

    boolean isDone() {
        return task.isDone();
    }

    boolean endsWithin(long milliseconds) throws Exception {
        try {
            task.get(milliseconds, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return isDone();
        }
        return true;
    }

    /** Returns once a session of the connection's database shows the event. Fails if the work ends first. */
    void awaitWaitEvent(Connection direct, String event) throws Exception {
        String waiting = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = ?";
        Sql.await("a session waits for " + event, () -> {
            if (isDone()) {
                throw new AssertionError("Gave " + join() + " without waiting for " + event);
            }
            return !Sql.rows(direct, waiting, event).isEmpty();
        });
    }

    /** Waits for the result, and throws what the work threw. */
    T join() throws Exception {
        try {
            return task.get(10, TimeUnit.MINUTES);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
