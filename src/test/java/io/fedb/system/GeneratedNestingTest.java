package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Seeded queries that nest joins, derived tables, set operations and subqueries, against the twin. */
class GeneratedNestingTest {
    private static final long SEED = Long.getLong("fedb.seed", 1);
    private static final int QUERIES = Integer.getInteger("fedb.queries", Shared.LONG ? 5000 : 150);

    /** Every FROM item has these columns. In a table, i is indexed, and x and y are confidential. */
    private static final List<String> COLUMNS = List.of("i", "k", "x", "y");

    private final Random random = new Random(SEED);
    private int aliases;
    private int refused;

    @Test
    void matchTheTwin() {
        for (String table : List.of("nest_a", "nest_b")) {
            StringJoiner rows = new StringJoiner(", ");
            for (int i = 0; i < 7; i++) {
                rows.add("(%s, %s, %s, %s)".formatted(cell(), cell(), cell(), cell()));
            }
            twin().setUp(
                            "CREATE TABLE " + table + " (i int, k int, x int CONFIDENTIAL, y bigint CONFIDENTIAL)",
                            "CREATE INDEX ON " + table + " (i)",
                            "INSERT INTO " + table + " VALUES " + rows,
                            "ANALYZE " + table);
        }
        for (int i = 0; i < QUERIES; i++) {
            String sql = query(List.of(), 2);
            List<Observation> expected = new ArrayList<>();
            twin().compareInText(session -> {
                try {
                    session.run(sql);
                    expected.addAll(session.isPlaintext() ? session.transcript() : List.of());
                } catch (SQLException e) {
                    if (session.isPlaintext() || !"0A000".equals(e.getSQLState())) {
                        throw e;
                    }
                    refused++;
                    session.transcript().addAll(expected);
                }
            });
        }
        assertThat(refused).as("refusals by both routes").isLessThan(QUERIES / 10);
    }

    private String query(List<String> outer, int depth) {
        if (depth > 0 && random.nextInt(7) == 0) {
            return "(" + query(outer, depth - 1) + ") " + pick("UNION", "UNION ALL", "EXCEPT", "INTERSECT") + " ("
                    + query(outer, depth - 1) + ")";
        }
        List<String> own = new ArrayList<>();
        String rest = rowsOf(own, outer, depth);
        List<String> visible = both(own, outer);
        if (random.nextInt(5) == 0) {
            String key = column(own);
            return "SELECT %s AS i, count(%s) AS k, sum(%s) AS x, max(%s) AS y %s GROUP BY %s"
                            .formatted(key, column(own), column(own), column(own), rest, key)
                    + (random.nextBoolean() ? "" : " HAVING min(" + column(own) + ") <= " + value(outer, depth));
        }
        String y = random.nextInt(6) == 0
                ? "sum(%s) OVER (PARTITION BY %s ORDER BY %s)".formatted(column(own), column(own), column(own))
                : value(visible, depth);
        return "SELECT %s %s AS i, %s AS k, %s AS x, %s AS y %s"
                        .formatted(pick("", "", "", "DISTINCT"), column(own), column(own), column(own), y, rest)
                + pick("", "", " ORDER BY 3 DESC, 1, 2, 4 LIMIT 4");
    }

    /** FROM and WHERE. The items' aliases are added to the first list. */
    private String rowsOf(List<String> own, List<String> outer, int depth) {
        StringBuilder sql = new StringBuilder("FROM " + item(own, List.of(), depth));
        for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
            String kind = pick("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN");
            String item = item(own, kind.startsWith("RIGHT") ? List.of() : both(own, outer), depth);
            String joined =
                    column(own.subList(own.size() - 1, own.size())) + " = " + column(own.subList(0, own.size() - 1));
            sql.append(" %s %s ON %s".formatted(kind, item, joined));
            sql.append(random.nextBoolean() ? "" : " AND " + condition(both(own, outer), depth - 1));
        }
        sql.append(" WHERE ")
                .append(outer.isEmpty() || random.nextBoolean() ? "true" : column(own) + " = " + column(outer));
        return sql + (random.nextInt(3) == 0 ? "" : " AND " + condition(both(own, outer), depth));
    }

    private String item(List<String> own, List<String> lateral, int depth) {
        String item = pick("nest_a", "nest_b");
        if (depth > 0 && random.nextInt(3) == 0) {
            boolean correlated = !lateral.isEmpty() && random.nextBoolean();
            item = (correlated ? "LATERAL (" : "(") + query(correlated ? lateral : List.of(), depth - 1) + ")";
        }
        own.add("t" + aliases++);
        return item + " " + own.get(own.size() - 1);
    }

    private String condition(List<String> visible, int depth) {
        return switch (random.nextInt(depth > 0 ? 8 : 4)) {
            case 0 -> column(visible) + pick(" IS NULL", " IS NOT NULL");
            case 1, 2 -> column(visible) + pick(" = ", " <> ", " < ", " >= ") + value(visible, depth);
            case 3 -> "(" + column(visible) + " > " + random.nextInt(4) + " OR " + condition(visible, depth - 1) + ")";
            case 4, 5 -> pick("EXISTS (", "NOT EXISTS (") + query(visible, depth - 1) + ")";
            default -> {
                List<String> own = new ArrayList<>();
                String rest = rowsOf(own, visible, depth - 1);
                yield column(visible) + pick(" IN", " IN", " NOT IN", " >= ALL", " < ANY") + " (SELECT " + column(own)
                        + " " + rest + ")";
            }
        };
    }

    private String value(List<String> visible, int depth) {
        int choice = random.nextInt(4);
        if (choice == 0 && depth > 0) {
            List<String> own = new ArrayList<>();
            String rest = rowsOf(own, visible, depth - 1);
            return "(SELECT " + pick("count(", "min(", "sum(") + column(own) + ") " + rest + ")";
        }
        return choice == 1 || visible.isEmpty() ? Integer.toString(random.nextInt(4)) : column(visible);
    }

    private String column(List<String> items) {
        return items.get(random.nextInt(items.size())) + "." + COLUMNS.get(random.nextInt(COLUMNS.size()));
    }

    private String cell() {
        return pick("NULL", "0", "1", "1", "2", "2", "3");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static List<String> both(List<String> first, List<String> second) {
        List<String> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
