package io.fedb.protocol.program;

/**
 * What an {@link Expr.Call} computes, with PostgreSQL's results and SQLSTATEs.
 *
 * <p>Operands have one type unless stated (VARCHAR and TEXT count as one): the planner adds the casts. Only comparisons
 * and IN take integers, or floats, of different widths as they are. A NULL operand gives NULL unless stated.
 * Text compares by code point.
 *
 * <p>An operation whose result depends on a time zone takes the zone's rules (docs/formats.md) as a last BYTEA operand.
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
    /** Numbers; DATE and INTEGER; TIMESTAMP and TIME; or TIME, either timestamp or INTERVAL, and an INTERVAL. */
    ADD,
    /** Numbers; DATE and INTEGER; an INTERVAL from what it can be added to; or two dates or times of one type. */
    SUBTRACT,
    /** Numbers, or INTERVAL and DOUBLE. */
    MULTIPLY,
    DIVIDE,
    MODULO,
    NEGATE,
    ABS,
    /** NUMERIC and an INTEGER scale, or DOUBLE alone. */
    ROUND,
    /** Any number of texts, or two BYTEA. */
    CONCAT,
    /** Characters of text, or bytes of BYTEA. */
    LENGTH,
    /** Evaluated lazily, like AND. */
    COALESCE,
    /** Pairs of condition and result, then the ELSE result. Evaluated lazily. */
    CASE,
    /**
     * To the call's type: among numbers, among texts, BOOLEAN to and from INTEGER, DATE to and from TIMESTAMP,
     * TIMESTAMP to TIME and to and from TIMESTAMPTZ, integers, NUMERIC and BOOLEAN to text, floats, UUID, dates and
     * times to TEXT, and TEXT to numbers, BOOLEAN, UUID, DATE and TIMESTAMP.
     */
    CAST,
    /** Applies the type modifier in the option (as in {@code atttypmod}) as an assignment does: long text is an error. */
    FIT,
    /** Applies the type modifier in the option as an explicit cast does: long text is cut. */
    TRUNCATE,
    /** A BYTEA that compares as the text does under the {@link TextRules} order in the option. */
    SORT_KEY,
    /** Any number of operands, of which NULLs are ignored. For text, the option is a {@link TextRules} order. */
    GREATEST,
    LEAST,
    /** From here to DECODE, operands are those of PostgreSQL's function, and text is TEXT. */
    SUBSTRING,
    LEFT,
    RIGHT,
    /** As {@code ltrim} with two operands. */
    TRIM_START,
    TRIM_END,
    /** As {@code strpos}. */
    POSITION,
    SPLIT_PART,
    REPLACE,
    /** With all four operands. */
    OVERLAY,
    REPEAT,
    REVERSE,
    /** As {@code lpad} with three operands. */
    PAD_START,
    PAD_END,
    /** As {@code ascii}. */
    CODE_POINT,
    /** As {@code chr}. */
    CHARACTER,
    OCTET_LENGTH,
    /** A pattern and its escape, as the pattern that has a backslash for its escape. */
    LIKE_ESCAPE,
    /** A CHAR as TEXT that keeps the padding. */
    WITH_PADDING,
    /** NUMERIC or DOUBLE. */
    FLOOR,
    /** NUMERIC and an INTEGER scale, or DOUBLE alone. */
    TRUNC,
    SIGN,
    SQRT,
    CBRT,
    /** Two DOUBLE; or two NUMERIC and whether to choose the scale as PostgreSQL 16 and later do. */
    POWER,
    EXP,
    LN,
    /** A DOUBLE, to the base 10; or a NUMERIC base and value. */
    LOG,
    SIN,
    COS,
    TAN,
    COT,
    ASIN,
    ACOS,
    /** With two operands, as {@code atan2}. */
    ATAN,
    SINH,
    COSH,
    TANH,
    ASINH,
    ACOSH,
    ATANH,
    /** This and the next two take BIGINT. */
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    /** Any integer and an INTEGER count. */
    SHIFT_LEFT,
    SHIFT_RIGHT,
    TRANSLATE,
    /** As {@code initcap}: a text, and {@link #ASCII_CASE} or {@link #UNICODE_CASE} as an INTEGER. */
    CAPITALIZE,
    /** A text and a compiled regular expression (docs/formats.md). */
    MATCHES,
    MD5,
    SHA256,
    ENCODE,
    DECODE,
    /** As {@code make_date}, {@code make_time} or {@code make_timestamp}; or {@code to_timestamp} of a DOUBLE. */
    MAKE,
    /** A TIME or either timestamp, and a compiled pattern of {@code to_char} (docs/formats.md). */
    FORMAT,
    /** The INTEGER code of a field's name, such as {@code month}. Only the code's use fails if the name is unknown. */
    FIELD,
    /** A FIELD of a date, time or interval: as {@code extract} if NUMERIC, and as {@code date_part} if DOUBLE. */
    EXTRACT,
    /** A FIELD, and either timestamp or an INTERVAL. */
    DATE_TRUNC,
    /** Two timestamps of one type. */
    AGE,
    /** A CAST from DATE to TIMESTAMP, or from that to TIMESTAMPTZ, for a comparison only: it never overflows. */
    WIDEN;

    /** Case mapping of the C and POSIX collations. */
    public static final int ASCII_CASE = 0;

    /** One character to one, as the C library's UTF-8 locales map case outside Turkic languages. */
    public static final int UNICODE_CASE = 1;
}
