package io.fedb.system.generator;

import java.util.List;
import java.util.Set;

/**
 * A statement, and how far SQL defines its outcome.
 *
 * @param input the data of a COPY FROM STDIN, or null
 * @param sortedColumns by how many of its first columns the result is sorted
 * @param written the table that it may change, or null
 * @param errors SQLSTATEs that it may raise. If it meets several, any may come first
 * @param avoidableErrors those that it may or may not meet, depending on the order of rows or of evaluation
 */
public record Generated(
        String sql,
        List<Object> parameters,
        String input,
        int sortedColumns,
        String written,
        Set<String> errors,
        Set<String> avoidableErrors) {

    static Generated of(String sql) {
        return new Generated(sql, List.of(), null, 0, null, Set.of(), Set.of());
    }
}
