package io.fedb.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.LongAdder;

/** The one call into the trusted core. The commands are described in {@code boundary.h}. */
final class Boundary {
    static final int STOP = 1;
    static final int ACCEPT = 2;
    static final int RECOVER = 3;
    static final int CLOSE = 4;
    static final int UNLOCK = 5;
    static final int PREPARE = 6;
    static final int FORGET = 7;
    static final int BEGIN = 8;
    static final int ADVANCE = 9;
    static final int NEXT_STAGE = 10;
    static final int END = 11;
    static final int FLUSH_LOG = 12;
    static final int SETTLE = 13;
    static final int RESEAL = 14;
    static final int INTERRUPT = 15;
    static final int LIST_PARTITIONS = 16;
    static final int LIST_SLOTS = 17;
    static final int FREE_SLOTS = 18;
    static final int LOAD = 19;
    static final int LOG_SALT = 20;
    static final int WARM = 21;
    static final int BEGIN_CHECKPOINT = 22;
    static final int STEP_CHECKPOINT = 23;
    static final int CONFIRM_CHECKPOINT = 24;
    static final int IDENTITY = 25;
    static final int QUOTE = 26;
    static final int VOUCH = 27;
    static final int EXPECT_KEY = 28;
    static final int RENEW = 29;
    static final int VERIFY = 30;

    static final LongAdder CROSSINGS = new LongAdder();

    static final ByteBuffer NO_INPUT = ByteBuffer.allocate(0);

    private Boundary() {}

    static ByteBuffer call(int command, long target, long a, ByteBuffer input) {
        return call(command, target, a, 0, false, input);
    }

    /** Reads the heap buffer from its position to its limit, and leaves both as they are. */
    @SuppressWarnings("ByteBufferBackingArray")
    static ByteBuffer call(int command, long target, long a, long b, boolean flag, ByteBuffer input) {
        CROSSINGS.increment();
        int offset = input.arrayOffset() + input.position();
        return ByteBuffer.wrap(cross(command, target, a, b, flag, input.array(), offset, input.remaining()));
    }

    static byte[] bytes(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    /** Called by the native library. */
    static void fail(byte[] sqlState, byte[] message) {
        throw new FedbException(new String(sqlState, UTF_8), new String(message, UTF_8));
    }

    /** The command kStart, with the host that the enclave calls back. */
    static native byte[] start(long slotFloor, long memory, byte[] input, byte[] cacheDirectory, PageSource pages);

    private static native byte[] cross(
            int command, long target, long a, long b, boolean flag, byte[] input, int offset, int length);
}
