package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.runner.RunnerException;

/** COPY into an empty table with the indexes of {@link Patients}, and reading a large one. */
final class BulkReport implements Suite {
    private static final List<Side> SIDES = List.of(Side.DIRECT, Side.SERVER_CONFIDENTIAL, Side.EMBEDDED_CONFIDENTIAL);
    private static final String READ = "readMillion";

    @Override
    public List<String> names() {
        return List.of("copyIn", READ);
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        int archived = chosen.contains(READ) ? BulkBenchmark.READ_ROWS : 0;
        // One operation outlasts a turn.
        Rounds rounds =
                new Rounds(Math.min(run.rounds().count(), 5), run.rounds().warmUp(), Duration.ofMillis(10));
        try (Deployment deployment = Deployment.open(SIDES, (connection, side) -> load(connection, side, archived))) {
            Comparison.printHeading(
                    "COPY of %,d rows and a read of %,d".formatted(BulkBenchmark.COPY_ROWS, BulkBenchmark.READ_ROWS));
            for (String method : chosen) {
                Comparison.print(
                        rounds, method, deployment.sides(), new Contestant(BulkBenchmark.class, method), Map.of());
            }
        }
    }

    private static void load(Connection connection, Side side, int archived) throws SQLException {
        Deployment.execute(connection, side.sql("""
                CREATE TABLE {archive} (
                    id bigint,
                    ward int,
                    ssn varchar(11) CONFIDENTIAL,
                    name varchar(40) CONFIDENTIAL,
                    balance numeric(12,2) CONFIDENTIAL,
                    visits int CONFIDENTIAL);
                CREATE TABLE {arrival} (LIKE {archive}, PRIMARY KEY (id), UNIQUE (ssn));
                CREATE INDEX ON {arrival} (balance)"""));
        Deployment.copy(
                connection, side.sql("{archive}"), IntStream.range(0, archived).mapToObj(Patients::line));
    }
}
