package io.fedb.cli;

import io.fedb.enclave.CoreDumps;
import io.fedb.server.Setting;
import io.fedb.server.Settings;
import io.fedb.server.net.DatabaseAddress;
import io.fedb.server.net.Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = {
            "Runs fedb-server. It never reads client.key.",
            "On SIGTERM or Ctrl-C it lets open transactions end first."
        },
        footer = {
            "  fedb serve --dir fedb",
            "  fedb serve --dir fedb --host 0.0.0.0 --set memory=16GB --set monitorPort=9433"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class Serve implements Callable<Integer> {
    static final int DEFAULT_PORT = Settings.LISTEN_PORT.fallback();

    private interface Binder<T> {
        T bind(InetSocketAddress address) throws IOException;
    }

    @Option(names = "--dir", required = true, paramLabel = "DIR", description = "The directory that fedb init wrote.")
    private Path directory;

    @Option(
            names = "--database",
            paramLabel = "URI",
            description = "The database. Default: the one in server.properties, or else FEDB_DATABASE.")
    private @Nullable String uri;

    @Option(names = "--port", paramLabel = "PORT", description = "The setting listenPort. 0 picks a free one.")
    private @Nullable String port;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "The setting listenHost. Default: loopback.")
    private @Nullable String host;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting, over those of the environment and server.properties. Repeatable.")
    private Map<String, String> overrides = new HashMap<>();

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws IOException {
        // Netty would record a stack trace for a sample of the buffers, and each statement uses four.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        ServerDirectory files = new ServerDirectory(directory);
        Settings settings = settings(files);
        DatabaseAddress database = uri == null ? files.database() : new DatabaseAddress(uri);
        byte[] identity = files.identity(settings);
        ServerLog.setLevel(settings.get(Settings.LOG_LEVEL));
        CoreDumps.forbid(settings.core());
        // This port comes first, so that a server which cannot have it takes nothing over.
        try (Monitor monitor = settings.isGiven(Settings.MONITOR_PORT)
                ? bind(settings, Settings.MONITOR_HOST, Settings.MONITOR_PORT, Monitor::new)
                : null) {
            Server server = bind(
                    settings,
                    Settings.LISTEN_HOST,
                    Settings.LISTEN_PORT,
                    address -> new Server(database, settings, identity, files.certificate(), files.tlsKey(), address));
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> server.shutDown(settings.get(Settings.DRAIN_TIMEOUT))));
            PrintWriter out = command.commandLine().getOut();
            if (monitor != null) {
                monitor.watch(server, settings);
                out.println("fedb-server monitoring on " + text(monitor.address()));
            }
            // In one piece, so that the log cannot split it.
            out.println("fedb-server listening on "
                    + text(new InetSocketAddress(
                            settings.get(Settings.LISTEN_HOST), server.address().getPort()))
                    + " (" + settings.mode() + ")");
            server.awaitClose();
        }
        return Exit.OK.code();
    }

    private Settings settings(ServerDirectory files) throws IOException {
        Settings settings = files.settings().withEnvironment(System.getenv()).with(overrides, "--set");
        if (host != null) {
            settings = settings.with(Map.of(Settings.LISTEN_HOST.name(), host), "--host");
        }
        return port == null ? settings : settings.with(Map.of(Settings.LISTEN_PORT.name(), port), "--port");
    }

    private static <T> T bind(Settings settings, Setting<InetAddress> host, Setting<Integer> port, Binder<T> binder)
            throws IOException {
        InetSocketAddress address = new InetSocketAddress(settings.get(host), settings.get(port));
        try {
            return binder.bind(address);
        } catch (BindException e) {
            throw new IOException(
                    "cannot listen on %s: %s; stop what has the port, or change %s or %s"
                            .formatted(text(address), e.getMessage(), port.name(), host.name()),
                    e);
        }
    }

    private static String text(InetSocketAddress address) {
        return address.getAddress().getHostAddress() + ":" + address.getPort();
    }
}
