package io.fedb.hibernate;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts {@code CONFIDENTIAL} after the type in a column definition, which may go on to a default or constraints. */
final class ColumnDefinition {
    private static final Pattern STORABLE_TYPE = Pattern.compile("""
            \\s* (?> (?: bool(?:ean)? | smallint | int(?:eger|[248])? | bigint | real | float[48]? | double \\s+ precision
                       | numeric | decimal | char(?:acter)? (?: \\s+ varying )? | bpchar | varchar | text | bytea | uuid
                       | date | time (?! [\\s(\\d)]* with \\b ) | timestamp(?:tz)? ) \\b
                     (?: \\s* \\( [-\\d\\s,]+ \\) )?
                     (?: \\s+ with(?:out)? \\s+ time \\s+ zone )? )
            (?! \\s* (?: \\[ | array \\b ) )
            (?<marked> \\s* confidential \\b (?: \\s+ optional \\b )? )?
            """, Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

    private ColumnDefinition() {}

    static boolean isStorable(String definition) {
        return STORABLE_TYPE.matcher(definition).lookingAt();
    }

    /** The type alone, if it is one that FEDB stores. */
    static String type(String definition) {
        Matcher type = STORABLE_TYPE.matcher(definition);
        return type.lookingAt() ? definition.substring(0, endOfType(type)).strip() : definition;
    }

    /** Puts the words after the type, in place of any that the definition has. */
    static String declare(String definition, String words) {
        Matcher type = STORABLE_TYPE.matcher(definition);
        return type.lookingAt()
                ? definition.substring(0, endOfType(type)) + " " + words + definition.substring(type.end())
                : definition;
    }

    private static int endOfType(Matcher type) {
        return type.group("marked") != null ? type.start("marked") : type.end();
    }
}
