package io.fedb.bench;

import static io.fedb.bench.Answers.check;

import io.fedb.cli.Fedb;
import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The commands whose time grows with the data, on a table with two confidential columns, one of them unique. */
@State(Scope.Thread)
public class CommandBenchmark {
    @Param("0")
    public int rows;

    static void load(Connection connection, int rows) throws SQLException {
        Tables.create(
                connection,
                "staff",
                "id int PRIMARY KEY, email varchar(40) CONFIDENTIAL UNIQUE, salary numeric(12,2) CONFIDENTIAL",
                IntStream.range(0, rows).mapToObj(id -> id + "\t" + id + "@example.com\t" + Patients.money(id)));
    }

    @Benchmark
    public void verify() throws IOException, SQLException {
        check(administer("check").replace(",", "").contains("FIDs: " + 2 * rows));
    }

    @Benchmark
    public void export() {
        String csv = fedb("sql", "--url", served().url(), "--csv", "--command", "SELECT * FROM staff");
        check(csv.lines().count() == rows + 1 && csv.contains(rows - 1 + "@example.com"));
    }

    @Benchmark
    public void rotateData() throws IOException, SQLException {
        administer("keys", "rotate", "data", "--url", served().url());
    }

    @Benchmark
    public void rotateTag() throws IOException, SQLException {
        administer("keys", "rotate", "tag", "--url", served().url());
    }

    /** Runs a command that must succeed, and gives what it printed. */
    static String fedb(String... arguments) {
        StringWriter output = new StringWriter();
        if (Fedb.run(new PrintWriter(output), arguments) != 0) {
            throw new IllegalStateException(output.toString());
        }
        return output.toString();
    }

    private static String administer(String... command) throws IOException, SQLException {
        String database = Deployment.postgres().uri(served().database());
        return fedb(Stream.concat(
                        Stream.of(command),
                        Stream.of(
                                "--database",
                                database,
                                "--key",
                                served().keyFile().toString()))
                .toArray(String[]::new));
    }

    private static LocalFedb served() {
        return Deployment.current().served();
    }
}
