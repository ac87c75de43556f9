package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Planted values show nowhere outside the application. */
class SecrecyTest {
    private final Watched watched = Watched.get();

    @Test
    void confidentialColumnsLeakNowhere() throws Exception {
        List<Secret> secrets = Secret.ofEachType(1);
        plant("hidden", " CONFIDENTIAL", secrets);
        assertThat(Watched.leaks(watched.everything(), secrets)).isEmpty();
    }

    @Test
    void theSameCheckFindsEveryValueOfPlainColumns() throws Exception {
        List<Secret> secrets = Secret.ofEachType(2);
        plant("control", "", secrets);
        Map<String, List<Secret>> leaks = Watched.leaks(watched.everything(), secrets);
        for (String place :
                List.of(Watched.FRONT_LEG, Watched.BACK_LEG, Watched.POSTGRES_LOG, Watched.DUMP, Watched.DATA_FILES)) {
            assertThat(leaks.get(place)).as(place).isEqualTo(secrets);
        }
    }

    /** Sends each secret in every position and protocol, reads it back, and leaves it stored. */
    private void plant(String prefix, String marking, List<Secret> secrets) {
        for (Secret secret : secrets) {
            String table = prefix + secrets.indexOf(secret);
            String value = "?{" + secret.literal() + "::" + secret.type() + "}";
            watched.twin()
                    .setUp(
                            "CREATE TABLE %s (id int, v %s, k %2$s UNIQUE)".formatted(table, secret.type() + marking),
                            "CREATE INDEX ON " + table + " (v)");
            List<Template> statements = List.of(
                    new Template("DELETE FROM %s WHERE v = %s RETURNING *".formatted(table, value)),
                    new Template("SELECT 1; INSERT INTO %s VALUES (1, %s)".formatted(table, value)),
                    new Template("UPDATE %s SET k = NULL, v = %s".formatted(table, secret.literal())),
                    new Template("INSERT INTO %s VALUES (2, %s)".formatted(table, secret.literal())),
                    new Template("UPDATE %s SET k = v WHERE id = 2 AND v >= %s".formatted(table, value)),
                    new Template("SELECT * FROM %s WHERE k = %s".formatted(table, value)),
                    new Template(
                            "SELECT id FROM %s WHERE k IN (%s) OR v BETWEEN %2$s AND %2$s".formatted(table, value)),
                    new Template("SELECT v, count(*) FROM %s GROUP BY v ORDER BY v".formatted(table)));
            watched.twin().compare(session -> {
                for (Template statement : statements) {
                    statement.run(session);
                }
            });
            watched.twin().setUp("ANALYZE " + table);
        }
    }

    @ParameterizedTest
    @EnumSource
    void valuesThatOnlyMeetAConfidentialColumnAreSecretToo(Route route) throws Exception {
        Secret secret = Secret.word("meets" + route.name().length() + "onlyatthecolumn");
        String word = secret.text();
        try (Connection connection = Sql.connect(watched.url(route))) {
            execute(connection, "CREATE TABLE meeting (id int, v text CONFIDENTIAL, n bigint CONFIDENTIAL)");
            execute(connection, "INSERT INTO meeting VALUES (1, 'a', 2)");
            execute(connection, "SELECT id FROM meeting WHERE ? IS NULL OR v = ?", word, word);
            execute(connection, "SELECT id FROM meeting WHERE upper(v) LIKE upper(?) ESCAPE '!'", word + "%");
            execute(connection, "SELECT id FROM meeting WHERE v LIKE concat('%', ?, '%')", word);
            execute(connection, "SELECT id FROM meeting WHERE v = ANY (?)", (Object) new String[] {word});
            execute(connection, "SELECT v = ? FROM meeting ORDER BY v < '" + word + "'", word);
            execute(connection, "UPDATE meeting SET v = upper(?), n = n * 0 + 7306451928374655123", word);
            execute(connection, "SELECT sum(n - 7306451928374655123) FROM meeting");
        }
        List<Secret> secrets = List.of(secret, Secret.word("7306451928374655123"));
        assertThat(Watched.leaks(watched.traffic(), secrets)).isEmpty();
    }

