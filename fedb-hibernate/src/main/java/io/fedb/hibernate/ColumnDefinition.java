package io.fedb.hibernate;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts {@code CONFIDENTIAL} after the type in a column definition, which may go on to a default or constraints. */
final class ColumnDefinition {
    private static final Pattern STORABLE_TYPE = Pattern.compile("""
            \\s* (?> (?: bool(?:ean)? | smallint | int(?:eger|[248])? | bigint | real | float[48]? | double \\s+ precision
                       | numeric | decimal | char(?:acter)? (?: \\s+ varying )? | bpchar | varchar | text | bytea | uuid
                       | date | time (?! [\\s(\\d)]* with \\b ) | timestamp(?:tz)? ) \\b
                     (?: \\s* \\( [-\\d\\s,]+ \\) )?
                     (?: \\s+ with(?:out)? \\s+ time \\s+ zone )? )
            (?! \\s* (?: \\[ | array \\b ) )
            (?<marked> \\s* confidential \\b )?
            """, Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

    private ColumnDefinition() {}

    /** The type alone, if it is one that FEDB stores. */
    static String type(String definition) {
        Matcher type = STORABLE_TYPE.matcher(definition);
        return type.lookingAt()
                ? definition
                        .substring(0, type.group("marked") != null ? type.start("marked") : type.end())
                        .strip()
                : definition;
    }

    /** Gives null unless the definition starts with a type that FEDB stores. */
    static @Nullable String confidential(String definition) {
        Matcher type = STORABLE_TYPE.matcher(definition);
        if (!type.lookingAt()) {
            return null;
        }
        return type.group("marked") != null
                ? definition
                : type.group() + " CONFIDENTIAL" + definition.substring(type.end());
    }
}
