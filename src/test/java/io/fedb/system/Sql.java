package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.function.Executable;

/** JDBC in one line. */
final class Sql {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    /** A parameter that needs a particular setter. Any other goes through {@code setObject}. */
    interface Setter {
        void set(PreparedStatement statement, int index) throws SQLException;
    }

    private Sql() {}

    static Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url + "&socketTimeout=" + PATIENCE.toSeconds());
    }

    /** Gives the first update count. */
    static int execute(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters).execute();
            return statement.getUpdateCount();
        }
    }

    /** Gives each row as its strings, joined by {@code |}. */
    static List<String> rows(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet result = bind(statement, parameters).executeQuery()) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    static String row(Connection connection, String sql, Object... parameters) throws SQLException {
        List<String> rows = rows(connection, sql, parameters);
        assertThat(rows).as(sql).hasSize(1);
        return rows.get(0);
    }

    static PreparedStatement bind(PreparedStatement statement, Object... parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i] instanceof Setter setter) {
                setter.set(statement, i + 1);
            } else {
                statement.setObject(i + 1, parameters[i]);
            }
        }
        return statement;
    }

    /** Asserts a failure whose SQLSTATE starts with {@code state}. */
    static SQLException assertFails(String state, Executable action) {
        SQLException failure = assertThrows(SQLException.class, action);
        assertThat(failure.getSQLState()).as("SQLSTATE of %s", failure).startsWith(state);
        return failure;
    }

    static void awaitService(String url) throws Exception {
        await("connections work", () -> {
            try (Connection connection = connect(url)) {
                return connection.isValid(5);
            } catch (SQLException notYet) {
                return false;
            }
        });
    }

    /** The URL or URI with two ports of its host. */
    static String withHosts(String url, int firstPort, int secondPort) {
        return url.replaceFirst("([\\d.]+):\\d+/", "$1:" + firstPort + ",$1:" + secondPort + "/");
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("time until %s", what)
                    .isLessThan(PATIENCE);
            Thread.sleep(20);
        }
    }
}
