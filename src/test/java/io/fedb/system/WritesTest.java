package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What writes must do beyond the statements that {@link StatementsTest} compares with the twin. */
class WritesTest {
    private static final String ADD = "ON CONFLICT (word) DO UPDATE SET n = hits.n + excluded.n";

    @BeforeAll
    static void createTables() {
        twin().setUp(
                        "CREATE TABLE hits (id serial, word text CONFIDENTIAL UNIQUE, n int CONFIDENTIAL CHECK (n < 9000), seen int)",
                        "CREATE TABLE counting AS SELECT generate_series(1, 3000) AS g",
                        "CREATE TYPE mood AS ENUM ('low', 'high')",
                        "CREATE TABLE odd (id int PRIMARY KEY, mood mood, data jsonb, tags text[], bits bit(3), net inet,"
                                + " span interval, x int CONFIDENTIAL)",
                        "INSERT INTO odd VALUES (1, 'low', '{\"a\": [1.50]}', '{a,\"b c\",NULL}', '101', '10.0.0.1', '1 mon', 1),"
                                + " (2, NULL, 'null', '[0:0][1:1]={{x}}', NULL, '::1/64', NULL, 2)");
    }

    @Test
    void plainColumnsOfAnyTypeComeAlong() {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            session.run("INSERT INTO odd SELECT id + 2, mood, data, tags, bits, net, span, x * 2 FROM odd WHERE x > 0");
            session.run(
                    "INSERT INTO odd (id, mood, data, x) SELECT DISTINCT 9, 'high'::mood, '[]'::jsonb, x FROM odd WHERE x = 1");
            session.run(
                    "INSERT INTO odd (id, tags, x) SELECT * FROM (SELECT id + 20, tags || 'z'::text, x + 1 FROM odd WHERE id = 1) t");
            session.run(
                    "UPDATE odd o SET data = p.data || '[2]', net = p.net FROM odd p WHERE p.id = o.id + 1 AND o.x < 2");
            session.run(
                    "INSERT INTO odd (id, mood, tags, x) VALUES (1, 'high', '{q}', 5) ON CONFLICT (id)"
                            + " DO UPDATE SET x = odd.x + 1, mood = greatest(odd.mood, excluded.mood), tags[5] = excluded.tags[1]");
            session.run("SELECT * FROM odd");
        });
    }

    @Test
    void eachSelectedRowGetsItsOwnDefaults() {
        twin().compareInText(session -> {
            session.connection().setAutoCommit(false);
            session.run("CREATE TABLE ticket (n serial, owner int CONFIDENTIAL, UNIQUE (n, owner), data jsonb,"
                    + " code uuid CONFIDENTIAL DEFAULT gen_random_uuid() UNIQUE)");
            session.run("INSERT INTO ticket (owner, data) SELECT x + g, data FROM odd, counting WHERE x > 1");
            session.run("INSERT INTO ticket (owner) SELECT max(x) FROM odd RETURNING n, owner");
            session.run("INSERT INTO ticket (owner) SELECT x FROM odd WHERE x < 0");
            session.run("SELECT n, owner, data FROM ticket");
            session.run("SELECT count(DISTINCT code) FROM ticket");
        });
    }

    @Test
    void sortedRowsAreStoredInNoOrder() throws SQLException {
        try (Connection connection = Route.EMBEDDED.connect();
                Connection direct = Route.EMBEDDED.connectDirectly()) {
            Sql.execute(connection, "CREATE TABLE ranked (id int, x int CONFIDENTIAL)");
            Sql.execute(
                    connection,
                    "INSERT INTO ranked SELECT g, x + g FROM odd, counting WHERE id = 1 AND g <= 40 ORDER BY 2");
            List<String> sorted =
                    IntStream.rangeClosed(1, 40).mapToObj(Integer::toString).toList();
            assertThat(Sql.rows(connection, "SELECT id FROM ranked ORDER BY x")).isEqualTo(sorted);
            assertThat(Sql.rows(direct, "SELECT id FROM ranked ORDER BY x")).isNotEqualTo(sorted);
            assertThat(Sql.rows(direct, "SELECT id FROM ranked ORDER BY ctid")).isNotEqualTo(sorted);
        }
    }

    @Test
    void anUpsertCountsAndReturnsKeysInBatches() {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            session.run("SELECT setval('hits_id_seq', 1)");
            PreparedStatement upsert = session.keep(session.connection()
                    .prepareStatement(
                            "INSERT INTO hits (word, n) VALUES (?, 1), (?, 2) " + ADD + " WHERE hits.n < 3",
                            Statement.RETURN_GENERATED_KEYS));
            for (String words : List.of("ab", "ca", "bd", "ab", "ab")) {
                Sql.bind(upsert, words.substring(0, 1), words.substring(1)).addBatch();
            }
            session.note("counts", upsert.executeBatch());
            session.rows("keys", upsert.getGeneratedKeys());
            session.run("INSERT INTO hits (word, n) SELECT 'w' || g, g FROM counting WHERE g % 2 = 0");
            session.run("INSERT INTO hits (word, n) SELECT 'w' || g, g FROM counting " + ADD);
            session.run("SELECT count(*), sum(n) FROM hits");
        });
    }

    @ParameterizedTest
    @EnumSource
    void concurrentUpsertsOfNewKeysLoseNothing(Route route) throws Exception {
        for (Background<Void> worker : Background.<Void>several(4, index -> () -> {
            try (Connection connection = route.connect()) {
                for (int i = 0; i < 20; i++) {
                    connection.setAutoCommit(index % 2 == 0);
                    String sql = "INSERT INTO hits (word, n) VALUES (?, 1), (?, 1) " + ADD;
                    assertThat(Sql.execute(connection, sql, "race a" + i, "race b" + i))
                            .isEqualTo(2);
                    connection.setAutoCommit(true);
                }
            }
            return null;
        })) {
            worker.join();
        }
        try (Connection connection = route.connect()) {
            assertThat(Sql.rows(connection, "DELETE FROM hits WHERE word LIKE 'race%' RETURNING n"))
                    .hasSize(40)
                    .containsOnly("4");
        }
    }

    @Test
    void anUpsertWaitsForAnInsertOfItsKey() throws Exception {
        try (Connection holder = Route.SERVER.connect();
                Connection waiter = Route.SERVER.connect();
                Connection direct = Route.SERVER.connectDirectly()) {
            holder.setAutoCommit(false);
            Sql.execute(holder, "INSERT INTO hits (word, n) VALUES ('late', 10)");
            Background<String> upsert = new Background<>(
                    () -> Sql.row(waiter, "INSERT INTO hits (word, n) VALUES ('late', 5) " + ADD + " RETURNING n"));
            upsert.awaitWaitEvent(direct, "transactionid");
            holder.commit();
            assertThat(upsert.join()).isEqualTo("15");
            Sql.execute(waiter, "DELETE FROM hits WHERE word = 'late'");
        }
    }

    /** PostgreSQL would insert the second 'moved', so 21000 would be a false report. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0A000 | (word)                      | word = concat(hits.word, '!')
            0A000 | ON CONSTRAINT hits_word_key | word = concat(hits.word, '!')
            21000 | (word)                      | word = excluded.word
            21000 | ON CONSTRAINT hits_word_key | word = excluded.word
            """)
    void anUpsertIsRefusedIfItProposesAgainAKeyThatItMayHaveChanged(String state, String target, String assignment)
            throws SQLException {
        String upsert = "INSERT INTO hits (word, n) VALUES ('moved', 1), (?, 2) ON CONFLICT " + target
                + " DO UPDATE SET n = hits.n + 1, " + assignment;
        try (Connection connection = Route.EMBEDDED.connect()) {
            connection.setAutoCommit(false);
            Sql.execute(connection, "INSERT INTO hits (id, word, n) VALUES (-1, 'moved', 1)");
            Savepoint start = connection.setSavepoint();
            assertThat(Sql.execute(connection, upsert, "other")).isEqualTo(2);
            connection.rollback(start);
            Sql.assertFails(state, () -> Sql.execute(connection, upsert, "moved"));
            connection.rollback();
        }
    }

    @Test
    void anUpsertThatFailsInTheEnclaveKeepsNoInsertedRow() {
        twin().compareInText(session -> {
            session.run("INSERT INTO hits (word, n) VALUES ('full', 8999)");
            Sql.assertFails(
                    "23514", () -> session.run("INSERT INTO hits (word, n) VALUES ('new', 1), ('full', 1) " + ADD));
            session.run("DELETE FROM hits WHERE word IN ('new', 'full') RETURNING word, n");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order of the rows into column "id".*"x" | INSERT INTO hits (n) SELECT x FROM odd ORDER BY x
            "n"                                     | UPDATE hits SET n = length(pg_typeof(n)::text)
            set-returning.*"n"                      | INSERT INTO hits (n) VALUES (generate_series(1, 2))
            plain column.*"n"                       | INSERT INTO hits (word) VALUES ('a') ON CONFLICT (word) DO UPDATE SET seen = hits.n
            """)
    void aRefusalNamesTheColumnConcerned(String message, String sql) throws SQLException {
        try (Connection connection = Route.EMBEDDED.connect()) {
            assertThat(Sql.assertFails("0A000", () -> Sql.execute(connection, sql))
                            .getMessage())
                    .containsPattern(message);
        }
    }

    @Test
    void anUpdateBreaksACheckOnlyIfItFindsARow() throws SQLException {
        try (Connection connection = Route.SERVER.connect()) {
            Sql.execute(connection, "CREATE TABLE quota (id int PRIMARY KEY, n int CONFIDENTIAL CHECK (n > 0))");
            Sql.execute(connection, "INSERT INTO quota VALUES (1, 1)");

            Sql.execute(connection, "UPDATE quota SET n = -1 WHERE id = 2");
            Sql.assertFails("23514", () -> Sql.execute(connection, "UPDATE quota SET n = -1 WHERE id = 1"));
            Sql.execute(connection, "UPDATE quota SET n = NULL WHERE id = 1");
        }
    }
}
