package io.fedb.protocol.program;

import java.util.List;

/**
 * Something that the enclave works out before a stage's SQL runs, and all that it shows the host.
 *
 * <p>In a program's first stage, slots read no columns and each gives one value. In a later stage they read the rows
 * that the stage before left, and each gives a one-dimensional array with an element for each row.
 */
public sealed interface Slot {
    /** Stores the value, whose type is the partition's, and gives its fresh FID as a bigint. NULL stays NULL. */
    record Put(int partition, Expr value) implements Slot {}

    /**
     * Gives a keyed tag of the values as a uuid, or NULL if any is NULL. Values that compare equal get equal tags, and
     * so do equal integers of different widths.
     *
     * @param key separates the tags of different unique keys
     */
    record Tag(int key, List<Expr> values) implements Slot {}

    /** Gives back a plain column that the stage before read in binary, such as a row's ctid. */
    record Plain(int column, int typeOid) implements Slot {}

    /** In a later stage, a slot that reads the rows of a {@link Nested.Table} and not those of the stage before. */
    record OfTable(int table, Slot slot) implements Slot {}

    /** Fails with SQLSTATE 23514 and the message where the condition is false. It gives NULL. */
    record Check(Expr condition, String message) implements Slot {}

    /**
     * Finds the partition's values for which the predicate, over column 0, is true or raises an error. It always gives
     * one list of FIDs, and a horizon: values stored later get FIDs at or above it.
     *
     * @param indexed whether the enclave should keep an ordered index of the partition
     * @param leading the stage changes nothing, and its tail filters, sorts first by this very column, and limits. The
     *     probe may then give only the first values in that order, and the stage is repeated if those were too few
     * @param dimensions earlier slots: probes of the tables in which this one's rows must find their one partner. If
     *     those leave very few rows, this one is made only if it is cheap or pays
     */
    record Probe(int partition, Expr predicate, boolean indexed, boolean leading, Need need, List<Integer> dimensions)
            implements Slot {
        /** When the enclave makes it. One that is left out has a horizon that lets every FID through. */
        public enum Need {
            ALWAYS,
            /** If it takes a fraction of a millisecond, or pays. */
            IF_CHEAP,
            /** If it costs less than the rows did that came when this session last left it out. */
            IF_IT_PAYS
        }
    }
}
