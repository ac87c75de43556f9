package io.fedb.sql.syntax;

/** The words of those {@link Form#OTHER} nodes that need more than passing on. */
public final class Words {
    public static final String ALL_FIELDS = "the expansion of a row";
    public static final String FIELD = "a field selection";
    public static final String SUBSCRIPT = "a subscript";
    public static final String GROUPING_SETS = "grouping sets";
    public static final String BIT_STRING = "a bit string";
    public static final String DOCUMENT = "an XML or JSON function";
    public static final String CURRENT_OF = "CURRENT OF";
    public static final String PUBLIC_PART = "a public value";

    /** The kinds of row that a {@link Form#MERGE_ACTION} can be for. */
    public static final String MATCHED = "MATCHED";

    public static final String NOT_MATCHED = "NOT MATCHED";
    public static final String NOT_MATCHED_BY_SOURCE = "NOT MATCHED BY SOURCE";
    public static final String DELETE = "DELETE";

    private Words() {}
}
