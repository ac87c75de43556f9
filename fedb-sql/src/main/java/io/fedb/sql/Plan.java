package io.fedb.sql;

import io.fedb.protocol.Type;
import io.fedb.protocol.plan.Script;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.wire.Field;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to run one statement that touches a confidential table.
 *
 * @param parameterTypes the type OIDs of the application's parameters, as PostgreSQL would describe them
 * @param publicValues where each of the script's parameters comes from
 * @param secretValues where each of the program's arguments comes from
 * @param outputs the result columns; empty if the statement returns no rows
 * @param freeLiterals the statement's literals that the plan reads only through {@link Source.Literal}: it also serves
 *     any statement that differs only in the values of these, and not in their kinds
 * @param preconditions SQL without secrets, to run before each execution
 * @param onlyFlagged whether all that the enclave does is store the values that {@link Source.Flagged} withholds, so
 *     that a request which withholds none needs no enclave
 */
public record Plan(
        Script script,
        Program program,
        List<Integer> parameterTypes,
        List<Source> publicValues,
        List<Secret> secretValues,
        List<Output> outputs,
        Set<Integer> freeLiterals,
        List<String> preconditions,
        boolean onlyFlagged) {

    public sealed interface Source {
        /** One of the application's parameters, counted from 0. */
        record Parameter(int index) implements Source {}

        /** One of {@link Statement#literals}. */
        record Literal(int index) implements Source {}

        /** A value in PostgreSQL's text format that the planner or the catalog supplies. */
        record Constant(String text) implements Source {}

        /** A value that PostgreSQL gets only if the flag, a boolean, is true. Otherwise it gets NULL. */
        record Flagged(Source value, Source flag) implements Source {}

        /** An interval's text, followed by fields such as {@code day} or {@code hour to minute}. */
        record Interval(Source text, String fields) implements Source {}

        /** The rules of the time zone of that name, or else of the session's, as a BYTEA. */
        record Zone(@Nullable Source name) implements Source {}

        /** A pattern, or a part of one, that the driver makes from texts. */
        sealed interface Pattern extends Source {}

        record Null() implements Pattern {}

        record Joined(Source first, Source second) implements Pattern {}

        /** The text of the regular expression that a pattern of SIMILAR TO stands for. */
        record Similar(Source text, Source escape) implements Pattern {}

        /** A regular expression, compiled to a BYTEA for a collation that may know only ASCII's letters. */
        record Regex(Source text, Source flags, boolean asciiOnly) implements Pattern {}

        /** A pattern of {@code to_char} for values of the type, compiled to a BYTEA. */
        record Format(Source text, Type type) implements Pattern {}
    }

    /**
     * A value for the enclave. The driver reads it as {@code type}, and casts it to the program's argument type if that
     * differs. Those casts are the ones that need the session's time zone or a type's text format: among DATE,
     * TIMESTAMP and TIMESTAMPTZ, and to or from a text type.
     */
    public record Secret(Source source, Type type) {}

    /**
     * A result column.
     *
     * @param computed the type of values that come from the enclave in binary; null for a plain column that passes
     *     through unread, in the format that the application asked for
     */
    public record Output(Field field, @Nullable Type computed) {}
}
