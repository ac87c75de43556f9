package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lock with a confidential order and a limit takes just the rows that PostgreSQL's would. */
class JobQueueTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void workersGetDifferentJobs(boolean indexed) throws SQLException {
        String table = "queue_" + indexed;
        String next = "SELECT id FROM " + table + " WHERE due > 0 ORDER BY due LIMIT %d FOR UPDATE SKIP LOCKED";
        try (Connection first = Route.SERVER.connect();
                Connection second = Route.SERVER.connect();
                Connection third = Route.SERVER.connect()) {
            create(first, table);
            if (indexed) {
                Sql.execute(first, "CREATE INDEX ON " + table + " (due)");
            }
            first.setAutoCommit(false);
            second.setAutoCommit(false);

            assertThat(Sql.row(first, next.formatted(1))).isEqualTo("199");
            assertThat(Sql.row(second, next.formatted(1))).isEqualTo("198");
            assertThat(free(third, table)).isEqualTo("198");
            Sql.assertFails(
                    "55P03",
                    () -> Sql.execute(
                            third,
                            "SELECT id FROM " + table + " WHERE due > 0 ORDER BY due LIMIT 1 FOR UPDATE NOWAIT"));

            // The next free job lies beyond any first shortlist.
            Sql.execute(first, next.formatted(150));
            assertThat(free(third, table)).isEqualTo("49");
            assertThat(Sql.row(third, next.formatted(1))).isEqualTo("48");
        }
    }

    @Test
    void workersClaimDifferentJobsInOneStatement() throws SQLException {
        String claim = "UPDATE queue_claimed SET due = -due WHERE id IN (SELECT id FROM queue_claimed WHERE due > 0"
                + " ORDER BY due LIMIT %d FOR UPDATE SKIP LOCKED) RETURNING id, due";
        try (Connection first = Route.SERVER.connect();
                Connection second = Route.SERVER.connect()) {
            create(first, "queue_claimed");
            first.setAutoCommit(false);

            assertThat(Sql.row(first, claim.formatted(1))).isEqualTo("199|-1");
            assertThat(Sql.row(second, claim.formatted(1))).isEqualTo("198|-2");
            assertThat(free(second, "queue_claimed")).isEqualTo("199");

            // The next free job lies beyond any first shortlist.
            Sql.execute(first, claim.formatted(150));
            assertThat(Sql.row(second, claim.formatted(1))).isEqualTo("47|-153");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5, -5})
    void aWorkerThatWaitedTestsTheJobAgain(int due) throws Exception {
        String table = due > 0 ? "queue_kept" : "queue_dropped";
        try (Connection holder = Route.SERVER.connect();
                Connection waiter = Route.SERVER.connect();
                Connection watcher = Route.SERVER.connect()) {
            create(holder, table);
            String pid = Sql.row(waiter, "SELECT pg_backend_pid()");
            holder.setAutoCommit(false);
            Sql.execute(holder, "UPDATE " + table + " SET due = " + due + " WHERE id = 199");
            Background<String> taken = new Background<>(() ->
                    Sql.row(waiter, "SELECT id, due FROM " + table + " WHERE due > 0 ORDER BY due LIMIT 1 FOR UPDATE"));
            Sql.await(
                    "the worker to wait",
                    () -> Sql.row(watcher, "SELECT cardinality(pg_blocking_pids(" + pid + "))")
                            .equals("1"));
            holder.commit();
            assertThat(taken.join()).isEqualTo(due > 0 ? "199|5" : "198|2");
        }
    }

    private static void create(Connection connection, String table) throws SQLException {
        Sql.execute(connection, "CREATE TABLE " + table + " (id int PRIMARY KEY, due int CONFIDENTIAL)");
        Sql.execute(connection, "INSERT INTO " + table + " SELECT n, 0 FROM generate_series(1, 200) n");
        Sql.execute(connection, "UPDATE " + table + " SET due = 200 - id");
    }

    private static String free(Connection connection, String table) throws SQLException {
        return Sql.row(connection, "SELECT count(*) FROM (SELECT FROM " + table + " FOR UPDATE SKIP LOCKED) q");
    }
}
