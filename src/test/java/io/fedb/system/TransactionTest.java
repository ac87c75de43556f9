package io.fedb.system;

import static io.fedb.system.Person.fresh;
import static io.fedb.system.Shared.twin;

import java.sql.Connection;
import java.sql.Savepoint;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions, savepoints and strings of several statements. */
class TransactionTest {
    private static final String INSERT = "INSERT INTO person (id, name, email) VALUES (?, ?, ?)";
    private static final String TOO_LONG = "n".repeat(41);

    @BeforeAll
    static void createTable() {
        Person.create(twin());
    }

    @ParameterizedTest
    @ValueSource(strings = {"READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"})
    void aTransactionSeesItsOwnWritesAndARollbackUndoesThem(String level) {
        twin().compare(fresh(session -> {
            session.connection().setAutoCommit(false);
            session.run("SET TRANSACTION ISOLATION LEVEL " + level);
            session.run(INSERT, 4, "Cy", "cy@x.test");
            session.run("UPDATE person SET salary = 7 WHERE name = 'Cy'");
            session.run("SELECT name FROM person WHERE salary < 200 ORDER BY salary");
            session.connection().rollback();
            session.run("SELECT id FROM person WHERE name = 'Cy' OR salary = 7");
            session.run(INSERT, 5, "Di", "cy@x.test");
            session.connection().commit();
            session.run(Person.ALL);
        }));
    }

    @Test
    void rollingBackToASavepointKeepsEarlierWrites() {
        twin().compare(fresh(session -> {
            Connection connection = session.connection();
            connection.setAutoCommit(false);
            session.run(INSERT, 4, "kept", "4@x.test");
            Savepoint outer = connection.setSavepoint();
            session.run("UPDATE person SET name = upper(name)");
            Savepoint inner = connection.setSavepoint("inner");
            session.fails(INSERT, 5, TOO_LONG, "5@x.test");
            session.fails(Person.ALL);
            connection.rollback(inner);
            session.fails(INSERT, 5, "duplicate", "4@x.test");
            connection.rollback(inner);
            session.run(Person.ALL);
            connection.rollback(outer);
            session.run(INSERT, 5, "kept too", "5@x.test");
            connection.releaseSavepoint(outer);
            connection.commit();
            session.run(Person.ALL);
        }));
    }

    @ParameterizedTest
    @ValueSource(strings = {"always", "always&cleanupSavepoints=true", "conservative", "always&preferQueryMode=simple"})
    void autosaveRecoversAsItDoesOnPlaintext(String mode) {
        twin().compareOnce("&autosave=" + mode, fresh(session -> {
            session.connection().setAutoCommit(false);
            session.run(INSERT, 4, "Cy", "cy@x.test");
            session.fails(INSERT, 5, TOO_LONG, "di@x.test");
            session.fails(INSERT, 5, "Di", "cy@x.test");
            session.fails("UPDATE person SET salary = 1 / (salary - 250.5)");
            session.fails("SELECT name FROM person WHERE");
            session.attempt("UPDATE person SET salary = salary + 1");
            session.attempt("COMMIT");
            session.run(Person.ALL);
        }));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE person SET email = name",
                "UPDATE person SET salary = salary / 0",
                "SELECT 1 / (salary - 100) FROM person",
                "INSERT INTO person (salary) VALUES ('much')",
                "SELECT name FROM person WHERE",
                "SELECT 1 / 0"
            })
    void committingAfterAnErrorCommitsNothing(String failing) {
        twin().compare(fresh(session -> {
            session.run("BEGIN");
            session.run(INSERT, 4, "Cy", "cy@x.test");
            session.fails(failing);
            session.fails("SELECT 1");
            session.fails(INSERT, 5, "Di", "di@x.test");
            session.attempt("COMMIT");
            session.run(Person.ALL);
        }));
    }

    @Test
    void aReadOnlyTransactionReadsButDoesNotWrite() {
        twin().compareOnce(fresh(session -> {
            session.connection().setReadOnly(true);
            session.connection().setAutoCommit(false);
            session.run("SELECT name, sum(salary * 2) FROM person WHERE name < 'C' GROUP BY name");
            session.fails(INSERT, 4, "Cy", "cy@x.test");
        }));
    }

    @Test
    void aStringOfStatementsGivesEachResult() {
        twin().compare(fresh(session -> session.run("""
                SELECT 'plain;';
                INSERT INTO person (name, note) VALUES ('Cy', 'a;b');;
                SELECT id, note FROM person WHERE name = 'Cy'; -- a comment; with a semicolon
                UPDATE person SET salary = salary + ? WHERE name = ?;
                SELECT 2;
                SELECT sum(salary) FROM person;""", 1, "Bob")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO person (name) VALUES ('Cy'); SELECT 1 / 0",
                "UPDATE person SET version = 1; UPDATE person SET salary = salary / 0; DELETE FROM person",
                "UPDATE person SET salary = salary + 1; INSERT INTO person (email) VALUES ('ann@x.test')",
                "DELETE FROM person WHERE name = 'Bob'; SELECT name FROM person WHERE",
                "BEGIN; UPDATE person SET salary = salary + 1; COMMIT; UPDATE person SET name = 'x'; SELECT 1 / 0"
            })
    void aStringOfStatementsFailsAsOneTransaction(String sql) {
        twin().compare(fresh(session -> {
            session.fails(sql);
            session.run(Person.ALL);
        }));
    }

    @Test
    void preparedStatementsSurviveDiscardAll() {
        twin().compareOnce("&prepareThreshold=1&binaryTransfer=false", fresh(session -> {
            for (String forget : new String[] {"DEALLOCATE ALL", "DISCARD ALL", "SELECT 1"}) {
                session.run("UPDATE person SET salary = salary + ? WHERE name = ?", 1, "Bob");
                session.run("SELECT salary FROM person WHERE name = ?", "Bob");
                session.run(forget);
            }
        }));
    }
}
