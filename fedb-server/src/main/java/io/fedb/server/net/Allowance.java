package io.fedb.server.net;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Buffer;
import io.fedb.server.session.Session;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The part of the Java heap that large messages may fill, in all connections together. */
final class Allowance {
    /** A message is held as it arrives, parsed, sealed into the log and sent on, in buffers that grow by doubling. */
    private static final int COPIES = 8;

    private static final int PATIENCE_SECONDS = 10;

    private final int total;
    private final Semaphore free;

    Allowance(long heapBytes) {
        total = (int) Math.min(heapBytes / COPIES, Integer.MAX_VALUE);
        free = new Semaphore(total, true);
    }

    /** One connection's part. */
    final class Share {
        private int held;

        /** Waits for room for the messages that are arriving, or gives it back once they have passed. */
        void cover(Session.Buffers buffers) {
            int needed = Math.max(arriving(buffers.fromClient()), arriving(buffers.fromDatabase()));
            if (!grow(needed)) {
                throw new FedbException(
                        "53200", "other large messages fill the FEDB server's memory; try again, or raise its -Xmx");
            } else if (needed == 0
                    && buffers.toDatabase().isEmpty()
                    && buffers.toClient().size() < Session.HIGH_WATER) {
                release();
            }
        }

        void release() {
            if (held > 0) {
                free.release(held);
                held = 0;
            }
        }

        /** Waits its turn for what the enclave has already made, which cannot be refused any more. */
        void awaitRoom(int bytes) {
            grow(Math.min(bytes, total));
        }

        private boolean grow(int bytes) {
            if (bytes <= held) {
                return true;
            }
            // Two that each kept a part while waiting for more would wait for each other.
            release();
            try {
                held = free.tryAcquire(bytes, PATIENCE_SECONDS, TimeUnit.SECONDS) ? bytes : 0;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return held > 0;
        }
    }

    /** A length alone takes nothing: a message counts once a good part of it is here. */
    private int arriving(Buffer inbox) {
        int length = inbox.declaredLength();
        int largest = Math.min(total, Buffer.MAX_MESSAGE);
        if (length > largest) {
            throw new FedbException(
                    "54000",
                    "a statement or row of %d bytes is too large: this FEDB server takes %d, an eighth of its -Xmx and at most 1 GB"
                            .formatted(length, largest));
        }
        return Math.min(length, inbox.size()) >= Session.HIGH_WATER ? length : 0;
    }
}
