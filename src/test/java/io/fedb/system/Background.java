package io.fedb.system;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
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

    /** Waits for the result, and throws what the work threw. */
    T join() throws Exception {
        try {
            return task.get(10, TimeUnit.MINUTES);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
