package io.fedb.bench;

import static io.fedb.bench.Patients.ROWS;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** How a client picks one of the ids below {@link Patients#ROWS}. */
public enum Keys {
    UNIFORM,
    /** With exponent 0.8. The popular ids are scattered over the table. */
    ZIPF;

    private static final double[] CUMULATIVE = new double[ROWS];

    static {
        Arrays.setAll(CUMULATIVE, rank -> Math.pow(rank + 1, -0.8));
        Arrays.parallelPrefix(CUMULATIVE, Double::sum);
    }

    int next() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (this == UNIFORM) {
            return random.nextInt(ROWS);
        }
        int found = Arrays.binarySearch(CUMULATIVE, random.nextDouble(CUMULATIVE[ROWS - 1]));
        return (int) ((found < 0 ? -found - 1 : found) * 30_011L % ROWS);
    }
}
