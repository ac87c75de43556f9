package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.RunnerException;

/** Some of the single statements again, beside pgcrypto. */
final class PgcryptoReport implements Suite {
    private static final List<Side> SIDES = List.of(Side.DIRECT, Side.EMBEDDED_CONFIDENTIAL);
    private static final List<String> READS = List.of("pointRead", "uniqueLookup", "groupedSum");
    private static final List<String> WRITES = List.of("update", "insert");

    @Override
    public List<String> names() {
        return List.of("pgcrypto");
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        try (Deployment deployment = Deployment.open(SIDES, (connection, side) -> {
            Patients.load(connection, side);
            if (!side.isConfidential()) {
                Pgcrypto.load(connection);
            }
        })) {
            Comparison.printHeading("Beside pgcrypto on %,d rows, one client".formatted(Patients.ROWS));
            for (String method : READS) {
                compare(run, deployment, method, ReadBenchmark.class, Pgcrypto.Reads.class);
            }
            for (String method : WRITES) {
                compare(run, deployment, method, WriteBenchmark.class, Pgcrypto.Writes.class);
            }
        }
    }

    private static void compare(Run run, Deployment deployment, String method, Class<?> usual, Class<?> encrypting)
            throws RunnerException {
        Contestant rival = new Contestant(encrypting, method, "side", Side.DIRECT);
        Comparison.print(
                run.rounds(), method, deployment.sides(), new Contestant(usual, method), Map.of("pgcrypto", rival));
    }
}
