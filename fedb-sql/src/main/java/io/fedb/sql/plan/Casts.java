package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.syntax.TypeName;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** PostgreSQL's rules for choosing types, for the types that the enclave has. */
final class Casts {
    /** Each of these casts implicitly to those after it. */
    private static final List<Type> NUMBERS =
            List.of(Type.SMALLINT, Type.INTEGER, Type.BIGINT, Type.NUMERIC, Type.REAL, Type.DOUBLE);

    private static final List<Type> MOMENTS = List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMPTZ);

    private Casts() {}

    static boolean isNumber(Type type) {
        return NUMBERS.contains(type);
    }

    static boolean isInteger(Type type) {
        return type == Type.SMALLINT || type == Type.INTEGER || type == Type.BIGINT;
    }

    static boolean isFloat(Type type) {
        return type == Type.REAL || type == Type.DOUBLE;
    }

    static boolean isTemporal(Type type) {
        return MOMENTS.contains(type) || type == Type.TIME || type == Type.INTERVAL;
    }

    /** Whether PostgreSQL makes the cast unasked, to fit an argument to a function. */
    static boolean implicit(Type from, Type to) {
        boolean alike = (isNumber(from) && isNumber(to)) || (MOMENTS.contains(from) && MOMENTS.contains(to));
        return from == to || (from.isText() && to.isText()) || (alike && wider(from, to) == to);
    }

    static boolean same(Type a, Type b) {
        return a == b || (a.isText() && b.isText() && a != Type.CHAR && b != Type.CHAR);
    }

    /** Whether the cast is always left to {@link Op#CAST}. {@link Conversions} has those that need not be. */
    static boolean inEnclave(Type from, Type to) {
        if (to.isText()) {
            return from.isText() || isInteger(from) || from == Type.NUMERIC || from == Type.BOOLEAN;
        }
        Set<Type> pair = EnumSet.of(from, to);
        return (isNumber(from) && isNumber(to))
                || pair.equals(EnumSet.of(Type.BOOLEAN, Type.INTEGER))
                || pair.equals(EnumSet.of(Type.DATE, Type.TIMESTAMP))
                || (from == Type.TIMESTAMP && to == Type.TIME);
    }

    /** Whether the driver can read a value as one type and hand it over as the other. */
    static boolean inDriver(Type from, Type to) {
        return from == to || from.isText() || to.isText() || (MOMENTS.contains(from) && MOMENTS.contains(to));
    }

    static boolean assignable(Type from, Type to) {
        return from == to
                || to.isText()
                || (isNumber(from) && isNumber(to))
                || (MOMENTS.contains(from) && (MOMENTS.contains(to) || (to == Type.TIME && from != Type.DATE)));
    }

    /** The type that CASE, COALESCE or an IN list gives its values. */
    static Type common(List<Term> terms) {
        Type common = null;
        for (Term term : terms) {
            Type type = term.type();
            if (type != null) {
                common = common == null ? type : common.isText() && type.isText() ? common : wider(common, type);
            }
        }
        return common == null ? Type.TEXT : common;
    }

    /** The type in which a comparison or arithmetic takes place. */
    static Type operand(Term left, Term right) {
        Type a = left.type() == null ? right.ownType() : left.ownType();
        Type b = right.type() == null ? a : right.ownType();
        if (a.isText() && b.isText()) {
            boolean padded = (a == Type.CHAR || b == Type.CHAR) && a != Type.TEXT && b != Type.TEXT;
            return padded ? Type.CHAR : Type.TEXT;
        }
        return a != b && isNumber(a) && isNumber(b) && isFloat(wider(a, b)) ? Type.DOUBLE : wider(a, b);
    }

    /** The type as SQL. */
    static String sql(Type type, int modifier) {
        String name = type.castName();
        int packed = modifier - TypeName.HEADER_BYTES;
        if (modifier < 0) {
            return name;
        } else if (type == Type.NUMERIC) {
            return name + "(" + (packed >> 16) + "," + (((packed & 0x7FF) ^ 0x400) - 0x400) + ")";
        }
        return name + "(" + (type.isText() ? packed : modifier) + ")";
    }

    /** Applies a type modifier, by {@link Op#FIT} or {@link Op#TRUNCATE}. */
    static Expr fit(Op op, Expr value, int modifier) {
        if (modifier >= 0 && value.type() == Type.INTERVAL) {
            throw new Unsupported("an interval with fields or a precision");
        }
        return modifier < 0 || value instanceof Expr.Null
                ? value
                : new Expr.Call(op, value.type(), modifier, List.of(value));
    }

    private static Type wider(Type a, Type b) {
        for (List<Type> order : List.of(NUMBERS, MOMENTS)) {
            if (order.contains(a) && order.contains(b)) {
                return order.indexOf(a) > order.indexOf(b) ? a : b;
            }
        }
        if (a != b) {
            throw new Unsupported("combining " + a.sqlName() + " and " + b.sqlName());
        }
        return a;
    }
}
