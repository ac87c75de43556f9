package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** Point statements and sysbench's mixes, by the distribution of keys and the number of clients. */
final class ClientsReport implements Suite {
    private static final String POINT = "clients.";
    private static final String SYSBENCH = "sysbench.";
    private static final List<String> READS = List.of("pointRead", "uniqueLookup");

    @Override
    public List<String> names() {
        return List.of(
                POINT + "pointRead",
                POINT + "uniqueLookup",
                POINT + "update",
                POINT + "insert",
                SYSBENCH + "readOnly",
                SYSBENCH + "writeOnly",
                SYSBENCH + "readWrite");
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        Targets.printHeading("Statements and transactions on %,d rows".formatted(Patients.ROWS));
        try (Deployment deployment =
                Deployment.open(Targets.SIDES, (connection, side) -> load(connection, side, chosen))) {
            Tables.prewarm(deployment);
            // Logins give the compiler work too, so they come before the wait for it.
            deployment.connect(Targets.SIDES, Collections.max(clientCounts(run)));
            run.rounds()
                    .awaitCompiler(
                            chosen.stream().map(ClientsReport::contestant).toList(), Targets.SIDES, 7);
            for (String name : chosen) {
                report(run, name);
            }
        }
    }

    private static void load(Connection connection, Side side, List<String> chosen) throws SQLException {
        if (chosen.stream().anyMatch(name -> name.startsWith(POINT))) {
            Patients.load(connection, side);
        }
        if (chosen.stream().anyMatch(name -> name.startsWith(SYSBENCH))) {
            Sysbench.load(connection, side);
        }
    }

    private static List<Integer> clientCounts(Run run) {
        return run.sizes("clients", List.of(1, 8), List.of(1, 8, 64));
    }

    private static Contestant contestant(String name) {
        String method = name.substring(name.indexOf('.') + 1);
        Class<?> benchmark = name.startsWith(SYSBENCH)
                ? SysbenchBenchmark.class
                : READS.contains(method) ? ReadBenchmark.class : WriteBenchmark.class;
        return new Contestant(benchmark, method);
    }

    private static void report(Run run, String name) throws RunnerException, IOException, SQLException {
        // An insert picks no key.
        List<Keys> distributions = name.endsWith("insert") ? List.of(Keys.UNIFORM) : List.of(Keys.values());
        for (int clients : clientCounts(run)) {
            for (Keys keys : distributions) {
                // Each new connection must prepare its statements.
                double warmUp = keys == Keys.UNIFORM ? 0.1 + clients / 200.0 : 0;
                Targets.print(
                        run.rounds().scaled(warmUp, 0.4),
                        "%s, %s, %d".formatted(name, keys.name().toLowerCase(Locale.ROOT), clients),
                        contestant(name).with("keys", keys).withClients(clients));
            }
        }
    }
}
