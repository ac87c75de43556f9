package io.fedb.protocol.program;

import io.fedb.protocol.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a tail: the part of a statement that the enclave finishes on the rows that PostgreSQL streams. */
public sealed interface Operator {
    /** Keeps the rows where the condition is true, in order. */
    record Filter(Expr condition) implements Operator {}

    record Project(List<Expr> columns) implements Operator {}

    /**
     * Gives the keys, then the aggregates, for each group in order of first appearance. With no keys it gives exactly
     * one row.
     */
    record Group(List<Expr> keys, List<Aggregate> aggregates) implements Operator {}

    /** A stable sort. Directly before a {@link Limit}, it keeps only the rows that the limit can reach. */
    record Sort(List<SortKey> keys) implements Operator {}

    /** Both are BIGINT expressions without columns. NULL means no offset, or no limit. */
    record Limit(Expr offset, Expr count) implements Operator {}

    /**
     * Repeats each row for every row that the subqueries give for it, with their columns in the target columns.
     *
     * @param outer whether a row for which they give none passes once, as it is
     */
    record Join(List<Expr.Subquery> subqueries, List<Integer> targets, boolean outer) implements Operator {}

    record SortKey(Expr key, boolean descending, boolean nullsFirst) {}

    /**
     * An aggregate call.
     *
     * @param argument null for {@code count(*)}
     * @param type of the result, as PostgreSQL chooses it for the argument's type
     * @param order the {@link TextRules} order by which MIN and MAX compare text
     */
    record Aggregate(
            Function function,
            @Nullable Expr argument,
            boolean distinct,
            @Nullable Expr filter,
            Type type,
            int order) {
        public Aggregate(
                Function function, @Nullable Expr argument, boolean distinct, @Nullable Expr filter, Type type) {
            this(function, argument, distinct, filter, type, TextRules.CODE_POINT_ORDER);
        }
    }

    enum Function {
        COUNT,
        SUM,
        AVG,
        MIN,
        MAX,
        /** The value in the group's first row, NULL or not, of any type: for columns that the keys determine. */
        FIRST
    }
}
