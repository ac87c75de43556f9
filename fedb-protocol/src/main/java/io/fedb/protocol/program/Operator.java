package io.fedb.protocol.program;

import io.fedb.protocol.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a tail: the part of a statement that the enclave finishes on the rows that PostgreSQL streams. */
public sealed interface Operator {
    /** Keeps the rows where the condition is true, in order. */
    record Filter(Expr condition) implements Operator {}

    /**
     * Passes all rows, unless the condition is not true of one. The first stage then starts again, or fails with SQLSTATE
     * 40001 if it has already given results.
     */
    record Recheck(Expr condition) implements Operator {}

    record Project(List<Expr> columns) implements Operator {}

    /**
     * Gives the keys, then the aggregates, for each group in order of first appearance. With no keys it gives exactly
     * one row.
     *
     * @param sets if there are any, it groups once for each, with NULL for the keys that the set does not mark
     */
    record Group(List<Expr> keys, List<Aggregate> aggregates, List<List<Boolean>> sets) implements Operator {
        public Group(List<Expr> keys, List<Aggregate> aggregates) {
            this(keys, aggregates, List.of());
        }
    }

    /** A stable sort, or without keys a shuffle. Directly before a {@link Limit}, it keeps only the rows that the limit can reach. */
    record Sort(List<SortKey> keys) implements Operator {}

    /** Both are BIGINT expressions without columns. NULL means no offset, or no limit. */
    record Limit(Expr offset, Expr count) implements Operator {}

    /**
     * Repeats each row for every row that the subqueries give for it, with their columns in the target columns.
     *
     * @param outer whether a row for which they give none passes once, as it is
     */
    record Join(List<Expr.Subquery> subqueries, List<Integer> targets, boolean outer) implements Operator {}

    /**
     * Fills a column with an aggregate over each row's frame, and keeps the rows in order. Peers stay in the order in which they came.
     *
     * @param byPeers whether the frame is counted in groups of peers, and not in rows
     * @param start a BIGINT expression without columns: how far after the current row the frame starts, or NULL for the
     *     partition's start
     * @param end the same for its last row
     */
    record Window(
            List<Expr> partition,
            List<SortKey> order,
            boolean byPeers,
            Expr start,
            Expr end,
            Kind kind,
            Aggregate aggregate,
            int target)
            implements Operator {
        public enum Kind {
            FRAME,
            /** The aggregate gets only the frame's last row. */
            LAST_ROW,
            /** The value is the number of the row, or of its group of peers, from 1. */
            PEER_GROUP
        }
    }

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
        FIRST,
        /** Texts joined in the order in which they come. */
        CONCAT
    }
}
