package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The casts that need a time zone or a text format. The enclave makes them only where neither the driver nor PostgreSQL
 * can, since those read more notations.
 */
final class Conversions {
    private static final Set<Type> READ = EnumSet.of(Type.BOOLEAN, Type.UUID, Type.DATE, Type.TIMESTAMP);
    private static final Set<Type> WRITTEN = EnumSet.range(Type.UUID, Type.TIMESTAMPTZ);

    private Conversions() {}

    /** The same term, with these casts as a last resort. */
    static Term extend(Term term, Values values) {
        return new Term(term.type(), term.collating(), target -> {
            Expr supplied = term.supplier().apply(target);
            return supplied != null || target == term.type() ? supplied : convert(term.expr(), target, values);
        });
    }

    /** A date or timestamp as a later type of the three, to be compared with that. It cannot overflow. */
    static Expr widen(Expr value, Type target, Values values) {
        Expr local = value.type() == Type.DATE ? new Expr.Call(Op.WIDEN, Type.TIMESTAMP, value) : value;
        return target == Type.TIMESTAMP ? local : new Expr.Call(Op.WIDEN, target, local, values.sessionZone());
    }

    private static @Nullable Expr convert(Expr value, Type to, Values values) {
        Type from = value.type();
        boolean zoned = from == Type.TIMESTAMPTZ;
        if (to.isText() && (WRITTEN.contains(from) || Casts.isFloat(from))) {
            Expr text = zoned ? inZone(value, Type.TEXT, values) : new Expr.Call(Op.CAST, Type.TEXT, value);
            return Term.of(text).as(to);
        } else if (to.isText() && from == Type.BYTEA) {
            Expr hex = new Expr.Call(
                    Op.ENCODE,
                    Type.TEXT,
                    value,
                    values.constant("hex", Type.TEXT).expr());
            return Term.of(new Expr.Call(
                            Op.CONCAT,
                            Type.TEXT,
                            values.constant("\\x", Type.TEXT).expr(),
                            hex))
                    .as(to);
        } else if (from.isText() && (Casts.isNumber(to) || READ.contains(to))) {
            return new Expr.Call(Op.CAST, to, Term.of(value).as(Type.TEXT));
        } else if (zoned && Casts.assignable(from, to)) {
            return Term.of(inZone(value, Type.TIMESTAMP, values)).as(to);
        } else if (to == Type.TIMESTAMPTZ && (from.isText() || Casts.implicit(from, to))) {
            return inZone(extend(Term.of(value), values).as(Type.TIMESTAMP), to, values);
        }
        return null;
    }

    private static Expr inZone(Expr value, Type to, Values values) {
        return new Expr.Call(Op.CAST, to, value, values.sessionZone());
    }
}
