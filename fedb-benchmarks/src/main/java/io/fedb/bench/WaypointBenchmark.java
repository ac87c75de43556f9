package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static io.fedb.bench.Waypoints.POINTS;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** A fitness application's statements. Every value of every answer is checked. */
public class WaypointBenchmark extends Client {
    private static final AtomicInteger UPLOADED = new AtomicInteger();
    private static final String SELECT = "SELECT track, point, latitude, longitude FROM ";

    @Param
    public Waypoints confidential = Waypoints.ALL;

    @Param("1")
    public int tracks = 1;

    @Benchmark
    public void insert() throws SQLException {
        connection.setAutoCommit(false);
        confidential.add(
                statement(confidential.insert(confidential.uploads()), sql -> sql), UPLOADED.incrementAndGet());
        connection.setAutoCommit(true);
    }

    @Benchmark
    public void track() throws SQLException {
        int track = random(tracks);
        PreparedStatement query = statement(SELECT + confidential.table() + " WHERE track = ? ORDER BY point");
        query.setInt(1, track);
        checkTrack(query, track);
    }

    /** The bounds are those of a map's view, which PostgreSQL may see where there are public values to compare. */
    @Benchmark
    public void area() throws SQLException {
        search(confidential == Waypoints.TENTH ? "fedb.public(?)" : "?");
    }

    @Benchmark
    public void secretArea() throws SQLException {
        search("?");
    }

    private void search(String bound) throws SQLException {
        int track = random(tracks);
        PreparedStatement query = statement(SELECT
                + confidential.table()
                + " WHERE latitude BETWEEN %s AND %1$s AND longitude BETWEEN %1$s AND %1$s".formatted(bound));
        query.setDouble(1, Waypoints.latitude(track, 0));
        query.setDouble(2, Waypoints.latitude(track, POINTS - 1));
        query.setDouble(3, Waypoints.longitude(0));
        query.setDouble(4, Waypoints.longitude(POINTS - 1));
        checkTrack(query, track);
    }

    private static void checkTrack(PreparedStatement query, int track) throws SQLException {
        try (ResultSet rows = query.executeQuery()) {
            for (int i = 0; i < POINTS; i++) {
                check(rows.next() && rows.getInt(1) == track);
                int point = rows.getInt(2);
                check(rows.getDouble(3) == Waypoints.latitude(track, point)
                        && rows.getDouble(4) == Waypoints.longitude(point));
            }
            check(!rows.next());
        }
    }
}
