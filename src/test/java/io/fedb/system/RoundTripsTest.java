package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The log waits for the commit and a Sync goes ahead of a tail, and neither changes what a transaction does. */
class RoundTripsTest {
    private static final Route ROUTE = Route.EMBEDDED;
    private static final String SET_PAY = "UPDATE trip SET pay = ? WHERE id = ?";
    private static final String PAYS = "SELECT pay FROM trip ORDER BY id";

    private final Connection c = ROUTE.connect();

    RoundTripsTest() throws SQLException {}

    @BeforeAll
    static void createTables() throws SQLException {
        try (Connection c = ROUTE.connect()) {
            execute(c, """
                    CREATE TABLE trip (id int PRIMARY KEY, n int, pay int CONFIDENTIAL, code varchar(3) CONFIDENTIAL);
                    CREATE TABLE trip_note (n int);
                    CREATE FUNCTION note_trip() RETURNS int LANGUAGE sql AS 'INSERT INTO trip_note VALUES (1) RETURNING n';
                    CREATE FUNCTION forget_trip_statements() RETURNS void LANGUAGE sql AS 'DEALLOCATE ALL';
                    CREATE VIEW noting_view AS SELECT note_trip() AS one""");
        }
    }

    @BeforeEach
    void fill() throws SQLException {
        execute(c, "DELETE FROM trip_note; DELETE FROM trip; INSERT INTO trip VALUES (1, 0, 0), (2, 0, 0)");
    }

    @AfterEach
    void close() throws SQLException {
        c.close();
    }

