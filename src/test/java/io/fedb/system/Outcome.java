package io.fedb.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fedb.system.generator.Generated;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** What one database made of a generated statement: all that SQL defines of its result, or its failure. */
final class Outcome {
    /** The signature, flags and extension length, which come with the first row. */
    private static final int BINARY_HEADER = 19;

    final List<Observation> seen = new ArrayList<>();
    SQLException failure;

    /** How many rows it gave or changed. */
    long rows;

    private final boolean hasChoices;

    private Outcome(String sql) {
        hasChoices = Stream.of("CASE ", "coalesce(", " INTERSECT ", " EXCEPT ").anyMatch(sql::contains);
    }

    /** Runs the statement, and then reads the table that it wrote. */
    static Outcome of(Generated statement, String sql, Connection connection) throws IOException {
        Outcome outcome = new Outcome(sql);
        try {
            if (sql.startsWith("COPY")) {
                outcome.copy(
                        sql,
                        statement.input(),
                        connection.unwrap(PGConnection.class).getCopyAPI());
            } else {
                outcome.rows = outcome.execute(connection, sql, statement.parameters(), statement.sortedColumns());
            }
            if (statement.written() != null) {
                // Not prepared: pgjdbc's formats would depend on how often it ran, which a refusal changes.
                try (Statement query = connection.createStatement()) {
                    outcome.read("the table", query.executeQuery("SELECT * FROM " + statement.written()), 0);
                }
            }
        } catch (SQLException e) {
            outcome.failure = e;
        }
        return outcome;
    }

    /** Null if it succeeded. */
    String state() {
        return failure == null ? null : String.valueOf(failure.getSQLState());
    }

    boolean agreesWith(Outcome other) {
        return Objects.equals(state(), other.state()) && (failure != null || differenceFrom(other) == null);
    }

    /** Null if two that succeeded saw the same. */
    String differenceFrom(Outcome actual) {
        for (int i = 0; i < Math.min(seen.size(), actual.seen.size()); i++) {
            if (!seen.get(i).equals(actual.seen.get(i))) {
                return seen.get(i).differenceFrom(actual.seen.get(i));
            }
        }
        return seen.size() == actual.seen.size() ? null : "another number of results";
    }

    @Override
    public String toString() {
        return failure == null ? rows + " rows" : state() + " " + failure.getMessage();
    }

    private long execute(Connection connection, String sql, List<Object> parameters, int sorted) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return Sql.bind(statement, parameters.toArray()).execute()
                    ? read("the result", statement.getResultSet(), sorted)
                    : count(statement.getUpdateCount());
        }
    }

    private long read(String subject, ResultSet result, int sorted) throws SQLException {
        Observation columns = Observation.ofColumns(subject, result.getMetaData());
        // If PostgreSQL's planner reduces a choice to one branch, or takes rows from one side, it may report that
        // branch's length, or may not.
        seen.add(hasChoices ? columns.withoutComputedLengths() : columns);
        List<String> lines = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        while (result.next()) {
            lines.add(Observation.row(result));
            StringJoiner key = new StringJoiner(" | ");
            for (int i = 1; i <= sorted; i++) {
                key.add(Observation.show(result.getObject(i)));
            }
            keys.add(key.toString());
        }
        seen.add(new Observation("rows of " + subject, lines.stream().sorted().toList()));
        seen.add(new Observation("sort keys of " + subject, keys));
        return lines.size();
    }

    private void copy(String sql, String input, CopyManager copies) throws SQLException, IOException {
        if (input != null) {
            rows = count(copies.copyIn(sql, new StringReader(input)));
            return;
        }
        CopyOut out = copies.copyOut(sql);
        List<String> lines = new ArrayList<>();
        for (byte[] data = out.readFromCopy(); data != null; data = out.readFromCopy()) {
            String line = new String(data, ISO_8859_1);
            int header = line.startsWith("PGCOPY\n") ? BINARY_HEADER : 0;
            lines.addAll(List.of(line.substring(0, header), line.substring(header)));
        }
        lines.removeIf(String::isEmpty);
        seen.add(new Observation("copied rows", lines.stream().sorted().toList()));
        rows = count(out.getHandledRowCount());
    }

    private long count(long count) {
        seen.add(new Observation("the count", List.of("" + count)));
        return count;
    }
}
