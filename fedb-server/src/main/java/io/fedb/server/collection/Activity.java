package io.fedb.server.collection;

import java.util.Set;

/**
 * Whether a session may hold FIDs that PostgreSQL does not know it to: values stored for a statement that is still on its
 * way, or rows of one that has ended. Only the session calls the public methods.
 */
public final class Activity {
    private final Set<Activity> all;
    private final int process;

    /** Odd while the session is busy. */
    private volatile long turn;

    private volatile boolean abandoned;

    Activity(Set<Activity> all, int process) {
        this.all = all;
        this.process = process;
    }

    /** A request is about to start. */
    public void begin() {
        advanceFrom(0);
    }

    /** Every request and its transaction have ended. */
    public void rest() {
        advanceFrom(1);
    }

    /** What a busy session has sent may still commit, so it counts until its PostgreSQL process has gone. */
    public void close() {
        if (turn % 2 == 0) {
            all.remove(this);
        } else {
            abandoned = true;
        }
    }

    long turn() {
        return turn;
    }

    int process() {
        return process;
    }

    boolean isAbandoned() {
        return abandoned;
    }

    private void advanceFrom(int parity) {
        long current = turn;
        if (current % 2 == parity) {
            turn = current + 1;
        }
    }
}
