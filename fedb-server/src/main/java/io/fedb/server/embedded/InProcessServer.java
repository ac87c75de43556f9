package io.fedb.server.embedded;

import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.wire.EmbeddedServer;
import io.fedb.protocol.wire.Link;
import io.fedb.server.store.Host;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs one enclave for each database that the application has connections to. */
public final class InProcessServer implements EmbeddedServer {
    /** Long enough that an application without a pool does not recover the store for each connection. */
    private static final long LINGER_SECONDS = 5;

    private static final class Shared {
        final Host host;
        int connections;
        long releases;

        Shared(Host host) {
            this.host = host;
        }
    }

    private final byte[] identity = Keys.newIdentity();
    private final Map<String, Shared> hosts = new HashMap<>();

    @Override
    public byte[] identity() {
        return Keys.publicKey(identity);
    }

    @Override
    public synchronized Link attach(
            String database, String url, Properties properties, InputStream in, OutputStream out) {
        Shared shared = hosts.computeIfAbsent(database, key -> new Shared(new Host(identity)));
        shared.host.connectWith(url, properties);
        shared.connections++;
        return new EmbeddedLink(shared.host, in, out, () -> release(database, shared));
    }

    private synchronized void release(String database, Shared shared) {
        shared.connections--;
        long release = ++shared.releases;
        if (shared.connections == 0) {
            CompletableFuture.delayedExecutor(LINGER_SECONDS, TimeUnit.SECONDS).execute(() -> {
                if (retire(database, shared, release)) {
                    shared.host.close();
                }
            });
        }
    }

    private synchronized boolean retire(String database, Shared shared, long release) {
        return shared.connections == 0 && shared.releases == release && hosts.remove(database, shared);
    }
}
