package io.fedb.enclave;

import java.nio.file.Path;

/**
 * Where an enclave keeps things.
 *
 * @param memory the bytes that pages, indexes and statements may take together
 * @param cacheDirectory where sealed pages go that have no room in memory
 */
public record Storage(long memory, Path cacheDirectory, PageSource pages) {}
