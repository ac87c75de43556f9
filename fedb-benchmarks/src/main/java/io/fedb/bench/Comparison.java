package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** The table of one benchmark on several sides. */
final class Comparison {
    private Comparison() {}

    static void printHeading(String title) {
        System.out.printf(
                "%n%s: durable commits, no TLS.%nA rate of 1 is as fast as the baseline;"
                        + " \"plain\" is plain columns by the same route.%n",
                title);
        System.out.printf(Report.ROW, "workload", "side", "microseconds", "rate vs pgjdbc", "rate vs plain");
    }

    /** Runs a benchmark that takes a side as its parameter. The first side must be {@link Side#DIRECT}. */
    static void print(Rounds rounds, String name, List<Side> sides, Contestant benchmark)
            throws RunnerException, IOException, SQLException {
        print(name, sides, rounds.alternate(benchmark, sides), List.of());
    }

    /**
     * The same in whole turns, for a benchmark that prepares each call or has rivals.
     *
     * @param rivals other ways to protect the same data, by label, which take their turns too
     */
    static void print(
            Rounds rounds, String name, List<Side> sides, Contestant benchmark, Map<String, Contestant> rivals)
            throws RunnerException {
        List<Sample> samples = rounds.run(Stream.concat(
                        sides.stream().map(side -> benchmark.with("side", side)), rivals.values().stream())
                .toList());
        print(name, sides, samples, List.copyOf(rivals.keySet()));
    }

    private static void print(String name, List<Side> sides, List<Sample> samples, List<String> rivals) {
        for (Side side : sides) {
            Sample time = samples.get(sides.indexOf(side));
            int plain = side.isConfidential() ? sides.indexOf(side.plain()) : -1;
            System.out.printf(
                    Report.ROW,
                    side == Side.DIRECT ? name : "",
                    side.label(),
                    time.format(1000),
                    side == Side.DIRECT ? "" : samples.get(0).dividedBy(time).format(1),
                    plain < 0 ? "" : samples.get(plain).dividedBy(time).format(1));
        }
        int next = sides.size();
        for (String label : rivals) {
            Sample time = samples.get(next++);
            System.out.printf(
                    Report.ROW,
                    "",
                    label,
                    time.format(1000),
                    samples.get(0).dividedBy(time).format(1),
                    "");
        }
    }
}
