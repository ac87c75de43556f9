package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the benchmarks, and prints how FEDB compares with its baselines. */
public final class Report {
    private static final Rounds FULL = new Rounds(8, Duration.ofMillis(1500), Duration.ofMillis(350));
    private static final Rounds QUICK = new Rounds(3, Duration.ofMillis(200), Duration.ofMillis(100));
    static final String ROW = "%-14s %-24s %18s %18s %18s%n";

    private static final List<Operation> OPERATIONS =
            List.of(new Operation("get", "decrypt"), new Operation("put", "encrypt"));

    /** Reads come first, since they check their answers against the table as it was loaded. */
    private static final List<Workload> WORKLOADS = List.of(
            new Workload(ReadBenchmark.class, "pointRead"),
            new Workload(ReadBenchmark.class, "uniqueLookup"),
            new Workload(ReadBenchmark.class, "indexedRange"),
            new Workload(ReadBenchmark.class, "likeScan"),
            new Workload(ReadBenchmark.class, "top20"),
            new Workload(ReadBenchmark.class, "groupedSum"),
            new Workload(WriteBenchmark.class, "update"),
            new Workload(WriteBenchmark.class, "increment"),
            new Workload(WriteBenchmark.class, "insert"),
            new Workload(WriteBenchmark.class, "batchInsert"));

    private record Operation(String method, String baseline) {
        String name() {
            return "store." + method;
        }
    }

    private record Workload(Class<?> benchmark, String method) {}

    private Report() {}

    /** Takes {@code --quick}, and words of which a benchmark's name must contain one. */
    public static void main(String[] args) throws RunnerException, IOException, SQLException {
        List<String> filters = new ArrayList<>(List.of(args));
        Rounds rounds = filters.remove("--quick") ? QUICK : FULL;
        List<Operation> operations =
                OPERATIONS.stream().filter(each -> wanted(each.name(), filters)).toList();
        List<Workload> workloads = WORKLOADS.stream()
                .filter(each -> wanted(each.method(), filters))
                .toList();
        boolean recovery = wanted(StorageReport.RECOVERY, filters);
        boolean paging = wanted(StorageReport.PAGING, filters);
        if (operations.isEmpty() && workloads.isEmpty() && !recovery && !paging) {
            System.err.printf(
                    "Usage: scripts/bench [--quick] [PART OF A NAME...]%nNames: %s %s %s%n",
                    OPERATIONS.stream().map(Operation::name).toList(),
                    WORKLOADS.stream().map(Workload::method).toList(),
                    List.of(StorageReport.RECOVERY, StorageReport.PAGING));
            System.exit(2);
        }
        System.out.printf(
                "FEDB in software mode, Java %s, %d processors. Geometric means of %d rounds, with 95%% confidence.%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), rounds.count());
        if (!operations.isEmpty()) {
            reportStore(rounds, operations);
        }
        if (!workloads.isEmpty()) {
            reportStatements(rounds, workloads);
        }
        if (recovery) {
            StorageReport.recovery(rounds);
        }
        if (paging) {
            StorageReport.paging(rounds);
        }
    }

    private static void reportStore(Rounds rounds, List<Operation> operations) throws RunnerException {
        System.out.printf(
                "%nMapping store through JNI, %d values a call, against AES-GCM per field. The target is 20 times.%n",
                Values.BATCH);
        System.out.printf(ROW, "operation", "values", "store ns/value", "AES-GCM ns/value", "times faster");
        for (Operation operation : operations) {
            for (Values values : Values.values()) {
                List<Sample> samples = rounds.run(List.of(
                        new Contestant(StoreBenchmark.class, operation.method(), "values", values),
                        new Contestant(CipherBenchmark.class, operation.baseline(), "values", values)));
                Sample store = samples.get(0);
                Sample cipher = samples.get(1);
                System.out.printf(
                        ROW,
                        operation.name(),
                        values.type().sqlName(),
                        store.format(1),
                        cipher.format(1),
                        cipher.dividedBy(store).format(1));
            }
        }
    }

    private static void reportStatements(Rounds rounds, List<Workload> workloads) throws RunnerException {
        System.out.printf(
                "%nStatements on %,d rows: one client, durable commits, no TLS. A rate of 1 is as fast as the baseline;"
                        + "%n\"plain\" is plain columns by the same route.%n",
                Patients.ROWS);
        System.out.printf(ROW, "workload", "side", "microseconds", "rate vs pgjdbc", "rate vs plain");
        List<Side> sides = List.of(Side.values());
        for (Workload workload : workloads) {
            List<Sample> samples = rounds.run(sides.stream()
                    .map(side -> new Contestant(workload.benchmark(), workload.method(), "side", side))
                    .toList());
            Sample direct = samples.get(sides.indexOf(Side.DIRECT));
            for (Side side : sides) {
                Sample time = samples.get(sides.indexOf(side));
                Sample plain = samples.get(sides.indexOf(side.plain()));
                System.out.printf(
                        ROW,
                        side == Side.DIRECT ? workload.method() : "",
                        side.label(),
                        time.format(1000),
                        side == Side.DIRECT ? "" : direct.dividedBy(time).format(1),
                        side.isConfidential() ? plain.dividedBy(time).format(1) : "");
            }
        }
    }

    private static boolean wanted(String name, List<String> filters) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return filters.isEmpty()
                || filters.stream().anyMatch(filter -> lowerCase.contains(filter.toLowerCase(Locale.ROOT)));
    }
}
