package io.fedb.enclave;

import java.util.List;

/**
 * What collection needs of the enclave. Thread-safe.
 *
 * <p>Slots travel in groups of 64, each as two numbers: the first slot, and a bit for each slot, from the lowest.
 */
public interface Sweeper {
    /** Its next slot grows with each value that is stored. */
    record Partition(int id, long nextSlot, long values) {}

    List<Partition> partitions();

    /** The next few thousand groups of slots that hold values, committed or not. None if there are no more. */
    long[] liveSlots(int partition, long from);

    /** Deletes values. They are gone from the database after the next checkpoint. */
    void free(int partition, long[] groups);
}
