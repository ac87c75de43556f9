package io.fedb.cli;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A connection that never waits long for a lock, since others would queue behind it, and tries again instead. */
final class PatientSession {
    /** A lock timeout, a deadlock, a serialization failure and a stale plan. */
    private static final Set<String> PASSING = Set.of("55P03", "40P01", "40001", "26000");

    private static final long LONGEST_PAUSE = 10_000;
    private static final String OLDEST = """
            SELECT pg_catalog.string_agg(who, ', ') FROM (
                SELECT coalesce('process ' || pid, 'a prepared transaction') FROM pg_catalog.pg_locks
                LEFT JOIN pg_catalog.pg_stat_activity USING (pid)
                WHERE granted AND locktype = 'relation' AND pid IS DISTINCT FROM pg_catalog.pg_backend_pid()
                    AND database = (SELECT oid FROM pg_catalog.pg_database WHERE datname = pg_catalog.current_database())
                GROUP BY pid ORDER BY pg_catalog.min(xact_start) NULLS FIRST LIMIT 3) oldest (who)""";

    interface Work<T> {
        T run() throws SQLException;
    }

    private final Connection connection;
    private final int lockTimeout;
    private final PrintWriter out;

    PatientSession(Connection connection, int lockTimeout, PrintWriter out) throws SQLException {
        this.connection = connection;
        this.lockTimeout = lockTimeout;
        this.out = out;
        execute("SET statement_timeout = 0; SET lock_timeout = " + lockTimeout);
    }

    /** Runs a statement outside any transaction. */
    void run(String sql) throws SQLException, InterruptedException {
        retrying(() -> execute(sql));
    }

    /** Runs a statement in a transaction of its own, and commits it unless this is a rehearsal. */
    void transact(String sql, boolean oneSnapshot, boolean rehearsal) throws SQLException, InterruptedException {
        retrying(() -> {
            execute("BEGIN ISOLATION LEVEL " + (oneSnapshot ? "REPEATABLE READ" : "READ COMMITTED"));
            try {
                execute(sql);
            } catch (SQLException e) {
                if (!connection.isClosed()) {
                    execute("ROLLBACK");
                }
                throw e;
            }
            return execute(rehearsal ? "ROLLBACK" : "COMMIT");
        });
    }

    /** The first row's values, with the empty string for NULL; none if there is no row. */
    List<String> row(String sql, String... parameters) throws SQLException, InterruptedException {
        return retrying(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < parameters.length; i++) {
                    statement.setString(i + 1, parameters[i]);
                }
                try (ResultSet result = statement.executeQuery()) {
                    List<String> row = new ArrayList<>();
                    int width = result.next() ? result.getMetaData().getColumnCount() : 0;
                    for (int i = 1; i <= width; i++) {
                        row.add(Objects.requireNonNullElse(result.getString(i), ""));
                    }
                    return row;
                }
            }
        });
    }

    /** Lets the applications run for longer after each failure, counted from 1. */
    void backOff(int failures) throws SQLException, InterruptedException {
        if (failures > 1 && Integer.bitCount(failures) == 1) {
            String oldest = row(OLDEST).get(0);
            out.println("Waiting for a lock, after " + failures + " tries."
                    + (oldest.isEmpty() ? "" : " The oldest transactions that hold any: " + oldest));
        }
        Thread.sleep(Math.min((long) lockTimeout * failures, LONGEST_PAUSE));
    }

    private <T> T retrying(Work<T> work) throws SQLException, InterruptedException {
        for (int failures = 1; ; failures++) {
            try {
                return work.run();
            } catch (SQLException e) {
                if (!PASSING.contains(String.valueOf(e.getSQLState()))) {
                    throw e;
                }
            }
            backOff(failures);
        }
    }

    private boolean execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            return statement.execute(sql);
        }
    }
}
