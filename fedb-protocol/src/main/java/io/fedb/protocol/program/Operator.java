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

    /**
     * Both are BIGINT expressions without columns. NULL means no offset, or no limit. */
    record Limit(Expr offset, Expr count, Role role) implements Operator {
        public enum Role {
            PLAIN,
            /** It passes some more rows than the count and skips none, and passes four times as many after each unmet QUOTA. */
            SHORTLIST,
            /** If its rows end early although the SHORTLIST was full, the request starts again as after a {@link Recheck}. */
            QUOTA
        }

        public Limit(Expr offset, Expr count) {
            this(offset, count, Role.PLAIN);
        }
    }

    /**
     * Repeats each row for every row that the subqueries give for it, with their columns in the target columns.
     *
     * @param outer whether a row for which they give none passes once, as it is
     */
    record Join(List<Expr.Subquery> subqueries, List<Integer> targets, boolean outer) implements Operator {}

    /**
     * Passes each row on, and then the rows that the subquery gives for it, which are treated alike.
     *
     * @param distinct whether a row that equals an earlier one is dropped
     */
    record Recurse(Expr.Subquery step, boolean distinct) implements Operator {}

    /** Replaces each row with these rows, which all have the same types. */
    record Expand(List<List<Expr>> rows) implements Operator {}

    /** Gives each row as many times as a BIGINT says. */
    record Repeat(Expr times) implements Operator {}

    /**
     * Fills a column with a value for each row's frame, and keeps the rows in order. Peers stay in the order in which they came.
     *
     * @param number a BIGINT, for the kinds that take one
     */
    record Window(
            List<Expr> partition,
            List<SortKey> order,
            Frame frame,
            Kind kind,
            Expr number,
            Aggregate aggregate,
            int target)
            implements Operator {
        public enum Kind {
            /** The aggregate of the frame. */
            FRAME,
            /** The aggregate's argument in the frame's row of that number, from 1. */
            NTH_ROW,
            /** The same in its last row. */
            LAST_ROW,
            /** The number of the row, or of its group of peers if the frame is not in rows, from 1. */
            UNIT,
            /** Which of that number of equal parts of the partition has the row. */
            TILE
        }
    }

    /**
     * The rows around one that a window reads.
     *
     * @param position for RANGE, a value that orders the rows as the window's only sort key does
     * @param start {@link Expr.Null} for the partition's start. Otherwise, for RANGE the first position in the frame, and
     *     for the other units a BIGINT: how far after the current row the frame starts, or NULL if it is empty
     * @param end the same for its last row
     * @param valid a condition without columns: NULL if an offset is, and false if one is negative; {@link Expr.Null} if there are no offsets
     */
    record Frame(Unit unit, Expr position, Expr start, Expr end, Exclusion exclusion, Expr valid) {
        public enum Unit {
            ROWS,
            GROUPS,
            RANGE
        }

        public enum Exclusion {
            NO_OTHERS,
            CURRENT_ROW,
            GROUP,
            TIES
        }
    }

    record SortKey(Expr key, boolean descending, boolean nullsFirst) {}

    /**
     * An aggregate call.
     *
     * @param argument null for {@code count(*)}
     * @param type of the result, as PostgreSQL chooses it for the argument's type
     * @param option the {@link TextRules} order by which MIN and MAX compare text, or the OID that an array starts with
     * @param sortedBy the order in which a group's values are taken; none in a window
     * @param fraction of a percentile: a DOUBLE without columns
     */
    record Aggregate(
            Function function,
            @Nullable Expr argument,
            boolean distinct,
            @Nullable Expr filter,
            Type type,
            int option,
            List<SortKey> sortedBy,
            @Nullable Expr fraction) {
        public Aggregate(
                Function function,
                @Nullable Expr argument,
                boolean distinct,
                @Nullable Expr filter,
                Type type,
                int option) {
            this(function, argument, distinct, filter, type, option, List.of(), null);
        }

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
        BIT_AND,
        BIT_OR,
        BIT_XOR,
        /** The value in the group's first row, NULL or not, of any type: for columns that the keys determine. */
        FIRST,
        /** Texts joined in the order in which they come. */
        CONCAT,
        /** An OPAQUE value: the option, then each value after its length, or -1 for NULL. It is NULL for no rows. */
        ARRAY,
        ARRAY_OR_EMPTY,
        /** These four take NUMERIC or DOUBLE. */
        VAR_POP,
        VAR_SAMP,
        STDDEV_POP,
        STDDEV_SAMP,
        /** These three need their values sorted. */
        MODE,
        PERCENTILE_DISC,
        /** Of DOUBLE or INTERVAL. */
        PERCENTILE_CONT
    }
}
