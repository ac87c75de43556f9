package io.fedb.sql.bind;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the application itself has said that its unqualified names are. Nothing here is PostgreSQL's word.
 *
 * @param schemas in order, with the role in place of {@code $user}; null if the application has not said
 * @param temporaryTables those that the session has made
 */
public record SearchPath(@Nullable List<String> schemas, Set<String> temporaryTables) {
    public static final SearchPath UNKNOWN = new SearchPath(null, Set.of());
}
