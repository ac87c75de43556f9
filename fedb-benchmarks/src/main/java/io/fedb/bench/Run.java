package io.fedb.bench;

import java.util.List;
import java.util.stream.Stream;

/** What the command line asked for: how long to measure, and whether at the sizes that the targets name. */
record Run(Rounds rounds, boolean full) {
    /** One of two sizes, unless the system property {@code bench.NAME} gives another. */
    int size(String name, int modest, int large) {
        return Integer.getInteger("bench." + name, full ? large : modest);
    }

    /** Likewise for several sizes, which the property separates by commas. */
    List<Integer> sizes(String name, List<Integer> modest, List<Integer> large) {
        String given = System.getProperty("bench." + name);
        return given != null
                ? Stream.of(given.split(",", -1)).map(Integer::valueOf).toList()
                : full ? large : modest;
    }
}
