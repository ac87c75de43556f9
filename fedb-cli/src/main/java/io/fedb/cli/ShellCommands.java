package io.fedb.cli;

import io.fedb.jdbc.ColumnName;
import io.fedb.jdbc.FedbDriver;
import io.fedb.server.collection.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The backslash commands of fedb sql, which psql's users will try first. */
final class ShellCommands {
    private static final String HELP = """
            \\d          list the tables and views
            \\d NAME     show the columns of one, and which are confidential
            \\timing     show each statement's time, or stop doing so
            \\q          quit
            End a statement with a semicolon. Ctrl-C cancels it, and Tab completes a name.""";

    private static final String RELATIONS = """
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            JOIN fedb.logical_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|fedb$|information_schema$)'
            """;

    private final Queries database;
    private final Results results;
    private boolean timing;

    ShellCommands(Connection connection, Results results) {
        this.database = new Queries(connection);
        this.results = results;
    }

    /** False for the command that quits. */
    boolean run(String line) throws SQLException {
        String[] words = line.replaceFirst(";$", "").split("\\s+", 2);
        switch (words[0]) {
            case "\\q" -> {
                return false;
            }
            case "\\?", "\\h", "\\help" -> results.out().println(HELP);
            case "\\timing" -> {
                timing = words.length == 1 ? !timing : words[1].equalsIgnoreCase("on");
                results.remark("Timing is " + (timing ? "on" : "off"));
            }
            case "\\d", "\\dt" -> {
                if (words.length == 1) {
                    list();
                } else {
                    describe(words[1]);
                }
            }
            default -> throw new SQLException("there is no such backslash command; \\? lists them", "42601");
        }
        return true;
    }

    void noteTime(long nanoseconds) {
        if (timing) {
            results.remark(String.format(Locale.ROOT, "Time: %.3f ms", nanoseconds / 1e6));
        }
    }

    /** Those of tables and columns, for completion. */
    Collection<String> names() throws SQLException {
        return database.strings(
                "SELECT DISTINCT pg_catalog.quote_ident(pg_catalog.unnest(ARRAY[c.relname, a.attname])) " + RELATIONS);
    }

    private void list() throws SQLException {
        Set<ColumnName> confidential = FedbDriver.confidentialColumns(database.connection());
        Set<ColumnName> optional = FedbDriver.optionalColumns(database.connection());
        results.print(
                List.of("Schema", "Name", "Confidential columns"),
                database.list("SELECT DISTINCT n.nspname, c.relname " + RELATIONS + " ORDER BY 1, 2", row -> {
                    String schema = row.getString(1);
                    String table = row.getString(2);
                    List<String> columns = confidential.stream()
                            .filter(column -> column.schema().equals(schema)
                                    && column.table().equals(table))
                            .map(column -> column.column() + (optional.contains(column) ? " (optional)" : ""))
                            .sorted()
                            .toList();
                    return List.of(schema, table, String.join(", ", columns));
                }));
    }

    private void describe(String name) throws SQLException {
        Set<ColumnName> confidential = FedbDriver.confidentialColumns(database.connection());
        Set<ColumnName> optional = FedbDriver.optionalColumns(database.connection());
        List<List<String>> columns = database.list(
                "SELECT n.nspname, c.relname, a.attname, pg_catalog.format_type(a.atttypid, a.atttypmod), a.attnotnull "
                        + RELATIONS + " AND c.oid = pg_catalog.to_regclass(?) ORDER BY a.attnum",
                row -> {
                    ColumnName column = new ColumnName(row.getString(1), row.getString(2), row.getString(3));
                    return List.of(
                            column.column(),
                            row.getString(4),
                            row.getBoolean(5) ? "not null" : "",
                            optional.contains(column) ? "optional" : confidential.contains(column) ? "yes" : "");
                },
                name);
        if (columns.isEmpty()) {
            throw new SQLException("there is no such table or view; \\d lists them", "42P01");
        }
        results.print(List.of("Column", "Type", "Nullable", "Confidential"), columns);
    }
}
