package io.fedb.bench;

import io.fedb.bench.Rounds.Contestant;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The mapping store against a cipher for each field. */
final class StoreReport implements Suite {
    private static final String PREFIX = "store.";

    @Override
    public List<String> names() {
        return List.of(PREFIX + "get", PREFIX + "put");
    }

    @Override
    public void report(Run run, List<String> chosen) throws RunnerException {
        System.out.printf(
                "%nMapping store through JNI, %d values a call, against AES-GCM per field. The target is 20 times.%n",
                Values.BATCH);
        System.out.printf(Report.ROW, "operation", "values", "store ns/value", "AES-GCM ns/value", "times faster");
        for (String name : chosen) {
            String method = name.substring(PREFIX.length());
            String baseline = method.equals("get") ? "decrypt" : "encrypt";
            for (Values values : Values.values()) {
                List<Sample> samples = run.rounds()
                        .run(List.of(
                                new Contestant(StoreBenchmark.class, method, "values", values),
                                new Contestant(CipherBenchmark.class, baseline, "values", values)));
                Sample store = samples.get(0);
                Sample cipher = samples.get(1);
                System.out.printf(
                        Report.ROW,
                        name,
                        values.type().sqlName(),
                        store.format(1),
                        cipher.format(1),
                        cipher.dividedBy(store).format(1));
            }
        }
    }
}
