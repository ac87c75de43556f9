package io.fedb.server;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Named places at which tests end the server, as a power cut would. {@code -Dfedb.crashAt=NAME} halts the JVM at one, and
 * {@code -Dfedb.crashAfter=N} lets it pass so many times first.
 */
public enum CrashPoint {
    BEFORE_APPEND,
    AFTER_APPEND,
    AFTER_COMMIT,
    CHECKPOINT_AFTER_DELETE,
    CHECKPOINT_AFTER_PAGES,
    CHECKPOINT_BEFORE_COMMIT,
    CHECKPOINT_AFTER_COMMIT,
    COLLECTION_MARKED,
    COLLECTION_SWEEPING,
    COLLECTION_SWEPT,
    RESEALING_PAGES,
    RESEALING_DONE;

    private static final String CHOSEN = System.getProperty("fedb.crashAt", "");
    private static final AtomicInteger PASSES = new AtomicInteger(Integer.getInteger("fedb.crashAfter", 0));

    public void reach() {
        if (name().equals(CHOSEN) && PASSES.getAndDecrement() == 0) {
            Runtime.getRuntime().halt(137);
        }
    }
}
