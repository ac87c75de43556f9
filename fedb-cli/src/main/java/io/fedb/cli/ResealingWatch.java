package io.fedb.cli;

import io.fedb.server.store.StoredKeys;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows the server while it seals the store under a new data key.
 *
 * @param application opens a connection that brings the server the key, and keeps an embedded one running
 */
record ResealingWatch(DatabaseOption database, @Nullable ConnectOptions application, PrintWriter out) {
    private static final Duration LONGEST_ABSENCE = Duration.ofSeconds(15);
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);
    private static final long PAUSE_MILLIS = 100;

    void await(int dataKey) throws SQLException, InterruptedException {
        try (Connection unused = application == null ? null : application.connect();
                Connection connection = database.begin()) {
            connection.setAutoCommit(true);
            follow(new StoredKeys(connection), dataKey);
        }
    }

    private void follow(StoredKeys stored, int dataKey) throws InterruptedException {
        long attended = System.nanoTime();
        long reported = System.nanoTime();
        String obstacle = null;
        for (StoredKeys.Resealing now = stored.resealing(); now.finished() < dataKey; now = stored.resealing()) {
            attended = now.attended() ? System.nanoTime() : attended;
            if (System.nanoTime() - attended > LONGEST_ABSENCE.toNanos()) {
                throw new Failure(
                        Exit.UNAVAILABLE,
                        "no server is at work, as it gets the new key only from an application. The rotation goes on"
                                + " when one connects or runs a statement; or run this again with --url");
            }
            if (now.waitingFor() != null && !Objects.equals(now.waitingFor(), obstacle)) {
                obstacle = now.waitingFor();
                out.println("Waiting for " + obstacle);
            } else if (!now.pagesDone() && System.nanoTime() - reported > BETWEEN_REPORTS.toNanos()) {
                reported = System.nanoTime();
                out.println("Pages sealed again so far: " + now.pages());
            }
            out.flush();
            Thread.sleep(PAUSE_MILLIS);
        }
    }
}
