package io.fedb.sql.syntax;

import io.fedb.sql.Sql;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A name of one or more parts, such as {@code public.person}. */
public record Name(List<String> parts) {
    public static Name of(String... parts) {
        return new Name(List.of(parts));
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    /** The part before the last: a table's schema, or a column's table. */
    public @Nullable String qualifier() {
        return parts.size() < 2 ? null : parts.get(parts.size() - 2);
    }

    /** The last part if this can be one of PostgreSQL's own objects, or else the empty string. */
    public String builtin() {
        return parts.size() == 1 || (parts.size() == 2 && parts.get(0).equals("pg_catalog")) ? last() : "";
    }

    /** The name with each part quoted. */
    public String sql() {
        return parts.stream().map(Sql::quoteIdentifier).collect(Collectors.joining("."));
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
