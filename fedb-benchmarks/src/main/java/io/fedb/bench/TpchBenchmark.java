package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.testkit.Tpch;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.commons.io.IOUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One analytic query on the tables of TPC-H. Every answer must have the rows of the first, which is plaintext's. */
public class TpchBenchmark extends Client {
    private static final Map<String, List<String>> FIRST_ANSWERS = new HashMap<>();

    /** Which queries run, and on how many of PostgreSQL's processes. */
    public enum Series {
        SERIAL("tpchSerial", "The validation parameters, serial plans", "0"),
        PARALLEL("tpchParallel", "The validation parameters, PostgreSQL's default parallelism", "DEFAULT"),
        OTHER_PARAMETERS("tpchOtherParameters", "Other parameters, serial plans", "0"),
        OTHER_QUERIES("tpchOtherQueries", "Other queries on the same tables, serial plans", "0");

        final String choice;
        final String title;
        private final String workers;

        Series(String choice, String title, String workers) {
            this.choice = choice;
            this.title = title;
            this.workers = workers;
        }

        /** By name. The last statement of each is the query. */
        Map<String, String> scripts() throws IOException {
            Map<String, String> scripts = new LinkedHashMap<>();
            if (this == OTHER_QUERIES) {
                for (String sql : IOUtils.resourceToString("/io/fedb/bench/reports.sql", UTF_8)
                        .split(";", -1)) {
                    scripts.put("R" + (scripts.size() + 1), sql);
                }
            } else {
                for (int number = 1; number <= Tpch.QUERIES; number++) {
                    scripts.put("Q" + number, this == OTHER_PARAMETERS ? Tpch.variant(number) : Tpch.query(number));
                }
            }
            return scripts;
        }
    }

    @Param
    public Series series = Series.SERIAL;

    @Param("Q1")
    public String query = "Q1";

    private String sql = "";

    /** Each side has the tables in a schema of its own. */
    static String schema(Side side) {
        return side.sql("{tpch}");
    }

    static void enterSchema(Connection connection, Side side) throws SQLException {
        Deployment.execute(connection, "SET search_path = " + schema(side));
    }

    /** The rows, sorted: tied ones may come in any order. */
    static List<String> answer(PreparedStatement statement) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery()) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner row = new StringJoiner("\t");
                for (int column = 1; column <= width; column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
        }
        rows.sort(null);
        return rows;
    }

    /** Makes the query's view, if it has one, and prepares it. PostgreSQL plans it when it runs. */
    @Setup
    public void prepare() throws IOException, SQLException {
        Connection own = Deployment.current().connection(side, 0);
        enterSchema(own, side);
        Deployment.execute(own, "SET max_parallel_workers_per_gather = " + series.workers);
        // The driver goes by names, and would take plaintext's view for one that computes on confidential columns.
        String script = side.sql(series.scripts().getOrDefault(query, "").replaceAll("\\brevenue\\b", "{revenue}"));
        String[] statements = script.strip().split(";", 0);
        for (int i = 0; i < statements.length - 1; i++) {
            Deployment.execute(own, statements[i]);
        }
        sql = statements[statements.length - 1];
        try (PreparedStatement statement = own.prepareStatement(sql)) {
            statement.getMetaData();
        }
    }

    @Benchmark
    public void run() throws SQLException {
        List<String> rows = answer(statement(sql));
        check(rows.equals(
                side == Side.DIRECT
                        ? FIRST_ANSWERS.computeIfAbsent(series + query, key -> rows)
                        : FIRST_ANSWERS.get(series + query)));
    }
}
