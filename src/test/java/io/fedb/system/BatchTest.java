package io.fedb.system;

import static io.fedb.system.Person.fresh;
import static io.fedb.system.Shared.twin;

import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches and generated keys. */
class BatchTest {
    private static final String INSERT = "INSERT INTO person (name, email, salary) VALUES (?, ?, ?)";

    @BeforeAll
    static void createTable() {
        Person.create(twin());
    }

    @Test
    void aReusedStatementKeepsEachRowsOwnValues() {
        twin().compare(fresh(session -> {
            PreparedStatement insert = session.prepare(INSERT);
            for (int round = 0; round < 2; round++) {
                addRows(insert, 3 * round, 3);
                session.note("counts", insert.executeBatch());
            }
            session.run(Person.ALL);
        }));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thousandsOfRowsAreInsertedAndUpdated(boolean rewrite) {
        int rows = Shared.LONG ? 100_000 : 3_000;
        twin().compareOnce("&reWriteBatchedInserts=" + rewrite, fresh(session -> {
            PreparedStatement insert = session.prepare(INSERT);
            addRows(insert, 0, rows);
            session.note("inserted", insert.executeBatch());
            PreparedStatement update = session.prepare("UPDATE person SET salary = salary + ? WHERE email = ?");
            for (int i = 0; i < 600; i++) {
                Sql.bind(update, i, "p" + i / 2 + "@x.test").addBatch();
            }
            session.note("updated", update.executeBatch());
            session.run(Person.ALL);
        }));
    }

    @ParameterizedTest
    @CsvSource({
        "false, true, Cy, ann@x.test",
        "false, false, Cy, ann@x.test",
        "true, false, Cy, p0@x.test",
        "false, true, a name that is longer than the forty characters allowed, cy@x.test",
        "true, false, a name that is longer than the forty characters allowed, cy@x.test"
    })
    void aFailureMidwayLeavesWhatPostgresWouldLeave(boolean rewrite, boolean autocommit, String name, String email) {
        twin().compareOnce("&reWriteBatchedInserts=" + rewrite, fresh(session -> {
            session.connection().setAutoCommit(autocommit);
            PreparedStatement insert = session.prepare(INSERT);
            addRows(insert, 0, 20);
            Sql.bind(insert, name, email, BigDecimal.ONE).addBatch();
            addRows(insert, 20, 20);
            var failure = (BatchUpdateException) session.fails("the batch", insert::executeBatch);
            session.note("counts", failure.getUpdateCounts());
            if (!autocommit) {
                session.fails(Person.ALL);
                session.connection().rollback();
            }
            addRows(insert, 100, 2);
            session.note("counts afterwards", insert.executeBatch());
            session.run("SELECT name, email, salary FROM person");
        }));
    }

    @Test
    void eachStatementOfAMixedBatchSeesTheEarlierOnes() {
        twin().compare(fresh(session -> {
            Statement batch = session.keep(session.connection().createStatement());
            batch.addBatch("INSERT INTO person (name, salary) VALUES ('Cy', 1)");
            batch.addBatch("UPDATE person SET version = 1 WHERE team IS NULL");
            batch.addBatch("UPDATE person SET salary = salary + 1 WHERE name = 'Cy'");
            batch.addBatch("UPDATE person SET name = 'Di' WHERE salary = 2");
            batch.addBatch("DELETE FROM person WHERE name IN ('Ann', 'Cy')");
            session.note("counts", batch.executeBatch());
            session.run(Person.ALL);
        }));
    }

    @Test
    void generatedKeysCanBeAllColumnsOrNamedOnes() {
        twin().compare(fresh(session -> {
            PreparedStatement all =
                    session.keep(session.connection().prepareStatement(INSERT, Statement.RETURN_GENERATED_KEYS));
            session.note("count", Sql.bind(all, "Cy", "cy@x.test", 1).executeUpdate());
            session.rows("all keys", all.getGeneratedKeys());

            PreparedStatement named =
                    session.keep(session.connection().prepareStatement(INSERT, new String[] {"id", "salary"}));
            addRows(named, 0, 5);
            session.note("counts", named.executeBatch());
            session.rows("keys of a batch", named.getGeneratedKeys());

            Statement plain = session.keep(session.connection().createStatement());
            plain.executeUpdate("UPDATE person SET salary = salary * 2 WHERE id = 2", Statement.RETURN_GENERATED_KEYS);
            session.rows("keys of an update", plain.getGeneratedKeys());
        }));
    }

    @Test
    void aBatchWithLargeRepliesDoesNotDeadlock() {
        String note = "n".repeat(20_000);
        twin().compareOnce(fresh(session -> {
            PreparedStatement insert = session.keep(session.connection()
                    .prepareStatement("INSERT INTO person (note) VALUES (?)", Statement.RETURN_GENERATED_KEYS));
            for (int i = 0; i < 300; i++) {
                Sql.bind(insert, note + i).addBatch();
            }
            session.note("counts", insert.executeBatch());
            session.rows("keys", insert.getGeneratedKeys());
        }));
    }

    private static void addRows(PreparedStatement insert, int first, int count) throws SQLException {
        for (int i = first; i < first + count; i++) {
            Sql.bind(insert, "p" + i % 50, "p" + i + "@x.test", BigDecimal.valueOf(i, 1))
                    .addBatch();
            insert.clearParameters();
        }
    }
}
