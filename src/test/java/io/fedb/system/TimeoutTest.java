package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;

class TimeoutTest {
    @ParameterizedTest
    @EnumSource
    void socketTimeoutEndsAWait(Route route) throws SQLException {
        try (Connection connection = DriverManager.getConnection(route.url() + "&socketTimeout=2")) {
            assertFails("08006", () -> execute(connection, "SELECT pg_sleep(6)"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theReasonForEndingASessionReachesTheApplication(Route route) throws Exception {
        try (Connection connection = route.connect()) {
            connection.setAutoCommit(false);
            execute(connection, "SET idle_in_transaction_session_timeout = 100");
            // Longer than the catalog's lease too, so that the driver is the first to read.
            Thread.sleep(1_000);
            assertFails("25P03", () -> execute(connection, "SELECT 1"));
        }
    }

    /** The tail asks PostgreSQL for one batch after another, and PostgreSQL ignores a cancel between two. */
    @ParameterizedTest
    @EnumSource
    void oneCancelStopsATailThatReadsInBatches(Route route) throws Exception {
        try (Connection connection = route.connect();
                Connection direct = route.connectDirectly();
                Statement statement = connection.createStatement()) {
            execute(connection, "CREATE TABLE endless (n int CONFIDENTIAL)");
            execute(
                    connection,
                    "INSERT INTO endless VALUES "
                            + IntStream.range(0, 1_000)
                                    .mapToObj(n -> "(" + n + ")")
                                    .collect(joining(",")));
            String search = "SELECT 1 FROM endless a, endless b, endless c WHERE a.n + b.n + c.n < 0 LIMIT 1";
            String reading = "SELECT pid FROM pg_stat_activity WHERE query LIKE '%endless%fedb.is_current%'"
                    + " AND backend_xmin IS NOT NULL AND now() - xact_start > '0.3 s' AND pid <> pg_backend_pid()";
            for (int round = 0; round < 3; round++) {
                Background<SQLException> running =
                        new Background<>(() -> assertFails("57014", () -> statement.execute(search)));
                Sql.await("the search runs", () -> !Sql.rows(direct, reading).isEmpty());
                connection.unwrap(PGConnection.class).cancelQuery();
                Sql.await("the search stops", running::isDone);
                running.join();
            }
            assertThat(row(connection, "SELECT count(*) FROM endless WHERE n < 5"))
                    .isEqualTo("5");
        }
    }
}
