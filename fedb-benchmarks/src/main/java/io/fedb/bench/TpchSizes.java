package io.fedb.bench;

import static io.fedb.bench.Answers.check;
import static java.util.stream.Collectors.joining;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.Tpch;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** What the tables of TPC-H take in PostgreSQL, and their confidential values in the enclave. */
final class TpchSizes {
    private TpchSizes() {}

    static void print(Deployment deployment) throws IOException, SQLException {
        Connection direct = deployment.connection(Side.DIRECT, 0);
        TpchBenchmark.enterSchema(direct, Side.DIRECT);
        long plain = stored(direct, TpchBenchmark.schema(Side.DIRECT));
        long tables = stored(direct, TpchBenchmark.schema(Side.SERVER_CONFIDENTIAL));
        long sealed = stored(direct, "fedb");
        System.out.printf("%n%-48s %10s %10s%n", "Size", "MB", "ratio");
        print("plaintext tables and indexes", plain, plain);
        print("confidential tables and indexes", tables, plain);
        print("sealed pages and log", sealed, plain);
        print("stored in all", tables + sealed, plain);
        long raw = 0;
        for (TpchTable<?> table : TpchTable.getTables()) {
            raw += Long.parseLong(select(direct, table, TpchSizes::rawBytes, "+"));
        }
        print("raw confidential values", raw, raw);
        print("growth of the server's memory on reading them", memory(deployment.served(), direct), raw);
    }

    private static void print(String what, long bytes, long baseline) {
        System.out.printf(Locale.ROOT, "%-48s %10.1f %10.2f%n", what, bytes / 1e6, (double) bytes / baseline);
    }

    private static long stored(Connection direct, String schema) throws SQLException {
        return Long.parseLong(row(
                direct,
                "SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind = 'r' AND relnamespace = '"
                        + schema + "'::regnamespace"));
    }

    private static String rawBytes(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case VARCHAR -> "sum(octet_length(" + column.getColumnName() + "))";
            case INTEGER, DATE -> "4 * count(*)";
            case IDENTIFIER, DOUBLE -> "8 * count(*)";
        };
    }

    /**
     * The enclave keeps its use of memory secret, so this takes how much a new server's process grows, with a Java heap
     * that cannot. The JVM's own growth, some tens of megabytes, is included.
     */
    private static long memory(LocalFedb fedb, Connection direct) throws IOException, SQLException {
        fedb.serve("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
        long before = resident(fedb);
        try (Connection connection = DriverManager.getConnection(fedb.url())) {
            TpchBenchmark.enterSchema(connection, Side.SERVER_CONFIDENTIAL);
            Function<TpchColumn<?>, String> greatest = column -> "max(" + column.getColumnName() + ")";
            for (TpchTable<?> table : TpchTable.getTables()) {
                check(select(connection, table, greatest, ",").equals(select(direct, table, greatest, ",")));
            }
        }
        return resident(fedb) - before;
    }

    private static long resident(LocalFedb fedb) throws IOException {
        List<String> status =
                Files.readAllLines(Path.of("/proc/" + fedb.server().pid() + "/status"));
        return status.stream()
                .filter(line -> line.startsWith("RssAnon:"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    /** Selects an aggregate of each confidential column. */
    private static String select(
            Connection connection, TpchTable<?> table, Function<TpchColumn<?>, String> aggregate, String separator)
            throws SQLException {
        return row(
                connection,
                table.getColumns().stream()
                        .filter(column -> !Tpch.isKey(column))
                        .map(aggregate)
                        .collect(joining(separator, "SELECT ", " FROM " + table.getTableName())));
    }

    private static String row(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return TpchBenchmark.answer(statement).get(0);
        }
    }
}
