package io.fedb.protocol.program;

import io.fedb.protocol.Type;
import java.util.List;

/** A nested block that the enclave finishes. Each is known by its index in the program, and uses only earlier ones. */
public sealed interface Nested {
    /** In place of a table's index. */
    int NO_TABLE = -1;

    List<Program.Input> inputs();

    List<Operator> tail();

    /**
     * Rows that the first stage's SQL sends once, ahead of its own. What leaves the tail is kept for the whole request.
     *
     * <p>If a program has tables, each row of its first stage starts with columns that all share for their FIDs and
     * bigints. Then come the other columns of every table in order, then the stage's, then an integer: the index of the
     * table that the row belongs to, or {@link #NO_TABLE}.
     */
    record Table(List<Program.Input> inputs, List<Operator> tail) implements Nested {}

    /**
     * A tail that runs for each row of an outer block. An {@link Expr.Subquery} calls it with a value for each variable,
     * which it reads through {@link #variable}.
     *
     * @param table whose rows it reads; with {@link #NO_TABLE}, the call's last operand is an array of records that
     *     hold the inputs
     * @param keys expressions on the table's rows: it reads only the rows where each equals the one of {@code sought}
     */
    record Subquery(
            int table,
            List<Program.Input> inputs,
            List<Type> variables,
            List<Expr> keys,
            List<Expr> sought,
            List<Operator> tail)
            implements Nested {}

    static Expr.Argument variable(int index, Type type) {
        return new Expr.Argument(~index, type);
    }
}
