package io.fedb.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.server.store.StoredKeys;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/**
 * FEDB with no TLS, a tap on each leg and every log at its most verbose. Its PostgreSQL holds no plaintext twin, so a
 * secret found anywhere in it has leaked.
 */
final class Watched {
    static final String BACK_LEG = "traffic between server and PostgreSQL";
    static final String FRONT_LEG = "traffic between driver and server";
    static final String POSTGRES_LOG = "PostgreSQL's log";
    static final String STATISTICS = "pg_stat_statements";
    static final String DUMP = "a dump";
    static final String DATA_FILES = "PostgreSQL's files";

    private static final Lazy<Watched> INSTANCE = new Lazy<>(Watched::new);
    private static final Logger DRIVER_LOGGER = Logger.getLogger("io.fedb");

    private final LocalPostgres postgres = LocalPostgres.start(Map.of(
            "log_statement",
            "all",
            "shared_preload_libraries",
            "pg_stat_statements",
            "pg_stat_statements.track",
            "all"));
    private final Tap back = Tap.recording(postgres.port());
    private final LocalFedb served = LocalFedb.init(postgres, "served", back.divert(postgres.uri("served")));
    private final LocalFedb embedded = LocalFedb.init(postgres, "embedded");
    private final ByteArrayOutputStream driverLog = new ByteArrayOutputStream();
    private final StreamHandler driverHandler = new StreamHandler(driverLog, new SimpleFormatter());
    private final Tap front;
    private final Twin twin;

    private Watched() throws IOException, SQLException {
        Path logging = Files.writeString(served.outputFile().resolveSibling("logging.properties"), """
                handlers = java.util.logging.ConsoleHandler
                java.util.logging.ConsoleHandler.level = ALL
                .level = ALL
                """);
        served.serve(Shared.QUICK_START, "-Djava.util.logging.config.file=" + logging);
        driverHandler.setLevel(Level.ALL);
        DRIVER_LOGGER.setLevel(Level.ALL);
        DRIVER_LOGGER.addHandler(driverHandler);
        front = Tap.recording(served.port());
        twin = new Twin(
                Shared.plainDatabase("watched_twin"),
                Map.of(Route.SERVER, url(Route.SERVER), Route.EMBEDDED, url(Route.EMBEDDED)));
    }

    static Watched get() {
        return INSTANCE.get();
    }

    Twin twin() {
        return twin;
    }

    String url(Route route) {
        return route == Route.SERVER ? front.divert(served.url()) : back.divert(embedded.embeddedUrl());
    }

    /** A connection to the route's database that goes past FEDB and the taps. */
    Connection superuser(Route route) throws SQLException {
        return Sql.connect(postgres.superuserUrl((route == Route.SERVER ? served : embedded).database()));
    }

    /** Past FEDB, to what PostgreSQL holds. */
    String directUrl(Route route) {
        return (route == Route.SERVER ? served : embedded).directUrl();
    }

    long serverPid() {
        return served.server().pid();
    }

    List<byte[]> dataKeys() throws SQLException {
        List<byte[]> keys = new ArrayList<>();
        for (LocalFedb fedb : List.of(served, embedded)) {
            try (Connection direct = Sql.connect(fedb.directUrl());
                    ClientKey key = ClientKey.read(fedb.keyFile(), new char[0])) {
                keys.addAll(key.open(new StoredKeys(direct).read().keyRing()).dataKeys());
            }
        }
        return keys;
    }

    /** What the taps have seen since the last call, by place. */
    Map<String, byte[]> traffic() {
        return Map.of(BACK_LEG, back.drain(), FRONT_LEG, front.drain());
    }

    /** Checks the traffic since it was last looked at. */
    void assertNotSent(Secret secret) {
        assertThat(leaks(traffic(), List.of(secret))).isEmpty();
    }

    /** The traffic, and everything that has been written anywhere. */
    Map<String, byte[]> everything() throws IOException, SQLException {
        String statements;
        try (Connection superuser = Sql.connect(postgres.superuserUrl("postgres"))) {
            Sql.execute(superuser, "CHECKPOINT");
            Sql.execute(superuser, "CREATE EXTENSION IF NOT EXISTS pg_stat_statements");
            statements = Sql.row(superuser, "SELECT string_agg(query, ';') FROM pg_stat_statements");
        }
        driverHandler.flush();
        Map<String, byte[]> places = new LinkedHashMap<>(traffic());
        places.put(STATISTICS, statements.getBytes(UTF_8));
        places.put(DUMP, dump());
        places.put(POSTGRES_LOG, Files.readAllBytes(postgres.logFile()));
        places.put(DATA_FILES, filesUnder(postgres.dataDirectory()));
        places.put("the server's output", Files.readAllBytes(served.outputFile()));
        places.put("the server's files", filesUnder(served.directory()));
        places.put("the driver's log", driverLog.toByteArray());
        return places;
    }

    /** The secrets that show in each place, leaving out places with none. */
    static Map<String, List<Secret>> leaks(Map<String, byte[]> places, List<Secret> secrets) {
        Map<String, List<Secret>> leaks = new LinkedHashMap<>();
        places.forEach((place, bytes) -> leaks.put(place, Secret.foundIn(bytes, secrets)));
        leaks.values().removeIf(List::isEmpty);
        return leaks;
    }

    private byte[] dump() throws IOException, SQLException {
        ByteArrayOutputStream dump = new ByteArrayOutputStream();
        for (LocalFedb fedb : List.of(served, embedded)) {
            if (!pgDump(fedb.database(), dump)) {
                copyEveryTable(fedb.database(), dump);
            }
        }
        return dump.toByteArray();
    }

    /** False if the machine has no pg_dump, or one too old for this PostgreSQL. */
    private boolean pgDump(String database, ByteArrayOutputStream dump) {
        try {
            Process process = new ProcessBuilder("pg_dump", postgres.uri(database) + "&user=postgres")
                    .redirectErrorStream(true)
                    .start();
            process.getInputStream().transferTo(dump);
            return process.onExit().join().exitValue() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }

    private void copyEveryTable(String database, ByteArrayOutputStream dump) throws IOException, SQLException {
        try (Connection superuser = Sql.connect(postgres.superuserUrl(database))) {
            for (String table : Sql.rows(superuser, "SELECT oid::regclass::text FROM pg_class WHERE relkind = 'r'")) {
                dump.writeBytes(table.getBytes(UTF_8));
                superuser.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY " + table + " TO STDOUT", dump);
            }
        }
    }

    private static byte[] filesUnder(Path directory) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        try (Stream<Path> children = Files.list(directory)) {
            for (Path child : children.toList()) {
                try {
                    all.writeBytes(Files.isDirectory(child) ? filesUnder(child) : Files.readAllBytes(child));
                } catch (NoSuchFileException removedMeanwhile) {
                    // PostgreSQL is running, and replaces some files as it goes.
                }
            }
        }
        return all.toByteArray();
    }
}
