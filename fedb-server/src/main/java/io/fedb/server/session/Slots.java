package io.fedb.server.session;

import io.fedb.enclave.SlotValue;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stage's slots, as a script names them. Only the program is sealed, so the two may not fit. */
record Slots(List<SlotValue> values) {
    static FedbException mismatch() {
        return Message.violation("a script does not fit its program or its parameters");
    }

    byte @Nullable [] value(int index) {
        return get(index, SlotValue.Value.class).binary();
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
