package io.fedb.server.store;

import io.fedb.protocol.wire.Extension.Lease;
import io.fedb.protocol.wire.Extension.LeaseRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Keeps every driver's catalog current, so that none sends in clear what has just become confidential.
 *
 * <p>A driver relies on its copy only for a short term. A change waits, before it can commit, until the terms already
 * granted have run out, and no more are granted until its transaction has ended.
 */
public final class CatalogLeases {
    static final Duration TERM = Duration.ofMillis(200);

    private final ControlConnection control;
    private final CatalogReader reader;
    private final Executor worker;

    private final Map<Long, Long> expiryByDriver = new HashMap<>();
    private CatalogReader.Snapshot snapshot;
    private long revision = ThreadLocalRandom.current().nextLong();
    private long changes;
    private boolean settled;

    CatalogLeases(ControlConnection control, Executor worker) {
        this.control = control;
        this.reader = new CatalogReader(control);
        this.worker = worker;
        // An earlier server may have left a prepared change, and leases that have yet to run out.
        this.settled = control.isCatalogSettled();
        expiryByDriver.put(0L, System.nanoTime() + TERM.toNanos());
        this.snapshot = reader.read();
    }

    public synchronized CompletableFuture<Lease> grant(LeaseRequest request) {
        if (settled) {
            return CompletableFuture.completedFuture(lease(request));
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    refresh();
                    return lease(request);
                },
                worker);
    }

    /**
     * Notes a change by a transaction that holds the catalog's lock. Completes when the transaction may commit.
     *
     * @param driver makes the change, and gives up its own lease without being waited for
     */
    public synchronized CompletableFuture<Void> announce(long driver) {
        changes++;
        settled = false;
        long now = System.nanoTime();
        long wait = expiryByDriver.entrySet().stream()
                .filter(lease -> lease.getKey() != driver)
                .mapToLong(lease -> lease.getValue() - now)
                .max()
                .orElse(0);
        return CompletableFuture.runAsync(
                () -> {}, CompletableFuture.delayedExecutor(wait, TimeUnit.NANOSECONDS, Runnable::run));
    }

    /** Reads the catalog again. Only the worker calls this. */
    void refresh() {
        long changesBefore;
        synchronized (this) {
            changesBefore = changes;
        }
        boolean unlocked = control.isCatalogSettled();
        CatalogReader.Snapshot read = reader.read();
        synchronized (this) {
            settled |= unlocked && changes == changesBefore;
            if (!read.equals(snapshot)) {
                snapshot = read;
                revision++;
            }
            long now = System.nanoTime();
            expiryByDriver.values().removeIf(expiry -> expiry - now < 0);
        }
    }

    private synchronized Lease lease(LeaseRequest request) {
        Duration term = settled ? TERM : Duration.ZERO;
        if (settled) {
            expiryByDriver.put(request.driver(), System.nanoTime() + term.toNanos());
        }
        return request.revision() == revision
                ? new Lease(term, revision, null, new byte[0], List.of(), List.of())
                : new Lease(
                        term,
                        revision,
                        snapshot.sealed().array(),
                        snapshot.keyRing().array(),
                        snapshot.holding(),
                        snapshot.computing());
    }
}
