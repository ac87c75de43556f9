package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLException;

/** PostgreSQL's own features and its authentication work through FEDB. */
class RelayTest {
    @BeforeAll
    static void createTables() {
        twin().setUp(
                        "CREATE TABLE staging (n text, doc jsonb)",
                        "INSERT INTO staging VALUES ('42', '{\"a\": [1, 2]}'), ('7', NULL)",
                        "CREATE TABLE locker (id int PRIMARY KEY, pin int CONFIDENTIAL)",
                        "INSERT INTO locker VALUES (1, 1234)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH RECURSIVE r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 5) SELECT * FROM r",
                "SELECT n, e FROM staging, LATERAL jsonb_array_elements(doc -> 'a') e",
                "SELECT n FROM staging WHERE doc @> '{\"a\": [2]}'",
                "SELECT * FROM staging FOR UPDATE SKIP LOCKED",
                "SELECT * FROM (SELECT * FROM staging) s",
                "SELECT n, rank() OVER (ORDER BY n), s, 'locker' AS pin FROM staging s",
                "EXPLAIN (COSTS OFF) SELECT * FROM staging",
                "DO $$ BEGIN PERFORM count(*) FROM staging; END $$",
                "PREPARE p (text) AS UPDATE staging SET n = $1 WHERE n = $1; EXECUTE p ('42'); DEALLOCATE p",
                "VACUUM ANALYZE locker",
                "SHOW server_encoding",
                "-- nothing"
            })
    void plainStatements(String sql) {
        twin().compare(session -> session.run(sql));
    }

    @Test
    void copyOfPlainTables() {
        String lines = IntStream.range(0, 100_000).mapToObj(i -> i + "\t\\N\n").collect(Collectors.joining());
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            CopyManager copier = session.connection().unwrap(PGConnection.class).getCopyAPI();
            session.note("rows in", copier.copyIn("COPY staging FROM STDIN", new StringReader(lines)));
            session.run("SELECT pin FROM locker");
            StringWriter out = new StringWriter();
            session.note("rows out", copier.copyOut("COPY staging TO STDOUT (FORMAT csv)", out));
            session.note("text", out);
            session.fails("a bad row", () -> copier.copyIn("COPY staging FROM STDIN", new StringReader("1\t{\n")));
            session.connection().rollback();
            session.run("SELECT pin FROM locker");
        });
    }

    @Test
    void noticesAndErrorDetailsOfPlainStatements() {
        twin().compareOnce(session -> {
            PreparedStatement notice = session.prepare("DO $$ BEGIN RAISE NOTICE 'hello'; END $$");
            notice.execute();
            session.note("notice", notice.getWarnings().getMessage());
            SQLException failure = session.fails("a cast", () -> session.run("SELECT 'x'::int"));
            session.note("details", String.valueOf(((PSQLException) failure).getServerErrorMessage()));
        });
    }

    @ParameterizedTest
    @EnumSource
    void anIdleListenerIsNotified(Route route) throws SQLException {
        try (Connection listener = route.connect();
                Connection notifier = route.connect()) {
            execute(listener, "LISTEN news");
            execute(notifier, "NOTIFY news, 'hello'");
            assertThat(listener.unwrap(PGConnection.class).getNotifications(30_000))
                    .singleElement()
                    .matches(notification -> notification.getParameter().equals("hello"));
            assertThat(listener.unwrap(PGConnection.class).getNotifications(50)).isNullOrEmpty();
            assertThat(row(listener, "SELECT pin FROM locker")).isEqualTo("1234");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRunningStatementCanBeCancelled(Route route) throws Exception {
        try (Connection connection = route.connect();
                Connection direct = route.connectDirectly();
                Statement statement = connection.createStatement()) {
            for (String sql :
                    new String[] {"SELECT pg_sleep(50)", "SELECT pin, pg_sleep(50) FROM locker WHERE id = 1"}) {
                Background<Boolean> running = new Background<>(() -> statement.execute(sql));
                running.awaitWaitEvent(direct, "PgSleep");
                statement.cancel();
                assertFails("57014", running::join);
                assertThat(row(connection, "SELECT pin FROM locker")).isEqualTo("1234");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aQueryTimeoutEndsAWaitingWrite(Route route) throws SQLException {
        try (Connection holder = route.connect();
                Connection connection = route.connect();
                Statement statement = connection.createStatement()) {
            holder.setAutoCommit(false);
            execute(holder, "SELECT id FROM locker FOR UPDATE");
            statement.setQueryTimeout(1);
            assertFails("57014", () -> statement.execute("UPDATE locker SET pin = pin + 1"));
            holder.rollback();
            assertThat(row(connection, "SELECT pin FROM locker")).isEqualTo("1234");
        }
    }

    @ParameterizedTest
    @EnumSource
    void postgresRefusesAWrongPassword(Route route) {
        assertFails("28P01", () -> Sql.connect(route.url() + "&password=wrong"));
    }

    @Test
    void anotherRoleHasOnlyThePrivilegesItWasGranted() throws SQLException {
        try (Connection superuser = Sql.connect(Shared.postgres().superuserUrl("postgres"));
                Connection owner = Route.SERVER.connect()) {
            execute(superuser, "CREATE ROLE clerk LOGIN PASSWORD 'clerk'");
            try (Connection clerk = Sql.connect(Route.SERVER.url() + "&user=clerk&password=clerk")) {
                assertFails("42501", () -> row(clerk, "SELECT pin FROM locker"));
                execute(owner, "GRANT SELECT, UPDATE ON locker TO clerk");
                assertThat(row(clerk, "UPDATE locker SET pin = pin * 1 WHERE pin = 1234 RETURNING pin"))
                        .isEqualTo("1234");
                assertFails("42501", () -> execute(clerk, "DELETE FROM locker WHERE pin = 1234"));
                assertFails("42501", () -> execute(clerk, "DELETE FROM fedb.log"));
            }
        }
    }

    @Test
    void stockPgjdbcThroughTheServerSeesOnlyFids() throws SQLException {
        String url = Route.SERVER.url().replace("jdbc:fedb:", "jdbc:postgresql:");
        try (Connection stock = Sql.connect(url);
                Connection direct = Route.SERVER.connectDirectly()) {
            assertThat(row(stock, "SELECT pin FROM locker"))
                    .isNotEqualTo("1234")
                    .isEqualTo(row(direct, "SELECT pin FROM locker"));
        }
    }
}
