package io.fedb.system;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** Something that an application saw, as lines that two databases must agree on. */
record Observation(String subject, List<String> lines) {
    private static final int LONGEST_SHOWN = 300;
    private static final int MOST_LINES_SHOWN = 8;

    static Observation ofColumns(String subject, ResultSetMetaData columns) throws SQLException {
        List<String> lines = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            lines.add("%s %s(%d,%d) jdbc=%d %s width=%d nullable=%d auto=%b table=%s"
                    .formatted(
                            columns.getColumnLabel(i),
                            columns.getColumnTypeName(i),
                            columns.getPrecision(i),
                            columns.getScale(i),
                            columns.getColumnType(i),
                            columns.getColumnClassName(i),
                            columns.getColumnDisplaySize(i),
                            columns.isNullable(i),
                            columns.isAutoIncrement(i),
                            columns.getTableName(i)));
        }
        return new Observation("columns of " + subject, lines);
    }

    /** These columns without the length, precision and scale of those that belong to no table. */
    Observation withoutComputedLengths() {
        return new Observation(
                subject,
                lines.stream()
                        .map(line -> line.endsWith("table=") ? line.replaceAll("\\(.*\\)| width=\\d+", "") : line)
                        .toList());
    }

    /** The current row, through both {@code getObject} and {@code getString}. */
    static String row(ResultSet result) throws SQLException {
        StringJoiner row = new StringJoiner(" | ");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            Object value = result.getObject(i);
            String cell = result.wasNull() ? "NULL" : value.getClass().getSimpleName() + " " + show(value);
            // For bytes sent in binary, getString gives an identity hash.
            row.add(value instanceof byte[] ? cell : cell + " " + show(result.getString(i)));
        }
        return row.toString();
    }

    static String show(Object value) {
        String text = value instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes)
                : Arrays.deepToString(new Object[] {value});
        if (text.length() <= LONGEST_SHOWN) {
            return text;
        }
        UUID digest = UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
        return "%s... (%d characters, digest %s)".formatted(text.substring(0, 60), text.length(), digest);
    }

    /** Says how another database's observation differs from this one. */
    String differenceFrom(Observation actual) {
        if (!subject.equals(actual.subject)) {
            return "expected %s%nbut saw %s".formatted(this, actual);
        }
        List<String> missing = minus(lines, actual.lines);
        List<String> surplus = minus(actual.lines, lines);
        return missing.isEmpty() && surplus.isEmpty()
                ? "%s: wrong order%nexpected:%s%nactual:%s".formatted(subject, list(lines), list(actual.lines))
                : "%s%nmissing:%s%nsurplus:%s".formatted(subject, list(missing), list(surplus));
    }

    private static List<String> minus(List<String> these, List<String> those) {
        List<String> rest = new ArrayList<>(these);
        those.forEach(rest::remove);
        return rest;
    }

    private static String list(List<String> lines) {
        StringBuilder text = new StringBuilder(" " + lines.size());
        lines.stream()
                .limit(MOST_LINES_SHOWN)
                .forEach(line -> text.append("\n  ").append(line));
        return text.toString();
    }
}
