package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** Single statements on the table of {@link Patients}. */
final class StatementReport implements Suite {
    private static final List<String> READS =
            List.of("pointRead", "uniqueLookup", "indexedRange", "likeScan", "top20", "groupedSum");
    private static final List<String> FIRST_RUNS = List.of("firstLookup", "firstJoin");
    private static final List<String> WRITES = List.of("update", "increment", "insert", "batchInsert");

    /** Reads come first, since they check their answers against the table as it was loaded. */
    @Override
    public List<String> names() {
        return Stream.of(READS, FIRST_RUNS, WRITES).flatMap(List::stream).toList();
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        try (Deployment deployment = Deployment.open(Side.ALL, Patients::load)) {
            Comparison.printHeading("Statements on %,d rows, one client".formatted(Patients.ROWS));
            for (String method : chosen) {
                Class<?> benchmark = READS.contains(method)
                        ? ReadBenchmark.class
                        : FIRST_RUNS.contains(method) ? PlanningBenchmark.class : WriteBenchmark.class;
                Contestant contestant = new Contestant(benchmark, method);
                run.rounds().awaitCompiler(List.of(contestant), deployment.sides(), 3);
                Comparison.print(run.rounds().scaled(0, 1), method, deployment.sides(), contestant);
            }
        }
    }
}
