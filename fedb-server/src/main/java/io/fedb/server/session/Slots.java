package io.fedb.server.session;

import io.fedb.enclave.SlotValue;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Message;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stage's slots, as a script names them. Only the program is sealed, so the two may not fit. */
record Slots(List<SlotValue> values) {
    /** Of an array with one dimension. */
    static final int ARRAY_HEADER = 5 * Integer.BYTES;

    static FedbException mismatch() {
        return Message.violation("a script does not fit its program or its parameters");
    }

    byte @Nullable [] value(int index) {
        return get(index, SlotValue.Value.class).binary();
    }

    boolean isArrayOfOne(int index) {
        byte[] array = value(index);
        // The length follows the dimensions, the flag for NULLs and the elements' type. An empty array has none.
        return array != null
                && array.length > ARRAY_HEADER
                && ByteBuffer.wrap(array).getInt(3 * Integer.BYTES) == 1;
    }

    SlotValue.Matches matches(int index) {
        return get(index, SlotValue.Matches.class);
    }

    private <T> T get(int index, Class<T> kind) {
        if (index < 0 || index >= values.size() || !kind.isInstance(values.get(index))) {
            throw mismatch();
        }
        return kind.cast(values.get(index));
    }
}
