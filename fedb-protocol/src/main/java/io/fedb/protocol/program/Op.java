package io.fedb.protocol.program;

/**
 * What an {@link Expr.Call} computes, with PostgreSQL's results and SQLSTATEs.
 *
 * <p>Operands have one type unless stated (VARCHAR and TEXT count as one): the planner adds the casts. A NULL operand
 * gives NULL unless stated. Text compares by code point.
 */
public enum Op {
    /** Any number of operands, three-valued. An operand is not evaluated on rows that an earlier one decided. */
    AND,
    OR,
    NOT,
    /** Never NULL. */
    IS_NULL,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    /** IS DISTINCT FROM. Never NULL. */
    DISTINCT,
    /** The first operand against all the others, three-valued. An array argument among them stands for its elements. */
    IN,
    /** Text (CHAR keeps its padding), pattern and escape, where an empty escape means none. */
    LIKE,
    /** The option is {@link #ASCII_CASE}, {@link #UNICODE_CASE} or another of {@link TextRules}' case rules. */
    UPPER,
    LOWER,
    /** Numbers, or DATE and INTEGER. */
    ADD,
    /** Numbers, DATE and INTEGER, or two DATEs. */
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    MODULO,
    NEGATE,
    ABS,
    /** NUMERIC and an INTEGER scale. */
    ROUND,
    /** Any number of texts. */
    CONCAT,
    /** Characters of text, or bytes of BYTEA. */
    LENGTH,
    /** Evaluated lazily, like AND. */
    COALESCE,
    /** Pairs of condition and result, then the ELSE result. Evaluated lazily. */
    CASE,
    /**
     * To the call's type: among numbers, among texts, BOOLEAN to and from INTEGER, DATE to and from TIMESTAMP,
     * TIMESTAMP to TIME, and integers, NUMERIC and BOOLEAN to text.
     */
    CAST,
    /** Applies the type modifier in the option (as in {@code atttypmod}) as an assignment does: long text is an error. */
    FIT,
    /** Applies the type modifier in the option as an explicit cast does: long text is cut. */
    TRUNCATE,
    /** A BYTEA that compares as the text does under the {@link TextRules} order in the option. */
    SORT_KEY;

    /** Case mapping of the C and POSIX collations. */
    public static final int ASCII_CASE = 0;

    /** One character to one, as the C library's UTF-8 locales map case outside Turkic languages. */
    public static final int UNICODE_CASE = 1;
}
