package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openjdk.jmh.runner.RunnerException;

/** The clinic sample through Spring Data, beside plaintext and beside a converter that encrypts each field. */
final class ClinicReport implements Suite {
    private static final Logger HIBERNATE = Logger.getLogger("org.hibernate");

    /** Hibernate and Spring are slow to reach their speed. */
    private static final int WARM_UPS = 3;

    @Override
    public List<String> names() {
        return List.of("clinicMix", "clinicById");
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException, IOException, SQLException {
        HIBERNATE.setLevel(Level.SEVERE);
        Rounds usual = run.rounds();
        Rounds rounds = new Rounds(usual.count(), usual.warmUp().multipliedBy(WARM_UPS), usual.turn());
        try (Deployment deployment = Deployment.open(Side.ALL, Clinic::load)) {
            Comparison.printHeading("The clinic's repositories on %,d patients, one client".formatted(Clinic.PATIENTS));
            for (String method : chosen) {
                Contestant benchmark = new Contestant(ClinicBenchmark.class, method);
                Map<String, Contestant> rivals = method.equals("clinicById")
                        ? Map.of(
                                "AES-GCM converter",
                                benchmark.with("side", Side.DIRECT).with("converter", true))
                        : Map.of();
                Comparison.print(rounds, method, deployment.sides(), benchmark, rivals);
                rounds = usual;
            }
        } finally {
            Clinic.stopAll();
        }
    }
}
