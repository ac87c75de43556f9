package io.fedb.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;

/** A real PostgreSQL, whose answers are given as outcomes: binary values in hex, or a SQLSTATE. */
final class Oracle implements AutoCloseable {
    private final EmbeddedPostgres postgres;
    private final Connection connection;

    Oracle() throws IOException, SQLException {
        postgres = EmbeddedPostgres.builder()
                .setLocaleConfig("locale", "C")
                .setServerConfig("jit", "off")
                .start();
        connection = postgres.getPostgresDatabase().getConnection();
    }

    static String name(Type type) {
        return type == Type.CHAR ? "bpchar" : type.sqlName();
    }

    /** SQL for the binary form. Since the function takes one type, it also checks the type that a test expects. */
    static String send(Type type, String sql) {
        String function =
                switch (type) {
                    case BOOLEAN -> "boolsend";
                    case SMALLINT -> "int2send";
                    case INTEGER -> "int4send";
                    case BIGINT -> "int8send";
                    case REAL -> "float4send";
                    case DOUBLE -> "float8send";
                    case CHAR -> "bpcharsend";
                    case VARCHAR, TEXT -> "textsend";
                    case BYTEA -> "byteasend";
                    case TIME -> "time_send";
                    case TIMESTAMP -> "timestamp_send";
                    case TIMESTAMPTZ -> "timestamptz_send";
                    default -> type.sqlName() + "_send";
                };
        return function + "(" + sql + ")";
    }

    /** NaNs differ in sign and payload by processor, and are all the same value. */
    static String outcome(Type type, byte[] binary) {
        if (binary == null) {
            return "NULL";
        }
        String hex = HexFormat.of().formatHex(binary);
        boolean nan = (type == Type.REAL && Float.isNaN(Float.intBitsToFloat(HexFormat.fromHexDigits(hex))))
                || (type == Type.DOUBLE && Double.isNaN(Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(hex))));
        return nan ? "NaN" : hex;
    }

    static List<String> outcomes(List<Type> types, List<byte[][]> rows) {
        List<String> outcomes = new ArrayList<>();
        for (byte[][] row : rows) {
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < row.length; i++) {
                cells.add(outcome(types.get(i), row[i]));
            }
            outcomes.add(String.join(" ", cells));
        }
        return outcomes;
    }

    static List<String> outcomesOf(List<Type> types, Supplier<List<byte[][]>> enclave) {
        try {
            return outcomes(types, enclave.get());
        } catch (FedbException e) {
            return List.of("error " + e.sqlState());
        }
    }

    List<String> outcomesOf(List<Type> types, String sql) {
        try {
            return outcomes(types, query(sql));
        } catch (SQLException e) {
            return List.of("error " + e.getSQLState());
        }
    }

    /** Makes the table {@code t}, with the row number {@code n} and columns a, b, c and so on. Gives their binary forms. */
    List<byte[][]> load(List<Type> types, List<List<String>> columns) throws SQLException {
        List<String> casts = new ArrayList<>();
        List<String> sends = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            String column = String.valueOf((char) ('a' + i));
            casts.add("unnest(?::text[])::" + name(types.get(i)) + " AS " + column);
            sends.add(send(types.get(i), column));
        }
        execute("DROP TABLE IF EXISTS t");
        try (PreparedStatement create = connection.prepareStatement("CREATE TEMP TABLE t AS SELECT generate_series(1, "
                + columns.get(0).size() + ") AS n, " + String.join(", ", casts))) {
            for (int i = 0; i < types.size(); i++) {
                create.setArray(
                        i + 1, connection.createArrayOf("text", columns.get(i).toArray()));
            }
            create.execute();
        }
        return query("SELECT " + String.join(", ", sends) + " FROM t ORDER BY n");
    }

    /** The outcome of an expression for each row of {@code t}, where each row can fail on its own. */
    List<String> evaluate(Type type, String sql) throws SQLException {
        execute(
                "CREATE OR REPLACE FUNCTION attempt(r t, OUT value bytea, OUT state bytea) LANGUAGE plpgsql AS $$ BEGIN "
                        + "value := " + send(type, sql.replaceAll("\\b([abc])\\b", "r.$1")) + "; "
                        + "EXCEPTION WHEN OTHERS THEN state := SQLSTATE::bytea; END $$");
        List<byte[][]> rows = query("SELECT value, state FROM t, attempt(t) ORDER BY n");
        execute("DROP FUNCTION attempt");
        return rows.stream()
                .map(row -> row[1] == null ? outcome(type, row[0]) : "error " + new String(row[1], UTF_8))
                .toList();
    }

    List<byte[][]> query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<byte[][]> rows = new ArrayList<>();
            while (result.next()) {
                byte[][] row = new byte[result.getMetaData().getColumnCount()][];
                for (int i = 0; i < row.length; i++) {
                    row[i] = result.getBytes(i + 1);
                }
                rows.add(row);
            }
            return rows;
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws IOException, SQLException {
        connection.close();
        postgres.close();
    }
}
