package io.fedb.system.generator;

import java.util.List;

/**
 * A FROM clause.
 *
 * @param identity columns such that rows which are equal in them cannot be told apart; null if there are none
 */
record From(String sql, List<Expr> columns, List<Expr> identity) {
    static From of(Table table, Draft draft) {
        String alias = draft.newName("a");
        List<Expr> columns = table.columnsAs(alias);
        return new From(table.name() + " " + alias, columns, columns.subList(0, 1));
    }

    /** From one item to so many, joined in any way. */
    static From any(Draft draft, int most, List<Expr> outer) {
        From from = item(draft, outer);
        for (int count = 1; count < most && draft.dice.chance(35); count++) {
            from = from.join(draft, outer);
        }
        return from;
    }

    /** Two tables, for a statement that locks their rows or writes what it reads. */
    From innerJoin(Table table, Draft draft) {
        From right = of(table, draft);
        return with(" JOIN ", right, " ON " + draft.expressions.link(columns, right.columns, "="));
    }

    private static From item(Draft draft, List<Expr> outer) {
        Dice dice = draft.dice;
        if (!draft.named.isEmpty() && dice.chance(60)) {
            return of(dice.pick(draft.named), draft);
        } else if (draft.nests(20)) {
            return derived(draft, outer);
        }
        return of(dice.pick(dice.chance(6) ? draft.episode.views : draft.episode.tables), draft);
    }

    private static From derived(Draft draft, List<Expr> outer) {
        Query query = draft.dice.chance(8) ? draft.queries.values() : draft.queries.any(null, outer);
        return of(query.with("(" + query.sql() + ")"), draft);
    }

    private static From of(Query query, Draft draft) {
        String alias = draft.newName("d");
        List<Expr> columns = query.columnsAs(alias);
        String names = query.sql().startsWith("(VALUES") ? " (c1, c2)" : "";
        return new From(
                query.sql() + " " + alias + names, columns, columns.stream().allMatch(Expr::uniform) ? columns : null);
    }

    private From join(Draft draft, List<Expr> outer) {
        Dice dice = draft.dice;
        if (draft.nests(15)) {
            From right = derived(draft, Scope.concat(columns, outer));
            return dice.chance(50)
                    ? with(" CROSS JOIN LATERAL ", right, "")
                    : with(" LEFT JOIN LATERAL ", right, " ON true");
        }
        From right = item(draft, outer);
        String how = dice.pick("|||INNER |LEFT |LEFT |LEFT OUTER |RIGHT |FULL ");
        String join = " " + how + "JOIN ";
        if (dice.chance(6)) {
            return with(" CROSS JOIN ", right, "");
        } else if (sql.matches("t\\d \\w+") && right.sql.matches("t\\d \\w+") && dice.chance(10)) {
            return with(join, right, " USING (" + dice.pick("id|text_0|int_1|numeric_0|text_1, int_2") + ")");
        }
        // PostgreSQL makes a full join only on an equality.
        String operator = how.equals("FULL ") ? "=" : dice.pick("=|=|=|=|=|<|>=|IS NOT DISTINCT FROM");
        Scope scope = Scope.nested(Scope.concat(columns, right.columns), outer);
        String link = draft.expressions.link(columns, right.columns, operator);
        boolean bare = how.equals("FULL ") && link.equals("true");
        return with(
                join,
                right,
                " ON " + link + dice.maybe(bare ? 0 : 25, () -> " AND " + draft.expressions.condition(scope, 1)));
    }

    private From with(String join, From right, String condition) {
        return new From(
                sql + join + right.sql + condition,
                Scope.concat(columns, right.columns),
                identity == null || right.identity == null ? null : Scope.concat(identity, right.identity));
    }
}
