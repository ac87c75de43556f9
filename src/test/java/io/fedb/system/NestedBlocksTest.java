package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What nested blocks must do beyond the statements that {@link StatementsTest} compares with the twin. */
class NestedBlocksTest {
    @BeforeAll
    static void createTables() throws IOException {
        Staff.create(twin());
    }

    @Test
    void aScalarSubqueryWithTwoRowsFails() {
        twin().compareInText(session -> {
            session.fails("SELECT id FROM emp WHERE pay = (SELECT fee + 1 FROM visit)");
            session.fails("SELECT (SELECT fee + 1 FROM visit WHERE emp_id = e.id) FROM emp e");
        });
    }

    @Test
    void anOrderedLimitRunsAWriteInsideWithOnce() {
        twin().compareInText(session -> {
            session.connection().setAutoCommit(false);
            session.run("INSERT INTO emp (id, name, pay) SELECT 100 * a.id + 10 * b.id, 'x', a.id FROM emp a, emp b");
            session.run(
                    "WITH w AS (UPDATE scratch SET amount = amount + 1) SELECT id FROM emp WHERE grade = 5 ORDER BY pay LIMIT 1");
            session.run("SELECT * FROM scratch");
        });
    }

    @Test
    void aCursorReadsAJoinInBatches() {
        twin().compareInText(session -> {
            session.connection().setAutoCommit(false);
            var statement = session.prepare("""
                    SELECT n, t.id, t.name FROM generate_series(1, 700) n, (SELECT * FROM emp ORDER BY age, id LIMIT 7) t
                    WHERE n % 9 < t.id ORDER BY n, t.id""");
            statement.setFetchSize(3);
            session.rows("pairs", statement.executeQuery());
        });
    }

    /** Each transfer keeps the two tables' total, so a statement whose blocks saw different snapshots would be off. */
    @Test
    void allBlocksShareOneSnapshot() throws Exception {
        try (Connection writer = Route.SERVER.connect();
                Connection reader = Route.SERVER.connect()) {
            for (String table : List.of("till", "safe")) {
                Sql.execute(writer, "CREATE TABLE " + table + " (id int PRIMARY KEY, cash int CONFIDENTIAL)");
                Sql.execute(writer, "INSERT INTO " + table + " VALUES (1, 1000)");
            }
            Background<Void> transfers = new Background<>(() -> {
                for (int i = 0; i < 150; i++) {
                    Sql.execute(
                            writer,
                            "WITH taken AS (UPDATE till SET cash = cash - 1), put AS (UPDATE safe SET cash = cash + 1) SELECT 1");
                }
                return null;
            });
            for (int round = 0; !transfers.isDone(); round++) {
                reader.setAutoCommit(round % 2 == 0);
                assertThat(Sql.row(reader, """
          SELECT cash + (SELECT sum(cash) FROM safe WHERE cash >= 1000),
              cash + (SELECT max(cash) FROM safe WHERE id = till.id)
          FROM till WHERE 2000 - cash IN (SELECT cash FROM safe WHERE cash > 0)""")).isEqualTo("2000|2000");
            }
            transfers.join();
            assertThat(Sql.row(reader, "SELECT cash FROM safe")).isEqualTo("1150");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM heap WHERE x < (SELECT max(x) FROM heap)",
                "DELETE FROM heap USING heap top WHERE top.id = 3 AND heap.x < top.x",
                "WITH gone AS (DELETE FROM heap WHERE x < (SELECT max(x) FROM heap)) SELECT 1",
                "SELECT id FROM heap WHERE x < (SELECT max(x) FROM heap) FOR UPDATE"
            })
    void aLockThatWaitedDoesNotMixVersions(String sql) throws Exception {
        try (Connection holder = Route.SERVER.connect();
                Connection waiter = Route.SERVER.connect();
                Connection direct = Route.SERVER.connectDirectly()) {
            Sql.execute(holder, "CREATE TABLE IF NOT EXISTS heap (id int PRIMARY KEY, x int CONFIDENTIAL)");
            Sql.execute(holder, "DELETE FROM heap; INSERT INTO heap VALUES (1, 10), (2, 20), (3, 30)");
            holder.setAutoCommit(false);
            Sql.execute(holder, "UPDATE heap SET x = x - 5");
            boolean query = sql.startsWith("SELECT");
            Background<List<String>> waiting = new Background<>(() -> {
                if (!query) {
                    Sql.execute(waiter, sql);
                }
                return Sql.rows(waiter, query ? sql : "SELECT id FROM heap");
            });
            Sql.await(
                    "the statement waits",
                    () -> !Sql.rows(direct, "SELECT FROM pg_locks WHERE NOT granted")
                            .isEmpty());
            holder.commit();
            assertThat(waiting.join()).containsExactlyInAnyOrderElementsOf(query ? List.of("1", "2") : List.of("3"));
        }
    }

    @Test
    void refusesWhatWouldShowOrChangeValues() throws Exception {
        try (Connection connection = Route.EMBEDDED.connect()) {
            for (String sql : List.of(
                    "INSERT INTO emp (name) SELECT name FROM emp ORDER BY pay",
                    "INSERT INTO scratch (id) SELECT count(*) FROM emp GROUP BY age",
                    "INSERT INTO scratch (id) SELECT n FROM (SELECT rank() OVER (ORDER BY pay) n FROM emp) t",
                    "UPDATE emp SET grade = (SELECT count(*) FROM visit WHERE fee > 10)",
                    "UPDATE scratch SET amount = t.total FROM (SELECT sum(pay) total FROM emp) t",
                    "SELECT (SELECT max(e.pay)) FROM emp e",
                    "(SELECT pay FROM emp LIMIT 3) ORDER BY pay")) {
                Sql.assertFails("0A000", () -> Sql.execute(connection, sql));
            }
        }
    }
}
