package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles aggregate calls, for groups or for the frames of a window. */
final class Aggregates {
    private static final Map<String, String> SYNONYMS = Map.of(
            "variance", "var_samp", "stddev", "stddev_samp", "bool_and", "min", "every", "min", "bool_or", "max");

    private final Planning planning;
    private final Rows input;
    private final Function<Operator.Aggregate, Expr> place;

    /** The function gives each aggregate its place. */
    Aggregates(Planning planning, Rows input, Function<Operator.Aggregate, Expr> place) {
        this.planning = planning;
        this.input = input;
        this.place = place;
    }

    /** Gathers values into an array, by one of the two functions for that. */
    static Operator.Aggregate array(
            Operator.Function function,
            Term element,
            boolean distinct,
            @Nullable Expr filter,
            List<Operator.SortKey> order) {
        if (element.type() == Type.OPAQUE) {
            throw new Unsupported("an array of values of this type");
        }
        return new Operator.Aggregate(
                function,
                element.expr(),
                distinct,
                filter,
                Type.OPAQUE,
                element.ownType().oid(),
                order,
                null);
    }

    Term compile(Node call) {
        String name = SYNONYMS.getOrDefault(call.name().builtin(), call.name().builtin());
        return switch (name) {
            case "count" -> count(call);
            case "sum", "avg", "min", "max", "var_pop", "var_samp", "stddev_pop", "stddev_samp" ->
                summary(call, function(name));
            case "bit_and", "bit_or", "bit_xor" -> summary(call, function(name));
            case "string_agg" -> join(call);
            case "array_agg" -> {
                Term element = input.term(call.arguments().get(0));
                yield Term.of(place.apply(array(
                        Operator.Function.ARRAY,
                        element,
                        call.has(Form.DISTINCT),
                        all(filters(call)),
                        order(call, element))));
            }
            case "mode", "percentile_disc", "percentile_cont" -> orderedSet(call, function(name));
            default ->
                throw new Unsupported((call.has(Form.OVER) ? "the window function " : "the aggregate ") + call.name());
        };
    }

    private Term count(Node call) {
        Node operand = call.arguments().get(0).bare();
        boolean distinct = call.has(Form.DISTINCT);
        List<Expr> filters = filters(call);
        boolean everyRow =
                operand.is(Form.STAR) ? operand.name().parts().isEmpty() : operand.is(Form.LITERAL) && !distinct;
        Expr present = !everyRow && !(distinct && planning.bindings.carried(operand) != null)
                ? input.isPresent(operand)
                : null;
        Expr argument = null;
        if (present != null) {
            filters.add(present);
            argument = distinct ? input.groupKey(operand) : null;
        } else if (!everyRow) {
            argument = input.term(operand).expr();
        }
        return Term.of(place.apply(
                new Operator.Aggregate(Operator.Function.COUNT, argument, distinct, all(filters), Type.BIGINT)));
    }

    private Term summary(Node call, Operator.Function function) {
        Term argument = input.term(call.arguments().get(0));
        Type type = resultType(function, argument.ownType());
        boolean spread = function.compareTo(Operator.Function.VAR_POP) >= 0;
        Expr value = place.apply(new Operator.Aggregate(
                function,
                spread ? argument.as(type) : argument.expr(),
                call.has(Form.DISTINCT),
                all(filters(call)),
                type,
                planning.collations.order(type, argument.collating()),
                call.has(Form.ORDER_BY) || Casts.isFloat(type) ? order(call, argument) : List.of(),
                null));
        return input.compiler.result(value, List.of(argument));
    }

