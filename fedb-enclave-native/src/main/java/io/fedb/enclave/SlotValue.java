package io.fedb.enclave;

import org.jspecify.annotations.Nullable;

/** What one of a stage's slots gave. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface SlotValue {
    /** A parameter in PostgreSQL's binary format, or null for NULL: a scalar in the first stage, later an array. */
    record Value(byte @Nullable [] binary) implements SlotValue {}

    /**
     * The result of a probe.
     *
     * @param fids ascending
     * @param horizon a FID: every value below it was examined
     * @param liveValues how many values the partition holds
     */
    record Matches(long[] fids, long horizon, long liveValues) implements SlotValue {}
}
