package io.fedb.enclave;

import io.fedb.protocol.FedbException;

/** Keeps a process's memory, with its keys and values, out of core dumps and from its own user's debuggers. */
public final class CoreDumps {
    private CoreDumps() {}

    /** This holds for the whole process and for good, so an embedded server leaves it to the application. */
    public static void forbid(Core core) {
        NativeLibrary.load(core);
        turnOff();
        if (areOn()) {
            throw new FedbException("58000", "the kernel would not turn core dumps off for this process");
        }
    }

    private static native void turnOff();

    private static native boolean areOn();
}
