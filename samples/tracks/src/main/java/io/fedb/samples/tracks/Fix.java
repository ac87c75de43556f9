package io.fedb.samples.tracks;

import jakarta.persistence.Embeddable;
import org.jspecify.annotations.Nullable;

/**
 * What the receiver measured at one point.
 *
 * @param elevation in metres
 * @param millis since the last point that has a time. Times of day would show the database when a track began, and how long
 *     it stayed in a zone.
 */
@Embeddable
public record Fix(
        double latitude,
        double longitude,
        @Nullable Double elevation,
        @Nullable Long millis) {
    public Position position() {
        return new Position(latitude, longitude);
    }
}
