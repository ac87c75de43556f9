package io.fedb.sql.syntax;

/** What a {@link Node} is. Each comment gives its word or name, then its children; brackets mark optional ones. */
public enum Form {
    /** A string or a number. */
    LITERAL,
    /** The word is {@code true} or {@code false}. */
    BOOLEAN,
    NULL,
    DEFAULT,
    /** The word is its number. */
    PARAMETER,
    /** A name: that of a column, or of a table for its whole row. */
    COLUMN,
    /** A name that may be a COLUMN or just a keyword. */
    DOUBTFUL_COLUMN,
    /** {@code *} or {@code name.*}, with the name before the star. */
    STAR,
    /** The expression inside. */
    PARENTHESES,
    /** The word is the operator. One or two operands. */
    OPERATOR,
    /** Two or more operands. */
    AND,
    OR,
    NOT,
    /** The word is the test, such as {@code not null} or {@code distinct from}. One or two operands. */
    IS,
    /** The word is {@code not} or empty. The value, then each item of the list. */
    IN,
    /** The word has any of {@code not} and {@code symmetric}. The value and the two bounds. */
    BETWEEN,
    /** The word is {@code like} or {@code ilike}, perhaps after {@code not}. The text, the pattern, [the escape]. */
    LIKE,
    /** The word is the operator, then {@code any} or {@code all}. The value, and an array or a SUBQUERY. */
    QUANTIFIED,
    /** A type name. The operand. */
    CAST,
    /** A type name. The LITERAL after it. */
    TYPED_LITERAL,
    /** A name. The operand. */
    COLLATE,
    /** [The operand], WHEN for each branch, [ELSE]. */
    CASE,
    WHEN,
    ELSE,
    /** A name. [DISTINCT], the arguments or a STAR, [ORDER_BY], [FILTER], [OVER]. Also AT TIME ZONE. */
    CALL,
    /** The fields. */
    ROW,
    /** The elements. */
    ARRAY,
    /** The word is {@code exists}, {@code array} or empty; or a {@link Node#field}'s number. The QUERY. */
    SUBQUERY,
    /** Anything that only PostgreSQL can evaluate. The word names it. The expressions within. */
    OTHER,

    /** The condition. */
    FILTER,
    /** [The NAME of another window], [PARTITION_BY], [ORDER_BY], [FRAME]. */
    OVER,
    /** The word is its name. The same as OVER. */
    NAMED_WINDOW,
    PARTITION_BY,
    /** The word is its keywords, with {@code #} for each offset. The offsets. */
    FRAME,
    /** [WITH], a body, [ORDER_BY], and any of LIMIT, OFFSET and LOCKING. The body is one of the next five or a QUERY. */
    QUERY,
    /** [DISTINCT], TARGETS, [INTO], [FROM], [WHERE], [GROUP_BY], [HAVING], [WINDOW]. */
    SELECT,
    /** A ROW for each row. */
    VALUES,
    /** {@code TABLE name}. The TABLE. */
    TABLE_QUERY,
    /** The word is the operator, such as {@code union all}. Two or more bodies. */
    SET_OPERATION,
    /** The body inside, a QUERY. */
    NESTED_QUERY,
    /** The word is {@code recursive} or empty. Each CTE. */
    WITH,
    /** The word is its name. [NAMES], a QUERY or a write, and for SEARCH and CYCLE an OTHER with the NAMES they add. */
    CTE,
    /** The expressions after ON. */
    DISTINCT,
    /** Each TARGET or STAR. */
    TARGETS,
    /** The word is the alias. The expression. */
    TARGET,
    INTO,
    /** The items. Also a DELETE's USING. */
    FROM,
    /** The condition. Also a join's ON. */
    WHERE,
    GROUP_BY,
    HAVING,
    /** Each NAMED_WINDOW. */
    WINDOW,
    /** Each SORT_KEY. */
    ORDER_BY,
    /** The word has any of {@code desc}, {@code nulls first}, {@code nulls last} and {@code using}. The expression. */
    SORT_KEY,
    /** The word is {@code all}, {@code with ties} or empty. [The count]. */
    LIMIT,
    OFFSET,
    /** The word is {@code skip locked} or empty. A NAME for each item after OF. */
    LOCKING,

    /** A name. [ALIAS], and an OTHER for TABLESAMPLE. */
    TABLE,
    /** The word is {@code lateral} or empty. The QUERY, [ALIAS]. */
    DERIVED_TABLE,
    /** The word is the first function's name. The calls, [ALIAS]. */
    FUNCTION_TABLE,
    /** The word is the kind, perhaps after {@code natural}. Both sides, [WHERE, or NAMES for USING and an ALIAS]. */
    JOIN,
    /** The JOIN, [ALIAS]. */
    NESTED_JOIN,
    /** The word is the alias. [NAMES]. */
    ALIAS,
    /** Each NAME. */
    NAMES,
    /** The word is the name. For a column that is written, an OTHER for any subscripts or fields. */
    NAME,

    /** [WITH], TABLE, [NAMES], [OTHER for OVERRIDING], a QUERY or DEFAULT, [ON_CONFLICT], [RETURNING]. */
    INSERT,
    /** [WITH], TABLE, SET, [FROM], [WHERE], [RETURNING]. */
    UPDATE,
    /** [WITH], TABLE, [FROM], [WHERE], [RETURNING]. */
    DELETE,
    /** [WITH], TABLE, FROM for USING, WHERE for ON, each MERGE_ACTION, [RETURNING]. */
    MERGE,
    /**
     * The word is one of {@link Words}' kinds of row. [WHERE for AND], then SET; or INTO for the word INSERT, [NAMES],
     * [OTHER for OVERRIDING] and VALUES or DEFAULT; or an OTHER for DELETE; or nothing.
     */
    MERGE_ACTION,
    /** Each ASSIGNMENT. */
    SET,
    /** A NAME or NAMES, and the value. */
    ASSIGNMENT,
    /** [CONFLICT_TARGET], [SET, [WHERE]]. */
    ON_CONFLICT,
    /** The word is the constraint's name, or else the children are the expressions, [WHERE]. */
    CONFLICT_TARGET,
    /** Each TARGET or STAR. */
    RETURNING;

    public boolean isExpression() {
        return compareTo(OTHER) <= 0;
    }

    public boolean isWrite() {
        return this == INSERT || this == UPDATE || this == DELETE || this == MERGE;
    }
}
