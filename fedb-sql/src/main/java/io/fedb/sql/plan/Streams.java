package io.fedb.sql.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Puts several queries into one, whose rows end with the number of their own query. Even a NULL costs PostgreSQL time to
 * send, so the queries share the first columns for their bigints. Then come the other columns of each in turn.
 */
final class Streams {
    /** A query, with whether each of its columns is a bigint or a FID. */
    record Part(int number, SqlText query, List<Boolean> bigints) {}

    private Streams() {}

    /**
     * Each UNION ALL has every column's type on one of its sides, and halving keeps the text and PostgreSQL's planning
     * short. A LIMIT keeps PostgreSQL from reading the sides in parallel, and so out of order.
     */
    static SqlText inOrder(List<Part> parts) {
        if (parts.size() == 1) {
            return numbered(parts.get(0));
        }
        List<Part> first = parts.subList(0, parts.size() / 2);
        List<Part> second = parts.subList(first.size(), parts.size());
        return padded(first, shared(parts), 0, others(second))
                .add("LIMIT " + Long.MAX_VALUE)
                .parenthesised()
                .add("UNION ALL")
                .add(padded(second, shared(parts), others(first), 0));
    }

    /** How many columns the queries share. */
    static int shared(List<Part> parts) {
        return parts.stream()
                .mapToInt(part -> Collections.frequency(part.bigints(), true))
                .max()
                .orElse(0);
    }

    private static SqlText numbered(Part part) {
        List<String> names = names(part.bigints().size());
        List<String> selected = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            if (part.bigints().get(i)) {
                selected.add(names.get(i) + "::pg_catalog.int8");
            } else {
                others.add(names.get(i));
            }
        }
        selected.addAll(others);
        // A NULL has the bytes of -1 on the wire, and costs PostgreSQL less to send.
        selected.add(part.number() == -1 ? "NULL::pg_catalog.int4" : Integer.toString(part.number()));
        return select(selected, part.query(), names);
    }

    private static SqlText padded(List<Part> parts, int shared, int before, int after) {
        List<String> names = names(shared(parts) + others(parts) + 1);
        List<String> selected = new ArrayList<>(names);
        selected.addAll(names.size() - 1, Collections.nCopies(after, "NULL"));
        selected.addAll(shared(parts), Collections.nCopies(shared - shared(parts) + before, "NULL"));
        return select(selected, inOrder(parts), names);
    }

    private static SqlText select(List<String> selected, SqlText query, List<String> names) {
        return SqlText.of("SELECT " + String.join(", ", selected) + " FROM")
                .add(query.parenthesised())
                .add(Stage.ROW + (names.isEmpty() ? "" : " (" + String.join(", ", names) + ")"));
    }

    private static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(i -> "c" + i).toList();
    }

    private static int others(List<Part> parts) {
        return parts.stream()
                .mapToInt(part -> Collections.frequency(part.bigints(), false))
                .sum();
    }
}
