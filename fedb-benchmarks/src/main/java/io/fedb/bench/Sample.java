package io.fedb.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.util.ListStatistics;

/** Positive measurements, one for each round. */
final class Sample {
    private static final double CONFIDENCE = 0.95;

    private final List<Double> values = new ArrayList<>();

    void add(double value) {
        values.add(value);
    }

    /** Round by round, which cancels the noise that both shared. */
    Sample dividedBy(Sample other) {
        Sample ratios = new Sample();
        for (int i = 0; i < values.size(); i++) {
            ratios.add(values.get(i) / other.values.get(i));
        }
        return ratios;
    }

    /** The geometric mean in the given unit, and how far above it the confidence interval reaches, if there is one. */
    String format(double unit) {
        double mean = mean() / unit;
        double error = Math.expm1(logarithms().getMeanErrorAt(CONFIDENCE));
        return String.format(Locale.ROOT, mean < 0.1 ? "%.4f" : "%.2f", mean)
                + (Double.isNaN(error) ? "" : String.format(Locale.ROOT, " +-%3.0f%%", 100 * error));
    }

    /** The geometric mean. */
    double mean() {
        return Math.exp(logarithms().getMean());
    }

    private ListStatistics logarithms() {
        return new ListStatistics(values.stream().mapToDouble(Math::log).toArray());
    }
}
