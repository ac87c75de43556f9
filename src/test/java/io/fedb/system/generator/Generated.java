package io.fedb.system.generator;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A statement, and how far SQL defines its outcome.
 *
 * @param input the data of a COPY FROM STDIN, or null
 * @param sortedColumns by how many of its first columns the result is sorted
 * @param written the table that it may change, or null
 * @param errors SQLSTATEs that it may raise. If it meets several, any may come first
 * @param avoidableErrors those that it may or may not meet, depending on the order of rows or of evaluation
 * @param setKeys the expressions, other than columns, that are keys of its grouping sets
 */
public record Generated(
        String sql,
        List<Object> parameters,
        String input,
        int sortedColumns,
        String written,
        Set<String> errors,
        Set<String> avoidableErrors,
        Set<String> setKeys) {

    static Generated of(String sql) {
        return new Generated(sql, List.of(), null, 0, null, Set.of(), Set.of(), Set.of());
    }

    /**
     * The same statement with keys that PostgreSQL's planner cannot fold to constants. It computes an expression of a
     * folded key from the constant, even in the sets that make the key NULL.
     */
    public String withUnfoldedKeys() {
        String keys = setKeys.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
        return sql.replaceAll("(?<!\\w)(?:" + keys + ")", "(CASE WHEN random() < 0 THEN $0 ELSE $0 END)");
    }
}
