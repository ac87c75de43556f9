package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.system.Tally.Verdict;
import io.fedb.system.generator.Episode;
import io.fedb.system.generator.Generated;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Random schemas, rows and statements on FEDB and on a plaintext twin, with a search for secrets in all that PostgreSQL
 * sends and receives. docs/generator.md lists the properties that steer a run.
 */
class GeneratedStatementsTest {
    private static final long SEED = Long.getLong("fedb.seed", 1);
    private static final int COUNT = Integer.getInteger("fedb.statements", Shared.LONG ? 100_000 : 600);
    private static final Integer ONLY = Integer.getInteger("fedb.statement");
    private static final int PER_EPISODE = 200;
    private static final double MOST_REFUSED_PERCENT = COUNT >= 100_000 ? 1 : 10;

    /** Statements take these in turn, as episodes do the routes. */
    private static final List<String> PROTOCOLS =
            List.of("&prepareThreshold=0", "&prepareThreshold=1", "&prepareThreshold=-1", "&preferQueryMode=simple");

    private static final List<Secret> MARKERS = Secret.ofEachType(SEED);

    private static LocalPostgres postgres;
    private static Tap tap;
    private static LocalFedb served;
    private static LocalFedb embedded;

    private final Tally statements = new Tally();
    private final Tally setUp = new Tally();

    @BeforeAll
    static void start() throws IOException, SQLException {
        postgres = LocalPostgres.start(Map.of("fsync", "off", "jit", "off"), "en_US.UTF-8");
        postgres.createDatabase("twin");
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

    @Test
    void matchTheTwin() throws IOException, SQLException {
        int version;
        try (Connection twin = Sql.connect(postgres.url("twin"))) {
            version = twin.getMetaData().getDatabaseMajorVersion();
        }
        Map<String, String> markers = MARKERS.stream().collect(Collectors.toMap(Secret::type, Secret::text));
        int end = ONLY == null ? COUNT : ONLY + 1;
        for (int first = ONLY == null ? 0 : ONLY; first < end; first += PER_EPISODE) {
            Episode episode = new Episode(SEED << 20 | first / PER_EPISODE, markers, version);
            play(episode, first, Math.min(first + PER_EPISODE, end));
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
            assertThat(statements.percent(Verdict.INVALID) + statements.percent(Verdict.UNDEFINED))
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
        List<Pair> pairs = new ArrayList<>();
        try {
            for (String protocol : PROTOCOLS) {
                pairs.add(new Pair(Sql.connect(postgres.url("twin") + protocol), Sql.connect(url + protocol)));
                pairs.get(pairs.size() - 1).execute("SET TIME ZONE '" + episode.zone() + "'");
            }
            for (Generated statement : episode.setUp()) {
                assertThat(pairs.get(0).compare(statement, first, setUp))
                        .as(setUp.report(true))
                        .isNotEqualTo(Verdict.REFUSED);
            }
            if (pairs.get(0).compare(episode.view(), first, statements) != Verdict.NO_ROWS) {
                episode.forgoView();
            }
            for (int number = first; number < end; number++) {
                Generated statement = episode.statement(number);
                Pair pair = pairs.get(number % pairs.size());
                pair.setAutoCommit(statement.written() == null && number % 3 != 0);
                pair.compare(statement, number, statements);
            }
            pairs.get(0).setAutoCommit(true);
            pairs.get(0).execute("DROP VIEW IF EXISTS shown");
            pairs.get(0).execute("DROP TABLE IF EXISTS t0, t1, t2, large");
        } finally {
            for (Pair pair : pairs) {
                pair.twin.close();
                pair.fedb.close();
            }
        }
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
            Outcome expected = Outcome.of(statement, statement.sql().replace(" CONFIDENTIAL", ""), twin);
            Outcome actual = Outcome.of(statement, statement.sql(), fedb);
            assertThat(fedb.isClosed())
                    .as("%s ended the connection: %s", label, actual)
                    .isFalse();
            if (!twin.getAutoCommit()) {
                twin.rollback();
                fedb.rollback();
            }
            return tally.judge(label, statement, expected, actual, Secret.foundIn(tap.drain(), MARKERS));
        }
    }
}
