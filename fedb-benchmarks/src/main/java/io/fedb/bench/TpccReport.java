package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The mix of TPC-C. It is derived from that benchmark, and its results cannot be compared with published ones. */
final class TpccReport implements Suite {
    private static final String NAMES = "tpcc.names";
    private static final String ALL = "tpcc.all";
    private static final int CLIENTS = 4;

    @Override
    public List<String> names() {
        return List.of(NAMES, ALL);
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        Targets.printHeading("A transaction of TPC-C's mix, with %d clients".formatted(CLIENTS));
        for (String name : chosen) {
            List<Integer> large = name.equals(NAMES) ? List.of(2, 20) : List.of(2);
            for (int warehouses : run.sizes("warehouses", List.of(2), large)) {
                report(run, name, name.equals(NAMES) ? TpccProtection.NAMES : TpccProtection.ALL, warehouses);
            }
        }
    }

    private static void report(Run run, String name, TpccProtection protection, int warehouses)
            throws RunnerException, IOException, SQLException {
        try (Deployment deployment = Deployment.open(
                Targets.SIDES, (connection, side) -> new TpccLoader(connection, side, protection, warehouses).load())) {
            Tables.prewarm(deployment);
            Contestant mix = new Contestant(TpccBenchmark.class, "mix")
                    .with("protection", protection)
                    .with("warehouses", warehouses);
            // One client leaves the compiler a processor.
            run.rounds().awaitCompiler(List.of(mix), Targets.SIDES, 6);
            Targets.print(
                    run.rounds().scaled(1, 2),
                    "%s, %d warehouses".formatted(name, warehouses),
                    mix.withClients(CLIENTS));
            for (Side side : List.of(Side.SERVER_CONFIDENTIAL, Side.EMBEDDED_CONFIDENTIAL)) {
                new TpccConsistency(deployment.connection(side, 0), protection).check();
            }
        }
    }
}
