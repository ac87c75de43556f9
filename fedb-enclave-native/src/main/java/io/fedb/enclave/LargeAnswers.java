package io.fedb.enclave;

import java.util.function.IntConsumer;

/** Lets a thread make room in the Java heap before the enclave hands it an answer of a megabyte or more. */
public final class LargeAnswers {
    private static final ThreadLocal<IntConsumer> LISTENER = ThreadLocal.withInitial(() -> bytes -> {});

    private LargeAnswers() {}

    /** For the calling thread. The listener gets the size, and may block: the enclave holds no lock meanwhile. */
    public static void announceTo(IntConsumer listener) {
        LISTENER.set(listener);
    }

    /** Called by the native library. */
    static void announce(int bytes) {
        LISTENER.get().accept(bytes);
    }
}
