package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A table of ten times the enclave's memory. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MemoryTest {
    private static final int MEMORY_MB = 8;
    private static final int BODY_BYTES = 2000;
    private static final int ROWS = 10 * (MEMORY_MB << 20) / BODY_BYTES;
    private static final boolean LONG = Boolean.getBoolean("fedb.long");
    /** More than fit in memory. */
    private static final int MANY = LONG ? ROWS : ROWS / 8;

    private static final String SECRET = "confidential";

    @TempDir
    private static Path cache;

    private static LocalFedb fedb;

    @BeforeAll
    static void load() throws Exception {
        fedb = LocalFedb.init(Shared.postgres(), "paged")
                .set("memory", MEMORY_MB + "MB")
                .set("logSize", "16MB")
                .set("cacheDirectory", cache.toString())
                .serve(Shared.QUICK_START);
        try (Connection connection = Sql.connect(fedb.url())) {
            execute(
                    connection,
                    "CREATE TABLE chart (id int PRIMARY KEY, score int CONFIDENTIAL, body text CONFIDENTIAL)");
            execute(connection, "CREATE INDEX ON chart (body)");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO chart VALUES (?, ?, ?)")) {
                for (int id = 0; id < ROWS; id++) {
                    Sql.bind(insert, id, score(id), body(id)).addBatch();
                    if (id % 200 == 0 || id == ROWS - 1) {
                        insert.executeBatch();
                    }
                }
            }
            execute(connection, """
                    CREATE UNLOGGED TABLE twin AS
                    SELECT id, id * 7919 %% 1009 AS score, rpad(id || ' ', %d, '%s') AS body
                    FROM generate_series(0, %d) id""".formatted(BODY_BYTES, SECRET, ROWS - 1));
        }
    }

    @AfterAll
    static void stop() {
        fedb.close();
    }

    @Test
    void answersAreRightBeforeAndAfterAKill() throws Exception {
        assertAnswers();
        fedb.serve(Shared.QUICK_START);
        assertThat(cache).isEmptyDirectory();
        assertAnswers();
    }

    @Test
    void sortsAndGroupsSpill() throws SQLException {
        assertAsTwin("SELECT id, body FROM %s ORDER BY score DESC, id");
        assertAsTwin("SELECT min(id), sum(score), count(*) FROM %s WHERE id < " + MANY
                + " GROUP BY substr(body, 2) ORDER BY 2, 1");
        assertAsTwin(
                "SELECT count(DISTINCT body), percentile_cont(0.3) WITHIN GROUP (ORDER BY score) FROM %s WHERE id < "
                        + MANY);
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void soDoTheirKin() throws SQLException {
        assertAsTwin("SELECT id, body FROM %s ORDER BY id");
        assertAsTwin("SELECT DISTINCT substr(body, 2) FROM %s ORDER BY 1");
        assertAsTwin("SELECT DISTINCT ON (score) score, body FROM %s ORDER BY score, id DESC");
        assertAsTwin("SELECT body FROM %s ORDER BY score, id OFFSET 30000 LIMIT 5");
        assertAsTwin("SELECT score, string_agg(body, '' ORDER BY id DESC) FROM %s GROUP BY score ORDER BY 1");
        assertAsTwin("SELECT score, min(id), count(*) FROM %s GROUP BY ROLLUP (score, body) ORDER BY 1, 2, 3");
        assertAsTwin(
                "SELECT count(*), sum(n) FROM (SELECT body, max(score) n FROM %s GROUP BY 1) q WHERE body LIKE '1%%'");
    }

    @Test
    void aWriteKeepsManyRowsBetweenItsSteps() throws SQLException {
        try (Connection connection = Sql.connect(fedb.url())) {
            execute(connection, "CREATE TABLE copy (id int PRIMARY KEY, body text CONFIDENTIAL)");
            execute(connection, "INSERT INTO copy SELECT id, body || '!' FROM chart WHERE id < ?", MANY);
            assertThat(execute(connection, "UPDATE copy SET body = '?' || body"))
                    .isEqualTo(MANY);
            assertSameRows(
                    "SELECT id, body FROM copy ORDER BY id",
                    "SELECT id, '?' || body || '!' FROM twin WHERE id < " + MANY + " ORDER BY id");
        }
    }

    @Test
    void aGreedyStatementFailsAlone() throws SQLException {
        try (Connection cursor = Sql.connect(fedb.url());
                Connection greedy = Sql.connect(fedb.url())) {
            cursor.setAutoCommit(false);
            try (PreparedStatement select =
                    cursor.prepareStatement("SELECT body FROM chart WHERE id < 500 ORDER BY id")) {
                select.setFetchSize(10);
                ResultSet result = select.executeQuery();
                assertFails("53200", () -> row(greedy, "SELECT length(string_agg(body, '')) FROM chart"));
                for (int id = 0; id < 500; id++) {
                    assertThat(result.next()).isTrue();
                    assertThat(result.getString(1)).isEqualTo(body(id));
                }
            }
            assertThat(row(greedy, "SELECT body FROM chart WHERE id = 7")).isEqualTo(body(7));
        }
    }

    /** Last, since it leaves the server with a quarter of the data's size. */
    @Test
    @Order(Integer.MAX_VALUE)
    void twentyConnectionsSortAndGroup() throws Exception {
        fedb.set("memory", 10 * MEMORY_MB / 4 + "MB").serve(Shared.QUICK_START);
        int count = LONG ? ROWS / 2 : ROWS / 50;
        Phaser allOpen = new Phaser(20);
        List<Background<Boolean>> clients = Background.several(20, client -> () -> {
            try (Connection connection = Sql.connect(fedb.url())) {
                connection.setAutoCommit(false);
                sortOrGroup(connection, client % 2 == 0, count, allOpen);
                return true;
            } finally {
                allOpen.forceTermination();
            }
        });
        for (Background<Boolean> client : clients) {
            client.join();
        }
        assertThat(cacheFiles()).singleElement().satisfies(file -> {
            String bytes = Files.readString(file, ISO_8859_1);
            assertThat(bytes.length()).isGreaterThan(MEMORY_MB << 20);
            assertThat(bytes.contains(SECRET)).isFalse();
        });
    }

    private static void assertAsTwin(String sql) throws SQLException {
        assertSameRows(sql.formatted("chart"), sql.formatted("twin"));
    }

    /** A row at a time, since the results are large. */
    private static void assertSameRows(String sql, String plainSql) throws SQLException {
        try (Connection connection =
                DriverManager.getConnection(fedb.url() + "&defaultRowFetchSize=500&socketTimeout=600")) {
            connection.setAutoCommit(false);
            ResultSet actual = connection.createStatement().executeQuery(sql);
            ResultSet expected = connection.createStatement().executeQuery(plainSql);
            while (expected.next()) {
                assertThat(actual.next()).as(sql).isTrue();
                for (int column = expected.getMetaData().getColumnCount(); column > 0; column--) {
                    assertEquals(expected.getString(column), actual.getString(column), sql);
                }
            }
            assertThat(actual.next()).as(sql).isFalse();
        }
    }

    private static void sortOrGroup(Connection connection, boolean sort, int count, Phaser allOpen) throws Exception {
        String sql = sort
                ? "SELECT id, body FROM chart WHERE id < ? ORDER BY score, id"
                : "SELECT min(id), body FROM chart WHERE id < ? GROUP BY body ORDER BY min(score), 1";
        try (PreparedStatement select = connection.prepareStatement(sql)) {
            select.setFetchSize(100);
            ResultSet result = Sql.bind(select, count).executeQuery();
            allOpen.arriveAndAwaitAdvance();
            for (int id : IntStream.range(0, count)
                    .boxed()
                    .sorted(Comparator.comparing(MemoryTest::score))
                    .toList()) {
                assertThat(result.next()).isTrue();
                assertThat(result.getString(2)).isEqualTo(body(id));
            }
            assertThat(result.next()).isFalse();
        }
    }

    private static void assertAnswers() throws SQLException {
        Random random = new Random(1);
        try (Connection connection = Sql.connect(fedb.url())) {
            for (int i = 0; i < 50; i++) {
                int id = random.nextInt(ROWS);
                assertThat(row(connection, "SELECT body FROM chart WHERE id = ?", id))
                        .isEqualTo(body(id));
                assertThat(rows(connection, "SELECT id FROM chart WHERE body = ?", body(id)))
                        .containsExactly("" + id);
                assertThat(execute(connection, "UPDATE chart SET body = body || '' WHERE id = ?", id))
                        .isOne();
            }
            assertThat(rows(connection, "SELECT id FROM chart WHERE body LIKE ? ORDER BY id", "_7777 %"))
                    .containsExactly("17777", "27777", "37777");
            assertThat(row(connection, "SELECT sum(score), sum(octet_length(body)) FROM chart"))
                    .isEqualTo(IntStream.range(0, ROWS).map(MemoryTest::score).sum() + "|" + ROWS * BODY_BYTES);
            assertThat(rows(connection, "SELECT body FROM chart WHERE score = 5 ORDER BY id DESC"))
                    .isEqualTo(IntStream.iterate(ROWS - 1, id -> id >= 0, id -> id - 1)
                            .filter(id -> score(id) == 5)
                            .mapToObj(MemoryTest::body)
                            .toList());
        }
    }

    /** They have no names, so only the server's open files show them. */
    private static List<Path> cacheFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        try (Stream<Path> open = Files.list(Path.of("/proc", "" + fedb.server().pid(), "fd"))) {
            for (Path file : open.toList()) {
                try {
                    if (Files.readSymbolicLink(file).startsWith(cache.toRealPath())) {
                        files.add(file);
                    }
                } catch (NoSuchFileException e) {
                    // A connection has just closed.
                }
            }
        }
        return files;
    }

    private static int score(int id) {
        return id * 7919 % 1009;
    }

    private static String body(int id) {
        return (id + " " + SECRET.repeat(BODY_BYTES / SECRET.length() + 1)).substring(0, BODY_BYTES);
    }
}
