package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static io.fedb.bench.Deployment.execute;

import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** All of {@code fedb protect} on a table with a primary key, through fedb-server: copy, index, check and swap. */
@State(Scope.Thread)
public class ConversionBenchmark {
    /** What is converted. */
    public enum Columns {
        ONE("payroll.name"),
        THREE("payroll.name", "payroll.salary", "payroll.born");

        private final String names;

        Columns(String... names) {
            this.names = String.join(" ", names);
        }

        List<String> names() {
            return List.of(names.split(" "));
        }
    }

    private static @Nullable LocalFedb fedb;

    @Param
    public Columns columns = Columns.ONE;

    @Param("1000000")
    public int rows;

    @Setup(Level.Invocation)
    public void fill() throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(url())) {
            execute(connection, """
                    CREATE TABLE payroll AS SELECT id, id %% 50 AS team, 'Employee ' || id AS name,
                        (id %% 9000 + 0.5)::numeric(12,2) AS salary, DATE '1960-01-01' + id %% 15000 AS born
                    FROM generate_series(1, %d) id;
                    ALTER TABLE payroll ADD PRIMARY KEY (id)""".formatted(rows));
            execute(connection, "VACUUM ANALYZE payroll");
        }
    }

    @Benchmark
    public void protect() throws IOException, SQLException {
        CommandBenchmark.fedb(Stream.concat(Stream.of("protect", "--url", url()), columns.names().stream())
                .toArray(String[]::new));
    }

    @TearDown(Level.Invocation)
    public void checkAndDrop() throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(url())) {
            try (Statement statement = connection.createStatement();
                    ResultSet last = statement.executeQuery("SELECT name FROM payroll WHERE id = " + rows)) {
                check(last.next() && last.getString(1).equals("Employee " + rows));
            }
            execute(connection, "DROP TABLE payroll");
        }
    }

    /** Ends the server, which would otherwise collect while other benchmarks run. */
    static synchronized void stop() {
        if (fedb != null) {
            fedb.close();
            fedb = null;
        }
    }

    private static synchronized String url() throws IOException, SQLException {
        if (fedb == null) {
            fedb = LocalFedb.init(Deployment.postgres(), "conversion").serve();
        }
        return fedb.url();
    }
}
