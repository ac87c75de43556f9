package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.server.collection.Outcome;
import io.fedb.server.collection.Request;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;

/** A database's values, as an operator sees them from past FEDB. */
record Store(String directUrl) {
    /** A collection in progress. */
    record Collecting(Background<Outcome> work, AtomicReference<String> obstacle) {
        /** Returns once the collection waits for what the pattern finds. Fails if it ends first. */
        Collecting awaitWaitFor(String pattern) throws Exception {
            Sql.await("the collection waits for " + pattern, () -> {
                if (work.isDone()) {
                    throw new AssertionError("Gave " + work.join() + " without waiting for " + pattern);
                }
                return Pattern.compile(pattern).matcher(obstacle.get()).find();
            });
            return this;
        }

        Collecting awaitWaitFor(Connection... anyOf) throws Exception {
            StringJoiner pattern = new StringJoiner("|", "process (", ")$");
            for (Connection connection : anyOf) {
                pattern.add("" + connection.unwrap(PGConnection.class).getBackendPID());
            }
            return awaitWaitFor(pattern.toString());
        }

        /** Waits for the end, and asserts that there were no doubts. */
        long freed() throws Exception {
            Outcome outcome = work.join();
            assertThat(outcome.doubts()).isEmpty();
            return outcome.freed();
        }
    }

    Connection connectDirectly() throws SQLException {
        return Sql.connect(directUrl);
    }

    Collecting startCollecting() {
        AtomicReference<String> obstacle = new AtomicReference<>("");
        return new Collecting(
                new Background<>(() -> {
                    try (Connection direct = connectDirectly()) {
                        return Request.collect(direct, obstacle::set);
                    }
                }),
                obstacle);
    }

    /** Gives how many values were freed. */
    long collect() throws Exception {
        return startCollecting().freed();
    }

    void assertCollectsNothingBecause(String reason) throws Exception {
        Outcome outcome = startCollecting().work().join();
        assertThat(outcome.doubts()).singleElement().asString().contains(reason);
        assertThat(outcome.freed()).isZero();
    }
}
