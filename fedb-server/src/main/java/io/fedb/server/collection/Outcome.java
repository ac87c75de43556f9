package io.fedb.server.collection;

import java.util.List;

/**
 * What a collection did.
 *
 * @param freed a count of values
 * @param doubts why some columns were left alone; empty if none was
 */
public record Outcome(long freed, List<String> doubts) {}
