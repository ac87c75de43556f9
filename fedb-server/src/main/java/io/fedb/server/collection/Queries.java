package io.fedb.server.collection;

import io.fedb.protocol.FedbException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** JDBC in one line. */
public record Queries(Connection connection) {
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public void execute(String sql, Object... parameters) throws SQLException {
        var unused = list(sql, row -> true, parameters);
    }

    public <T> T one(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
        List<T> rows = list(sql, reader, parameters);
        if (rows.isEmpty()) {
            throw new FedbException("XX001", "the schema fedb lacks a row");
        }
        return rows.get(0);
    }

    public List<String> strings(String sql, Object... parameters) throws SQLException {
        return list(sql, row -> row.getString(1), parameters);
    }

    public <T> List<T> list(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            List<T> results = new ArrayList<>();
            if (statement.execute()) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    results.add(reader.read(rows));
                }
            }
            return results;
        }
    }
}
