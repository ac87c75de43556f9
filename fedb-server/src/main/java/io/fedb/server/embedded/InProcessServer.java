package io.fedb.server.embedded;

import static java.util.stream.Collectors.toMap;

import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.wire.EmbeddedServer;
import io.fedb.protocol.wire.Link;
import io.fedb.server.Settings;
import io.fedb.server.store.Database;
import io.fedb.server.store.Host;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs one enclave for each database that the application has connections to. */
public final class InProcessServer implements EmbeddedServer {
    /** Long enough that an application without a pool does not recover the store for each connection. */
    private static final long LINGER_SECONDS = 5;

    private static final String SETTING_PREFIX = "server.";

    /** These are meant for the application's statements, and would fail a checkpoint or a collection. */
    private static final List<String> NOT_INHERITED =
            List.of("readOnly", "maxResultBuffer", "queryTimeout", "autosave", "preferQueryMode");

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
    public synchronized Link attach(String host, String name, Properties properties, InputStream in, OutputStream out) {
        String database = host + "/" + name;
        Shared shared = hosts.computeIfAbsent(database, key -> new Shared(new Host(identity, settingsIn(properties))));
        shared.host.connectWith(new Database(List.of(host), name, forServer(properties)));
        shared.connections++;
        return new EmbeddedLink(shared.host, in, out, () -> release(database, shared));
    }

    private static Properties forServer(Properties given) {
        Properties kept = new Properties();
        given.stringPropertyNames().stream()
                .filter(name -> !NOT_INHERITED.contains(name))
                .forEach(name -> kept.setProperty(name, given.getProperty(name)));
        return kept;
    }

    private static Settings settingsIn(Properties properties) {
        return Settings.DEFAULTS
                .with(
                        properties.stringPropertyNames().stream()
                                .filter(name -> name.startsWith(SETTING_PREFIX))
                                .collect(toMap(
                                        name -> name.substring(SETTING_PREFIX.length()), properties::getProperty)),
                        "the URL")
                .forEmbedded("the URL");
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
