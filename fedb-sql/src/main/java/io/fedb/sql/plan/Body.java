package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds what the enclave computes for one of {@link Signatures}, from arguments that have the signature's types. */
interface Body {
    Expr of(List<Expr> arguments, Planning planning);

    static Body op(Op op, Type result) {
        return (arguments, planning) -> new Expr.Call(op, result, 0, arguments);
    }

    static Body then(Body inner, Body outer) {
        return (arguments, planning) -> outer.of(List.of(inner.of(arguments, planning)), planning);
    }

    /** Passes the first argument through a function of its own. */
    static Body first(Body function, Body body) {
        return (arguments, planning) -> {
            List<Expr> changed = new ArrayList<>(arguments);
            changed.set(0, function.of(arguments.subList(0, 1), planning));
            return body.of(changed, planning);
        };
    }

    /** Computes on integers as BIGINT, for an operation whose result always fits the arguments' type. */
    static Body widened(Body body, Type type) {
        return (arguments, planning) -> {
            List<Expr> wide = arguments.stream()
                    .map(each -> Term.of(each).as(Type.BIGINT))
                    .toList();
            return Term.of(body.of(wide, planning)).as(type);
        };
    }

    static Body with(String constant, Type type, Body body) {
        return (arguments, planning) ->
                body.of(plus(arguments, planning.values.constant(constant, type).expr()), planning);
    }

    /** For a result that changed with a major version of PostgreSQL: adds whether the database has that change. */
    static Body since(int version, Body body) {
        return (arguments, planning) -> with(
                        "" + (planning.routines.serverVersion() >= version * 10_000), Type.BOOLEAN, body)
                .of(arguments, planning);
    }

    static Body zoned(Body body) {
        return (arguments, planning) -> body.of(plus(arguments, planning.values.sessionZone()), planning);
    }

    static Body swapped(Body body) {
        return (arguments, planning) -> body.of(List.of(arguments.get(1), arguments.get(0)), planning);
    }

    static Expr twice(Expr expr) {
        return Term.of(expr).repeated().expr();
    }

    static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
