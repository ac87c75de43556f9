package io.fedb.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;

/** GPS tracks, by which of their positions are confidential. Each track starts and ends near a home. */
public enum Waypoints {
    NONE("", "?"),
    ALL(" CONFIDENTIAL", "?"),
    TENTH(" CONFIDENTIAL OPTIONAL", "fedb.public(?, ?)");

    static final int POINTS = 500;

    /** Tracks lie side by side, this many degrees of latitude apart. */
    static final double SPACING = 0.001;

    private static final OffsetDateTime START = OffsetDateTime.of(2024, 1, 1, 0, 0, 0, 0, ZoneOffset.UTC);

    private final String declaration;
    private final String value;

    Waypoints(String declaration, String value) {
        this.declaration = declaration;
        this.value = value;
    }

    static double latitude(int track, int point) {
        return 40 + SPACING * (track + (point + 0.5) / POINTS);
    }

    static double longitude(int point) {
        return 8 + 0.0001 * point;
    }

    /** The table that is read. */
    String table() {
        return "waypoint_" + name().toLowerCase(Locale.ROOT);
    }

    /** The table that grows. */
    String uploads() {
        return table() + "_uploaded";
    }

    String insert(String table) {
        return "INSERT INTO %s VALUES (?, ?, ?, %s, %2$s)".formatted(table, value);
    }

    void create(Connection connection, String table) throws SQLException {
        Deployment.execute(connection, """
                CREATE TABLE %s (track int, point int, recorded timestamptz NOT NULL,
                    latitude double precision%s NOT NULL, longitude double precision%2$s NOT NULL,
                    PRIMARY KEY (track, point))""".formatted(table, declaration));
    }

    /** As one batch. */
    void add(PreparedStatement insert, int track) throws SQLException {
        for (int point = 0; point < POINTS; point++) {
            boolean farFromHome = point >= POINTS / 20 && point < POINTS - POINTS / 20;
            int next = 1;
            insert.setInt(next++, track);
            insert.setInt(next++, point);
            insert.setObject(next++, START.plusSeconds(point));
            for (double degrees : new double[] {latitude(track, point), longitude(point)}) {
                insert.setDouble(next++, degrees);
                if (this == TENTH) {
                    insert.setBoolean(next++, farFromHome);
                }
            }
            insert.addBatch();
        }
        insert.executeBatch();
    }
}
