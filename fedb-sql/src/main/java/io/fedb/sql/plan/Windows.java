package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles window functions. Each fills a column of its own. */
final class Windows {
    private static final Expr NO_NUMBER = new Expr.Null(Type.BIGINT);
    static final Operator.Aggregate ROW_COUNT =
            new Operator.Aggregate(Operator.Function.COUNT, null, false, null, Type.BIGINT);

    private record Window(List<Expr> partition, List<Operator.SortKey> order, Operator.Frame frame) {
        Window over(Operator.Frame.Unit unit, Expr start, Expr end) {
            return new Window(partition, order, Frames.between(unit, start, end));
        }
    }

    /** They come after any grouping and HAVING. */
    final List<Operator> operators = new ArrayList<>();

    private final Planning planning;
    private final Rows rows;
    private final Map<Node, Term> compiled = new HashMap<>();

    Windows(Planning planning, Rows rows) {
        this.planning = planning;
        this.rows = rows;
    }

    Term compile(Node call) {
        Term known = compiled.get(call);
        if (known == null) {
            known = function(call, window(call.get(Form.OVER)));
            compiled.put(call, known);
        }
        return known;
    }

    /** How many rows come before a row's peers in the order. */
    Expr rowsBefore(List<Operator.SortKey> order) {
        return countUpTo(new Window(List.of(), order, Frames.WHOLE), number(-1));
    }

    private Term function(Node call, Window window) {
        List<Node> arguments = call.arguments();
        Expr unbounded = Frames.UNBOUNDED;
        return switch (call.name().builtin()) {
            case "row_number" ->
                Term.of(add(
                        window.over(Operator.Frame.Unit.ROWS, unbounded, unbounded),
                        Operator.Window.Kind.UNIT,
                        NO_NUMBER,
                        ROW_COUNT));
            case "dense_rank" ->
                Term.of(add(
                        window.over(Operator.Frame.Unit.GROUPS, unbounded, unbounded),
                        Operator.Window.Kind.UNIT,
                        NO_NUMBER,
                        ROW_COUNT));
            case "rank" -> Term.of(new Expr.Call(Op.ADD, Type.BIGINT, countUpTo(window, number(-1)), number(1)));
            case "percent_rank" -> {
                Expr others = new Expr.Call(Op.SUBTRACT, Type.BIGINT, countUpTo(window, unbounded), number(1));
                yield ratio(countUpTo(window, number(-1)), new Expr.Call(Op.GREATEST, Type.BIGINT, others, number(1)));
            }
            case "cume_dist" -> ratio(countUpTo(window, number(0)), countUpTo(window, unbounded));
            case "ntile" ->
                Term.of(Term.of(add(window, Operator.Window.Kind.TILE, integer(arguments.get(0)), ROW_COUNT))
                        .as(Type.INTEGER));
            case "first_value" -> pick(window, Operator.Window.Kind.NTH_ROW, number(1), arguments.get(0));
            case "nth_value" -> pick(window, Operator.Window.Kind.NTH_ROW, integer(arguments.get(1)), arguments.get(0));
            case "last_value" -> pick(window, Operator.Window.Kind.LAST_ROW, NO_NUMBER, arguments.get(0));
            case "lag", "lead" -> shifted(call, window);
            default ->
                new Aggregates(
                                planning,
                                rows,
                                aggregate -> add(window, Operator.Window.Kind.FRAME, NO_NUMBER, aggregate))
                        .compile(call);
        };
    }

    /** Counts a partition's rows up to the end of a group of peers. */
    private Expr countUpTo(Window window, Expr group) {
        return add(
                window.over(Operator.Frame.Unit.GROUPS, Frames.UNBOUNDED, group),
                Operator.Window.Kind.FRAME,
                NO_NUMBER,
                ROW_COUNT);
    }

    private static Term ratio(Expr part, Expr whole) {
        return Term.of(new Expr.Call(
                Op.DIVIDE,
                Type.DOUBLE,
                Term.of(part).as(Type.DOUBLE),
                Term.of(whole).as(Type.DOUBLE)));
    }

    private Term shifted(Node call, Window window) {
        List<Node> arguments = call.arguments();
        Expr distance = arguments.size() < 2 ? number(1) : integer(arguments.get(1));
        Expr offset = new Expr.Call(call.isCall("lag") ? Op.SUBTRACT : Op.ADD, Type.BIGINT, number(0), distance);
        Window other = window.over(Operator.Frame.Unit.ROWS, offset, offset);
        Term value = pick(other, Operator.Window.Kind.LAST_ROW, NO_NUMBER, arguments.get(0));
        if (arguments.size() < 3) {
            return value;
        }
        List<Term> results = List.of(value, rows.term(arguments.get(2)));
        Type type = Casts.common(results);
        Expr exists = Predicates.call(
                Op.OR,
                Predicates.call(Op.IS_NULL, distance),
                Predicates.call(Op.EQUAL, add(other, Operator.Window.Kind.FRAME, NO_NUMBER, ROW_COUNT), number(1)));
        return rows.compiler.result(
                new Expr.Call(
                        Op.CASE, type, exists, value.as(type), results.get(1).as(type)),
                results);
    }

    private Term pick(Window window, Operator.Window.Kind kind, Expr number, Node argument) {
        Term value = rows.output(argument.bare());
        Operator.Aggregate first =
                new Operator.Aggregate(Operator.Function.FIRST, value.expr(), false, null, value.ownType());
        return Term.of(add(window, kind, number, first), value.collating());
    }

    private Expr add(Window window, Operator.Window.Kind kind, Expr number, Operator.Aggregate aggregate) {
        Expr.Column target = rows.reserve(aggregate.type());
        operators.add(new Operator.Window(
                window.partition(), window.order(), window.frame(), kind, number, aggregate, target.index()));
        return target;
    }

    private Window window(Node over) {
        List<Node> keys = items(over, Form.ORDER_BY);
        return new Window(
                items(over, Form.PARTITION_BY).stream()
                        .map(key -> rows.groupKey(key.bare()))
                        .toList(),
                keys.stream().map(rows::sortKey).toList(),
                new Frames(planning, rows, keys).of(clause(over, Form.FRAME)));
    }

    private List<Node> items(Node window, Form form) {
        Node clause = clause(window, form);
        return clause == null ? List.of() : clause.children();
    }

    /** A window's own clause, or that of the window that it names. */
    private @Nullable Node clause(Node window, Form form) {
        Node named = window.has(Form.NAME) ? planning.bindings.namedWindow(window.get(Form.NAME)) : null;
        return window.has(form) || named == null ? window.find(form) : clause(named, form);
    }

    private Expr integer(Node node) {
        return rows.term(node).as(Type.BIGINT);
    }

    private Expr number(int value) {
        return planning.values.constant(Integer.toString(value), Type.BIGINT).expr();
    }
}
