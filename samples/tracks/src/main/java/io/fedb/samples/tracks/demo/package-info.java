/** What {@code scripts/tracks} runs: the application on a throwaway database, with generated tracks. */
@NullMarked
package io.fedb.samples.tracks.demo;

import org.jspecify.annotations.NullMarked;
