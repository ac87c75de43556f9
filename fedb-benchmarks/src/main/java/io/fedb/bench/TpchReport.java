package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import io.fedb.bench.TpchBenchmark.Series;
import io.fedb.testkit.Tpch;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** TPC-H through the server, with every column confidential but the keys. */
final class TpchReport implements Suite {
    private static final String SIZE = "tpchSize";
    private static final List<Side> SIDES = List.of(Side.DIRECT, Side.SERVER_CONFIDENTIAL);
    private static final String ROW = "%-24s %18s %18s %18s%n";

    /** Sizes come last, since they restart the server. */
    @Override
    public List<String> names() {
        return Stream.concat(Stream.of(Series.values()).map(series -> series.choice), Stream.of(SIZE))
                .toList();
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        double scale = Double.parseDouble(System.getProperty("bench.tpchScale", run.full() ? "1" : "0.1"));
        Rounds rounds = Rounds.ofSingleCalls(
                Integer.getInteger("bench.tpchRounds", Math.min(run.rounds().count(), 3)));
        long start = System.nanoTime();
        try (Deployment deployment = Deployment.open(SIDES, (connection, side) -> load(connection, side, scale))) {
            System.out.printf(
                    "%nTPC-H at scale %s, loaded in %d s. Rounds: %d. A ratio of 1 is as fast as plaintext.%n",
                    scale, Duration.ofNanos(System.nanoTime() - start).toSeconds(), rounds.count());
            warmBuffers(deployment);
            for (Series series : Series.values()) {
                if (chosen.contains(series.choice)) {
                    compare(rounds, series);
                }
            }
            if (chosen.contains(SIZE)) {
                TpchSizes.print(deployment);
            }
        }
    }

    private static void load(Connection connection, Side side, double scale) throws IOException, SQLException {
        Deployment.execute(connection, "CREATE SCHEMA " + TpchBenchmark.schema(side));
        TpchBenchmark.enterSchema(connection, side);
        Tpch.load(connection, scale, side.isConfidential());
    }

    /** Costs far less than a round of warm-up, which a large scale has no time for. */
    private static void warmBuffers(Deployment deployment) throws IOException, SQLException {
        Deployment.administer(deployment.served().database(), """
                CREATE EXTENSION pg_prewarm;
                SELECT pg_prewarm(oid) FROM pg_class WHERE relnamespace::regnamespace::text LIKE 'tpch%'
                """);
    }

    private static void compare(Rounds rounds, Series series) throws IOException, RunnerException {
        System.out.printf("%n%s%n" + ROW, series.title, "query", "plaintext, ms", "confidential, ms", "ratio");
        List<Double> ratios = new ArrayList<>();
        double plainTotal = 0;
        double confidentialTotal = 0;
        for (String query : series.scripts().keySet()) {
            Contestant benchmark = new Contestant(TpchBenchmark.class, "run", "series", series).with("query", query);
            List<Sample> times = rounds.run(
                    SIDES.stream().map(side -> benchmark.with("side", side)).toList());
            Sample plain = times.get(0);
            Sample confidential = times.get(1);
            Sample ratio = confidential.dividedBy(plain);
            System.out.printf(ROW, query, plain.format(1e6), confidential.format(1e6), ratio.format(1));
            ratios.add(ratio.mean());
            plainTotal += plain.mean() / 1e6;
            confidentialTotal += confidential.mean() / 1e6;
        }
        System.out.printf(
                ROW,
                "mean time",
                figure(plainTotal / ratios.size()),
                figure(confidentialTotal / ratios.size()),
                figure(confidentialTotal / plainTotal));
        var plainly = ratios.stream().mapToDouble(ratio -> ratio).summaryStatistics();
        double logarithm = ratios.stream().mapToDouble(Math::log).sum() / ratios.size();
        System.out.printf(ROW, "mean of ratios", "", "", figure(plainly.getAverage()));
        System.out.printf(ROW, "geometric mean of ratios", "", "", figure(Math.exp(logarithm)));
        System.out.printf(ROW, "worst ratio", "", "", figure(plainly.getMax()));
    }

    private static String figure(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }
}
