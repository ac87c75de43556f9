package io.fedb.system.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Generates expressions of a wanted kind from the grammar's rules. */
final class Expressions {
    private static final Pattern HOLE = Pattern.compile("\\{([^{}]+)}");
    private static final List<String> FAILURES =
            List.of("22003", "22007", "22008", "22011", "22012", "2201E", "2201F", "22023", "22P02", "54000");

    private final Draft draft;

    Expressions(Draft draft) {
        this.draft = draft;
    }

    /** Mostly the kind of one of the block's columns. */
    Kind kind(Scope scope) {
        Dice dice = draft.dice;
        return dice.chance(92) && !scope.own().isEmpty()
                ? dice.pick(scope.own()).kind()
                : dice.pick(List.of(Kind.values()));
    }

    Expr any(Scope scope, int depth) {
        return of(kind(scope), scope, depth);
    }

    /** An expression that cannot fail. */
    Expr of(Kind kind, Scope scope, int depth) {
        if (scope.exported() != null && draft.nests(4)) {
            return new Expr("(" + draft.queries.scalar(kind, scope.exported()) + ")", kind);
        }
        boolean leaf = depth <= 0 || draft.dice.chance(scope.has(kind) ? 45 : 15);
        return leaf ? leaf(kind, scope) : apply("scalar", kind, scope, depth, Map.of());
    }

    /** An operation that fails on some values, over operands that cannot. */
    Expr failing(Kind kind, Scope scope) {
        draft.errors.addAll(FAILURES);
        return apply("failing", kind, scope, 1, Map.of());
    }

    /** A key to sort or group by. It reads one of the block's columns, since SQL treats constants otherwise. */
    Expr key(Scope scope) {
        Expr key = draft.withLiterals(() -> any(Scope.of(scope.own()), draft.dice.chance(40) ? 1 : 0));
        boolean reads = scope.own().stream().anyMatch(column -> key.sql().contains(column.sql()));
        return (reads ? key : draft.dice.pick(scope.own())).madeUniform();
    }

    String where(int percent, Scope scope) {
        return draft.dice.maybe(percent, () -> " WHERE " + condition(scope, 2));
    }

    String condition(Scope scope, int depth) {
        Dice dice = draft.dice;
        if (depth > 0 && dice.chance(30)) {
            return "(%s %s %s)"
                    .formatted(
                            condition(scope, depth - 1), dice.pick("AND|OR|OR|AND NOT"), condition(scope, depth - 1));
        } else if (scope.exported() != null && draft.nests(40)) {
            return apply("subquery", Kind.BOOL, scope, 1, Map.of()).sql();
        } else if (!scope.own().isEmpty() && dice.chance(45)) {
            return search(dice.pick(scope.own()));
        }
        return apply("condition", Kind.BOOL, scope, Math.max(depth, 1), Map.of())
                .sql();
    }

    /** Compares one column from each side, if they have a kind in common. */
    String link(List<Expr> left, List<Expr> right, String operator) {
        for (int tries = 0; tries < 5; tries++) {
            Expr one = draft.dice.pick(left);
            List<Expr> others = Scope.ofKind(one.kind(), right);
            if (!others.isEmpty()) {
                return one.sql() + " " + operator + " "
                        + draft.dice.pick(others).sql();
            }
        }
        return "true";
    }

    /** @param parts what the caller supplies for holes of these names */
    Expr apply(String section, Kind kind, Scope scope, int depth, Map<String, Supplier<String>> parts) {
        List<Rule> rules = Rule.of(section, kind, draft.episode.extremes);
        Rule rule = draft.dice.pick(rules);
        for (int tries = 0; tries < 3 && !rule.operands().stream().allMatch(scope::has); tries++) {
            rule = draft.dice.pick(rules);
        }
        Filler filler = new Filler(Map.of("T", kind, "U", kind(scope), "V", kind(scope)), scope, depth - 1, parts);
        return new Expr(filler.fill(rule.template()), kind);
    }

    /** A test of a column against values, which is where markers are used. */
    private String search(Expr column) {
        if (column.column() != null && column.column().optional() && draft.dice.chance(40)) {
            return "(%s %s fedb.public(%s))"
                    .formatted(
                            column.sql(),
                            draft.dice.pick("=|<>|<|>=|IS DISTINCT FROM"),
                            draft.write(draft.value(column.kind())));
        }
        Supplier<String> value = () ->
                draft.write(column.column() == null ? draft.value(column.kind()) : draft.valueNear(column.column()));
        return apply("search", column.kind(), Scope.of(List.of()), 0, Map.of("column", column::sql, "value", value))
                .sql();
    }

    private Expr leaf(Kind kind, Scope scope) {
        Dice dice = draft.dice;
        List<Expr> outer = Scope.ofKind(kind, scope.outer());
        List<Expr> columns = !outer.isEmpty() && dice.chance(20) ? outer : Scope.ofKind(kind, scope.own());
        return !columns.isEmpty() && dice.chance(88)
                ? dice.pick(columns)
                : new Expr(draft.write(draft.value(kind)), kind);
    }

    /** Fills the holes of one template. */
    private final class Filler {
        private final Map<String, Kind> variables;
        private final Scope scope;
        private final int depth;
        private final Map<String, Supplier<String>> parts;
        private final List<String> filled = new ArrayList<>();

        Filler(Map<String, Kind> variables, Scope scope, int depth, Map<String, Supplier<String>> parts) {
            this.variables = variables;
            this.scope = scope;
            this.depth = depth;
            this.parts = parts;
        }

        String fill(String template) {
            return HOLE.matcher(template).replaceAll(hole -> {
                filled.add(hole(hole.group(1)));
                return Matcher.quoteReplacement(filled.get(filled.size() - 1));
            });
        }

        private String hole(String hole) {
            String rest = hole.substring(1);
            if (parts.containsKey(hole)) {
                return parts.get(hole).get();
            } else if (hole.matches("\\d")) {
                return filled.get(Integer.parseInt(hole) - 1);
            } else if (hole.matches("=[A-Z]+")) {
                return draft.write(draft.value(kindOf(rest)));
            } else if (hole.equals("condition")) {
                return condition(scope, depth);
            } else if (hole.startsWith("rows ")) {
                List<Kind> kinds =
                        Stream.of(hole.split(" ")).skip(1).map(this::kindOf).toList();
                return draft.queries.any(kinds, scope.exported()).sql();
            }
            return switch (hole.charAt(0)) {
                case '?' -> draft.write(draft.oneOf(Kind.TEXT, rest));
                case '#' -> draft.write(draft.oneOf(Kind.INT, rest));
                case '!' -> typed(of(kindOf(rest), scope, depth)).madeUniform().sql();
                case '@' ->
                    draft.withLiterals(() -> typed(of(kindOf(rest), scope, depth)))
                            .madeUniform()
                            .sql();
                default ->
                    hole.contains("|")
                            ? draft.dice.pick(hole)
                            : of(kindOf(hole), scope, depth).sql();
            };
        }

        /** A polymorphic function cannot take a bare string. */
        private Expr typed(Expr operand) {
            return operand.kind() == Kind.TEXT && operand.sql().matches("(?s)['\0].*")
                    ? new Expr(Kind.TEXT.cast(operand.sql()), Kind.TEXT)
                    : operand;
        }

        private Kind kindOf(String name) {
            return variables.containsKey(name) ? variables.get(name) : Kind.valueOf(name);
        }
    }
}
