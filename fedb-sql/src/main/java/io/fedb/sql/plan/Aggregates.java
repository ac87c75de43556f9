package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.TextRules;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the aggregate calls of a block that the tail groups. */
final class Aggregates {
    private final Planning planning;
    private final Grouping grouping;
    private final Rows input;

    Aggregates(Planning planning, Source source, Grouping grouping) {
        this.planning = planning;
        this.grouping = grouping;
        this.input = new Rows(planning, source, null);
    }

    Term compile(Node call) {
        Term known = grouping.compiled.get(call);
        if (known == null) {
            known = switch (call.name().builtin()) {
                case "string_agg" -> join(call);
                case "percentile_disc", "percentile_cont" -> percentile(call);
                default -> simple(planning, input, call, grouping::add);
            };
            grouping.compiled.put(call, known);
        }
        return known;
    }

    /** Compiles count, sum, avg, min or max on the rows. The function gives the aggregate its place. */
    static Term simple(Planning planning, Rows rows, Node call, Function<Operator.Aggregate, Expr> place) {
        if (!Routines.AGGREGATES.contains(call.name().builtin())
                || call.has(Form.ORDER_BY)
                || call.arguments().size() != 1) {
            throw new Unsupported((call.has(Form.OVER) ? "the window function " : "the aggregate ")
                    + call.name()
                    + (call.has(Form.ORDER_BY) ? " with ORDER BY" : ""));
        }
        Operator.Function function =
                Operator.Function.valueOf(call.name().last().toUpperCase(Locale.ROOT));
        Node operand = call.arguments().get(0).bare();
        boolean distinct = call.has(Form.DISTINCT);
        List<Expr> filters = filters(rows, call);
        Term argument = null;
        boolean count = function == Operator.Function.COUNT;
        boolean everyRow =
                operand.is(Form.STAR) ? operand.name().parts().isEmpty() : operand.is(Form.LITERAL) && !distinct;
        Expr present = count && !everyRow && !(distinct && planning.bindings.carried(operand) != null)
                ? rows.isPresent(operand)
                : null;
        if (present != null) {
            filters.add(present);
            argument = distinct ? Term.of(rows.groupKey(operand)) : null;
        } else if (!count || !everyRow) {
            argument = rows.term(operand);
        }
        Type type = argument == null || count ? Type.BIGINT : resultType(function, argument);

        Expr value = place.apply(new Operator.Aggregate(
                function,
                argument == null ? null : argument.expr(),
                distinct,
                all(filters),
                type,
                type.isText() && argument != null
                        ? planning.collations.order(type, argument.collating())
                        : TextRules.CODE_POINT_ORDER));
        return rows.compiler.result(value, argument == null ? List.of() : List.of(argument));
    }

    /** Joins each value after its delimiter, and then cuts the first delimiter off. */
    private Term join(Node call) {
        List<Term> arguments = input.compiler.terms(call.arguments());
        Term text = arguments.get(0);
        boolean distinct = call.has(Form.DISTINCT);
        if (arguments.size() != 2
                || !text.ownType().isText()
                || (distinct && !Placement.isConstant(call.arguments().get(1)))) {
            throw new Unsupported("the aggregate string_agg on these arguments");
        }
        List<Operator.SortKey> order = new ArrayList<>(
                call.items(Form.ORDER_BY).stream().map(input::sortKey).toList());
        if (distinct && order.isEmpty()) {
            order.add(new Operator.SortKey(
                    planning.collations.orderKey(text.as(Type.TEXT), text.collating()), false, false));
        }
        if (!order.isEmpty()) {
            grouping.sortBy(order);
        }
        Expr value = text.repeated().as(Type.TEXT);
        Expr delimiter = new Expr.Call(
                Op.COALESCE, Type.TEXT, arguments.get(1).repeated().as(Type.TEXT), constant("", Type.TEXT));
        List<Expr> filters = filters(input, call);
        filters.add(Predicates.not(Predicates.call(Op.IS_NULL, value)));
        Expr joined = grouping.add(new Operator.Aggregate(
                Operator.Function.CONCAT,
                new Expr.Call(Op.CONCAT, Type.TEXT, delimiter, value),
                distinct,
                all(filters),
                Type.TEXT));
        Expr start = new Expr.Call(
                Op.ADD,
                Type.INTEGER,
                first(new Expr.Call(Op.LENGTH, Type.INTEGER, delimiter), filters),
                constant("1", Type.INTEGER));
        return input.compiler.result(new Expr.Call(Op.SUBSTRING, Type.TEXT, joined, start), arguments);
    }

