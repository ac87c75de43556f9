package io.fedb.system;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Random rows and statements inside the SQL that FEDB supports, as {@link Template} text.
 *
 * <p>SQL leaves the order of evaluation open, so no statement can fail: numbers stay small and divisors are constants.
 * Values come from small domains, so that predicates often hold and groups have several rows.
 */
final class StatementGenerator {
    static final String[] TABLES = {
        "CREATE TABLE item (id int PRIMARY KEY, shelf int, tag text, i int CONFIDENTIAL, b bigint CONFIDENTIAL,"
                + " n numeric(10,2) CONFIDENTIAL, f double precision CONFIDENTIAL, s varchar(12) CONFIDENTIAL,"
                + " t text CONFIDENTIAL, d date CONFIDENTIAL, ok boolean CONFIDENTIAL, u int CONFIDENTIAL UNIQUE)",
        "CREATE TABLE part (pid int PRIMARY KEY, item_id int, cost numeric(8,3) CONFIDENTIAL, w text CONFIDENTIAL)",
        "CREATE INDEX ON item (n)",
        "CREATE INDEX ON item (s)"
    };

    private static final int ROWS = 30;

    private final Random random;
    private int lastId;
    private int lastPartId;
    private boolean joined;

    StatementGenerator(long seed) {
        random = new Random(seed);
    }

    List<String> rows() {
        return List.of(
                "DELETE FROM item",
                "DELETE FROM part",
                "INSERT INTO item VALUES " + repeat(ROWS, this::item),
                "INSERT INTO part VALUES " + repeat(ROWS, this::part));
    }

    String statement() {
        joined = false;
        return switch (random.nextInt(12)) {
            case 0 -> "INSERT INTO item VALUES " + repeat(1 + random.nextInt(3), this::item) + returning();
            case 1, 2 -> "UPDATE item SET " + assignments() + where() + returning();
            case 3 -> "DELETE FROM item WHERE id % 4 = " + random.nextInt(4) + " AND " + condition(2) + returning();
            case 4, 5, 6 -> aggregation();
            default -> selection();
        };
    }

    private String selection() {
        String from = from();
        String query = "SELECT id, " + repeat(1 + random.nextInt(3), this::output) + from + where();
        if (random.nextBoolean()) {
            return query;
        }
        String keys = repeat(1 + random.nextInt(2), () -> one(this::column, this::calculation) + direction());
        return query + " ORDER BY " + keys + (joined ? ", id, pid" : ", id") + limit();
    }

    private String aggregation() {
        String from = from();
        String aggregates = repeat(1 + random.nextInt(3), this::aggregate);
        if (random.nextInt(3) == 0) {
            return "SELECT " + aggregates + from + where();
        }
        String keys = Stream.generate(this::column).limit(2).distinct().collect(Collectors.joining(", "));
        String query = "SELECT " + keys + ", " + aggregates + from + where() + " GROUP BY " + keys;
        return random.nextBoolean() ? query : query + " ORDER BY " + aggregate() + direction() + ", " + keys + limit();
    }

    private String from() {
        joined = random.nextInt(3) == 0;
        return joined
                ? " FROM item " + pick("", "LEFT ", "RIGHT ", "FULL ") + "JOIN part ON item_id = id"
                : " FROM item";
    }

    private String where() {
        return random.nextInt(6) == 0 ? "" : " WHERE " + condition(3);
    }

    private String direction() {
        return pick("", " DESC") + pick("", "", " NULLS FIRST", " NULLS LAST");
    }

    private String limit() {
        return pick("", " LIMIT " + value(random.nextInt(12))) + pick("", "", " OFFSET " + value(random.nextInt(5)));
    }

    private String returning() {
        return pick("", " RETURNING *", " RETURNING id, " + output());
    }

    private String assignments() {
        return Stream.of(
                        "i = " + number(2) + " % 20",
                        "n = " + number(2) + " % 50",
                        "s = " + pick(word(), "upper(s)", "lower(t)", "tag", "NULL"),
                        "t = " + text(),
                        "d = " + pick(day(), "d + " + integer()),
                        "ok = " + condition(0),
                        "shelf = " + integer())
                .filter(assignment -> random.nextInt(3) == 0)
                .collect(Collectors.collectingAndThen(Collectors.joining(", "), all -> all.isEmpty() ? "b = i" : all));
    }

