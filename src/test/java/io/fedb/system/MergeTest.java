package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import io.fedb.testkit.PostgresRelease;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** MERGE, on a PostgreSQL that has it. */
class MergeTest {
    private static final String ADD = """
            MERGE INTO tally t USING (SELECT CAST(? AS int) id, CAST(? AS int) n) s ON t.id = s.id
            WHEN MATCHED AND t.n >= 0 THEN UPDATE SET n = t.n + s.n WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.n)""";

    private static LocalPostgres postgres;
    private static LocalFedb fedb;
    private static Twin twin;

    @BeforeAll
    static void start() throws IOException, SQLException {
        postgres = LocalPostgres.start(Map.of("log_statement", "all"), "C.UTF-8", PostgresRelease.NEWEST);
        postgres.createDatabase("twin");
        fedb = LocalFedb.init(postgres, "merges");
        twin = new Twin(postgres.url("twin"), Map.of(Route.EMBEDDED, fedb.embeddedUrl()));
        Staff.create(twin);
        twin.setUp("CREATE TABLE tally (id int PRIMARY KEY, n int CONFIDENTIAL CHECK (n < 1000))");
    }

    @AfterAll
    static void stop() {
        twin.disconnect();
        postgres.close();
    }

    /** It needs this class's PostgreSQL, which keeps a transaction open after the driver's own look-ups. */
    @Test
    void relayedSimpleQueryEndsItsTransaction() throws SQLException {
        try (Connection connection = Sql.connect(fedb.embeddedUrl() + "&preferQueryMode=simple")) {
            Sql.execute(connection, "DELETE FROM tally WHERE id = -1");

            assertThat(connection.unwrap(BaseConnection.class).getTransactionState())
                    .isEqualTo(TransactionState.IDLE);
        }
    }

    /** It needs this class's PostgreSQL, which has infinite intervals. */
    @Test
    void infiniteTimestampsAreInfinitelyFarApart() {
        twin.setUp("CREATE TABLE term (ends timestamp CONFIDENTIAL)");
        twin.setUp("INSERT INTO term VALUES ('infinity'), ('2020-01-01')");
        twin.compareInText(session -> {
            session.run("SELECT ends - '2019-01-01', age('-infinity', ends::timestamptz) FROM term ORDER BY 1");
            session.fails("SELECT ends - 'infinity' FROM term");
        });
    }

