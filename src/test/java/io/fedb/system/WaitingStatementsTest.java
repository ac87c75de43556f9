package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A statement that was relayed as plain, and then waited for DDL, must be right or fail. */
class WaitingStatementsTest {
    private static final AtomicInteger TABLES = new AtomicInteger();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            int              | ADD c text CONFIDENTIAL DEFAULT 'x' | INSERT INTO @ VALUES (3, 3)        | SELECT c FROM @ WHERE id = 3 | x
            int CONFIDENTIAL | ADD c text CONFIDENTIAL DEFAULT 'x' | INSERT INTO @ (id) SELECT 3        | SELECT c FROM @ WHERE id = 3 | x
            int CONFIDENTIAL | ALTER n SET DEFAULT 8               | INSERT INTO @ (id) SELECT 3        | SELECT n FROM @ WHERE id = 3 | 8
            int              | ALTER n SET CONFIDENTIAL            | DELETE FROM @ WHERE n > 5          | SELECT sum(n) FROM @         | 4
            int              | ALTER n SET CONFIDENTIAL            | SELECT 1 / (max(n) = 7)::int FROM @ | SELECT count(*) FROM @      | 2
            int CONFIDENTIAL | ALTER id SET CONFIDENTIAL           | DELETE FROM @ WHERE id > 1         | SELECT sum(n) FROM @         | 4
            int CONFIDENTIAL | ALTER n DROP CONFIDENTIAL           | DELETE FROM @ WHERE n > 5          | SELECT sum(n) FROM @         | 4
            text             | ALTER n SET CONFIDENTIAL            | DELETE FROM @ WHERE n = '7'::text  | SELECT max(n) FROM @         | 4
            text             | ALTER n SET CONFIDENTIAL            | UPDATE @ SET n = 'x'::text         | SELECT max(n) FROM @         | x
            text             | ALTER n SET CONFIDENTIAL            | INSERT INTO @ VALUES (3, 'x')      | SELECT max(n) FROM @         | x
            int              | ALTER n SET CONFIDENTIAL            | INSERT INTO @ VALUES (3, 1)        | SELECT sum(n) FROM @         | 12
            text CONFIDENTIAL | ALTER id SET CONFIDENTIAL          | INSERT INTO @ VALUES (3, 'x')      | SELECT sum(id) FROM @        | 6
            """)
    void itRunsAgainUnderTheNewCatalog(String type, String change, String statement, String query, String outcome)
            throws Exception {
        String table = "waited" + TABLES.incrementAndGet();
        try (Connection migration = Route.SERVER.connect();
                Connection application = Route.SERVER.connect();
                Connection direct = Route.SERVER.connectDirectly()) {
            execute(migration, "CREATE TABLE " + table + " (id int, n " + type + ")");
            execute(migration, "INSERT INTO " + table + " VALUES (1, '4'), (2, '7')");
            migration.setAutoCommit(false);
            execute(migration, "LOCK " + table);
            Background<String> waiting = new Background<>(() -> {
                try {
                    execute(application, statement.replace("@", table));
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("26000");
                    execute(application, statement.replace("@", table));
                }
                return row(application, query.replace("@", table));
            });
            waiting.awaitWaitEvent(direct, "relation");
            execute(migration, "ALTER TABLE " + table + " " + change);
            migration.commit();
            assertThat(waiting.join()).isEqualTo(outcome);
        }
    }

    @Test
    void aTypeErrorOfItsOwnIsReportedAsSuch() throws SQLException {
        try (Connection migration = Route.SERVER.connect();
                Connection application = Route.SERVER.connect()) {
            execute(application, "CREATE TABLE mistyped AS SELECT 4 AS k, 5 AS n");
            execute(migration, "ALTER TABLE mistyped ALTER n SET CONFIDENTIAL");
            application.setAutoCommit(false);
            assertFails("22P02", () -> execute(application, "UPDATE mistyped SET k = 'x'"));
        }
    }

    @Test
    void settingConstraintsDoesNotEndTheGuardEarly() throws Exception {
        try (Connection migration = Route.SERVER.connect();
                Connection application = Route.SERVER.connect();
                Connection direct = Route.SERVER.connectDirectly()) {
            execute(migration, "CREATE TABLE hurried AS SELECT 4 AS n");
            migration.setAutoCommit(false);
            execute(migration, "ALTER TABLE hurried ALTER n SET CONFIDENTIAL");
            execute(migration, "SET CONSTRAINTS ALL IMMEDIATE");
            Background<Integer> waiting = new Background<>(() -> {
                try {
                    return execute(application, "DELETE FROM hurried WHERE n > 5");
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("26000");
                    return 0;
                }
            });
            waiting.awaitWaitEvent(direct, "relation");
            migration.commit();
            assertThat(waiting.join()).isZero();
            assertThat(row(application, "TABLE hurried")).isEqualTo("4");
        }
    }
}
