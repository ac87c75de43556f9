package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** The operator's commands, on a table and on one ten times as large. */
final class CommandReport implements Suite {
    private static final String PREFIX = "command.";

    @Override
    public List<String> names() {
        return Stream.of("verify", "export", "rotateData", "rotateTag")
                .map(method -> PREFIX + method)
                .toList();
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        Rounds rounds = Rounds.ofSingleCalls(run.size("rounds", 3, 3));
        System.out.printf("%nCommands, start to end, in a running JVM%n%-20s %10s %18s%n", "", "rows", "milliseconds");
        for (int rows : run.sizes("rows", List.of(100_000), List.of(100_000, 1_000_000))) {
            try (Deployment ignored = Deployment.open(
                    List.of(Side.SERVER_CONFIDENTIAL), (connection, side) -> CommandBenchmark.load(connection, rows))) {
                for (String name : chosen) {
                    Contestant command = new Contestant(CommandBenchmark.class, name.substring(PREFIX.length()));
                    Sample time =
                            rounds.run(List.of(command.with("rows", rows))).get(0);
                    System.out.printf("%-20s %,10d %18s%n", name, rows, time.format(1_000_000));
                }
            }
        }
    }
}
