package io.fedb.enclave;

import java.nio.file.Path;

/**
 * Where an enclave keeps things.
 *
 * @param memory the bytes that pages, indexes and statements may take together
 * @param cacheDirectory where sealed pages go that have no room in memory
 */
public record Storage(long memory, Path cacheDirectory, PageSource pages) {
    /** For a store that starts empty, with its cache among the temporary files. */
    public static Storage of(long memory) {
        return new Storage(memory, Path.of(System.getProperty("java.io.tmpdir")), PageSource.NONE);
    }
}
