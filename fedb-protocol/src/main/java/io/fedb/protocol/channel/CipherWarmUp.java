package io.fedb.protocol.channel;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Gets the JDK to use the processor's AES-GCM instructions in a process that moves large messages.
 *
 * <p>It does so only in optimised code, and optimises only after thousands of calls, whatever their size. Until then the
 * cipher is some twenty times slower, which lasts for the first gigabyte of a large result. So each of the first large
 * messages is followed by small ones that hold nothing. Done all at once, they would yield code that fits no large one.
 */
final class CipherWarmUp {
    private static final int LARGE_BYTES = 16 * 1024;
    private static final int BYTES_FOR_EACH_ROUND = 256;
    private static final int MOST_ROUNDS_AT_ONCE = 1024;

    /** Newer JDKs take another path from 512 bytes on. */
    private static final int[] PAYLOAD_BYTES = {100, 1000};

    private static final AtomicInteger ROUNDS_LEFT = new AtomicInteger(40_000);

    private CipherWarmUp() {}

    static void afterMessage(int bytes) {
        if (bytes < LARGE_BYTES || ROUNDS_LEFT.get() <= 0) {
            return;
        }
        int rounds = Math.min(bytes / BYTES_FOR_EACH_ROUND, MOST_ROUNDS_AT_ONCE);
        ROUNDS_LEFT.addAndGet(-rounds);
        byte[] unusedKey = new byte[32];
        Direction sender = new Direction(unusedKey);
        Direction receiver = new Direction(unusedKey);
        for (int round = 0; round < rounds; round++) {
            ByteBuffer message = Direction.message(PAYLOAD_BYTES[round % PAYLOAD_BYTES.length]);
            receiver.open((byte) 0, ByteBuffer.wrap(sender.seal((byte) 0, message)));
        }
    }
}
