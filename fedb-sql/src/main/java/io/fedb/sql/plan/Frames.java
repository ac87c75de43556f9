package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.syntax.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles the frame of a window. */
final class Frames {
    static final Expr UNBOUNDED = new Expr.Null(Type.BIGINT);
    static final Operator.Frame WHOLE = between(Operator.Frame.Unit.ROWS, UNBOUNDED, UNBOUNDED);

    private static final Pattern WORDS = Pattern.compile(
            "(?<unit>\\w+) (between )?(?<start>\\S+ \\w+)( and (?<end>\\S+ \\w+))?( exclude (?<excluded>.+))?");

    private final Planning planning;
    private final Rows rows;
    private final List<Node> sortKeys;
    private final Deque<Node> offsets = new ArrayDeque<>();
    private final List<Expr> checks = new ArrayList<>();

    Frames(Planning planning, Rows rows, List<Node> sortKeys) {
        this.planning = planning;
        this.rows = rows;
        this.sortKeys = sortKeys;
    }

    static Operator.Frame between(Operator.Frame.Unit unit, Expr start, Expr end) {
        return new Operator.Frame(
                unit, UNBOUNDED, start, end, Operator.Frame.Exclusion.NO_OTHERS, new Expr.Null(Type.BOOLEAN));
    }

    Operator.Frame of(@Nullable Node frame) {
        Matcher words = WORDS.matcher(frame == null ? "range unbounded preceding" : frame.word());
        if (!words.matches()) {
            throw new Unsupported("this frame");
        }
        offsets.addAll(frame == null ? List.of() : frame.children());
        Operator.Frame.Unit unit = Operator.Frame.Unit.valueOf(constantName(words.group("unit")));
        if (unit == Operator.Frame.Unit.RANGE && offsets.isEmpty()) {
            unit = Operator.Frame.Unit.GROUPS;
        }
        Expr position = unit == Operator.Frame.Unit.RANGE ? position() : null;
        Expr start = bound(words.group("start"), position);
        Expr end = bound(Objects.requireNonNullElse(words.group("end"), "current row"), position);
        return new Operator.Frame(
                unit,
                position == null ? UNBOUNDED : position,
                start,
                end,
                Operator.Frame.Exclusion.valueOf(
                        constantName(Objects.requireNonNullElse(words.group("excluded"), "no others"))),
                checks.isEmpty() ? new Expr.Null(Type.BOOLEAN) : Predicates.all(Op.AND, checks));
    }

    /** The sort key, in a type in which adding an offset cannot overflow where PostgreSQL's test would not. */
    private Expr position() {
        Term key = rows.term(sortKeys.get(0).child(0)).repeated();
        Type type = key.ownType();
        if (type == Type.TIME || !(Casts.isNumber(type) || Casts.isTemporal(type))) {
            throw new Unsupported("RANGE with an offset on " + type.sqlName());
        }
        return key.as(
                Casts.isFloat(type)
                        ? Type.DOUBLE
                        : Casts.isNumber(type) ? Type.NUMERIC : type == Type.DATE ? Type.TIMESTAMP : type);
    }

    private Expr bound(String words, @Nullable Expr position) {
        Expr current = position == null ? constant("0", Type.BIGINT) : position;
        Type type = current.type();
        if (!words.startsWith("#")) {
            return words.equals("current row") ? current : new Expr.Null(type);
        }
        boolean back = words.endsWith("preceding")
                != (position != null && sortKeys.get(0).word().contains("desc"));
        Expr offset = offset(Casts.isNumber(type) ? type : Type.INTERVAL);
        if (!Casts.isNumber(type)) {
            return Objects.requireNonNull(new Functions(rows.compiler)
                            .bySignature(back ? "-" : "+", List.of(Term.of(current), Term.of(offset))))
                    .expr();
        }
        Expr moved = new Expr.Call(back ? Op.SUBTRACT : Op.ADD, type, current, offset);
        if (position == null) {
            return moved;
        }
        // An infinite distance reaches every number, even from the opposite infinity.
        Expr nan = constant("NaN", type);
        checks.add(Predicates.call(Op.NOT_EQUAL, offset, nan));
        Expr endless = Predicates.call(
                Op.AND,
                Predicates.call(Op.EQUAL, offset, constant("Infinity", type)),
                Predicates.call(Op.NOT_EQUAL, position, nan));
        return new Expr.Call(Op.CASE, type, endless, constant(back ? "-Infinity" : "Infinity", type), moved);
    }

    private Expr offset(Type type) {
        Node node = offsets.remove();
        if (!Placement.isConstant(node)) {
            throw new Unsupported("a frame's offset with a subquery or a function");
        }
        Expr offset =
                new Compiler(planning, Compiler.NO_ROW).term(node).repeated().as(type);
        checks.add(Predicates.call(Op.GREATER_OR_EQUAL, offset, constant("0", type)));
        return offset;
    }

    private Expr constant(String text, Type type) {
        return planning.values.constant(text, type).expr();
    }

    private static String constantName(String words) {
        return words.toUpperCase(Locale.ROOT).replace(' ', '_');
    }
}
