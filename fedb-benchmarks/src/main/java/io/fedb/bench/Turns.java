package io.fedb.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Which side the {@link Client}s are on in each of JMH's iterations, and how long each lasted.
 *
 * <p>A turn lasts from the first client's start until all have finished. JMH's own score adds up the threads' rates,
 * which flatters a side whose threads had to wait for a processor before they began.
 */
final class Turns implements AutoCloseable {
    private static volatile @Nullable Turns current;

    private final List<Side> order = new ArrayList<>();
    private final AtomicLongArray starts;
    private final AtomicLongArray ends;

    /** In each pass every side has one turn. They are shuffled, so that none always inherits another's leftovers. */
    private Turns(List<Side> sides, int passes) {
        List<Side> pass = new ArrayList<>(sides);
        Random random = new Random(1);
        for (int i = 0; i < passes; i++) {
            Collections.shuffle(pass, random);
            order.addAll(pass);
        }
        starts = new AtomicLongArray(order.size());
        ends = new AtomicLongArray(order.size());
    }

    /** They are {@link #current} until they are closed. */
    static Turns open(List<Side> sides, int passes) {
        Turns turns = new Turns(sides, passes);
        current = turns;
        return turns;
    }

    /** Null if the clients stay on the side that is their parameter. */
    static @Nullable Turns current() {
        return current;
    }

    Side side(int turn) {
        return order.get(turn);
    }

    void begin(int turn) {
        starts.compareAndSet(turn, 0, System.nanoTime());
    }

    /** JMH lets no client get here before all have stopped. */
    void end(int turn) {
        ends.compareAndSet(turn, 0, System.nanoTime());
    }

    long nanos(int turn) {
        return ends.get(turn) - starts.get(turn);
    }

    @Override
    public void close() {
        current = null;
    }
}
