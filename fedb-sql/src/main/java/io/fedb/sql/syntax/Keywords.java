package io.fedb.sql.syntax;

import java.util.Set;

/** The keywords that PostgreSQL does not accept everywhere as names. */
final class Keywords {
    /** Never a name, except after AS or a dot. */
    static final Set<String> RESERVED = words("""
            all analyse analyze and any array as asc asymmetric both case cast check collate column constraint create
            current_catalog current_date current_role current_time current_timestamp current_user default deferrable
            desc distinct do else end except false fetch for foreign from grant group having in initially intersect
            into lateral leading limit localtime localtimestamp not null offset on only or order placing primary
            references returning select session_user some symmetric table then to trailing true union unique user
            using variadic when where window with""");

    /** Can name a function or a type, but not a column or a table. */
    static final Set<String> FUNCTION_ONLY = words("""
            authorization binary collation concurrently cross current_schema freeze full ilike inner is isnull join
            left like natural notnull outer overlaps right similar tablesample verbose""");

    /** Can label a result column only after AS. */
    static final Set<String> LABEL_NEEDS_AS = words("""
            array as char character create day except fetch filter for from grant group having hour intersect into
            isnull limit minute month notnull offset on order over overlaps precision returning second to union
            varying where window with within without year""");

    /** Functions that are written without parentheses. */
    static final Set<String> VALUE_FUNCTIONS = words("""
            current_catalog current_date current_role current_schema current_time current_timestamp current_user
            localtime localtimestamp session_user system_user user""");

    private Keywords() {}

    static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
