package io.fedb.sql.plan;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts several queries into one, whose rows have the columns of them all and then the number of their own query. */
final class Streams {
    record Part(int number, SqlText query, int width) {}

    private Streams() {}

    /**
     * Each UNION ALL has every column's type on one of its sides, and halving keeps the text and PostgreSQL's planning
     * short. A LIMIT keeps PostgreSQL from reading the sides in parallel, and so out of order.
     */
    static SqlText inOrder(List<Part> parts) {
        if (parts.size() == 1) {
            // A NULL has the bytes of -1 on the wire, and costs PostgreSQL less to send.
            int number = parts.get(0).number();
            return SqlText.of("SELECT *, " + (number == -1 ? "NULL::pg_catalog.int4" : number) + " FROM")
                    .add(parts.get(0).query().parenthesised())
                    .add(Stage.ROW);
        }
        List<Part> first = parts.subList(0, parts.size() / 2);
        List<Part> second = parts.subList(first.size(), parts.size());
        return padded(first, 0, width(second))
                .add("LIMIT " + Long.MAX_VALUE)
                .parenthesised()
                .add("UNION ALL")
                .add(padded(second, width(first), 0));
    }

    private static SqlText padded(List<Part> parts, int before, int after) {
        String names =
                IntStream.range(0, width(parts)).mapToObj(i -> "c" + i + ", ").collect(Collectors.joining());
        return SqlText.of("SELECT " + "NULL, ".repeat(before) + names + "NULL, ".repeat(after) + "n FROM")
                .add(inOrder(parts).parenthesised())
                .add(Stage.ROW + " (" + names + "n)");
    }

    private static int width(List<Part> parts) {
        return parts.stream().mapToInt(Part::width).sum();
    }
}