    /** Joins each value after its delimiter, and then cuts the first delimiter off. */
    private Term join(Node call) {
        List<Term> arguments = input.compiler.terms(call.arguments());
        Term text = arguments.get(0).repeated();
        boolean distinct = call.has(Form.DISTINCT);
        if (arguments.size() != 2
                || !text.ownType().isText()
                || (distinct && !Placement.isConstant(call.arguments().get(1)))) {
            throw new Unsupported("the aggregate string_agg on these arguments");
        }
        Expr value = text.as(Type.TEXT);
        List<Operator.SortKey> order = order(call, Term.of(value, text.collating()));
        Expr delimiter = new Expr.Call(
                Op.COALESCE, Type.TEXT, arguments.get(1).repeated().as(Type.TEXT), constant("", Type.TEXT));
        List<Expr> filters = filters(call);
        filters.add(Predicates.not(Predicates.call(Op.IS_NULL, value)));
        Expr joined = place.apply(new Operator.Aggregate(
                Operator.Function.CONCAT,
                new Expr.Call(Op.CONCAT, Type.TEXT, delimiter, value),
                distinct,
                all(filters),
                Type.TEXT,
                0,
                order,
                null));
        Expr cut = place.apply(new Operator.Aggregate(
                Operator.Function.FIRST,
                new Expr.Call(Op.LENGTH, Type.INTEGER, delimiter),
                false,
                all(filters),
                Type.INTEGER,
                0,
                Placement.isConstant(call.arguments().get(1)) ? List.of() : order,
                null));
        Expr start = new Expr.Call(Op.ADD, Type.INTEGER, cut, constant("1", Type.INTEGER));
        return input.compiler.result(new Expr.Call(Op.SUBSTRING, Type.TEXT, joined, start), arguments);
    }

    private Term orderedSet(Node call, Operator.Function function) {
        Expr fraction = null;
        for (Node argument : call.arguments()) {
            if (!Placement.isConstant(argument)) {
                throw new Unsupported("the aggregate " + call.name() + " with a fraction that reads a column");
            }
            fraction = new Compiler(planning, Compiler.NO_ROW).term(argument).as(Type.DOUBLE);
        }
        Node key = call.items(Form.ORDER_BY).get(0);
        Term value = input.term(key.child(0)).repeated();
        if (function == Operator.Function.PERCENTILE_CONT && value.type() != Type.INTERVAL) {
            value = Term.of(value.as(Type.DOUBLE));
        }
        return input.compiler.result(
                place.apply(new Operator.Aggregate(
                        function,
                        value.expr(),
                        false,
                        all(filters(call)),
                        value.ownType(),
                        0,
                        List.of(Rows.sortKey(planning, value, key)),
                        fraction)),
                List.of(value));
    }

    /** PostgreSQL finds DISTINCT values by sorting them, so they come in order. */
    private List<Operator.SortKey> order(Node call, Term value) {
        return call.has(Form.DISTINCT) && !call.has(Form.ORDER_BY)
                ? List.of(new Operator.SortKey(
                        planning.collations.orderKey(value.expr(), value.collating()), false, false))
                : call.items(Form.ORDER_BY).stream().map(input::sortKey).toList();
    }

    private Expr constant(String text, Type type) {
        return planning.values.constant(text, type).expr();
    }

    private List<Expr> filters(Node call) {
        return new ArrayList<>(
                call.items(Form.FILTER).stream().map(input.compiler::condition).toList());
    }

    private static @Nullable Expr all(List<Expr> filters) {
        return filters.isEmpty() ? null : Predicates.all(Op.AND, filters);
    }

    private static Operator.Function function(String name) {
        return Operator.Function.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private static Type resultType(Operator.Function function, Type type) {
        boolean sum = function == Operator.Function.SUM;
        if (function == Operator.Function.MIN || function == Operator.Function.MAX) {
            return type == Type.VARCHAR ? Type.TEXT : type;
        } else if (function.name().startsWith("BIT_") && Casts.isInteger(type)) {
            return type;
        } else if (type == Type.INTERVAL && (sum || function == Operator.Function.AVG)) {
            return type;
        } else if (!Casts.isNumber(type)) {
            throw new Unsupported(
                    "the aggregate " + function.name().toLowerCase(Locale.ROOT) + " on " + type.sqlName());
        } else if (!sum) {
            return Casts.isFloat(type) ? Type.DOUBLE : Type.NUMERIC;
        }
        return type == Type.BIGINT ? Type.NUMERIC : Casts.isInteger(type) ? Type.BIGINT : type;
    }
}
