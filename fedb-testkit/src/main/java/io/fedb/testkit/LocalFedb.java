package io.fedb.testkit;

import io.fedb.cli.Fedb;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A database that {@code fedb init} has prepared, and its {@code fedb serve}, run as a child JVM on this one's class path.
 *
 * <p>A database has one active server, so use either {@link #serve} and {@link #url}, or {@link #embeddedUrl}. Each URL
 * carries the user and password, and more properties can follow an {@code &}.
 */
public final class LocalFedb implements AutoCloseable {
    /** FEDB_MODE=sgx, which servers read too, runs everything in a simulated SGX enclave. */
    public static final boolean IN_SGX = "sgx".equals(System.getenv("FEDB_MODE"));

    private static final String POLICY = IN_SGX ? "&attestation=sgx-simulation" : "";
    private static final String MAIN_CLASS = Fedb.class.getName();
    private static final Pattern LISTENING = Pattern.compile("fedb-server listening on \\S+:(\\d+) ");

    private final LocalPostgres postgres;
    private final String database;
    private final Path home;
    private volatile int port;
    private volatile @Nullable ChildProcess server;

    private LocalFedb(LocalPostgres postgres, String database) throws IOException {
        this.postgres = postgres;
        this.database = database;
        home = postgres.adopt(this::kill);
    }

    /** Creates the database and runs {@code fedb init} on it. */
    public static LocalFedb init(LocalPostgres postgres, String database) throws IOException, SQLException {
        return init(postgres, database, postgres.uri(database));
    }

    /** Likewise, for a server that is to reach the database by another URI, such as a proxy's. */
    public static LocalFedb init(LocalPostgres postgres, String database, String uri) throws IOException, SQLException {
        postgres.createDatabase(database);
        LocalFedb fedb = new LocalFedb(postgres, database);
        StringWriter output = new StringWriter();
        int status = Fedb.run(
                new PrintWriter(output, true),
                "init",
                "--database",
                uri,
                "--dir",
                fedb.directory().toString());
        Files.writeString(fedb.outputFile(), output.toString());
        if (status != 0) {
            throw new IOException(output.toString());
        }
        return fedb;
    }

    /** A copy of the files that {@code fedb init} wrote, for a second server. */
    public LocalFedb copy() throws IOException {
        return copyTo(postgres);
    }

    /** Likewise, for the same database in a backup or a replica. */
    public LocalFedb copyTo(LocalPostgres other) throws IOException {
        LocalFedb copy = new LocalFedb(other, database);
        PathUtils.copyDirectory(directory(), copy.directory(), StandardCopyOption.COPY_ATTRIBUTES);
        return other.equals(postgres) ? copy : copy.set("database", other.uri(database));
    }

    /** Starts the {@code fedb} command with any arguments, in a JVM tuned to start quickly. */
    public static ChildProcess command(Path outputFile, String... arguments) throws IOException {
        return command(outputFile, List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), arguments);
    }

    /** Starts the server and waits until it listens. It replaces any earlier one, on the same port. */
    public LocalFedb serve(String... jvmOptions) throws IOException {
        kill();
        ChildProcess started = command(
                outputFile(), List.of(jvmOptions), "serve", "--dir", directory().toString(), "--port", "" + port);
        server = started;
        port = Integer.parseInt(started.awaitOutput(LISTENING).group(1));
        return this;
    }

    /** Adds a line to server.properties, for the next {@link #serve}. */
    public LocalFedb set(String name, String value) throws IOException {
        Files.writeString(
                directory().resolve("server.properties"), name + "=" + value + "\n", StandardOpenOption.APPEND);
        return this;
    }

    /** Ends the server with SIGKILL, if it is running. */
    public void kill() {
        ChildProcess running = server;
        if (running != null) {
            running.close();
        }
    }

    /** The process that {@link #serve} started last. */
    public ChildProcess server() {
        ChildProcess started = server;
        if (started == null) {
            throw new IllegalStateException("The server has not been started");
        }
        return started;
    }

    /** Through the server, without TLS. */
    public String url() {
        return "jdbc:fedb://%s:%d/%s?%s&sslmode=disable&keyFile=%s"
                        .formatted(LocalPostgres.HOST, port(), database, postgres.credentials(), keyFile())
                + POLICY;
    }

    /** With the server embedded in the calling JVM. */
    public String embeddedUrl() {
        return embeddedUrl(directUrl(), keyFile());
    }

    /** The embedded form of any URL of pgjdbc's that has a query string. */
    public static String embeddedUrl(String directUrl, Path keyFile) {
        return directUrl.replaceFirst("jdbc:", "jdbc:fedb:") + "&keyFile=" + keyFile + POLICY
                + (IN_SGX ? "&server.mode=sgx" : "");
    }

    /** Stock pgjdbc straight to PostgreSQL, which shows what PostgreSQL holds. */
    public String directUrl() {
        return postgres.url(database);
    }

    public String database() {
        return database;
    }

    public int port() {
        if (port == 0) {
            throw new IllegalStateException("The server has not been started");
        }
        return port;
    }

    /** Where {@code fedb init} wrote its files. */
    public Path directory() {
        return home.resolve("dir");
    }

    public Path keyFile() {
        return directory().resolve("client.key");
    }

    /** All that {@code fedb init} and each {@code fedb serve} have printed. */
    public Path outputFile() {
        return home.resolve("fedb.log");
    }

    @Override
    public void close() {
        kill();
    }

    private static ChildProcess command(Path outputFile, List<String> jvmOptions, String... arguments)
            throws IOException {
        List<String> all = new ArrayList<>(jvmOptions);
        all.add(MAIN_CLASS);
        all.addAll(List.of(arguments));
        return ChildProcess.java(outputFile, all);
    }
}
