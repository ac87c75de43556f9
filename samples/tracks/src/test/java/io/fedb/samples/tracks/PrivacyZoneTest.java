package io.fedb.samples.tracks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivacyZoneTest {
    @ParameterizedTest
    @CsvSource({"44.5, -30.2", "0, 180", "89.9995, 10"})
    void theCoverHoldsTheZoneAndIsOffCentre(double latitude, double longitude) {
        Position centre = new Position(latitude, longitude);
        List<PrivacyZone> zones = IntStream.range(0, 1_000)
                .mapToObj(i -> new PrivacyZone(new Account("Walker"), centre, 200))
                .toList();
        assertThat(zones).allSatisfy(zone -> {
            for (double bearing = 0; bearing < 2 * Math.PI; bearing += 0.3) {
                assertThat(zone.covers(centre.moved(199.9, bearing))).isTrue();
                assertThat(zone.covers(centre.moved(601, bearing))).isFalse();
            }
        });
        // Drawn evenly from the zone, a quarter lie within half its radius.
        assertThat(zones.stream()
                        .filter(zone -> zone.getCoverCentre().metresTo(centre) < 100)
                        .count())
                .isBetween(150L, 350L);
    }

    @Test
    void aMoveCanEndOnAPole() {
        for (Position pole : List.of(new Position(90, 0), new Position(-90, 0))) {
            for (int metres = 1; metres <= 5_000; metres++) {
                Position near = new Position(pole.latitude() * (1 - metres / 1e7), 0);
                Position reached = near.moved(near.metresTo(pole), pole.latitude() > 0 ? 0 : Math.PI);
                assertThat(reached.metresTo(pole)).isLessThan(1);
            }
        }
    }
}
