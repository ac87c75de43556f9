package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;

/** A statement that spends its time in one call into the enclave, while PostgreSQL is idle. */
class LongCallTest {
    /** Its rows fit one batch, and it would run for hours. */
    private static final String JOIN =
            "SELECT count(*) FROM heavy a JOIN heavy b ON a.n <> b.n JOIN heavy c ON b.n <> c.n"
                    + " JOIN heavy d ON c.n <> d.n WHERE (SELECT count(*) FROM heavy e WHERE e.n + a.n + b.n + c.n + d.n < 0) > 0";

    private static final String SENT = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
            + " AND query LIKE '%heavy%fedb.is_current%' AND now() - xact_start > '0.3 s' AND pid <> pg_backend_pid()";

    @BeforeAll
    static void fill() throws SQLException {
        for (Route route : Route.values()) {
            try (Connection connection = route.connect()) {
                execute(connection, "CREATE TABLE heavy (n int CONFIDENTIAL)");
                execute(
                        connection,
                        "INSERT INTO heavy VALUES "
                                + IntStream.range(0, 300)
                                        .mapToObj(n -> "(" + n + ")")
                                        .collect(Collectors.joining(",")));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void delaysNobodyAndCanBeCancelled(Route route) throws Exception {
        try (Connection connection = route.connect();
                Connection direct = route.connectDirectly()) {
            Background<SQLException> running =
                    new Background<>(() -> assertFails("57014", () -> rows(connection, JOIN)));
            Sql.await(
                    "the join runs",
                    () -> running.isDone() || !rows(direct, SENT).isEmpty());
            // More than the server has shared threads.
            for (int i = 0; i <= 2 * Runtime.getRuntime().availableProcessors(); i++) {
                try (Connection other = route.connect()) {
                    assertThat(row(other, "SELECT max(n) FROM heavy")).isEqualTo("299");
                }
            }
            connection.unwrap(PGConnection.class).cancelQuery();
            assertThat((Throwable) running.join()).hasMessageContaining("user request");
            assertThat(row(connection, "SELECT min(n) FROM heavy")).isEqualTo("0");
        }
    }

    @ParameterizedTest
    @EnumSource
    void obeysStatementTimeout(Route route) throws Exception {
        String slow = "SELECT max(n) FROM heavy WHERE (SELECT pg_sleep(1)::text) = ''";
        try (Connection connection = route.connect()) {
            connection.setAutoCommit(false);
            execute(connection, "SET LOCAL statement_timeout = '500ms'");
            assertThat((Throwable) assertFails("57014", () -> rows(connection, JOIN)))
                    .hasMessageContaining("statement timeout");
            assertFails("25P02", () -> rows(connection, "SELECT 1"));
            connection.rollback();
            assertThat(row(connection, slow)).isEqualTo("299");
        }
        try (Connection connection = Sql.connect(route.url() + "&options=-c%20statement_timeout%3D1s")) {
            assertFails("57014", () -> rows(connection, JOIN));
        }
    }
}
