package io.fedb.enclave;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A sealed record of Puts, to be stored in the transaction that writes their FIDs.
 *
 * @param ticket counts up from 1 in each session, and names the record to {@link EnclaveSession#settle}
 */
@SuppressWarnings("ArrayRecordComponent")
public record LogRecord(long ticket, byte[] sealed) {
    private static final int COUNTER_OFFSET = 17;

    /** Its number among the records of this start and all earlier ones. */
    public long height() {
        return ByteBuffer.wrap(sealed).getLong(COUNTER_OFFSET);
    }

    static @Nullable LogRecord read(ByteBuffer in) {
        return in.hasRemaining() ? new LogRecord(in.getLong(), Boundary.bytes(in, in.remaining())) : null;
    }
}
