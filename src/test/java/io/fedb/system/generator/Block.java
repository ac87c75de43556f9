package io.fedb.system.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Generates one SELECT, up to its ORDER BY. */
final class Block {
    private final Draft draft;
    private final Dice dice;
    private final Expressions expressions;
    private final From from;
    private final Scope rows;
    private final StringBuilder clauses = new StringBuilder();

    /** What the select list can read, and what tells those rows apart. */
    private Scope results;

    private List<Expr> identity;
    private boolean grouped;
    private String namedWindow = "";

    Block(Draft draft, From from, List<Expr> outer) {
        this.draft = draft;
        this.dice = draft.dice;
        this.expressions = draft.expressions;
        this.from = from;
        rows = Scope.nested(from.columns(), outer);
        results = rows;
        identity = from.identity();
        List<String> conditions = new ArrayList<>();
        if (!outer.isEmpty() && dice.chance(60)) {
            conditions.add(expressions.link(from.columns(), outer, dice.pick("=|=|=|<|>=|<>")));
        }
        if (dice.chance(conditions.isEmpty() ? 65 : 30)) {
            conditions.add(expressions.condition(rows, 2));
        }
        clauses.append(conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    /** Gives exactly one row. */
    Query aggregated(Kind kind) {
        return select("", List.of(aggregate(kind)));
    }

    /**
     * Gives columns of these kinds, or of any if that is null.
     *
     * @param spelling what to apply to each output
     */
    Query any(List<Kind> kinds, UnaryOperator<Expr> spelling) {
        if (dice.chance(25)) {
            group();
        }
        boolean windowed = dice.chance(12);
        boolean distinct = dice.chance(8);
        List<Expr> outputs = new ArrayList<>();
        for (int i = 0, count = kinds == null ? dice.between(1, 4) : kinds.size(); i < count; i++) {
            Kind kind = kinds == null ? expressions.kind(results) : kinds.get(i);
            Expr output;
            if (windowed && dice.chance(60)) {
                output = window(kinds == null && dice.chance(40) ? Kind.BIGINT : kind);
            } else if (grouped && dice.chance(results.has(kind) ? 25 : 90)) {
                output = aggregate(kind);
            } else {
                output = expressions.of(kind, results, 2);
            }
            outputs.add(spelling.apply(distinct ? output.madeUniform() : output));
        }
        return select(distinct ? "DISTINCT " : "", outputs);
    }

    /** Keeps the first row of each key. Outputs that follow the keys break all ties. */
    Query distinctOn() {
        List<Expr> keys = dice.several(1, 2, () -> expressions.key(rows));
        List<Expr> outputs = Scope.concat(
                keys, dice.several(1, 3, () -> expressions.any(rows, 1).madeUniform()));
        Query query = select("DISTINCT ON (" + Draft.list(keys) + ") ", outputs);
        return query.with(query.sql() + " ORDER BY " + draft.queries.positions(outputs.size()));
    }

    /** Cuts the rows off in an order that the outputs need not show. */
    Query firstRows(List<Kind> kinds) {
        List<Expr> outputs = kinds == null
                ? dice.several(1, 4, () -> expressions.any(rows, 1))
                : kinds.stream().map(kind -> expressions.of(kind, rows, 1)).toList();
        Query query = select("", outputs);
        String order = query.sql() + " ORDER BY " + sortKeys(rows);
        return query.with(
                identity == null || dice.chance(25)
                        ? order + " FETCH FIRST " + dice.between(1, 4) + " ROWS WITH TIES"
                        : order + ", " + Draft.list(identity) + draft.queries.limit());
    }

    private Query select(String modifier, List<Expr> outputs) {
        return new Query(
                "SELECT " + modifier + Query.labelled(outputs) + " FROM " + from.sql() + clauses + namedWindow,
                outputs);
    }

    private void group() {
        List<Expr> keys = dice.several(0, 3, () -> expressions.key(rows)).stream()
                .distinct()
                .toList();
        List<Expr> own = new ArrayList<>(keys);
        own.addAll(dice.several(1, 2, () -> aggregate(dice.chance(30) ? Kind.BIGINT : expressions.kind(rows))));
        String list = Draft.list(keys);
        identity = keys.isEmpty() ? null : keys;
        if (!keys.isEmpty() && dice.chance(15)) {
            String sets = "GROUPING SETS ((" + list + "), (" + dice.pick(keys).sql() + "), ())";
            list = dice.pick(List.of("ROLLUP (" + list + ")", "CUBE (" + list + ")", sets));
            own.add(new Expr("grouping(" + Draft.list(keys) + ")", Kind.INT));
            keys.stream().filter(key -> !from.columns().contains(key)).forEach(key -> draft.setKeys.add(key.sql()));
            identity = null;
        }
        List<Expr> bareKeys = keys.stream().filter(from.columns()::contains).toList();
        results = new Scope(own, rows.outer(), Scope.concat(bareKeys, rows.outer()));
        grouped = true;
        clauses.append(keys.isEmpty() ? "" : " GROUP BY " + list);
        clauses.append(dice.maybe(30, () -> " HAVING " + expressions.condition(results, 1)));
    }

    private Expr aggregate(Kind kind) {
        Scope scope = Scope.of(from.columns());
        Map<String, Supplier<String>> parts = Map.of("filter", () -> filter(scope), "keys", () -> sortKeys(scope));
        return expressions.apply("aggregate", kind, scope, 2, parts);
    }

    /** A function that tells ties apart gets an order that has none; and only one, in case rows are identical. */
    private Expr window(Kind kind) {
        Scope scope = Scope.of(results.own());
        List<Expr> tieBreakers = dice.chance(55) ? identity : null;
        identity = tieBreakers == null ? identity : null;
        Supplier<String> over = () -> {
            String window = dice.maybe(
                            55, () -> "PARTITION BY " + expressions.key(scope).sql() + " ")
                    + (tieBreakers == null
                            ? peerOrder(scope)
                            : "ORDER BY " + sortKeys(scope) + ", " + Draft.list(tieBreakers)
                                    + dice.maybe(60, () -> frame("ROWS")));
            if (namedWindow.isEmpty() && dice.chance(12)) {
                namedWindow = " WINDOW w AS (" + window + ")";
                return "OVER w";
            }
            return "OVER (" + window + ")";
        };
        String section = tieBreakers != null && dice.chance(70) ? "positional" : "window";
        section = Rule.of(section, kind, draft.episode.extremes).isEmpty() ? null : section;
        return section == null
                ? expressions.of(kind, results, 1)
                : expressions.apply(section, kind, scope, 1, Map.of("over", over, "filter", () -> filter(scope)));
    }

    /** An order and a frame that treat ties alike. */
    private String peerOrder(Scope scope) {
        List<Expr> integers = Scope.ofKind(Kind.INT, scope.own());
        if (!integers.isEmpty() && dice.chance(15)) {
            return "ORDER BY " + dice.pick(integers).sql() + draft.queries.direction() + frame("RANGE");
        }
        return dice.maybe(70, () -> "ORDER BY " + sortKeys(scope) + dice.maybe(25, () -> frame("GROUPS")));
    }

    private String frame(String unit) {
        return " %s BETWEEN %s AND %s%s"
                .formatted(
                        unit,
                        dice.pick("UNBOUNDED PRECEDING|1 PRECEDING|2 PRECEDING|CURRENT ROW"),
                        dice.pick("UNBOUNDED FOLLOWING|1 FOLLOWING|CURRENT ROW"),
                        dice.maybe(10, () -> " EXCLUDE " + dice.pick("CURRENT ROW|GROUP|TIES")));
    }

    private String filter(Scope scope) {
        return dice.maybe(15, () -> " FILTER (WHERE " + expressions.condition(scope, 0) + ")");
    }

    private String sortKeys(Scope scope) {
        return String.join(", ", dice.several(1, 2, () -> {
            Expr key = expressions.key(scope);
            String collate =
                    dice.maybe(key.kind() == Kind.TEXT ? 10 : 0, () -> " COLLATE " + dice.pick("\"C\"|\"und-x-icu\""));
            return key.sql() + collate + draft.queries.direction();
        }));
    }
}
