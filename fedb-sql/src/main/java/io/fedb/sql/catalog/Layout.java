package io.fedb.sql.catalog;

import java.util.List;
import java.util.stream.Stream;

/**
 * All of a table's columns in order, without tags, as the application's own DDL gave them. It decides which column a
 * value goes to by position, which PostgreSQL must not.
 *
 * @param generated those that COPY leaves out
 */
public record Layout(List<String> columns, List<String> generated) {
    /** That of a table in a catalog of format 1. */
    public static final Layout UNKNOWN = new Layout(List.of(), List.of());

    public boolean isUnknown() {
        return columns.isEmpty();
    }

    /** The columns of a COPY that lists none. */
    public List<String> copied() {
        return columns.stream().filter(column -> !generated.contains(column)).toList();
    }

    public Layout followedBy(Layout next) {
        return new Layout(
                Stream.concat(columns.stream(), next.columns.stream()).toList(),
                Stream.concat(generated.stream(), next.generated.stream()).toList());
    }

    public Layout without(String column) {
        return new Layout(remove(columns, column), remove(generated, column));
    }

    public Layout notGenerating(String column) {
        return new Layout(columns, remove(generated, column));
    }

    public Layout renaming(String from, String to) {
        return new Layout(replace(columns, from, to), replace(generated, from, to));
    }

    private static List<String> remove(List<String> names, String name) {
        return names.stream().filter(other -> !other.equals(name)).toList();
    }

    private static List<String> replace(List<String> names, String from, String to) {
        return names.stream().map(name -> name.equals(from) ? to : name).toList();
    }
}