    /** Numbers the values of each group in order, and picks by those numbers. */
    private Term percentile(Node call) {
        Node fraction = call.arguments().get(0).bare();
        List<Node> keys = call.items(Form.ORDER_BY);
        boolean literal = fraction.is(Form.LITERAL) && fraction.token().value().matches("0?\\.[0-9]+|0|1|1\\.0*");
        if (!literal || keys.size() != 1) {
            throw new Unsupported(
                    "the aggregate " + call.name() + " with a fraction that is not a literal from 0 to 1");
        }
        if (grouping.hasSets()) {
            throw new Unsupported("the aggregate " + call.name() + " with grouping sets");
        }
        planning.values.pin(fraction);
        Term value = input.term(keys.get(0).child(0).bare()).repeated();
        List<Expr> filters = filters(input, call);
        filters.add(Predicates.not(Predicates.call(Op.IS_NULL, value.expr())));
        Operator.Aggregate count =
                new Operator.Aggregate(Operator.Function.COUNT, null, false, all(filters), Type.BIGINT);
        List<Operator.SortKey> order = List.of(Rows.sortKey(planning, value, keys.get(0)));
        Expr unbounded = new Expr.Null(Type.BIGINT);
        Expr before = window(order, constant("-1", Type.BIGINT), count);
        Expr total = window(List.of(), unbounded, count);
        Expr one = constant("1", Type.DOUBLE);
        Expr share = input.term(fraction).as(Type.DOUBLE);
        Expr after = new Expr.Call(Op.ADD, Type.DOUBLE, before, one);
        if (call.isCall("percentile_disc")) {
            Expr place = new Expr.Call(Op.MULTIPLY, Type.DOUBLE, share, total);
            Expr earliest = Predicates.call(
                    Op.OR, Predicates.call(Op.LESS, before, place), Predicates.call(Op.LESS, before, one));
            return input.compiler.result(
                    first(value.expr(), with(filters, Predicates.call(Op.GREATER_OR_EQUAL, after, place), earliest)),
                    List.of(value));
        } else if (!Casts.isNumber(value.ownType())) {
            throw new Unsupported(
                    "the aggregate percentile_cont on " + value.ownType().sqlName());
        }
        Expr place =
                new Expr.Call(Op.MULTIPLY, Type.DOUBLE, share, new Expr.Call(Op.SUBTRACT, Type.DOUBLE, total, one));
        List<Expr> below = with(
                filters, Predicates.call(Op.LESS_OR_EQUAL, before, place), Predicates.call(Op.GREATER, after, place));
        List<Expr> above = with(
                filters,
                Predicates.call(Op.GREATER, before, place),
                Predicates.call(Op.LESS, new Expr.Call(Op.SUBTRACT, Type.DOUBLE, before, one), place));
        Expr low = first(value.as(Type.DOUBLE), below);
        Expr rise = new Expr.Call(Op.SUBTRACT, Type.DOUBLE, first(value.as(Type.DOUBLE), above), low);
        Expr proportion = first(new Expr.Call(Op.SUBTRACT, Type.DOUBLE, place, before), below);
        Expr between =
                new Expr.Call(Op.ADD, Type.DOUBLE, low, new Expr.Call(Op.MULTIPLY, Type.DOUBLE, proportion, rise));
        return Term.of(new Expr.Call(Op.COALESCE, Type.DOUBLE, between, low));
    }

    /** A count over each group's rows from its first, as a double. */
    private Expr window(List<Operator.SortKey> order, Expr end, Operator.Aggregate count) {
        Expr.Column target = input.reserve(Type.BIGINT);
        grouping.windows.add(new Operator.Window(
                grouping.keys(),
                order,
                false,
                new Expr.Null(Type.BIGINT),
                end,
                Operator.Window.Kind.FRAME,
                count,
                target.index()));
        return Term.of(target).as(Type.DOUBLE);
    }

    private Expr first(Expr value, List<Expr> filters) {
        return grouping.add(new Operator.Aggregate(Operator.Function.FIRST, value, false, all(filters), value.type()));
    }

    private Expr constant(String text, Type type) {
        return planning.values.constant(text, type).expr();
    }

    private static List<Expr> with(List<Expr> filters, Expr... more) {
        return Stream.concat(filters.stream(), Stream.of(more)).toList();
    }

    private static List<Expr> filters(Rows rows, Node call) {
        return new ArrayList<>(
                call.items(Form.FILTER).stream().map(rows.compiler::condition).toList());
    }

    private static @Nullable Expr all(List<Expr> filters) {
        return filters.isEmpty() ? null : Predicates.all(Op.AND, filters);
    }

    private static Type resultType(Operator.Function function, Term argument) {
        Type type = argument.ownType();
        if (function == Operator.Function.MIN || function == Operator.Function.MAX) {
            return type == Type.VARCHAR ? Type.TEXT : type;
        } else if (!Casts.isNumber(type)) {
            throw new Unsupported(
                    "the aggregate " + function.name().toLowerCase(Locale.ROOT) + " on " + type.sqlName());
        } else if (function == Operator.Function.AVG) {
            return Casts.isFloat(type) ? Type.DOUBLE : Type.NUMERIC;
        }
        return type == Type.BIGINT ? Type.NUMERIC : Casts.isInteger(type) ? Type.BIGINT : type;
    }
}
