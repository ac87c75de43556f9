package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An expression for the enclave whose type may still be chosen.
 *
 * @param type null for a string literal or NULL, which takes the type that its place asks for
 * @param supplier gives the value in its own type; and in another if the driver or PostgreSQL can cast it, else null
 */
record Term(@Nullable Type type, Collating collating, Function<Type, @Nullable Expr> supplier) {
    static final Term NULL = new Term(null, Collating.DEFAULT, Expr.Null::new);

    /** Bounds the expressions that are written out twice, which could otherwise double at each level. */
    private static final int MAX_REPEATED_NODES = 2000;

    static Term of(Expr expr) {
        return of(expr, Collating.DEFAULT);
    }

    static Term of(Expr expr, Collating collating) {
        return new Term(expr.type(), collating, type -> type == expr.type() ? expr : null);
    }

    /** Its type where nothing else decides. */
    Type ownType() {
        return type == null ? Type.TEXT : type;
    }

    Expr expr() {
        return as(ownType());
    }

    /** The value cast to the type. VARCHAR and TEXT count as one. */
    Expr as(Type target) {
        boolean same = type != null && Casts.same(type, target);
        if (type != null && !same && Casts.inEnclave(type, target)) {
            return new Expr.Call(Op.CAST, target, expr());
        }
        Expr supplied = supplier.apply(type != null && same ? type : target);
        if (supplied == null) {
            throw new Unsupported("a conversion from " + ownType().sqlName() + " to " + target.sqlName());
        }
        return supplied;
    }

    /** The value as TEXT, with the trailing spaces of a CHAR. */
    Expr withPadding() {
        return type == Type.CHAR ? new Expr.Call(Op.WITH_PADDING, Type.TEXT, expr()) : as(Type.TEXT);
    }

    /** The same term, checked to be small enough to use more than once. */
    Term repeated() {
        if (type != null && size(expr()) > MAX_REPEATED_NODES) {
            throw new FedbException("54001", "an expression on confidential values is too complex");
        }
        return this;
    }

    private static int size(Expr expr) {
        return expr instanceof Expr.Call call
                ? 1 + call.operands().stream().mapToInt(Term::size).sum()
                : 1;
    }
}
