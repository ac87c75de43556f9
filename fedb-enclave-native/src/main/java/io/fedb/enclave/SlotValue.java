package io.fedb.enclave;

import io.fedb.protocol.Fid;
import java.nio.LongBuffer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What one of a stage's slots gave. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface SlotValue {
    /** A parameter in PostgreSQL's binary format, or null for NULL: a scalar in the first stage, later an array. */
    record Value(byte @Nullable [] binary) implements SlotValue {}

    /**
     * The result of a probe.
     *
     * @param words pairs in ascending order: a FID, and a bit for each of the 64 slots from its own on
     * @param count how many values match
     * @param lowest a FID that no value lies below
     * @param horizon a FID: every value below it was examined
     * @param liveValues how many values the partition holds
     * @param beforeNulls it gives only the first values in an order that has NULL last
     */
    record Matches(long[] words, long count, long lowest, long horizon, long liveValues, boolean beforeNulls)
            implements SlotValue {
        /** Gives the action each match's FID, in ascending order. */
        public void forEach(LongConsumer action) {
            for (int i = 0; i < words.length; i += 2) {
                for (long bits = words[i + 1]; bits != 0; bits &= bits - 1) {
                    action.accept(words[i] + (long) Long.numberOfTrailingZeros(bits) * Fid.STRIDE);
                }
            }
        }

        /** Ascending. */
        public long[] fids() {
            LongBuffer fids = LongBuffer.allocate(Math.toIntExact(count));
            forEach(fids::put);
            return fids.array();
        }
    }
}
