package io.fedb.bench;

import io.fedb.testkit.ChildProcess;
import io.fedb.testkit.LocalPostgres;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The installed PgBouncer before a PostgreSQL, on loopback. It pools by the session, and so only relays. */
final class PgBouncer implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("process up");

    private final Path directory = Files.createTempDirectory("fedb-pgbouncer-");
    private final ChildProcess process;
    private final LocalPostgres postgres;
    private final int port = LocalPostgres.freePort();

    PgBouncer(LocalPostgres postgres) throws IOException {
        this.postgres = postgres;
        Files.writeString(
                directory.resolve("users"), "\"%s\" \"%s\"\n".formatted(LocalPostgres.USER, postgres.password()));
        Files.writeString(directory.resolve("pgbouncer.ini"), """
                [databases]
                * = host=%1$s port=%2$d
                [pgbouncer]
                listen_addr = %1$s
                listen_port = %3$d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = users
                pool_mode = session
                default_pool_size = 100
                ignore_startup_parameters = extra_float_digits
                """.formatted(LocalPostgres.HOST, postgres.port(), port));
        List<String> command = new ArrayList<>(List.of(find().orElseThrow().toString(), "pgbouncer.ini"));
        if (Files.getAttribute(directory, "unix:uid").equals(0)) {
            // It refuses to run as root, and reads its files before it changes user.
            command.add("--user=nobody");
        }
        process = new ChildProcess(new ProcessBuilder(command).directory(directory.toFile()), directory.resolve("log"));
        postgres.beforeClose(this::close);
        process.awaitOutput(READY);
    }

    static Optional<Path> find() {
        return Stream.concat(
                        Pattern.compile(File.pathSeparator)
                                .splitAsStream(System.getenv().getOrDefault("PATH", "")),
                        Stream.of("/usr/sbin"))
                .map(folder -> Path.of(folder, "pgbouncer").toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }

    String url(String database) {
        return postgres.url(database).replace(":" + postgres.port() + "/", ":" + port + "/");
    }

    @Override
    public void close() {
        process.close();
        FileUtils.deleteQuietly(directory.toFile());
    }
}
