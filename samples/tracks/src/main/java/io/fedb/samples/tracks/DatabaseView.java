package io.fedb.samples.tracks;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.stereotype.Component;

/** Reads a track as an administrator would: with stock pgjdbc, past FEDB, and without a key. */
@Component
class DatabaseView {
    /** The hidden column that has an optional column's public values is numbered like that column's domain. */
    private static final String PUBLIC_VALUES = """
            SELECT 'fedb_tag_public_' || substr(typname, 2)::int FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
            WHERE attrelid = 'waypoint'::regclass AND attname = ?""";

    record Stored(String name, List<String> columns, List<Row> rows) {}

    /** @param position null where the row has only identifiers */
    record Row(int segment, @Nullable Position position, List<@Nullable String> cells) {}

    private final JdbcClient postgres;

    DatabaseView(@Value("${tracks.dba-url}") String url) {
        postgres = JdbcClient.create(new DriverManagerDataSource(url));
    }

    Stored read(long trackId) {
        String name = postgres.sql("SELECT name FROM track WHERE id = ?")
                .param(trackId)
                .query(String.class)
                .optional()
                .orElseThrow(() -> Tracks.noSuch("track"));
        String latitude = publicValuesOf("latitude");
        String longitude = publicValuesOf("longitude");
        List<String> columns = List.of("ordinal", "latitude", latitude, longitude);
        return new Stored(
                name,
                columns,
                postgres.sql("SELECT * FROM waypoint WHERE track_id = ? ORDER BY ordinal")
                        .param(trackId)
                        .query((row, number) -> new Row(
                                row.getInt("segment"),
                                row.getObject(latitude) == null
                                        ? null
                                        : new Position(row.getDouble(latitude), row.getDouble(longitude)),
                                cells(row, columns)))
                        .list());
    }

    private String publicValuesOf(String column) {
        return postgres.sql(PUBLIC_VALUES).param(column).query(String.class).single();
    }

    private static List<@Nullable String> cells(ResultSet row, List<String> columns) throws SQLException {
        List<@Nullable String> cells = new ArrayList<>();
        for (String column : columns) {
            cells.add(row.getString(column));
        }
        return cells;
    }
}
