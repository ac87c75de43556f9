package io.fedb.samples.tracks;

import static java.lang.Math.asin;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

import jakarta.persistence.Embeddable;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;

/** In degrees, on a spherical Earth, which is within 0.5% of the real one. */
@Embeddable
public record Position(
        @DecimalMin("-90") @DecimalMax("90") double latitude,
        @DecimalMin("-180") @DecimalMax("180") double longitude) {
    private static final double EARTH_RADIUS = 6_371_009;

    public double metresTo(Position other) {
        double north = sin(toRadians(other.latitude - latitude) / 2);
        double east = sin(toRadians(other.longitude - longitude) / 2);
        double haversine = north * north + east * east * cos(toRadians(latitude)) * cos(toRadians(other.latitude));
        return 2 * EARTH_RADIUS * asin(Math.min(1, Math.sqrt(haversine)));
    }

    /** The bearing is in radians, clockwise from north. */
    public Position moved(double metres, double bearing) {
        double arc = metres / EARTH_RADIUS;
        double from = toRadians(latitude);
        // Rounding can pass 1 at a pole, and a zone around NaN would cover nothing.
        double to = asin(Math.max(-1, Math.min(1, sin(from) * cos(arc) + cos(from) * sin(arc) * cos(bearing))));
        double east = atan2(sin(bearing) * sin(arc) * cos(from), cos(arc) - sin(from) * sin(to));
        return new Position(toDegrees(to), Math.IEEEremainder(longitude + toDegrees(east), 360));
    }
}
