package io.fedb.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Utils;

/**
 * A real PostgreSQL on loopback, in a temporary directory that goes when this is closed or the JVM exits.
 *
 * <p>It has PostgreSQL's default settings, so commits are durable. The encoding is UTF8, the locale C.UTF-8 and the time
 * zone UTC. Every login needs SCRAM; the URLs carry the password of {@link #USER}, who is no superuser.
 */
public final class LocalPostgres implements AutoCloseable {
    public static final String HOST = "127.0.0.1";
    public static final String USER = "app";

    private static final String SUPERUSER = "postgres";
    private static final Pattern READY = Pattern.compile("database system is ready to accept connections");

    private final Path directory;
    private final PostgresBinaries binaries;
    private final boolean tls;
    private final int port = freePort();
    private final String password = UUID.randomUUID().toString();
    private final List<Runnable> dependants = new ArrayList<>();
    private @Nullable ChildProcess postmaster;

    private LocalPostgres(boolean tls) throws IOException {
        this.tls = tls;
        directory = Files.createTempDirectory("fedb-postgres-");
        binaries = new PostgresBinaries(directory);
    }

    public static LocalPostgres start() throws IOException, SQLException {
        return start(Map.of());
    }

    /** Starts with these lines of postgresql.conf. {@code ssl=on} also makes a {@link #certificate}. */
    public static LocalPostgres start(Map<String, String> settings) throws IOException, SQLException {
        return start(settings, "C.UTF-8");
    }

    /** Likewise, in a locale such as {@code en_US.UTF-8}, which the machine need not have installed. */
    public static LocalPostgres start(Map<String, String> settings, String locale) throws IOException, SQLException {
        LocalPostgres postgres = new LocalPostgres("on".equals(settings.get("ssl")));
        Runtime.getRuntime().addShutdownHook(new Thread(postgres::close, "stop-postgres"));
        postgres.initialize(settings, locale);
        postgres.restart();
        postgres.administer("CREATE ROLE " + USER + " LOGIN PASSWORD '" + postgres.password + "'");
        return postgres;
    }

    /** A loopback port that nothing listened on a moment ago. */
    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Makes an empty database that {@link #USER} owns. */
    public void createDatabase(String name) throws SQLException {
        administer("CREATE DATABASE " + Utils.escapeIdentifier(null, name) + " OWNER " + USER);
    }

    /** For pgjdbc. It has a query string, so more properties can follow an {@code &}. */
    public String url(String database) {
        return "jdbc:postgresql://" + address(database) + "?" + credentials() + "&" + sslOptions();
    }

    public String superuserUrl(String database) {
        return url(database) + "&user=" + SUPERUSER;
    }

    /** For psql and {@code fedb init}. */
    public String uri(String database) {
        return "postgresql://" + USER + ":" + password + "@" + address(database) + "?" + sslOptions();
    }

    public int port() {
        return port;
    }

    public String password() {
        return password;
    }

    public Path logFile() {
        return directory.resolve("postgres.log");
    }

    public Path dataDirectory() {
        return directory.resolve("data");
    }

    public Path certificate() {
        return dataDirectory().resolve("server.crt");
    }

    /** Shuts down cleanly, ending all sessions, and keeps the data. */
    public void stop() throws IOException {
        shutDown("fast");
    }

    /** Quits without a checkpoint, so that the next start must replay the WAL. */
    public void crash() throws IOException {
        shutDown("immediate");
    }

    /** Starts on the same port and data, after stopping if it is running. */
    public synchronized void restart() throws IOException {
        stop();
        postmaster = binaries.start(logFile(), "postgres", "-D", "data");
        postmaster.awaitOutput(READY);
    }

    /** Also ends every {@link LocalFedb} on this PostgreSQL. */
    @Override
    public synchronized void close() {
        dependants.forEach(Runnable::run);
        try {
            crash();
            if (Files.exists(directory)) {
                PathUtils.deleteDirectory(directory);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String credentials() {
        return "user=" + USER + "&password=" + password;
    }

    /** Gives a directory that lasts as long as this does, and runs the action before it goes. */
    synchronized Path adopt(Runnable beforeClose) throws IOException {
        dependants.add(beforeClose);
        return Files.createTempDirectory(directory, "fedb-");
    }

    private void initialize(Map<String, String> settings, String locale) throws IOException {
        if (!locale.equals("C.UTF-8")) {
            binaries.compileLocale(logFile(), locale);
        }
        binaries.handOver(Files.writeString(directory.resolve("password"), password), "rw-------");
        run(
                "initdb",
                "--pgdata=data",
                "--username=" + SUPERUSER,
                "--pwfile=password",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=" + locale,
                "--no-sync");
        Map<String, String> all = new HashMap<>(
                Map.of("listen_addresses", HOST, "port", "" + port, "unix_socket_directories", "", "timezone", "UTC"));
        all.putAll(settings);
        List<String> lines = new ArrayList<>();
        all.forEach((name, value) -> lines.add(name + " = '" + value.replace("'", "''") + "'"));
        Files.write(dataDirectory().resolve("postgresql.conf"), lines, StandardOpenOption.APPEND);
        if (tls) {
            Path key = dataDirectory().resolve("server.key");
            LoopbackCertificate.write(certificate(), key);
            binaries.handOver(certificate(), "rw-------");
            binaries.handOver(key, "rw-------");
        }
    }

    private synchronized void shutDown(String mode) throws IOException {
        if (postmaster != null && postmaster.isAlive()) {
            // Ctrl-C reaches the postmaster too, and pg_ctl fails if it has gone already.
            binaries.start(logFile(), "pg_ctl", "stop", "-D", "data", "--mode=" + mode, "--no-wait", "--silent")
                    .awaitExit();
            postmaster.awaitExit();
        }
    }

    private void run(String program, String... arguments) throws IOException {
        binaries.start(logFile(), program, arguments).awaitSuccess();
    }

    private void administer(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(superuserUrl("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private String address(String database) {
        return HOST + ":" + port + "/" + database;
    }

    private String sslOptions() {
        return tls ? "sslmode=verify-full&sslrootcert=" + certificate() : "sslmode=disable";
    }
}