    @Test
    void explainCarriesNoValue() throws Exception {
        Secret secret = Secret.word("explainedsecret");
        Secret control = Secret.word("explainedplainly");
        try (Connection connection = Sql.connect(watched.url(Route.SERVER))) {
            execute(connection, "CREATE TABLE explained (v text CONFIDENTIAL, plain text)");
            String explain = "EXPLAIN SELECT 1 FROM explained WHERE v = " + secret.literal();
            assertThat(Sql.rows(connection, explain)).isNotEmpty().noneMatch(line -> line.contains(secret.text()));
            assertFails("0A000", () -> execute(connection, explain.replace("EXPLAIN", "EXPLAIN ANALYZE")));
            execute(connection, "EXPLAIN SELECT 1 FROM explained WHERE plain = " + control.literal());
            execute(connection, "DO $$ BEGIN PERFORM " + control.literal() + "; END $$");
        }
        Map<String, byte[]> places = watched.everything();
        assertThat(Watched.leaks(places, List.of(secret))).isEmpty();
        assertThat(Watched.leaks(places, List.of(control))).containsKey(Watched.STATISTICS);
    }

    @Test
    void keysShowNowhere() throws Exception {
        List<Secret> keys = watched.dataKeys().stream().map(Secret::bytes).toList();
        try (Connection connection = Sql.connect(watched.url(Route.SERVER))) {
            assertFails("42P01", () -> execute(connection, "TABLE missing"));
        }
        assertThat(Watched.leaks(watched.everything(), keys)).isEmpty();
    }

    /** The server does not start unless the kernel then also calls it not dumpable. */
    @Test
    void theServerCannotDumpCoreButAnApplicationThatEmbedsItCan() throws Exception {
        String off = "(?s).*Max core file size +0 +0 .*";
        Path server = Path.of("/proc", "" + watched.serverPid(), "limits");
        assertThat(Files.readString(server)).matches(off);
        assertThat(Files.getAttribute(server, "unix:uid")).isEqualTo(0);

        Path own = Path.of("/proc/self/limits");
        Path parent = Path.of(
                "/proc", "" + ProcessHandle.current().parent().orElseThrow().pid(), "limits");
        Sql.connect(watched.url(Route.EMBEDDED)).close();
        assertThat(Files.readString(own).matches(off))
                .isEqualTo(Files.readString(parent).matches(off));
    }

    @Test
    void errorsCarryNoValue() throws Exception {
        Secret secret = Secret.word("carriedbyanerror");
        StringWriter traces = new StringWriter();
        for (Route route : Route.values()) {
            try (Connection connection = Sql.connect(watched.url(route))) {
                for (SQLException failure : provoke(connection, secret.text())) {
                    failure.printStackTrace(new PrintWriter(traces));
                }
            }
        }
        assertThat(Secret.foundIn(traces.toString().getBytes(UTF_8), List.of(secret)))
                .as("%s", traces)
                .isEmpty();
        assertThat(Watched.leaks(watched.everything(), List.of(secret))).isEmpty();
    }

    private static List<SQLException> provoke(Connection connection, String word) throws SQLException {
        execute(
                connection,
                "CREATE TABLE erring (id int NOT NULL, v varchar(20) CONFIDENTIAL UNIQUE,"
                        + " n int CONFIDENTIAL, d date CONFIDENTIAL)");
        String insert = "INSERT INTO erring (id, v) VALUES (?, ?)";
        execute(connection, insert, 1, word);
        try (PreparedStatement batch = connection.prepareStatement(insert)) {
            Sql.bind(batch, 2, word).addBatch();
            String literal = "'" + word + "'";
            return List.of(
                    assertFails("23505", () -> execute(connection, insert, 2, word)),
                    assertFails("23505", batch::executeBatch),
                    assertFails("23502", () -> execute(connection, insert, null, word + "2")),
                    assertFails("22001", () -> execute(connection, insert, 2, word + word)),
                    assertFails("22P02", () -> execute(connection, "UPDATE erring SET n = " + literal)),
                    assertFails("22007", () -> execute(connection, "SELECT id FROM erring WHERE d = " + literal)),
                    assertFails("42601", () -> execute(connection, "UPDATE erring SET v " + literal)),
                    assertFails("42601", () -> execute(connection, "UPDTE erring SET v = " + literal)),
                    assertFails("42703", () -> execute(connection, "UPDATE erring SET vv = " + literal)),
                    assertFails("42883", () -> execute(connection, "SELECT id FROM erring WHERE n = ?", word)));
        }
    }
}
