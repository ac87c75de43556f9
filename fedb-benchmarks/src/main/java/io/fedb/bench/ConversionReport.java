package io.fedb.bench;

import io.fedb.bench.ConversionBenchmark.Columns;
import io.fedb.bench.Rounds.Contestant;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The report's part on {@code fedb protect}. */
final class ConversionReport implements Suite {
    private static final String NAME = "protect";

    @Override
    public List<String> names() {
        return List.of(NAME);
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException {
        int rows = run.size("rows", 500_000, 5_000_000);
        Rounds rounds = Rounds.ofSingleCalls(run.size("rounds", 3, 3));
        System.out.printf("%nConverting %,d rows online, start to end. The target is 200,000 values a second.%n", rows);
        System.out.printf(Report.ROW, "", "columns", "values", "milliseconds", "values a second");
        try {
            for (Columns columns : Columns.values()) {
                long values = (long) rows * columns.names().size();
                Sample time = rounds.run(List.of(
                                new Contestant(ConversionBenchmark.class, NAME, "columns", columns).with("rows", rows)))
                        .get(0);
                Sample size = new Sample();
                for (int round = 0; round < rounds.count(); round++) {
                    size.add(values * 1e9);
                }
                System.out.printf(
                        Report.ROW,
                        NAME,
                        columns,
                        values,
                        time.format(1_000_000),
                        size.dividedBy(time).format(1));
            }
        } finally {
            ConversionBenchmark.stop();
        }
    }
}
