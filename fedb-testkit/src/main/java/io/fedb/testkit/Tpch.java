package io.fedb.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** The tables and queries of TPC-H. It needs {@code io.trino.tpch:tpch} on the class path. */
public final class Tpch {
    public static final int QUERIES = 22;

    private static final Map<String, String> PRIMARY_KEYS = Map.of(
            "customer", "c_custkey",
            "lineitem", "l_orderkey, l_linenumber",
            "nation", "n_nationkey",
            "orders", "o_orderkey",
            "part", "p_partkey",
            "partsupp", "ps_partkey, ps_suppkey",
            "region", "r_regionkey",
            "supplier", "s_suppkey");

    /** The foreign keys that the queries follow backwards. */
    private static final List<String> INDEXES =
            List.of("lineitem (l_partkey, l_suppkey)", "orders (o_custkey)", "partsupp (ps_suppkey)");

    /** For each query, other values that the specification allows for its substitution parameters. */
    private static final List<Map<String, String>> OTHER_PARAMETERS = List.of(
            Map.of("'90'", "'113'"),
            Map.of("= 15", "= 38", "BRASS", "STEEL", "EUROPE", "ASIA"),
            Map.of("BUILDING", "MACHINERY", "1995-03-15", "1995-03-04"),
            Map.of("1993-07-01", "1996-02-01"),
            Map.of("ASIA", "AFRICA", "1994-01-01", "1997-01-01"),
            Map.of("1994-01-01", "1996-01-01", "0.06", "0.03", "< 24", "< 25"),
            Map.of("FRANCE", "JAPAN", "GERMANY", "KENYA"),
            Map.of("BRAZIL", "INDIA", "AMERICA", "ASIA", "ECONOMY ANODIZED STEEL", "SMALL PLATED COPPER"),
            Map.of("green", "orchid"),
            Map.of("1993-10-01", "1994-07-01"),
            Map.of("GERMANY", "PERU"),
            Map.of("MAIL", "TRUCK", "'SHIP'", "'FOB'", "1994-01-01", "1997-01-01"),
            Map.of("special", "pending", "requests", "accounts"),
            Map.of("1995-09-01", "1993-04-01"),
            Map.of("1996-01-01", "1994-10-01"),
            Map.of("#45", "#21", "MEDIUM POLISHED", "LARGE BRUSHED", "49, 14, 23, 45", "2, 11, 27, 50"),
            Map.of("#23", "#41", "MED BOX", "JUMBO CAN"),
            Map.of("> 300", "> 313"),
            Map.of("#12", "#51", "#23", "#15", "#34", "#42"),
            Map.of("forest", "ivory", "1994-01-01", "1996-01-01", "CANADA", "EGYPT"),
            Map.of("SAUDI ARABIA", "ROMANIA"),
            Map.of("'13', '31', '23', '29'", "'10', '21', '26', '34'"));

    private Tpch() {}

    /** Makes, fills, indexes and analyses the tables. If they are confidential, then in every column but the keys. */
    public static void load(Connection connection, double scale, boolean confidential)
            throws IOException, SQLException {
        try (Statement statement = connection.createStatement()) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                String name = table.getTableName();
                statement.execute(table.getColumns().stream()
                        .map(column -> definition(column, confidential))
                        .collect(joining(", ", "CREATE TABLE " + name + " (", ")")));
                fill(connection, table, scale);
                statement.execute("ALTER TABLE " + name + " ADD PRIMARY KEY (" + PRIMARY_KEYS.get(name) + ")");
                statement.execute("VACUUM ANALYZE " + name);
            }
            for (String index : INDEXES) {
                statement.execute("CREATE INDEX ON " + index);
            }
        }
    }

    /** A query with the specification's validation parameters. Query 15 makes a view first. */
    public static String query(int number) throws IOException {
        return IOUtils.resourceToString("/io/trino/tpch/queries/q" + number + ".sql", UTF_8)
                .replaceFirst("--.*", "");
    }

    /** The same query with other parameters. */
    public static String variant(int number) throws IOException {
        String sql = query(number);
        for (Map.Entry<String, String> change : OTHER_PARAMETERS.get(number - 1).entrySet()) {
            if (!sql.contains(change.getKey())) {
                throw new IllegalStateException("Query " + number + " has no " + change.getKey());
            }
            sql = sql.replace(change.getKey(), change.getValue());
        }
        return sql;
    }

    public static boolean isKey(TpchColumn<?> column) {
        return column.getColumnName().endsWith("key") || column.getColumnName().equals("l_linenumber");
    }

    private static String definition(TpchColumn<?> column, boolean confidential) {
        String name = column.getColumnName();
        String type =
                switch (column.getType().getBase()) {
                    case IDENTIFIER -> "bigint";
                    case INTEGER -> "integer";
                    case DATE -> "date";
                    case DOUBLE -> "numeric(15,2)";
                    case VARCHAR -> "varchar(" + column.getType().getPrecision().orElseThrow() + ")";
                };
        return name + " " + type + (confidential && !isKey(column) ? " CONFIDENTIAL" : "");
    }

    private static <E extends TpchEntity> void fill(Connection connection, TpchTable<E> table, double scale)
            throws IOException, SQLException {
        String copy = "COPY " + table.getTableName() + " FROM STDIN";
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(new PGCopyOutputStream(connection.unwrap(PGConnection.class), copy), UTF_8))) {
            StringBuilder line = new StringBuilder();
            for (E row : table.createGenerator(scale, 1, 1)) {
                line.setLength(0);
                // The generator's own toLine() takes several times as long.
                table.getColumns()
                        .forEach(column -> line.append(value(column, row)).append('\t'));
                line.setCharAt(line.length() - 1, '\n');
                out.append(line);
            }
        }
    }

    private static <E extends TpchEntity> Object value(TpchColumn<E> column, E row) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> column.getIdentifier(row);
            case INTEGER -> column.getInteger(row);
            case DATE -> LocalDate.ofEpochDay(column.getDate(row));
            case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2);
            case VARCHAR -> column.getString(row);
        };
    }
}
