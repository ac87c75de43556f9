package io.fedb.cli;

import io.fedb.enclave.CoreDumps;
import io.fedb.server.Settings;
import io.fedb.server.net.Server;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Runs fedb-server. It never reads client.key.",
        footer = {"  fedb serve --dir fedb", "  fedb serve --dir fedb --host 0.0.0.0 --set memory=16GB"})
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class Serve implements Callable<Integer> {
    static final int DEFAULT_PORT = 5433;

    @Option(names = "--dir", required = true, paramLabel = "DIR", description = "The directory that fedb init wrote.")
    private Path directory;

    @Option(names = "--port", paramLabel = "PORT", description = "0 picks a free one. Default: ${DEFAULT-VALUE}.")
    private int port = DEFAULT_PORT;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "The address to listen on. Default: loopback.")
    private InetAddress host = InetAddress.getLoopbackAddress();

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting, over those of the environment and server.properties. Repeatable.")
    private Map<String, String> overrides = new HashMap<>();

    @Override
    public Integer call() throws IOException {
        ServerDirectory files = new ServerDirectory(directory);
        InetSocketAddress address = new InetSocketAddress(host, port);
        Settings settings = files.settings().withEnvironment(System.getenv()).with(overrides, "--set");
        CoreDumps.forbid(settings.core());
        Server server;
        try {
            server = new Server(
                    files.database(), settings, files.identity(settings), files.certificate(), files.tlsKey(), address);
        } catch (BindException e) {
            throw new IOException("cannot listen on " + host.getHostAddress() + ":" + port + ": " + e.getMessage(), e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        // In one piece, so that the log cannot split it.
        System.out.println("fedb-server listening on " + host.getHostAddress() + ":"
                + server.address().getPort() + " (" + settings.mode() + ")");
        server.awaitClose();
        return 0;
    }
}
