package io.fedb.server.collection;

import io.fedb.protocol.FedbException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks the active server, embedded or not, for a collection. It goes through the database, as the server's role. */
public final class Request {
    private static final Duration LONGEST_ABSENCE = Duration.ofSeconds(10);
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private static final String PROGRESS = """
            SELECT served >= ?, freed, doubts, waiting_for, EXISTS (
                SELECT FROM pg_catalog.pg_stat_activity WHERE datname = current_database() AND application_name = ?)
            FROM fedb.collection
            """;

    private record Progress(
            boolean served, Outcome outcome, @Nullable String waitingFor, boolean attended) {}

    private Request() {}

    /**
     * Returns when a collection that began after the call has ended, with its checkpoint.
     *
     * @param connection in autocommit, since a collection waits for open transactions
     * @param waitingFor is told what holds the collection up
     */
    public static Outcome collect(Connection connection, Consumer<String> waitingFor)
            throws SQLException, InterruptedException {
        if (!connection.getAutoCommit()) {
            throw new FedbException("25001", "a collection cannot be awaited inside a transaction");
        }
        Queries database = new Queries(connection);
        long number = database.one("SELECT fedb.request_collection()", row -> row.getLong(1));
        long lastSeen = System.nanoTime();
        String told = null;
        for (long pause = 5; ; pause = Math.min(pause + pause / 4, LONGEST_PAUSE_MILLIS)) {
            Thread.sleep(pause);
            Progress progress = database.one(
                    PROGRESS,
                    row -> new Progress(
                            row.getBoolean(1),
                            new Outcome(row.getLong(2), List.of((String[])
                                    row.getArray(3).getArray())),
                            row.getString(4),
                            row.getBoolean(5)),
                    number,
                    Collector.APPLICATION_NAME);
            if (progress.served()) {
                return progress.outcome();
            }
            if (progress.attended()) {
                lastSeen = System.nanoTime();
            } else if (System.nanoTime() - lastSeen > LONGEST_ABSENCE.toNanos()) {
                throw new FedbException(
                        "55000",
                        "no server is ready to collect, as it has no key until an application connects;"
                                + " the request stands until then");
            }
            if (progress.waitingFor() != null && !progress.waitingFor().equals(told)) {
                told = progress.waitingFor();
                waitingFor.accept(told);
            }
        }
    }

    /** Vouches that a restore is complete, so that the values which came with it need not be spared. */
    public static void confirmRestore(Connection connection) throws SQLException {
        new Queries(connection).execute("SELECT fedb.confirm_restore()");
    }
}
