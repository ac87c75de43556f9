package io.fedb.testkit;

import io.fedb.cli.SelfSigned;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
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
    private static final Pattern STANDING_BY = Pattern.compile("database system is ready to accept read");

    private final Path directory;
    private final PostgresBinaries binaries;
    private final boolean tls;
    private final int port = freePort();
    private final String password;
    private final List<Runnable> dependants = new ArrayList<>();
    private @Nullable ChildProcess postmaster;

    private LocalPostgres(boolean tls, PostgresRelease release) throws IOException {
        this.tls = tls;
        directory = Files.createTempDirectory("fedb-postgres-");
        binaries = new PostgresBinaries(directory, release);
        password = UUID.randomUUID().toString();
    }

    private LocalPostgres(LocalPostgres origin) throws IOException {
        tls = origin.tls;
        directory = origin.adopt(this::close);
        binaries = origin.binaries;
        password = origin.password;
        binaries.handOver(directory, "rwx------");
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
        return start(settings, locale, PostgresRelease.chosen());
    }

    /** Likewise, for a test that needs a particular release. */
    public static LocalPostgres start(Map<String, String> settings, String locale, PostgresRelease release)
            throws IOException, SQLException {
        LocalPostgres postgres = new LocalPostgres("on".equals(settings.get("ssl")), release);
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

    /**
     * Takes a base backup, as pg_basebackup would. It has a port of its own, starts with {@link #restart}, and goes when
     * this one is closed.
     */
    public LocalPostgres backUp() throws IOException, SQLException {
        LocalPostgres copy = new LocalPostgres(this);
        try (Connection connection = DriverManager.getConnection(superuserUrl("postgres"))) {
            new BaseBackup(binaries).take(connection, dataDirectory(), copy.dataDirectory());
        }
        copy.configure(Map.of("port", "" + copy.port));
        return copy;
    }

    /** Starts a hot standby that streams asynchronously from this one. */
    public LocalPostgres replicate() throws IOException, SQLException {
        LocalPostgres replica = backUp();
        replica.configure(Map.of(
                "primary_conninfo", "host=%s port=%d user=%s password=%s".formatted(HOST, port, SUPERUSER, password)));
        replica.signal("standby.signal");
        replica.restart();
        return replica;
    }

    /** Waits until this replica has replayed all that the primary has committed. */
    public void catchUpWith(LocalPostgres primary) throws SQLException {
        primary.administer("DO $$ BEGIN PERFORM pg_current_xact_id(), pg_logical_emit_message(true, '', ''); END $$");
        String position;
        try (Connection connection = DriverManager.getConnection(primary.superuserUrl("postgres"));
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT pg_current_wal_flush_lsn()")) {
            row.next();
            position = row.getString(1);
        }
        administer("SET statement_timeout = '2min'; DO $$ BEGIN WHILE pg_last_wal_replay_lsn() < '" + position
                + "' LOOP PERFORM pg_sleep(0.02); END LOOP; END $$");
    }

    /** Makes this replica a primary. */
    public void promote() throws SQLException {
        administer("SELECT pg_promote()");
    }

    /** Adds lines to postgresql.conf, for the next {@link #restart}. */
    public void configure(Map<String, String> settings) throws IOException {
        List<String> lines = new ArrayList<>();
        settings.forEach((name, value) -> lines.add(name + " = '" + value.replace("'", "''") + "'"));
        Files.write(dataDirectory().resolve("postgresql.conf"), lines, StandardOpenOption.APPEND);
    }

    /** Creates {@code recovery.signal} or {@code standby.signal}, for the next {@link #restart}. */
    public void signal(String file) throws IOException {
        binaries.handOver(Files.createFile(dataDirectory().resolve(file)), "rw-------");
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
        postmaster = binaries.start(logFile(), "postgres", "-D", dataDirectory().toString());
        postmaster.awaitOutput(Files.exists(dataDirectory().resolve("standby.signal")) ? STANDING_BY : READY);
    }

    /** Has {@link #close} run an action first, also when the JVM exits. */
    public synchronized void beforeClose(Runnable action) {
        dependants.add(action);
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
        configure(all);
        if (tls) {
            SelfSigned made = SelfSigned.generate(List.of(HOST));
            binaries.handOver(Files.writeString(certificate(), made.certificate()), "rw-------");
            binaries.handOver(Files.writeString(dataDirectory().resolve("server.key"), made.key()), "rw-------");
        }
    }

    private synchronized void shutDown(String mode) throws IOException {
        if (postmaster != null && postmaster.isAlive()) {
            // Ctrl-C reaches the postmaster too, and pg_ctl fails if it has gone already.
            binaries.start(
                            logFile(),
                            "pg_ctl",
                            "stop",
                            "--pgdata=" + dataDirectory(),
                            "--mode=" + mode,
                            "--no-wait",
                            "--silent")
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
