package io.fedb.sql;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.FedbSchema;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A real PostgreSQL, shared by the planner's tests, that records everything the planner sends it. */
public final class TestDatabase implements Database {
    static final TestDatabase INSTANCE = new TestDatabase();

    final List<String> sent = new ArrayList<>();
    private final Connection connection;

    private TestDatabase() {
        try {
            // It stops when the JVM does.
            connection = EmbeddedPostgres.builder()
                    .setLocaleConfig("locale", "C")
                    .start()
                    .getPostgresDatabase()
                    .getConnection();
            FedbSchema.define(connection);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    void execute(String sql) {
        try (java.sql.Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    @Override
    public List<List<String>> query(String sql, String... parameters) {
        sent.add(sql + Arrays.toString(parameters));
        try (PreparedStatement statement =
                connection.prepareStatement(parameters.length == 0 ? sql : sql.replace("$1", "?"))) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            try (ResultSet result = statement.executeQuery()) {
                return rows(result);
            }
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    /** JDBC has no way to send {@code $n} with chosen types, so this goes through pgjdbc's query executor. */
    @Override
    public Description describe(String sql, List<Integer> parameterTypes) {
        sent.add(sql);
        return Describer.describe(connection, sql, parameterTypes);
    }

    public static List<List<String>> rows(ResultSet result) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                row.add(result.getString(i));
            }
            rows.add(row);
        }
        return rows;
    }

    private static FedbException translate(SQLException e) {
        return new FedbException(e.getSQLState(), e.getMessage(), e);
    }
}