    @Test
    void aTransactionLogsOnceAndAgainAtEachSavepoint() throws SQLException {
        // A plan's first run on a connection comes with its program, and so not straight after BEGIN.
        execute(c, SET_PAY, 0, 1);
        c.setAutoCommit(false);
        execute(c, SET_PAY, 1, 1);
        execute(c, "INSERT INTO trip_note VALUES (1)");
        execute(c, "UPDATE trip SET pay = pay + 2 WHERE id = 2");
        assertThat(row(c, "SELECT sum(pay) FROM trip")).isEqualTo("3");
        String transaction = row(c, "SELECT CAST(pg_current_xact_id() AS text)");
        String records = "SELECT count(*) FROM fedb.log WHERE CAST(xmin AS text) = '" + transaction + "'";
        assertThat(row(c, records)).isEqualTo("0");

        Savepoint savepoint = c.setSavepoint();
        assertThat(row(c, records)).isEqualTo("1");
        execute(c, SET_PAY, 9, 1);
        c.rollback(savepoint);
        c.releaseSavepoint(savepoint);
        execute(c, SET_PAY, 4, 2);
        execute(c, SET_PAY, 5, 2);
        c.commit();
        assertThat(row(c, records)).isEqualTo("2");
        assertThat(rows(c, PAYS)).containsExactly("1", "5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"commit", "END", " /* why */ COMMIT", "COMMIT AND CHAIN", "SELECT 1; COMMIT"})
    void anyWayToCommitHasTheRecord(String commit) throws SQLException {
        for (String mode : new String[] {"extended", "simple"}) {
            try (Connection writer = Sql.connect(ROUTE.url() + "&preferQueryMode=" + mode)) {
                execute(writer, "BEGIN");
                execute(writer, SET_PAY, 7, 1);
                execute(writer, commit);
            }
            assertThat(row(c, "SELECT count(*) FROM fedb.log l JOIN trip t ON t.xmin = l.xmin WHERE t.id = 1"))
                    .isEqualTo("1");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTransactionThatCannotBeSerializedEndsAsOnPlaintext(boolean commits) throws SQLException {
        try (Connection other = ROUTE.connect()) {
            int id = 0;
            for (Connection each : new Connection[] {c, other}) {
                each.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
                each.setAutoCommit(false);
                rows(each, "SELECT n FROM trip");
                execute(each, SET_PAY, 8, ++id);
            }
            other.commit();
        }
        if (commits) {
            assertFails("40001", c::commit);
        } else {
            c.rollback();
        }
        assertThat(rows(c, PAYS)).containsExactly("0", "8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT note_trip() / pay FROM trip",
                "SELECT one / pay FROM trip, noting_view",
                "INSERT INTO trip_note VALUES (1); SELECT 1 / pay FROM trip",
                "UPDATE trip SET n = note_trip() RETURNING 1 / pay"
            })
    void anErrorInTheTailUndoesWhatItsTransactionWrote(String sql) throws SQLException {
        for (int run = 0; run < 2; run++) {
            assertFails("22012", () -> execute(c, sql));
        }
        assertThat(rows(c, "SELECT n FROM trip_note")).isEmpty();
    }

    @Test
    void aStatementDoesNotRunIfItsBeginFails() throws SQLException {
        execute(c, SET_PAY, 1, 1);
        c.setAutoCommit(false);
        execute(c, SET_PAY, 2, 1);
        c.commit();
        c.setAutoCommit(true);
        execute(c, "SELECT forget_trip_statements()");
        c.setAutoCommit(false);

        // BEGIN is no longer prepared. pgjdbc takes the error as a reason to try again.
        execute(c, SET_PAY, 3, 1);
        assertThat(rows(c, PAYS)).containsExactly("3", "0");
        try (Connection other = ROUTE.connect()) {
            assertThat(rows(other, PAYS)).containsExactly("2", "0");
        }
        c.rollback();
        assertThat(rows(c, PAYS)).containsExactly("2", "0");
    }

    @Test
    void aCommitFailsIfItsRecordCannotBeAppended() throws SQLException {
        execute(c, SET_PAY, 1, 1);
        c.setAutoCommit(false);
        execute(c, SET_PAY, 2, 1);
        execute(c, "SELECT forget_trip_statements()");
        assertFails("40001", c::commit);
        assertThat(rows(c, PAYS)).containsExactly("1", "0");

        execute(c, SET_PAY, 2, 1);
        c.commit();
        assertThat(rows(c, PAYS)).containsExactly("2", "0");
    }

    @Test
    void aSessionThatWasEndedBetweenTransactionsSaysWhy() throws SQLException {
        String process = row(c, "SELECT pg_backend_pid()");
        try (Connection other = ROUTE.connect()) {
            execute(other, "SELECT pg_terminate_backend(" + process + ", 10000)");
        }
        c.setAutoCommit(false);
        assertFails("57P01", () -> execute(c, "SELECT 1"));
    }

    @Test
    void anErrorInTheTailAbortsAnOpenTransaction() throws SQLException {
        c.setAutoCommit(false);
        execute(c, SET_PAY, 3, 1);
        assertFails("22012", () -> rows(c, "SELECT 1 / pay FROM trip"));
        assertFails("25P02", () -> rows(c, PAYS));
        c.rollback();
        assertThat(rows(c, PAYS)).containsExactly("0", "0");
    }

    @Test
    void anErrorLeavesNoRecordToAppend() throws SQLException {
        c.setAutoCommit(false);
        execute(c, SET_PAY, 3, 1);
        Savepoint savepoint = c.setSavepoint();
        execute(c, SET_PAY, 4, 2);
        assertFails("22012", () -> rows(c, "SELECT 1 / 0"));
        c.rollback(savepoint);
        c.commit();
        assertThat(rows(c, PAYS)).containsExactly("3", "0");

        c.setAutoCommit(false);
        execute(c, SET_PAY, 5, 1);
        assertFails("22012", () -> rows(c, "SELECT 1 / 0"));
        execute(c, "/* PostgreSQL takes it for a rollback */ COMMIT");
        assertThat(rows(c, PAYS)).containsExactly("3", "0");
    }

    @Test
    void aBatchThatReturnsValuesCanFailInALaterRow() throws SQLException {
        try (PreparedStatement insert =
                c.prepareStatement("INSERT INTO trip (id, code) VALUES (?, ?)", new String[] {"code"})) {
            for (int id = 10; id < 20; id++) {
                Sql.bind(insert, id, id < 19 ? "ok" : "too long").addBatch();
            }
            assertFails("22001", insert::executeBatch);
        }
        assertThat(rows(c, PAYS)).hasSize(2);
    }
}
