package io.fedb.server.net;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Hosts;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A graceful shutdown. Once it has begun, each connection ends as soon as it has no transaction. Thread-safe. */
final class Drain {
    private static final String ADMIN_SHUTDOWN = "57P01";

    /** What wakes each open connection. */
    private final Set<Runnable> connections = new HashSet<>();

    private volatile boolean begun;

    static FedbException reason(boolean loggedIn) {
        return new FedbException(
                loggedIn ? ADMIN_SHUTDOWN : Hosts.NOT_NOW, "the FEDB server is shutting down; connect again");
    }

    /** Gives what takes the connection out again, which may run more than once. */
    synchronized Runnable enter(Runnable wake) {
        connections.add(wake);
        return () -> leave(wake);
    }

    synchronized int connections() {
        return connections.size();
    }

    boolean hasBegun() {
        return begun;
    }

    /** Gives the number of connections that are left when the time is up. */
    synchronized int run(Duration timeout) throws InterruptedException {
        begun = true;
        List.copyOf(connections).forEach(Runnable::run);
        long start = System.nanoTime();
        for (long left; !connections.isEmpty() && (left = timeout.toNanos() - (System.nanoTime() - start)) > 0; ) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return connections.size();
    }

    private synchronized void leave(Runnable wake) {
        connections.remove(wake);
        notifyAll();
    }
}
