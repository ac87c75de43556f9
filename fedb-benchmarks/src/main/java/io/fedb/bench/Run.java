package io.fedb.bench;

/** What the command line asked for: how long to measure, and whether at the sizes that the targets name. */
record Run(Rounds rounds, boolean full) {
    /** One of two sizes, unless the system property {@code bench.NAME} gives another. */
    int size(String name, int modest, int large) {
        return Integer.getInteger("bench." + name, full ? large : modest);
    }
}
