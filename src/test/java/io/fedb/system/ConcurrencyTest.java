package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Concurrent statements get the guarantees that PostgreSQL gives on plaintext. */
@ParameterizedClass
@EnumSource(Route.class)
class ConcurrencyTest {
    private static final int ROUNDS = Shared.LONG ? 5_000 : 100;

    @Parameter
    Route route;

    private Connection first;
    private Connection second;

    @BeforeEach
    void connect() throws SQLException {
        first = route.connect();
        second = route.connect();
        execute(
                first,
                "CREATE TABLE IF NOT EXISTS wage (id int PRIMARY KEY, mark int, pay int CONFIDENTIAL,"
                        + " email text CONFIDENTIAL UNIQUE)");
        execute(first, "DELETE FROM wage; INSERT INTO wage VALUES (1, 0, 100, 'a'), (2, 0, 10, 'b')");
    }

    @AfterEach
    void disconnect() throws SQLException {
        first.close();
        second.close();
    }

    @Test
    void noIncrementIsLost() throws Exception {
        List<String> conditions = List.of("id = 1", "email = 'a'", "pay >= 100", "pay + mark >= 100");
        List<Background<Integer>> workers = Background.several(conditions.size(), worker -> () -> {
            try (Connection connection = route.connect()) {
                int updated = 0;
                for (int i = 0; i < ROUNDS; i++) {
                    updated += execute(connection, "UPDATE wage SET pay = pay + 1 WHERE " + conditions.get(worker));
                }
                return updated;
            }
        });
        for (Background<Integer> worker : workers) {
            assertThat(worker.join()).isEqualTo(ROUNDS);
        }
        assertThat(rows(first, "SELECT pay FROM wage ORDER BY id"))
                .containsExactly("" + (100 + conditions.size() * ROUNDS), "10");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoInsertsOfOneKeyExactlyOneStays(boolean firstCommits) throws Exception {
        first.setAutoCommit(false);
        execute(first, "INSERT INTO wage (id, email) VALUES (3, 'new')");
        Background<Integer> insert = blocked("INSERT INTO wage (id, email) VALUES (4, 'new')");
        if (firstCommits) {
            first.commit();
            assertFails("23505", insert::join);
        } else {
            first.rollback();
            assertThat(insert.join()).isOne();
        }
        assertThat(row(second, "SELECT id FROM wage WHERE email = 'new'")).isEqualTo(firstCommits ? "3" : "4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            pay = 200;   UPDATE wage SET mark = 1 WHERE pay > 50;        1|1|200
            pay = 20;    UPDATE wage SET mark = 1 WHERE pay > 50;        1|0|20
            pay = 100;   UPDATE wage SET mark = 1 WHERE pay = 100;       1|1|100
            pay = 200;   UPDATE wage SET pay = pay * 2 WHERE pay > 50;   1|0|400
            pay = 20;    UPDATE wage SET pay = 7 WHERE pay > 50;         1|0|20
            mark = 5;    UPDATE wage SET pay = pay + mark WHERE id = 1;  1|5|105
            email = 'a'; UPDATE wage SET mark = 1 WHERE email = 'a';     1|1|100
            email = 'z'; UPDATE wage SET mark = 1 WHERE email = 'a';     1|0|100
            pay = 20;    DELETE FROM wage WHERE pay > 50;                1|0|20
            pay = 200;   DELETE FROM wage WHERE pay > 50;                ""
            """)
    void aWriteThatWaitedTestsTheNewestRow(String change, String waiting, String outcome) throws Exception {
        first.setAutoCommit(false);
        execute(first, "UPDATE wage SET " + change + " WHERE id = 1");
        Background<Integer> write = blocked(waiting);
        first.commit();
        write.join();
        assertThat(String.join("", rows(second, "SELECT id, mark, pay FROM wage WHERE id = 1")))
                .isEqualTo(outcome);
        assertThat(row(second, "SELECT mark, pay FROM wage WHERE id = 2")).isEqualTo("0|10");
    }

    @Test
    void aRowThatIsRewrittenButStillMatchesIsNeverMissed() throws Exception {
        AtomicBoolean reading = new AtomicBoolean(true);
        Background<Integer> writer = new Background<>(() -> {
            execute(second, "SET synchronous_commit = off");
            int writes = 0;
            while (reading.get()) {
                writes += execute(second, "UPDATE wage SET pay = ?, email = 'a' WHERE id = 1", 100 + writes % 50);
            }
            return writes;
        });
        try {
            for (int i = 0; i < 3 * ROUNDS; i++) {
                first.setAutoCommit(i % 2 == 0);
                assertThat(rows(first, "SELECT id FROM wage WHERE pay >= 100")).containsExactly("1");
                assertThat(rows(first, "SELECT id FROM wage WHERE email = 'a'")).containsExactly("1");
                assertThat(row(first, "SELECT count(*) FROM wage WHERE pay > 50"))
                        .isEqualTo("1");
                assertThat(row(first, "SELECT id FROM wage WHERE pay < 50 ORDER BY id LIMIT 1"))
                        .isEqualTo("2");
            }
        } finally {
            reading.set(false);
        }
        assertThat(writer.join()).isGreaterThan(10);
    }

    @Test
    void othersSeeAWriteOnlyOnceItCommits() throws SQLException {
        first.setAutoCommit(false);
        execute(first, "UPDATE wage SET pay = 500 WHERE id = 2");
        assertThat(rows(second, "SELECT id FROM wage WHERE pay = 500")).isEmpty();
        first.commit();
        assertThat(rows(second, "SELECT id FROM wage WHERE pay = 500")).containsExactly("2");
    }

    @Test
    void repeatableReadKeepsOldValuesAndDetectsAConflict() throws SQLException {
        first.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        first.setAutoCommit(false);
        assertThat(row(first, "SELECT sum(pay) FROM wage")).isEqualTo("110");
        execute(second, "UPDATE wage SET pay = pay + 1");
        assertThat(row(first, "SELECT id FROM wage WHERE pay = 100")).isEqualTo("1");
        assertFails("40001", () -> execute(first, "UPDATE wage SET pay = pay + 1 WHERE pay = 100"));
    }

    /** Starts a write on the second connection, and returns once it waits for a lock. */
    private Background<Integer> blocked(String sql) throws Exception {
        Background<Integer> write = new Background<>(() -> execute(second, sql));
        try (Connection direct = route.connectDirectly()) {
            write.awaitWaitEvent(direct, "transactionid");
        }
        return write;
    }
}
