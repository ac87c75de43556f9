package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Plain statements through the server, beside the same through PgBouncer. */
final class RelayReport implements Suite {
    private static final List<Side> SIDES = List.of(Side.DIRECT, Side.PGBOUNCER, Side.SERVER_PLAIN);
    private static final String ROW = "%-24s %18s %18s %18s %18s%n";

    @Override
    public List<String> names() {
        return List.of("pgbouncer");
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        if (PgBouncer.find().isEmpty()) {
            System.out.printf("%nPgBouncer is not installed, so the relay is not compared with it.%n");
            return;
        }
        Deployment deployment = Deployment.open(SIDES, Patients::load);
        try (deployment) {
            System.out.printf(
                    "%nPlain statements on %,d rows: durable commits, no TLS. A rate of 1 is as fast as the baseline.%n",
                    Patients.ROWS);
            System.out.printf(
                    ROW, "workload, clients", "direct, us", "PgBouncer/direct", "relay/direct", "relay/PgBouncer");
            Contestant point = new Contestant(ReadBenchmark.class, "pointRead");
            Contestant range = new Contestant(ReadBenchmark.class, "indexedRange");
            Contestant update = new Contestant(WriteBenchmark.class, "update");
            run.rounds().awaitCompiler(List.of(point, range), SIDES, 4);
            for (Contestant benchmark : List.of(point, point.withClients(8), point.withClients(64), range, update)) {
                print(run.rounds().scaled(0.5, 0.7), benchmark);
            }
        }
    }

    private static void print(Rounds rounds, Contestant benchmark) throws RunnerException, IOException, SQLException {
        List<Sample> times = rounds.alternate(benchmark, SIDES);
        Sample direct = times.get(0);
        Sample pgBouncer = times.get(1);
        Sample relay = times.get(2);
        System.out.printf(
                ROW,
                benchmark.method() + ", " + benchmark.clients(),
                direct.format(1000),
                direct.dividedBy(pgBouncer).format(1),
                direct.dividedBy(relay).format(1),
                pgBouncer.dividedBy(relay).format(1));
    }
}
