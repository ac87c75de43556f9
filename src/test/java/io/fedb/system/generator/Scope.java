package io.fedb.system.generator;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression can read.
 *
 * @param own the columns of its block; or, after grouping, the keys and aggregates
 * @param outer the columns of enclosing blocks
 * @param exported what its subqueries can read; null if it must have none
 */
record Scope(List<Expr> own, List<Expr> outer, List<Expr> exported) {
    /** Without subqueries or outer columns. */
    static Scope of(List<Expr> own) {
        return new Scope(own, List.of(), null);
    }

    static Scope nested(List<Expr> own, List<Expr> outer) {
        return new Scope(own, outer, concat(own, outer));
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static List<Expr> ofKind(Kind kind, List<Expr> columns) {
        return columns.stream().filter(column -> column.kind() == kind).toList();
    }

    boolean has(Kind kind) {
        return own.stream().anyMatch(column -> column.kind() == kind);
    }
}