    @Test
    void readsATableInReturningOnlyWithOneSnapshot() throws SQLException {
        String merge = "MERGE INTO dept d USING emp e ON d.id = e.id WHEN MATCHED THEN UPDATE SET budget = e.pay"
                + " RETURNING (SELECT count(*) FROM visit)";
        try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
            Sql.assertFails("0A000", () -> Sql.execute(connection, merge));
        }
        twin.compareInText(session -> {
            session.connection().setAutoCommit(false);
            session.run("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE");
            session.run(merge);
            session.connection().rollback();
        });
    }

    static List<Template> matchesTheTwin() throws IOException {
        return Template.load("merges.sql");
    }

    @ParameterizedTest
    @MethodSource
    void matchesTheTwin(Template merge) {
        twin.compareInText(session -> {
            session.connection().setAutoCommit(false);
            for (Template.Form form : merge.forms()) {
                session.run("SELECT setval('emp_id_seq', 8)");
                merge.run(session, form);
                Staff.observe(session);
                session.run("SELECT * FROM scratch");
                session.connection().rollback();
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            21000 | MERGE INTO dept d USING emp e ON d.id = e.dept_id WHEN MATCHED THEN UPDATE SET budget = e.pay
            23505 | MERGE INTO emp e USING scratch s ON e.id = s.id WHEN MATCHED THEN UPDATE SET email = 'same'
            23514 | MERGE INTO tally t USING emp e ON t.id = e.id WHEN NOT MATCHED THEN INSERT VALUES (e.id, e.pay)
            22012 | MERGE INTO dept d USING emp e ON d.id = e.id WHEN MATCHED THEN UPDATE SET budget = 1 / e.kids
            42P01 | MERGE INTO dept d USING emp e ON d.id = e.id WHEN NOT MATCHED THEN INSERT VALUES (9, 'x', d.budget)
            42601 | MERGE INTO dept d USING emp e ON d.id = e.id WHEN MATCHED THEN INSERT VALUES (1)
            42601 | MERGE INTO dept d USING emp e ON d.id = e.id WHEN MATCHED THEN DELETE WHEN MATCHED THEN DELETE
            """)
    void failsAsTheTwinDoes(String state, String sql) {
        twin.compareInText(session -> {
            Sql.assertFails(state, () -> session.run(sql));
            Staff.observe(session);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain column.*"name"  | MERGE INTO dept d USING emp e ON d.id = e.id WHEN MATCHED THEN UPDATE SET title = e.name
            plain column.*"name"  | MERGE INTO scratch s USING emp e ON false WHEN NOT MATCHED THEN INSERT (words) VALUES (name)
            BY SOURCE.*"note"     | MERGE INTO emp e USING dept d ON d.id = e.id WHEN NOT MATCHED BY SOURCE THEN UPDATE SET note = 'x'
            """)
    void refusesByName(String message, String sql) throws SQLException {
        try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
            assertThat(Sql.assertFails("0A000", () -> Sql.execute(connection, sql))
                            .getMessage())
                    .containsPattern(message);
        }
    }

    @Test
    void aListedSourceNarrowsTheTargetAndKeepsItsSecrets() throws Exception {
        String merge = """
                MERGE INTO emp e USING (SELECT 'hidden-mail' AS email) s ON e.email = s.email
                WHEN MATCHED AND note <> 'hidden-test' THEN DELETE
                WHEN NOT MATCHED THEN INSERT (name, email) VALUES ('hidden-name', s.email)""";
        try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
            assertThat(String.join("\n", Sql.rows(connection, "EXPLAIN " + merge)))
                    .containsPattern("tag\\S*\" IN \\(");
            assertThat(String.join("\n", Sql.rows(connection, "EXPLAIN " + ADD, 1, 1)))
                    .contains("t.id IN (");
            connection.setAutoCommit(false);
            assertThat(Sql.execute(connection, merge)).isEqualTo(1);
            connection.rollback();
        }
        assertThat(postgres.logFile()).content().contains("MERGE INTO emp").doesNotContain("hidden-");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPDATE tally SET n = 50", "UPDATE tally SET n = -1", "DELETE FROM tally"})
    void aMergeThatWaitedSeesWhatWasCommitted(String change) {
        twin.compareOnce(session -> {
            session.run("DELETE FROM tally; INSERT INTO tally VALUES (1, 10)");
            try (Connection waiter = Sql.connect(session.isPlaintext() ? postgres.url("twin") : fedb.embeddedUrl());
                    Connection direct = Sql.connect(session.isPlaintext() ? postgres.url("twin") : fedb.directUrl())) {
                session.connection().setAutoCommit(false);
                session.run(change);
                Background<Integer> merge = new Background<>(() -> Sql.execute(waiter, ADD, 1, 5));
                merge.awaitWaitEvent(direct, "transactionid");
                session.connection().commit();
                session.note("count", merge.join());
                session.run("SELECT * FROM tally");
            }
        });
    }

    @Test
    void concurrentMergesLoseNoUpdate() throws Exception {
        twin.setUp("INSERT INTO tally VALUES (77, 0)");
        for (Background<Void> worker : Background.<Void>several(4, index -> () -> {
            try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
                for (int i = 0; i < 25; i++) {
                    assertThat(Sql.execute(connection, ADD, 77, 1)).isEqualTo(1);
                }
            }
            return null;
        })) {
            worker.join();
        }
        try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
            assertThat(Sql.row(connection, "SELECT n FROM tally WHERE id = 77")).isEqualTo("100");
        }
        twin.setUp("DELETE FROM tally WHERE id = 77");
    }

    @Test
    void parametersChangeTheirTypesWithinABatch() {
        twin.setUp("CREATE TABLE birth (id bigint PRIMARY KEY, day date CONFIDENTIAL)");
        twin.compare(session -> {
            session.connection().setAutoCommit(false);
            PreparedStatement merge = session.prepare("""
                    MERGE INTO birth t USING (SELECT CAST(? AS bigint) id, CAST(? AS date) AS day) s ON t.id = s.id
                    WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.day) WHEN MATCHED THEN UPDATE SET day = s.day""");
            LocalDate day = LocalDate.of(2031, 5, 10);
            addRow(merge, 1L, day);
            addRow(merge, 2, "2031-06-10");
            addRow(merge, "3", null);
            addRow(merge, 1L, day.plusDays(1).atTime(12, 0));
            addRow(merge, 4L, day);
            session.note("counts", Arrays.toString(merge.executeBatch()));
            session.run("SELECT * FROM birth ORDER BY id");

            addRow(merge, 5L, day);
            addRow(merge, 6L, 7L);
            Sql.assertFails("42846", merge::executeBatch);
            session.connection().rollback();
        });
    }

    private static void addRow(PreparedStatement statement, Object id, Object day) throws SQLException {
        statement.setObject(1, id);
        statement.setObject(2, day);
        statement.addBatch();
    }

    @Test
    void plainColumnsOfAnyTypeComeAlong() {
        twin.compareInText(session -> {
            session.connection().setAutoCommit(false);
            session.run("CREATE TABLE card (id uuid PRIMARY KEY, data jsonb, tags text[], pin text CONFIDENTIAL)");
            for (String pin : List.of("1", "2")) {
                session.run("""
                        merge into card as t using (select cast(? as uuid) id, cast(? as jsonb) data, cast(? as text array) tags,
                        cast(? as text) pin) as s on (t.id=s.id) when not matched then insert values (s.id, s.data, s.tags, s.pin)
                        when matched then update set data=t.data || s.data, tags=s.tags, pin=s.pin""", "0".repeat(32), "{\"" + pin + "\": 1}", "{a,\"b c\"}", pin);
                session.run("SELECT * FROM card");
            }
        });
    }
}
