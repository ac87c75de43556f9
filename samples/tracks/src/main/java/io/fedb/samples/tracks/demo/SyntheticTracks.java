package io.fedb.samples.tracks.demo;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.sin;

import io.fedb.samples.tracks.GpxException;
import io.fedb.samples.tracks.GpxReader;
import io.fedb.samples.tracks.Position;
import io.fedb.samples.tracks.Tracks;
import io.jenetics.jpx.GPX;
import io.jenetics.jpx.WayPoint;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Generated loops that start and end at a home. The homes are in the open Atlantic, so they are nobody's. */
final class SyntheticTracks {
    static final Position HOME = new Position(44.5, -30.2);
    static final int POINTS = 600;

    private static final Instant FIRST_DAY = Instant.parse("2024-05-06T06:30:00Z");

    private SyntheticTracks() {}

    static void load(Tracks tracks) throws IOException, GpxException {
        load(tracks, "Runner", HOME, 900, "Morning loop", "Hill repeats", "Long Sunday run");
        load(tracks, "Cyclist", HOME.moved(40_000, 1), 3_000, "Evening ride", "Coast and back");
    }

    /** A GPX file with one winding loop, of about that radius in metres. */
    static byte[] loop(String name, Position home, double radius, int seed) throws IOException {
        Random random = new Random(seed * 7_919L);
        double heading = random.nextDouble(2 * PI);
        double[] phases = random.doubles(7, 0, 2 * PI).toArray();
        Position middle = home.moved(radius * wobble(0, phases), heading + PI);
        List<WayPoint> points = new ArrayList<>();
        for (int i = 0; i < POINTS; i++) {
            double angle = 2 * PI * i / (POINTS - 1);
            Position position = middle.moved(radius * wobble(angle, phases), heading + angle);
            points.add(WayPoint.builder()
                    .ele(Math.round(1_200 + 400 * cos(2 * angle + phases[0])) / 10.0)
                    .time(FIRST_DAY.plus(Duration.ofDays(seed)).plusSeconds(4L * i))
                    .build(rounded(position.latitude()), rounded(position.longitude())));
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        GPX.Writer.DEFAULT.write(
                GPX.builder()
                        .addTrack(track -> track.name(name).addSegment(segment -> segment.points(points)))
                        .build(),
                file);
        return file.toByteArray();
    }

    private static void load(Tracks tracks, String account, Position home, int radius, String... names)
            throws IOException, GpxException {
        long id = tracks.openAccount(account);
        tracks.addZone(id, home, radius / 5);
        for (int i = 0; i < names.length; i++) {
            byte[] file = loop(names[i], home, radius * (1 + 0.2 * i), i + names.length);
            tracks.add(id, GpxReader.read(new ByteArrayInputStream(file)));
        }
    }

    /** A factor near 1 that comes round to where it began. */
    private static double wobble(double angle, double[] phases) {
        double factor = 1;
        for (int i = 0; i < phases.length; i++) {
            int waves = 2 + i + i * i / 2;
            factor += 0.36 / waves * sin(waves * angle + phases[i]);
        }
        return factor;
    }

    private static double rounded(double degrees) {
        return Math.round(degrees * 1e6) / 1e6;
    }
}
