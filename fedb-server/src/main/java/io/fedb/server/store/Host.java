package io.fedb.server.store;

import static java.util.Objects.requireNonNull;

import io.fedb.server.Settings;
import java.lang.System.Logger.Level;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps an enclave running for one database: starts it when it is asked for, and drops it when PostgreSQL is lost. */
public final class Host implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Host.class.getName());

    private final byte[] identity;
    private final Settings settings;
    private final ScheduledExecutorService worker = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "fedb-host");
        thread.setDaemon(true);
        return thread;
    });
    private final ScheduledFuture<?> heartbeat;

    private volatile @Nullable Supplier<ControlConnection> connector;

    // Only the worker touches this.
    private @Nullable Instance instance;

    /** Takes the enclave's private key. */
    public Host(byte[] identity, Settings settings) {
        this.settings = settings;
        this.identity = identity;
        this.heartbeat = worker.scheduleWithFixedDelay(this::check, 1, 1, TimeUnit.SECONDS);
    }

    /** Says how pgjdbc reaches the database as the owner of the schema fedb, from the next start of the enclave on. */
    public void connectWith(String url, Properties properties) {
        connector = () -> ControlConnection.open(url, properties);
    }

    /** An instance whose connection to PostgreSQL has just been seen to work. */
    public CompletableFuture<Instance> instance() {
        return CompletableFuture.supplyAsync(
                () -> {
                    check();
                    if (instance == null) {
                        instance = start();
                    }
                    instance.readWrappings();
                    return instance;
                },
                worker);
    }

    @Override
    public void close() {
        heartbeat.cancel(false);
        CompletableFuture.runAsync(this::drop, worker).join();
        worker.shutdown();
    }

    private Instance start() {
        ControlConnection control = requireNonNull(connector).get();
        try {
            return new Instance(control, identity, settings, worker);
        } catch (RuntimeException | LinkageError e) {
            control.close();
            throw e;
        }
    }

    private void check() {
        if (instance == null) {
            return;
        }
        try {
            if (instance.isLost()) {
                drop();
            } else {
                instance.catalog().refresh();
            }
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "Stopping the enclave until the next connection: {0}", e.getMessage());
            drop();
        }
    }

    private void drop() {
        Instance dropped = instance;
        instance = null;
        if (dropped != null) {
            dropped.close();
        }
    }
}
