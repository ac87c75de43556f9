package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openjdk.jmh.runner.RunnerException;

/** The clinic sample through Spring Data, beside plaintext and beside a converter that encrypts each field. */
final class ClinicReport implements Suite {
    private static final Logger HIBERNATE = Logger.getLogger("org.hibernate");

    @Override
    public List<String> names() {
        return List.of("clinicMix", "clinicById");
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        HIBERNATE.setLevel(Level.SEVERE);
        try (Deployment deployment = Deployment.open(Side.ALL, Clinic::load)) {
            Comparison.printHeading("The clinic's repositories on %,d patients, one client".formatted(Clinic.PATIENTS));
            for (String method : chosen) {
                List<Side> sides = new ArrayList<>(deployment.sides());
                if (method.equals("clinicById")) {
                    sides.add(Side.CONVERTER);
                }
                Contestant benchmark = new Contestant(ClinicBenchmark.class, method);
                run.rounds().awaitCompiler(List.of(benchmark), sides, 10);
                Comparison.print(run.rounds().scaled(0, 1.5), method, sides, benchmark);
            }
        } finally {
            Clinic.stopAll();
        }
    }
}
