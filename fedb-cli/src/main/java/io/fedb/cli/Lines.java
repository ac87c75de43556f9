package io.fedb.cli;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where fedb sql gets its input. */
interface Lines extends Closeable {
    /** Null at the end. */
    @Nullable
    String next(String prompt) throws IOException;

    /** Of the last line. */
    int number();

    /** Forgets what was pasted and has not been read yet, and tells whether there was any. */
    default boolean dropPasted() {
        return false;
    }
}
