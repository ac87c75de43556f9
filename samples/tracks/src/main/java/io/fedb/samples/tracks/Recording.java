package io.fedb.samples.tracks;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A track that has been read from a file and is not stored yet. */
public record Recording(String name, @Nullable Instant startedAt, List<List<Fix>> segments) {}
