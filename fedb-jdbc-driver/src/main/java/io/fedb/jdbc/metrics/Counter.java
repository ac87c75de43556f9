package io.fedb.jdbc.metrics;

import java.util.concurrent.atomic.LongAdder;

/** Totals over all of this process's connections. They count events, and depend on no value or SQL text. */
public enum Counter {
    /** Statements, and rows of a batch, that went to PostgreSQL as they were. */
    RELAYED,
    /** Those that ran as plans in the enclave. */
    PLANNED,
    /** DDL on confidential tables. */
    DEFINITIONS,
    /** Statements that the driver refused with SQLSTATE 0A000. */
    REFUSED,
    /** Statements on confidential columns that were prepared, from the cache of plans or anew. */
    PREPARATIONS,
    /** The time that those took. */
    PREPARATION_NANOS,
    CONNECTIONS,
    FAILED_CONNECTIONS,
    /** Round trips that renewed the lease of the catalog. */
    CATALOG_RENEWALS,
    /** Quotes that met the policy. */
    ATTESTATIONS;

    @SuppressWarnings("ImmutableEnumChecker") // Counting is what the constants are for.
    private final LongAdder total = new LongAdder();

    public long total() {
        return total.sum();
    }

    public void increment() {
        total.increment();
    }

    public void add(long amount) {
        total.add(amount);
    }
}
