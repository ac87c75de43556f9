package io.fedb.enclave;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the host needs to send a stage's SQL.
 *
 * @param slotsUsed one above the highest store slot that was Put or used as a horizon, or 0; the host's lease must
 *     cover it before the SQL is sent
 * @param wantedRows the fewest input rows that could satisfy the tail, or 0 if it needs them all
 * @param put whether anything was Put, so that the log needs flushing
 * @param record the flush, if one was asked for and there was anything to log
 */
public record Stage(
        List<SlotValue> slots,
        long slotsUsed,
        long wantedRows,
        boolean put,
        @Nullable LogRecord record) {
    static Stage read(ByteBuffer in) {
        int count = in.getInt();
        List<SlotValue> slots = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            slots.add(in.get() == 0 ? readValue(in) : readMatches(in));
        }
        return new Stage(slots, in.getLong(), in.getLong(), in.get() != 0, LogRecord.read(in));
    }

    private static SlotValue readValue(ByteBuffer in) {
        int length = in.getInt();
        return new SlotValue.Value(length < 0 ? null : Boundary.bytes(in, length));
    }

    private static SlotValue readMatches(ByteBuffer in) {
        long[] words = new long[2 * in.getInt()];
        in.asLongBuffer().get(words);
        in.position(in.position() + words.length * Long.BYTES);
        return new SlotValue.Matches(words, in.getLong(), in.getLong(), in.getLong(), in.getLong(), in.get() != 0);
    }
}
