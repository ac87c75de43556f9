package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;

/** Statements that meet a migration, or objects that were made without FEDB. */
class LiveChangeTest {
    private static final AtomicInteger TABLES = new AtomicInteger();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ADD UNIQUE (w)                         | UPDATE @ SET w = 'a' WHERE id = 2          | 23505
            ADD UNIQUE (k, n)                      | UPDATE @ SET k = 1 WHERE id = 2            | 23505
            ADD CHECK (n >= 0)                     | INSERT INTO @ (id, n) VALUES (3, -5)       | 23514
            ADD c text CONFIDENTIAL DEFAULT 'x'    | INSERT INTO @ (id) VALUES (3)              | x
            """)
    void aWriteThatWaitedForDdlObeysIt(String change, String write, String outcome) throws Exception {
        String table = "live" + TABLES.incrementAndGet();
        try (Connection migration = Route.SERVER.connect();
                Connection application = Route.SERVER.connect();
                Connection direct = Route.SERVER.connectDirectly()) {
            execute(
                    migration,
                    "CREATE TABLE " + table + " (id int PRIMARY KEY, k int, n int CONFIDENTIAL, w text CONFIDENTIAL)");
            execute(migration, "INSERT INTO " + table + " VALUES (1, 1, 7, 'a'), (2, 2, 7, 'b')");
            // With its plan cached, the write gets as far as PostgreSQL before it waits.
            application.setAutoCommit(false);
            execute(application, write.replace("@", table));
            application.rollback();
            application.setAutoCommit(true);
            migration.setAutoCommit(false);
            execute(migration, "LOCK " + table + " IN SHARE MODE");
            Background<String> waiting = new Background<>(() -> {
                try {
                    execute(application, write.replace("@", table));
                    return row(application, "SELECT c FROM " + table + " WHERE id = 3");
                } catch (SQLException e) {
                    return e.getSQLState();
                }
            });
            waiting.awaitWaitEvent(direct, "relation");
            execute(migration, "ALTER TABLE " + table + " " + change);
            migration.commit();
            assertThat(waiting.join()).isEqualTo(outcome);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void anOpenStatementOutlastsAChangeOfSecrecyButNotOfType(int threshold) throws SQLException {
        String table = "live" + TABLES.incrementAndGet();
        try (Connection migration = Route.SERVER.connect();
                Connection application = Route.SERVER.connect();
                PreparedStatement query = application.prepareStatement("SELECT n FROM " + table + " WHERE n > ?")) {
            execute(migration, "CREATE TABLE " + table + " (n int); INSERT INTO " + table + " VALUES (7), (2)");
            application.setAutoCommit(false);
            query.unwrap(PGStatement.class).setPrepareThreshold(threshold);
            query.setInt(1, 5);
            for (String change : List.of("SET CONFIDENTIAL", "DROP CONFIDENTIAL", "SET CONFIDENTIAL")) {
                try (ResultSet rows = query.executeQuery()) {
                    assertThat(rows.next() && rows.getObject(1).equals(7) && !rows.next())
                            .isTrue();
                }
                application.commit();
                execute(migration, "ALTER TABLE " + table + " ALTER n " + change);
            }
            execute(migration, "ALTER TABLE " + table + " ALTER n TYPE real");
            assertFails("26000", query::executeQuery);
        }
    }

    @Test
    void anOlderSnapshotIsToldToRetry() throws SQLException {
        try (Connection migration = Route.SERVER.connect();
                Connection reader = Route.SERVER.connect()) {
            execute(migration, "CREATE TABLE grown (a int CONFIDENTIAL)");
            reader.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            reader.setAutoCommit(false);
            execute(reader, "SELECT 1");
            execute(migration, "ALTER TABLE grown ADD b int CONFIDENTIAL");
            assertFails("40001", () -> execute(reader, "SELECT a FROM grown"));
        }
    }

    @Test
    void aTableThatAFailedTransactionRenamedStaysProtected() throws Exception {
        try (Connection connection = Route.SERVER.connect()) {
            execute(connection, "CREATE TABLE moved (a text CONFIDENTIAL)");
            connection.setAutoCommit(false);
            execute(connection, "ALTER TABLE moved RENAME TO moved_on");
            assertFails("22012", () -> execute(connection, "SELECT 1 / 0 AS logged_in_full"));
            assertFails("25P02", () -> execute(connection, "INSERT INTO moved VALUES ('kept-from-the-log')"));
        }
        assertThat(Files.readString(Shared.postgres().logFile()))
                .contains("logged_in_full")
                .doesNotContain("kept-from-the-log");
    }

    @Test
    void whatWouldComputeOnFidsIsRefusedUntilItIsDropped() throws Exception {
        try (Connection connection = Route.SERVER.connect();
                Connection direct = Route.SERVER.connectDirectly();
                Statement past = direct.createStatement()) {
            execute(connection, "CREATE TABLE purse (id int, coins int CONFIDENTIAL, touched int)");
            execute(connection, "CREATE TABLE stamped (id int, sum int CONFIDENTIAL, touched int)");
            execute(connection, "CREATE TABLE graded (mark int CONFIDENTIAL, passed boolean)");
            past.execute("""
                    CREATE TABLE payer (id int PRIMARY KEY);
                    CREATE TABLE payment (payer int REFERENCES payer ON DELETE CASCADE, amount int);
                    CREATE FUNCTION post() RETURNS trigger LANGUAGE plpgsql
                        AS 'BEGIN UPDATE purse SET coins = coins + 251; RETURN NULL; END';
                    CREATE TRIGGER post AFTER INSERT OR DELETE ON payment FOR EACH ROW EXECUTE FUNCTION post();
                    CREATE FUNCTION wealth() RETURNS numeric RETURN (SELECT sum(coins) FROM purse);
                    CREATE VIEW wealth_view AS SELECT wealth();
                    CREATE TABLE wealth_log (total numeric DEFAULT wealth());
                    CREATE TABLE lounge (id int);
                    CREATE POLICY rich ON lounge USING (EXISTS (SELECT FROM purse WHERE coins > 50));
                    CREATE FUNCTION grade() RETURNS trigger LANGUAGE plpgsql
                        AS 'BEGIN NEW.passed := NEW.mark > 50; RETURN NEW; END';
                    CREATE TRIGGER grade BEFORE INSERT ON graded FOR EACH ROW EXECUTE FUNCTION grade();
                    CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql
                        AS 'BEGIN NEW.touched := 1; UPDATE purse SET touched = 1; RETURN NEW; END';
                    CREATE TRIGGER touch BEFORE INSERT ON stamped FOR EACH ROW EXECUTE FUNCTION touch()""");
            try (Connection later = Route.SERVER.connect()) {
                for (String sql : new String[] {
                    "INSERT INTO payment VALUES (1, 1)",
                    "DELETE FROM payer",
                    "SELECT * FROM wealth_view",
                    "INSERT INTO wealth_log DEFAULT VALUES",
                    "SELECT * FROM lounge",
                    "INSERT INTO graded VALUES (7)"
                }) {
                    assertFails("0A000", () -> execute(later, sql));
                }
                assertThat(row(later, "INSERT INTO stamped VALUES (1, 5) RETURNING sum, touched"))
                        .isEqualTo("5|1");
                execute(later, "DROP FUNCTION grade CASCADE");
            }
            try (Connection later = Route.SERVER.connect()) {
                assertThat(row(later, "INSERT INTO graded VALUES (7) RETURNING mark"))
                        .isEqualTo("7");
            }
        }
    }

    @Test
    void aColumnIsRefusedOnlyIfExistingObjectsWouldReachIt() throws SQLException {
        try (Connection connection = Route.EMBEDDED.connect()) {
            execute(connection, "CREATE TABLE overlooked (id int); CREATE VIEW the_view AS SELECT * FROM overlooked");
            execute(
                    connection,
                    "CREATE FUNCTION look_up(s text) RETURNS int LANGUAGE plpgsql"
                            + " AS 'BEGIN RETURN (SELECT 1 FROM \"Écrin plein\" WHERE x = s); END'");
            execute(connection, "ALTER TABLE overlooked ADD s text CONFIDENTIAL");
            assertThat(assertFails(
                                    "0A000",
                                    () -> execute(connection, "CREATE TABLE \"Écrin plein\" (x text CONFIDENTIAL)"))
                            .getMessage())
                    .contains("look_up");
            assertThat(execute(connection, "INSERT INTO the_view VALUES (1)")).isOne();
        }
    }

    @Test
    void aStarThatWaitedForAPlainColumnShowsIt() throws Exception {
        try (Connection connection = Route.SERVER.connect();
                Connection migration = Route.SERVER.connectDirectly();
                Connection direct = Route.SERVER.connectDirectly()) {
            execute(connection, "CREATE TABLE widened (a int CONFIDENTIAL); INSERT INTO widened VALUES (1)");
            assertThat(row(connection, "SELECT * FROM widened")).isEqualTo("1");
            migration.setAutoCommit(false);
            execute(migration, "ALTER TABLE widened ADD z int DEFAULT 2");
            Background<String> waiting = new Background<>(() -> row(connection, "SELECT * FROM widened"));
            waiting.awaitWaitEvent(direct, "relation");
            migration.commit();
            assertThat(waiting.join()).isEqualTo("1|2");
        }
    }

    @Test
    void aPlainCopyThatSharesAWordWithAConfidentialTableIsRelayed() {
        twin().setUp("CREATE TABLE donor (name text CONFIDENTIAL)", "CREATE TABLE gift (donor int)");
        twin().compareOnce(session -> {
            for (String condition : new String[] {"", " WHERE donor > 1"}) {
                session.connection()
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("COPY gift (donor) FROM STDIN" + condition, new StringReader("1\n2\n"));
            }
            session.run("SELECT * FROM gift");
        });
    }
}
