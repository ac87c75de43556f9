package io.fedb.sql.bind;

import static java.util.stream.Collectors.toSet;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Sql;
import io.fedb.sql.catalog.Catalog;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The catalog's tables and views that an unqualified name may mean. PostgreSQL says which relation it does mean, but is
 * believed only if that keeps secret all that the application may have taken for secret.
 */
public final class Namesakes {
    private static final String TEMPORARY = "pg_temp";

    /** The confidential columns, by relation name and then by schema. */
    private final Map<String, Map<String, Set<String>>> columns = new HashMap<>();

    /** The names whose relations differ in their confidential columns. */
    private final Set<String> mixed = new HashSet<>();

    public Namesakes(Catalog catalog) {
        for (Catalog.Table table : catalog.tables()) {
            add(
                    table.schema(),
                    table.name(),
                    table.columns().stream().map(Catalog.Column::name).collect(toSet()));
        }
        catalog.views().forEach(view -> add(view.schema(), view.name(), Set.copyOf(view.confidential())));
    }

    /** Whether the path alone lets the name have fewer confidential columns than some relation of that name. */
    public boolean dependsOnPath(String name, SearchPath path) {
        return columns.containsKey(name)
                && (path.schemas() != null || path.temporaryTables().contains(name))
                && (mixed.contains(name) || intended(name, path).isEmpty());
    }

    /** Refuses PostgreSQL's answer that the name is in that schema, if a false answer could expose a value. */
    public void check(String name, String resolvedSchema, SearchPath path) {
        Map<String, Set<String>> bySchema = columns.getOrDefault(name, Map.of());
        Set<String> resolved = bySchema.getOrDefault(resolvedSchema, Set.of());
        for (String schema : intended(name, path)) {
            if (!resolved.containsAll(bySchema.getOrDefault(schema, Set.of()))) {
                throw FedbException.unsupported("\"" + name + "\" is also the name of "
                        + Sql.quoteIdentifier(schema, name)
                        + ", whose confidential columns differ: qualify it with its schema, or have the application"
                        + " set a search_path without " + Sql.quoteIdentifier(schema));
            }
        }
    }

    /** The schemas of the catalog's relations that the application may mean. */
    List<String> intended(String name, SearchPath path) {
        Map<String, Set<String>> bySchema = columns.getOrDefault(name, Map.of());
        List<String> schemas = path.schemas();
        boolean temporary = path.temporaryTables().contains(name);
        if (temporary && (schemas == null || !schemas.contains(TEMPORARY))) {
            return List.of();
        } else if (schemas == null) {
            return List.copyOf(bySchema.keySet());
        }
        return schemas.stream()
                .takeWhile(schema -> !temporary || !schema.equals(TEMPORARY))
                .filter(bySchema::containsKey)
                .limit(1)
                .toList();
    }

    private void add(String schema, String name, Set<String> confidential) {
        Map<String, Set<String>> bySchema = columns.computeIfAbsent(name, key -> new LinkedHashMap<>());
        if (!bySchema.isEmpty() && !bySchema.values().iterator().next().equals(confidential)) {
            mixed.add(name);
        }
        bySchema.put(schema, confidential);
    }
}
