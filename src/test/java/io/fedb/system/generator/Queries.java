package io.fedb.system.generator;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Generates queries whose rows SQL defines, whichever plan runs them. Null for the kinds of columns asks for any. */
final class Queries {
    private final Draft draft;

    /** How many queries enclose the one in hand. */
    private int level;

    Queries(Draft draft) {
        this.draft = draft;
    }

    Query any(List<Kind> kinds, List<Expr> outer) {
        Dice dice = draft.dice;
        if (draft.nests(8)) {
            return with(() -> any(kinds, outer));
        } else if (draft.nests(10)) {
            return setOperation(kinds, outer);
        }
        return nested(() -> {
            Block block = block(outer);
            if (kinds == null && dice.chance(5)) {
                return block.distinctOn();
            } else if (dice.chance(10)) {
                return block.firstRows(kinds);
            }
            boolean limited = dice.chance(10);
            Query query = block.any(kinds, limited ? Expr::madeUniform : UnaryOperator.identity());
            return limited ? limited(query) : query;
        });
    }

    /** The outermost query, whose order shows. */
    Query sorted(From from) {
        Query query = nested(() -> new Block(draft, from, List.of()).any(null, Expr::madeUniform));
        int count = query.outputs().size();
        draft.sortedColumns = draft.dice.between(1, count);
        String limit = draft.dice.maybe(draft.sortedColumns == count ? 50 : 0, this::limit);
        return query.with(query.sql() + " ORDER BY " + positions(draft.sortedColumns) + limit);
    }

    /** Gives at most one row. */
    String scalar(Kind kind, List<Expr> outer) {
        return nested(() -> {
                    Block block = block(outer);
                    if (draft.dice.chance(60)) {
                        return block.aggregated(kind);
                    }
                    Query query = block.any(List.of(kind), Expr::madeUniform);
                    return query.with(query.sql() + " ORDER BY " + positions(1) + " LIMIT 1");
                })
                .sql();
    }

    /** Puts a WITH query, which may be recursive, before another. */
    Query with(Supplier<Query> body) {
        Dice dice = draft.dice;
        String name = draft.newName("w");
        boolean recursive = dice.chance(20);
        Query definition = nested(() -> recursive ? recursive(name) : any(null, List.of()));
        String head = "WITH %s%s AS %s(%s) "
                .formatted(
                        recursive ? "RECURSIVE " : "",
                        name,
                        dice.pick("||||MATERIALIZED |NOT MATERIALIZED "),
                        definition.sql());
        return after(head, definition.with(name), body);
    }

    /** Generates a query that can read a named one, and puts the definition before it. */
    Query after(String head, Query named, Supplier<Query> body) {
        draft.named.add(named);
        Query query = body.get();
        draft.named.remove(named);
        boolean merged = query.sql().startsWith("WITH ");
        if (!merged) {
            return query.with(head + query.sql());
        }
        String list = head.strip() + ", " + query.sql().replaceFirst("WITH (RECURSIVE )?", "");
        boolean recursive = query.sql().startsWith("WITH RECURSIVE");
        return query.with(recursive ? list.replaceFirst("WITH (RECURSIVE )?", "WITH RECURSIVE ") : list);
    }

    Query values() {
        List<Kind> kinds = List.of(Kind.INT, draft.dice.pick(List.of(Kind.TEXT, Kind.NUMERIC, Kind.DATE)));
        List<String> rows = draft.dice.several(
                1,
                3,
                () -> "(%s, %s)"
                        .formatted(draft.write(draft.value(kinds.get(0))), draft.write(draft.value(kinds.get(1)))));
        return new Query(
                "VALUES " + String.join(", ", rows),
                kinds.stream().map(kind -> new Expr("", kind)).toList());
    }

    String positions(int count) {
        return String.join(
                ", ",
                IntStream.rangeClosed(1, count).mapToObj(i -> i + direction()).toList());
    }

    String direction() {
        return draft.dice.pick("|| ASC| DESC| DESC") + draft.dice.pick("|||| NULLS FIRST| NULLS LAST");
    }

    String limit() {
        String count = draft.write(draft.oneOf(Kind.INT, "0|1|1|2|3|3|5|10"));
        String offset = draft.dice.maybe(25, () -> " OFFSET " + draft.write(draft.oneOf(Kind.INT, "0|1|2")));
        return draft.dice.chance(70) ? " LIMIT " + count + offset : offset + " FETCH FIRST " + count + " ROWS ONLY";
    }

    private Block block(List<Expr> outer) {
        return new Block(draft, From.any(draft, level == 1 ? 3 : level == 2 ? 2 : 1, outer), outer);
    }

    private Query limited(Query query) {
        return query.with(query.sql() + " ORDER BY " + positions(query.outputs().size()) + limit());
    }

    private Query setOperation(List<Kind> kinds, List<Expr> outer) {
        Dice dice = draft.dice;
        Query first = nested(() -> block(outer).any(kinds, Expr::respelled));
        List<Kind> found = first.outputs().stream().map(Expr::kind).toList();
        StringBuilder sql = new StringBuilder(first.sql());
        do {
            String side = nested(() -> block(outer).any(found, Expr::respelled)).sql();
            sql.append(dice.pick(
                    " UNION | UNION | UNION ALL | UNION ALL | INTERSECT | EXCEPT | INTERSECT ALL | EXCEPT ALL "));
            sql.append(dice.chance(20) ? "(" + side + ")" : side);
        } while (draft.nests(25));
        Query query = first.with(sql.toString());
        return dice.chance(25) ? limited(query) : query;
    }

    /** Counts to three in its first column, and carries a value along in its second. */
    private Query recursive(String name) {
        Dice dice = draft.dice;
        Expressions expressions = draft.expressions;
        From start = From.of(dice.pick(draft.episode.tables), draft);
        Scope first = Scope.of(start.columns());
        Kind kind = expressions.kind(first);
        Query shape = new Query("", List.of(new Expr("", Kind.INT), new Expr("", kind)));
        From joined = From.of(dice.pick(draft.episode.tables), draft);
        Scope next = Scope.of(Scope.concat(shape.columnsAs(name), joined.columns()));
        // Both terms must have one type and collation.
        String collate = kind == Kind.TEXT || kind == Kind.CHAR ? " COLLATE \"default\"" : "";
        boolean all = dice.chance(60);
        UnaryOperator<Expr> spelling = all ? UnaryOperator.identity() : Expr::respelled;
        return shape.with("""
                SELECT 1 AS c1, %s AS c2 FROM %s%s UNION %s\
                SELECT %s.c1 + 1, %s FROM %5$s JOIN %s ON %s = %5$s.c1 WHERE %5$s.c1 < 3%s""".formatted(
                        kind.cast(spelling.apply(expressions.of(kind, first, 1)).sql()) + collate,
                        start.sql(),
                        expressions.where(60, first),
                        all ? "ALL " : "",
                        name,
                        kind.cast(spelling.apply(expressions.of(kind, next, 1)).sql()) + collate,
                        joined.sql(),
                        joined.columns().get(0).sql(),
                        dice.maybe(40, () -> " AND " + expressions.condition(next, 0))));
    }

    private Query nested(Supplier<Query> part) {
        level++;
        Query query = part.get();
        level--;
        return query;
    }
}
