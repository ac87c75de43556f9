package io.fedb.protocol.program;

import io.fedb.protocol.Type;
import java.util.List;

/** A typed expression that the enclave evaluates a vector at a time. */
public sealed interface Expr {
    Type type();

    /** A column of the rows that the enclosing operator or slot reads. */
    record Column(int index, Type type) implements Expr {}

    /** One of the request's sealed values. For an array, the type is its elements'. */
    record Argument(int index, Type type) implements Expr {}

    record Null(Type type) implements Expr {}

    /** The value in the only row of a {@link Nested.Subquery}, or NULL if it has none. A second row is an error. */
    record Subquery(int index, Type type, List<Expr> operands) implements Expr {}

    record Call(Op op, Type type, int option, List<Expr> operands) implements Expr {
        public Call(Op op, Type type, Expr... operands) {
            this(op, type, 0, List.of(operands));
        }
    }
}
