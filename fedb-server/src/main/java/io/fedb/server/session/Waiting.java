package io.fedb.server.session;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Something on another thread that the client's next message waits for. The session goes on from it on its own thread. */
final class Waiting {
    private record Wait<T>(CompletableFuture<T> future, Consumer<T> then) {
        void finish() {
            then.accept(future.join());
        }
    }

    private final Runnable wake;
    private @Nullable Wait<?> wait;

    Waiting(Runnable wake) {
        this.wake = wake;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is taken from the future itself.
    <T> void await(CompletableFuture<T> future, Consumer<T> then) {
        if (future.isDone()) {
            then.accept(future.join());
        } else {
            wait = new Wait<>(future, then);
            future.whenComplete((result, failure) -> wake.run());
        }
    }

    @Nullable
    CompletableFuture<?> future() {
        return wait == null ? null : wait.future();
    }

    /** Goes on if the wait is over, and tells whether it did. */
    boolean resume() {
        Wait<?> finished = wait;
        if (finished == null || !finished.future().isDone()) {
            return false;
        }
        wait = null;
        finished.finish();
        return true;
    }
}
