package io.fedb.bench;

import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the benchmarks, and prints how FEDB compares with its baselines. */
public final class Report {
    private static final Rounds USUAL = new Rounds(8, Duration.ofMillis(1500), Duration.ofMillis(350));
    private static final Rounds QUICK = new Rounds(3, Duration.ofMillis(200), Duration.ofMillis(100));
    static final String ROW = "%-14s %-24s %18s %18s %18s%n";

    private Report() {}

    private static List<Suite> suites() {
        List<Suite> suites = new ArrayList<>();
        suites.add(new StoreReport());
        suites.add(new StatementReport());
        suites.add(new ClinicReport());
        suites.add(new PgcryptoReport());
        suites.add(new ClientsReport());
        suites.add(new BulkReport());
        suites.add(new RelayReport());
        suites.add(new IndexReport());
        suites.add(new TpccReport());
        suites.add(new TpchReport());
        suites.add(new StorageReport());
        suites.add(new ConversionReport());
        suites.add(new WaypointReport());
        suites.add(new CommandReport());
        return suites;
    }

    /** Takes {@code --quick}, {@code --full}, and words of which a benchmark's name must contain one. */
    public static void main(String[] args) throws RunnerException, IOException, SQLException {
        List<String> filters = new ArrayList<>(List.of(args));
        Run run = new Run(filters.remove("--quick") ? QUICK : USUAL, filters.remove("--full"));
        List<Suite> suites = suites();
        List<String> names =
                suites.stream().flatMap(suite -> suite.names().stream()).toList();
        List<Predicate<String>> matchers =
                filters.stream().map(filter -> matcher(filter, names)).toList();
        if (matchers.stream().anyMatch(matcher -> names.stream().noneMatch(matcher))) {
            System.err.printf("Usage: scripts/bench [--quick] [--full] [PART OF A NAME...]%nNames: %s%n", names);
            System.exit(2);
        }
        System.out.printf(
                "FEDB in %s, Java %s, %d processors. Geometric means of rounds, with 95%% confidence.%n",
                LocalFedb.IN_SGX ? "simulated SGX" : "software mode",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors());
        for (Suite suite : suites) {
            List<String> chosen = suite.names().stream()
                    .filter(matchers.stream().reduce(Predicate::or).orElse(name -> true))
                    .toList();
            if (!chosen.isEmpty()) {
                long start = System.nanoTime();
                suite.report(run, chosen);
                System.out.printf(
                        "(%d s)%n", Duration.ofNanos(System.nanoTime() - start).toSeconds());
            }
        }
    }

    /** A whole name chooses only itself, though other names may contain it. */
    private static Predicate<String> matcher(String filter, List<String> names) {
        return names.contains(filter)
                ? filter::equals
                : name -> name.toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT));
    }
}
