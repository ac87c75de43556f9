package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.system.Tally.Verdict;
import io.fedb.system.generator.Episode;
import io.fedb.system.generator.Generated;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import io.fedb.testkit.PostgresRelease;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Random schemas, rows and statements on FEDB and on a plaintext twin, with a search for secrets in all that PostgreSQL
 * sends and receives. docs/testing.md lists the properties that steer a run.
 */
class GeneratedStatementsTest {
    private static final long SEED = Long.getLong("fedb.seed", 1);
    private static final int COUNT = Integer.getInteger("fedb.statements", Shared.LONG ? 100_000 : 800);
    private static final int FIRST = Integer.getInteger("fedb.first", 0);
    private static final Duration TIME = Duration.ofMinutes(Integer.getInteger("fedb.minutes", Integer.MAX_VALUE));
    private static final Integer ONLY = Integer.getInteger("fedb.statement");
    private static final int PER_EPISODE = 400;

    /** Only the newest has MERGE. */
    private static final PostgresRelease RELEASE =
            System.getProperty("fedb.postgres") == null ? PostgresRelease.NEWEST : PostgresRelease.chosen();

    private static final double MOST_REFUSED_PERCENT = COUNT >= 10_000 ? 1 : 2;

    /** Statements take these in turn, as episodes do the routes. */
    private static final List<String> PROTOCOLS =
            List.of("&prepareThreshold=0", "&prepareThreshold=1", "&prepareThreshold=-1", "&preferQueryMode=simple");

    private static final List<Secret> MARKERS = Secret.ofEachType(SEED);

    private static LocalPostgres postgres;
    private static Tap tap;
    private static LocalFedb served;
    private static LocalFedb embedded;

    private final Instant deadline = Instant.now().plus(TIME);
    private final Tally statements = new Tally();
    private final Tally setUp = new Tally();
    private final Map<String, Pair> pairs = new HashMap<>();
    private final Map<Pair, String> zones = new HashMap<>();

    @BeforeAll
    static void start() throws IOException, SQLException {
        postgres = LocalPostgres.start(Map.of("fsync", "off", "jit", "off"), "en_US.UTF-8", RELEASE);
        postgres.createDatabase("twin");
        try (Connection twin = Sql.connect(postgres.url("twin"))) {
            Sql.execute(twin, MixedColumnsTest.PLAIN_PUBLIC);
        }
        tap = Tap.recording(postgres.port());
        served = LocalFedb.init(postgres, "served", tap.divert(postgres.uri("served")))
                .serve(Shared.QUICK_START);
        embedded = LocalFedb.init(postgres, "embedded");
        for (String database : List.of("served", "embedded")) {
            // PostgreSQL 14 tells the C library's version only through a collation.
            try (Connection connection = Sql.connect(postgres.url(database))) {
                Sql.execute(connection, "CREATE COLLATION english (locale = 'en_US.UTF-8')");
            }
        }
    }

    @AfterAll
    static void stop() throws IOException {
        served.close();
        embedded.close();
        tap.close();
        postgres.close();
    }

    @AfterEach
    void disconnect() throws SQLException {
        for (Pair pair : zones.keySet()) {
            pair.twin.close();
            pair.fedb.close();
        }
    }

    @Test
    @Timeout(value = 6, unit = TimeUnit.HOURS)
    void matchTheTwin() throws IOException, SQLException {
        int version;
        try (Connection twin = Sql.connect(postgres.url("twin"))) {
            version = twin.getMetaData().getDatabaseMajorVersion();
        }
        Map<String, String> markers = MARKERS.stream().collect(Collectors.toMap(Secret::type, Secret::text));
        int end = ONLY == null ? FIRST + COUNT : ONLY + 1;
        for (int first = ONLY == null ? FIRST : ONLY;
                first < end && hasTime();
                first += PER_EPISODE - first % PER_EPISODE) {
            Episode episode = new Episode(SEED << 20 | first / PER_EPISODE, markers, version);
            play(episode, first, Math.min(first + PER_EPISODE - first % PER_EPISODE, end));
        }
        if (ONLY != null) {
            System.out.print(Files.readString(postgres.logFile()));
        }
        System.out.print("Seed " + SEED + ": " + statements.report(Boolean.getBoolean("fedb.examples")));
        assertThat(String.join("\n\n", setUp.shortestFaults()))
                .as("faults in setting up")
                .isEmpty();
        assertThat(String.join("\n\n", statements.shortestFaults()))
                .as("faults")
                .isEmpty();
        if (ONLY == null) {
            assertThat(statements.percent(Verdict.REFUSED)).isLessThan(MOST_REFUSED_PERCENT);
            assertThat(statements.percent(Verdict.ROWS)).isGreaterThan(50);
            assertThat(statements.percent(Verdict.INVALID)
                            + statements.percent(Verdict.UNDEFINED)
                            + statements.percent(Verdict.UNPLANNED))
                    .isLessThan(2);
        }
    }

