package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Follows two servers from their start, through a graceful handover, to their end. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MonitoringTest {
    private static final String MARKER = "markedsecret";

    private static LocalFedb first;
    private static LocalFedb second;

    @BeforeAll
    static void start() throws Exception {
        first = LocalFedb.init(Shared.postgres(), "monitored")
                .set("monitorPort", "0")
                .set("logLevel", "debug")
                .set("drainTimeout", "1h");
        second = first.copy().set("drainTimeout", "1ms");
        first.serve(Shared.QUICK_START);
        second.serve(Shared.QUICK_START);
    }

    @AfterAll
    static void stop() {
        first.close();
        second.close();
    }

    @Test
    @Order(1)
    void aServerWithoutAKeyIsReadySinceOnlyAClientCanBringOne() throws Exception {
        assertThat(get(first, "/health")).isEqualTo("200 ok\n");
        assertThat(get(first, "/ready")).startsWith("200 awaiting_key");
        assertThat(get(first, "/metrics"))
                .contains("fedb_state{state=\"awaiting_key\"} 1", "fedb_state{state=\"serving\"} 0")
                .doesNotContain("fedb_values");
        assertThat(get(first, "/other")).startsWith("404");
        assertThat(Ran.on(first, "status").exitedWith(0)).contains("fedb serve; active, and without a key");
    }

    @Test
    @Order(2)
    void aStandbyIsHealthyButNotReady() throws Exception {
        assertThat(get(second, "/health")).startsWith("200");
        assertThat(get(second, "/ready")).startsWith("503 standby");
        assertThat(get(second, "/metrics")).contains("fedb_state{state=\"standby\"} 1");
    }

    @Test
    @Order(3)
    void theEndpointsListenOnLoopbackAlone() throws Exception {
        String listening = ":%04X 0+:0000 0A ".formatted(monitorPort(first));
        List<String> sockets = Files.readAllLines(Path.of("/proc/net/tcp"));
        if (Files.exists(Path.of("/proc/net/tcp6"))) {
            sockets.addAll(Files.readAllLines(Path.of("/proc/net/tcp6")));
        }
        assertThat(sockets)
                .filteredOn(Pattern.compile(listening).asPredicate())
                .singleElement()
                .asString()
                .containsPattern("0100007F" + listening);
    }

    @Test
    @Order(4)
    void metricsCountTheWorkAndNeitherTheyNorTheLogHoldAValue() throws Exception {
        try (Connection connection = Sql.connect(first.url())) {
            execute(connection, "CREATE TABLE note (id int, word varchar(20) CONFIDENTIAL UNIQUE)");
            execute(connection, "INSERT INTO note VALUES (1, ?), (2, 'b'), (3, 'c')", MARKER);
            assertThat(get(first, "/metrics"))
                    .contains("fedb_values{partition=\"1\"} 3.0", "fedb_connections 1.0")
                    .containsPattern("fedb_log_bytes [1-9]");
            execute(connection, "DELETE FROM note WHERE id > 1");
            Ran.on(first, "collect").exitedWith(0);
            assertThat(get(first, "/metrics"))
                    .contains("fedb_values{partition=\"1\"} 1.0", "fedb_values_freed_total 2.0", "fedb_log_bytes 0.0")
                    .contains("fedb_collections_total 1.0", "fedb_checkpoint_failures_total 0.0")
                    .containsPattern("fedb_checkpoints_total [1-9]");

            assertFails("23505", () -> execute(connection, "INSERT INTO note VALUES (4, ?)", MARKER));
            assertFails("22001", () -> execute(connection, "UPDATE note SET word = word || ?", MARKER));
            assertFails("22P02", () -> execute(connection, "SELECT word::int FROM note"));
            assertFails("42601", () -> execute(connection, "UPDATE note SET word '" + MARKER + "'"));
        }
        assertThat(get(first, "/ready")).startsWith("200 serving");
        assertThat(first.server().output()).contains("FINE Collection freed 2").doesNotContain(MARKER);
        String metrics = get(first, "/metrics");
        assertThat(metrics + Ran.on(first, "status", "--json").exitedWith(0)).doesNotContain(MARKER);
        assertThat(Pattern.compile("# TYPE (\\S+)").matcher(metrics).results().map(type -> type.group(1)))
                .containsExactlyInAnyOrderElementsOf(Manual.codeIn("monitoring.md", "## Metrics", "fedb_\\w+"));
    }

    @Test
    @Order(5)
    void aShutdownLetsOpenTransactionsEndAndTheStandbyTakesOver() throws Exception {
        try (Connection idle = Sql.connect(first.url());
                Connection open = Sql.connect(first.url());
                Connection running = Sql.connect(first.url());
                Connection direct = Sql.connect(first.directUrl())) {
            open.setAutoCommit(false);
            execute(open, "UPDATE note SET word = 'before'");
            Background<Integer> blocked =
                    new Background<>(() -> execute(running, "UPDATE note SET word = word || '!'"));
            blocked.awaitWaitEvent(direct, "transactionid");

            first.server().signal("TERM");
            Sql.await(
                    "the idle connection is closed",
                    () -> get(first, "/metrics").contains("fedb_connections 2.0"));
            assertThat(get(first, "/ready")).startsWith("503 draining");
            assertThat(get(first, "/health")).startsWith("200");
            assertThat(assertFails("", () -> execute(idle, "INSERT INTO note VALUES (9, 'late')"))
                            .getSQLState())
                    .matches("57P01|08...");
            assertFails("57P03", () -> Sql.connect(first.url()));

            execute(open, "INSERT INTO note VALUES (2, 'during')");
            open.commit();
            assertThat(blocked.join()).isOne();
            first.server().awaitExit();
        }
        assertThat(first.server().output()).contains("Shutting down", "Stopped").doesNotContain("WARNING");
        awaitReady(second, "200 awaiting_key");
        assertThat(words()).containsExactly("before!", "during");
    }

    @Test
    @Order(6)
    void withoutPostgresAServerIsHealthyButNotReady() throws Exception {
        try (Connection superuser = Sql.connect(Shared.postgres().superuserUrl("postgres"))) {
            execute(superuser, "ALTER DATABASE monitored ALLOW_CONNECTIONS false");
            execute(superuser, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'monitored'");
            awaitReady(second, "503 waiting");
            assertThat(get(second, "/health")).startsWith("200");
            execute(superuser, "ALTER DATABASE monitored ALLOW_CONNECTIONS true");
        }
        awaitReady(second, "200");
        assertThat(get(second, "/metrics")).contains("fedb_enclave_starts_total 2.0");
    }

    @Test
    @Order(7)
    void aTransactionThatOutlastsTheTimeoutRollsBack() throws Exception {
        try (Connection open = Sql.connect(second.url());
                Connection direct = Sql.connect(second.directUrl())) {
            open.setAutoCommit(false);
            execute(open, "DELETE FROM note");
            second.server().signal("TERM");
            second.server().awaitExit();

            assertFails("08", open::commit);
            assertThat(second.server().output()).contains("cut off by drainTimeout, whose transactions roll back: 1");
            assertThat(rows(direct, "SELECT id FROM note")).hasSize(2);
        }
    }

    private static List<String> words() throws SQLException {
        try (Connection connection = Sql.connect(second.url())) {
            return rows(connection, "SELECT word FROM note ORDER BY id");
        }
    }

    private static void awaitReady(LocalFedb fedb, String answer) throws Exception {
        Sql.await("/ready says " + answer, () -> get(fedb, "/ready").startsWith(answer));
    }

    private static int monitorPort(LocalFedb fedb) throws IOException {
        return Integer.parseInt(fedb.server()
                .awaitOutput(Pattern.compile("monitoring on 127.0.0.1:(\\d+)\n"))
                .group(1));
    }

    /** The status, a space and the body. */
    private static String get(LocalFedb fedb, String path) throws IOException {
        HttpURLConnection http = (HttpURLConnection) URI.create("http://127.0.0.1:" + monitorPort(fedb) + path)
                .toURL()
                .openConnection();
        int status = http.getResponseCode();
        try (InputStream body = status == 200 ? http.getInputStream() : http.getErrorStream()) {
            return status + " " + new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