    private String condition(int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            return "%s(%s %s %s)"
                    .formatted(pick("", "", "NOT "), condition(depth - 1), pick("AND", "OR"), condition(depth - 1));
        }
        String not = pick("", "NOT ");
        return one(
                () -> numberColumn() + comparison() + orNull(constant()),
                () -> number(2) + comparison() + number(1),
                () -> text() + comparison() + one(this::word, this::text),
                () -> "d" + comparison() + day(),
                () -> "f" + comparison() + constant(),
                () -> "u = " + orNull(value(random.nextInt(ROWS))),
                () -> not + "ok",
                () -> column() + " IS " + not + "NULL",
                () -> number(1) + " " + not + "BETWEEN " + constant() + " AND " + constant(),
                () -> numberColumn() + " " + not + "IN (" + repeat(3, () -> orNull(integer())) + ")",
                () -> text() + " " + not + "IN (" + repeat(3, () -> orNull(word())) + ")",
                () -> pick("i", "b", "u") + " = ANY (" + value("ARRAY[" + repeat(4, () -> "" + small()) + "]") + ")",
                () -> text() + " " + not + "LIKE " + value(string("a", "B", "é", "%", "%", "_", "!%")) + " ESCAPE '!'");
    }

    private String comparison() {
        return pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    private String output() {
        return one(this::column, this::calculation, this::text, () -> condition(1), () -> number(1) + " / 7.0");
    }

    private String aggregate() {
        return one(
                () -> "count(" + pick("*", column()) + ")",
                () -> pick("sum", "avg", "min", "max") + "(" + one(() -> number(1), () -> "f") + ")",
                () -> pick("min", "max") + "(" + one(this::text, () -> "d") + ")");
    }

    private String number(int depth) {
        if (depth == 0 || random.nextBoolean()) {
            return numberColumn();
        }
        return one(
                () -> "(" + number(depth - 1) + pick(" + ", " - ", " * ") + number(depth - 1) + ")",
                () -> "(" + number(depth - 1) + pick(" + ", " - ", " * ") + constant() + ")",
                () -> "(" + pick("i", "b", "shelf") + pick(" / ", " % ") + value(pick("2", "3", "-4")) + ")",
                () -> "(- " + number(depth - 1) + ")");
    }

    private String calculation() {
        return number(2);
    }

    private String text() {
        String column = pick("s", "t", "tag", joined ? "w" : "s");
        return pick(column, column, "upper(" + column + ")", "lower(" + column + ")");
    }

    private String numberColumn() {
        return pick("i", "b", "n", "u", "shelf", joined ? "cost" : "n");
    }

    private String column() {
        return one(this::numberColumn, () -> pick("s", "t", "tag", "f", "d", "ok", joined ? "w" : "s"));
    }

    private String item() {
        int id = ++lastId;
        // Odd multiples of a quarter add up exactly in any order, and are never a signed zero.
        String quarters = value((2 * small() + 1) / 4.0);
        String flag = value(random.nextBoolean());
        return row(
                id,
                integer(),
                word(),
                integer(),
                integer(),
                constant(),
                quarters,
                word(),
                word(),
                day(),
                flag,
                value(id));
    }

    private String part() {
        return row(++lastPartId, value(random.nextInt(ROWS + 5)), constant(), word());
    }

    private String row(int id, String... cells) {
        return Stream.of(cells).map(this::orNull).collect(Collectors.joining(", ", "(" + id + ", ", ")"));
    }

    private String orNull(String value) {
        return random.nextInt(8) == 0 ? "NULL" : value;
    }

    private String constant() {
        return one(this::integer, () -> value(BigDecimal.valueOf(random.nextInt(2001) - 1000, 2)));
    }

    private String integer() {
        return value(small());
    }

    private int small() {
        return random.nextInt(21) - 10;
    }

    private String word() {
        return value(string("a", "a", "B", "b", "é", "É", " ", "%"));
    }

    private String string(String... pieces) {
        return Stream.generate(() -> pick(pieces)).limit(random.nextInt(4)).collect(Collectors.joining("", "'", "'"));
    }

    private String day() {
        return value("DATE '" + LocalDate.of(2000, 1, 1).plusDays(small()) + "'");
    }

    private static String value(Object literal) {
        return "?{" + literal + "}";
    }

    private static String repeat(int times, Supplier<String> part) {
        return Stream.generate(part).limit(times).collect(Collectors.joining(", "));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @SafeVarargs
    private String one(Supplier<String>... choices) {
        return choices[random.nextInt(choices.length)].get();
    }
}
