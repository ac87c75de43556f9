package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** Indexed searches, on a table and on one ten times as large. */
final class IndexReport implements Suite {
    private static final String PREFIX = "index.";

    @Override
    public List<String> names() {
        return Stream.of("equality", "range", "prefix", "top20", "keyset")
                .map(method -> PREFIX + method)
                .toList();
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        Targets.printHeading("Indexed searches by one client");
        for (int rows : run.sizes("rows", List.of(100_000), List.of(1_000_000, 10_000_000))) {
            try (Deployment deployment = Deployment.open(Targets.SIDES, new Accounts(rows)::load)) {
                Tables.prewarm(deployment);
                for (String name : chosen) {
                    Targets.print(
                            run.rounds()
                                    .scaled(name.equals(chosen.get(0)) ? 1.5 : 0.4, 0.3)
                                    .atMost(5),
                            "%s, %,d rows".formatted(name, rows),
                            new Contestant(IndexBenchmark.class, name.substring(PREFIX.length())).with("rows", rows));
                }
            }
        }
    }
}
