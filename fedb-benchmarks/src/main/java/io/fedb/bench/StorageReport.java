package io.fedb.bench;

import io.fedb.bench.PagingBenchmark.Memory;
import io.fedb.bench.RecoveryBenchmark.Writer;
import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The report's parts on recovery and on more data than memory. */
final class StorageReport implements Suite {
    private static final String RECOVERY = "recovery";
    private static final String PAGING = "paging";

    @Override
    public List<String> names() {
        return List.of(RECOVERY, PAGING);
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        if (chosen.contains(RECOVERY)) {
            recovery(run.rounds());
        }
        if (chosen.contains(PAGING)) {
            paging(run.rounds());
        }
    }

    private static void recovery(Rounds rounds) throws RunnerException, IOException, SQLException {
        System.out.printf("%nRecovery, from connecting to the first answer. The target is 300 MB of log a second.%n");
        System.out.printf(Report.ROW, "", "records written by", "log MB", "milliseconds", "MB a second");
        for (Writer writer : Writer.values()) {
            double megabytes = writer.logBytes() / 1e6;
            Sample time = rounds.run(List.of(new Contestant(RecoveryBenchmark.class, "replay", "writer", writer)))
                    .get(0);
            Sample size = new Sample();
            for (int round = 0; round < rounds.count(); round++) {
                size.add(megabytes * 1e9);
            }
            System.out.printf(
                    Report.ROW,
                    RECOVERY,
                    writer,
                    Math.round(megabytes),
                    time.format(1_000_000),
                    size.dividedBy(time).format(1));
        }
    }

    private static void paging(Rounds rounds) throws RunnerException {
        System.out.printf(
                "%nStatements on %,d rows, embedded, with the cache in the kernel's memory.%n", PagingBenchmark.ROWS);
        System.out.printf(Report.ROW, "", "workload", "us, all in memory", "us, a tenth", "times slower");
        for (String method : List.of("randomRead", "search", "sum")) {
            List<Sample> times = rounds.run(List.of(
                    new Contestant(PagingBenchmark.class, method, "memory", Memory.AMPLE),
                    new Contestant(PagingBenchmark.class, method, "memory", Memory.A_TENTH)));
            System.out.printf(
                    Report.ROW,
                    PAGING,
                    method,
                    times.get(0).format(1000),
                    times.get(1).format(1000),
                    times.get(1).dividedBy(times.get(0)).format(1));
        }
    }
}
