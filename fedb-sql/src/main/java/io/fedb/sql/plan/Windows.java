package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles window functions. Each is an aggregate over a frame, and fills a column of its own. */
final class Windows {
    /** A window's own words, with {@code #} for each expression and {@code @} for ORDER BY. */
    private static final Pattern SHAPE = Pattern.compile(
            "over \\(( partition by(?<keys>( #| ,)+))?( @)?( (?<unit>rows|range|groups) (between )?(?<start>\\S+ \\S+)( and (?<end>\\S+ \\S+))?)? \\)");

    private static final Expr UNBOUNDED = new Expr.Null(Type.BIGINT);
    private static final Operator.Aggregate ROW_COUNT =
            new Operator.Aggregate(Operator.Function.COUNT, null, false, null, Type.BIGINT);

    private record Frame(boolean byPeers, Expr start, Expr end) {}

    private record Window(List<Expr> partition, List<Operator.SortKey> order, Frame frame) {
        Window over(boolean byPeers, Expr start, Expr end) {
            return new Window(partition, order, new Frame(byPeers, start, end));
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
        return add(
                new Window(List.of(), order, new Frame(true, UNBOUNDED, number(-1))),
                Operator.Window.Kind.FRAME,
                ROW_COUNT);
    }

    private Term function(Node call, Window window) {
        Operator.Window.Kind frame = Operator.Window.Kind.FRAME;
        Operator.Window.Kind unit = Operator.Window.Kind.PEER_GROUP;
        return switch (call.name().builtin()) {
            case "row_number" -> Term.of(add(window.over(false, UNBOUNDED, UNBOUNDED), unit, ROW_COUNT));
            case "dense_rank" -> Term.of(add(window.over(true, UNBOUNDED, UNBOUNDED), unit, ROW_COUNT));
            case "rank" ->
                Term.of(new Expr.Call(
                        Op.ADD,
                        Type.BIGINT,
                        add(window.over(true, UNBOUNDED, number(-1)), frame, ROW_COUNT),
                        number(1)));
            case "first_value" ->
                pick(window, frame, rows.term(call.arguments().get(0).bare()));
            case "last_value" ->
                pick(
                        window,
                        Operator.Window.Kind.LAST_ROW,
                        rows.term(call.arguments().get(0).bare()));
            case "lag", "lead" -> shifted(call, window);
            default -> Aggregates.simple(planning, rows, call, aggregate -> add(window, frame, aggregate));
        };
    }

    private Term shifted(Node call, Window window) {
        List<Node> arguments = call.arguments();
        Expr distance = arguments.size() < 2 ? number(1) : distance(arguments.get(1));
        Expr offset = call.isCall("lag") ? new Expr.Call(Op.NEGATE, Type.BIGINT, distance) : distance;
        Window other = window.over(false, offset, offset);
        Term value = pick(
                other, Operator.Window.Kind.FRAME, rows.term(arguments.get(0).bare()));
        if (arguments.size() < 3) {
            return value;
        }
        List<Term> results = List.of(value, rows.term(arguments.get(2).bare()));
        Type type = Casts.common(results);
        Expr exists = Predicates.call(Op.EQUAL, add(other, Operator.Window.Kind.FRAME, ROW_COUNT), number(1));
        return rows.compiler.result(
                new Expr.Call(
                        Op.CASE, type, exists, value.as(type), results.get(1).as(type)),
                results);
    }

    private Term pick(Window window, Operator.Window.Kind kind, Term value) {
        Operator.Aggregate first =
                new Operator.Aggregate(Operator.Function.FIRST, value.expr(), false, null, value.ownType());
        return Term.of(add(window, kind, first), value.collating());
    }

    private Expr add(Window window, Operator.Window.Kind kind, Operator.Aggregate aggregate) {
        Expr.Column target = rows.reserve(aggregate.type());
        Frame frame = window.frame();
        operators.add(new Operator.Window(
                window.partition(),
                window.order(),
                frame.byPeers(),
                frame.start(),
                frame.end(),
                kind,
                aggregate,
                target.index()));
        return target;
    }

    private Window window(Node over) {
        Matcher shape = SHAPE.matcher(shape(over));
        if (!shape.matches()) {
            throw new Unsupported("a named window, or a frame with EXCLUDE,");
        }
        Deque<Node> values = new ArrayDeque<>(over.arguments());
        List<Expr> partition = new ArrayList<>();
        Objects.requireNonNullElse(shape.group("keys"), "")
                .chars()
                .filter(mark -> mark == '#')
                .forEach(mark -> partition.add(rows.groupKey(values.remove().bare())));
        List<Operator.SortKey> order =
                over.items(Form.ORDER_BY).stream().map(rows::sortKey).toList();
        if ("range".equals(shape.group("unit")) && !values.isEmpty()) {
            throw new Unsupported("RANGE with an offset");
        }
        Expr start = bound(Objects.requireNonNullElse(shape.group("start"), "unbounded preceding"), values);
        Expr end = bound(Objects.requireNonNullElse(shape.group("end"), "current row"), values);
        return new Window(partition, order, new Frame(!"rows".equals(shape.group("unit")), start, end));
    }

    private Expr bound(String words, Deque<Node> values) {
        return switch (words) {
            case "# preceding" -> new Expr.Call(Op.NEGATE, Type.BIGINT, distance(values.remove()));
            case "# following" -> distance(values.remove());
            case "current row" -> number(0);
            default -> UNBOUNDED;
        };
    }

    /** An integer literal can be neither negative nor NULL. */
    private Expr distance(Node node) {
        if (!node.is(Form.LITERAL) || LiteralKind.of(node.token()) != LiteralKind.INTEGER) {
            throw new Unsupported("a window's offset that is not an integer literal");
        }
        return planning.values.term(node).as(Type.BIGINT);
    }

    private Expr number(int value) {
        return planning.values.constant(Integer.toString(value), Type.BIGINT).expr();
    }

    private static String shape(Node over) {
        List<String> words = new ArrayList<>();
        List<Token> tokens = over.statement().tokens();
        int at = over.start();
        for (Node child : over.children()) {
            tokens.subList(at, child.start()).forEach(token -> words.add(token.value()));
            words.add(child.is(Form.ORDER_BY) ? "@" : "#");
            at = child.end();
        }
        tokens.subList(at, over.end()).forEach(token -> words.add(token.value()));
        return String.join(" ", words);
    }
}