    /** Otherwise the search for markers could not fail. */
    @Test
    void tapShowsWhatIsNotConfidential() throws SQLException {
        for (String url : List.of(served.url(), tap.divert(embedded.embeddedUrl()))) {
            try (Connection connection = Sql.connect(url)) {
                for (Secret marker : MARKERS) {
                    Sql.execute(connection, "SELECT " + marker.literal());
                }
            }
            assertThat(Secret.foundIn(tap.drain(), MARKERS)).isEqualTo(MARKERS);
        }
    }

    private void play(Episode episode, int first, int end) throws IOException, SQLException {
        String url = first / PER_EPISODE % 2 == 0 ? tap.divert(embedded.embeddedUrl()) : served.url();
        Pair owner = connect(url + PROTOCOLS.get(0), episode);
        for (Generated statement : episode.setUp()) {
            assertThat(owner.compare(statement, first, setUp))
                    .as(setUp.report(true))
                    .isNotEqualTo(Verdict.REFUSED);
        }
        if (owner.compare(episode.view(), first, statements) != Verdict.NO_ROWS) {
            episode.forgoView();
        }
        for (int number = first; number < end && hasTime(); number++) {
            Generated statement = episode.statement(number);
            Pair pair = connect(url + PROTOCOLS.get(number % PROTOCOLS.size()), episode);
            pair.setAutoCommit(statement.written() == null && number % 3 != 0);
            if (statement.written() != null) {
                // READ COMMITTED refuses a write whose later step reads a table.
                pair.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            }
            pair.compare(statement, number, statements);
        }
        owner = connect(url + PROTOCOLS.get(0), episode);
        owner.execute("DROP VIEW IF EXISTS shown");
        owner.execute("DROP TABLE IF EXISTS t0, t1, t2, large");
    }

    private boolean hasTime() {
        return Instant.now().isBefore(deadline);
    }

    /** Connections outlast an episode, so they also meet tables that have been replaced. */
    private Pair connect(String url, Episode episode) throws SQLException {
        Pair pair = pairs.get(url);
        if (pair == null || pair.fedb.isClosed()) {
            pair = new Pair(Sql.connect(postgres.url("twin") + url.substring(url.lastIndexOf('&'))), Sql.connect(url));
            pairs.put(url, pair);
        }
        pair.setAutoCommit(true);
        if (!episode.zone().equals(zones.put(pair, episode.zone()))) {
            pair.execute("SET TIME ZONE '" + episode.zone() + "'");
        }
        return pair;
    }

    private record Pair(Connection twin, Connection fedb) {
        void execute(String sql) throws SQLException {
            Sql.execute(twin, sql);
            Sql.execute(fedb, sql);
        }

        void setAutoCommit(boolean on) throws SQLException {
            twin.setAutoCommit(on);
            fedb.setAutoCommit(on);
        }

        /** Rolls back, if there is a transaction. */
        Verdict compare(Generated statement, int number, Tally tally) throws IOException, SQLException {
            String label = "-Dfedb.seed=%d -Dfedb.statement=%d: %s %s"
                    .formatted(
                            SEED,
                            number,
                            statement.sql(),
                            Observation.show(statement.parameters().toArray()));
            if (ONLY != null) {
                System.out.println(label);
            }
            Outcome expected = Outcome.of(statement, statement.sql().replaceAll(" CONFIDENTIAL( OPTIONAL)?", ""), twin);
            Outcome actual = Outcome.of(statement, statement.sql(), fedb);
            rollBack(twin);
            rollBack(fedb);
            if (!statement.setKeys().isEmpty() && !expected.agreesWith(actual)) {
                Outcome unfolded = Outcome.of(statement, statement.withUnfoldedKeys(), twin);
                rollBack(twin);
                if (unfolded.failure == null && unfolded.agreesWith(actual)) {
                    expected = unfolded;
                }
            }
            if (fedb.isClosed()) {
                return tally.fault(label, "ended the connection: " + actual);
            }
            return tally.judge(label, statement, expected, actual, Secret.foundIn(tap.drain(), MARKERS));
        }

        private static void rollBack(Connection side) throws SQLException {
            if (!side.isClosed() && !side.getAutoCommit()) {
                side.rollback();
            }
        }
    }
}
