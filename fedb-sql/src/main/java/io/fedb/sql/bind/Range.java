package io.fedb.sql.bind;

import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of one FROM item, or of one query. */
final class Range {
    final String alias;

    /** Null if a schema cannot qualify the alias. */
    final @Nullable String schema;

    /** What {@code *} gives. */
    final List<Attribute> columns;

    /** System and tag columns. */
    final List<Attribute> hidden;

    /** The functions that may give it more columns than are known. */
    final List<Node> open;

    /** Whether it has a confidential table's own columns, so that PostgreSQL's {@code *} would include tags. */
    final boolean stored;

    private final Map<String, List<Attribute>> byName = new HashMap<>();

    Range(
            String alias,
            @Nullable String schema,
            List<Attribute> columns,
            List<Attribute> hidden,
            List<Node> open,
            boolean stored) {
        this.alias = alias;
        this.schema = schema;
        this.columns = columns;
        this.hidden = hidden;
        this.open = open;
        this.stored = stored;
        for (List<Attribute> attributes : List.of(columns, hidden)) {
            attributes.forEach(attribute -> byName.computeIfAbsent(attribute.name(), name -> new ArrayList<>(1))
                    .add(attribute));
        }
    }

    /** The result of a query. */
    static Range of(List<Attribute> columns, List<Node> open) {
        return new Range("", null, columns, List.of(), open, false);
    }

    List<Attribute> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    /** Its first confidential column. */
    @Nullable
    Attribute secret() {
        return columns.stream().filter(c -> c.secret() != null).findFirst().orElse(null);
    }

    /** Every expression that gives it values. */
    List<Node> definitions() {
        List<Node> definitions = new ArrayList<>(open);
        columns.forEach(column -> definitions.addAll(column.definitions()));
        return definitions;
    }
}
