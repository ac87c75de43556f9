package io.fedb.jdbc.session;

import io.fedb.sql.Screen;
import io.fedb.sql.syntax.Lexer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What running some SQL may do to the meaning of later statements. Each errs towards true.
 *
 * @param endsTransaction or rolls back to a savepoint
 */
record Effects(
        boolean endsTransaction,
        boolean changesSchema,
        boolean changesNames,
        boolean changesSettings,
        List<PathChange> pathChanges) {
    private static final List<String> ENDINGS = List.of("commit", "end", "rollback", "abort", "prepare");
    private static final List<String> SETTINGS = List.of("set", "reset");

    private static final List<String> BEGINNINGS = List.of("begin", "start", "savepoint", "release");

    /** pgjdbc sends one of these anew for each transaction. */
    private static final Map<String, Effects> COMMON =
            Stream.of("BEGIN", "BEGIN READ ONLY").collect(Collectors.toUnmodifiableMap(sql -> sql, Effects::read));

    static Effects of(String sql) {
        Effects common = COMMON.get(sql);
        return common != null ? common : read(sql);
    }

    private static Effects read(String sql) {
        boolean endsTransaction = mayStartWith(ENDINGS, sql);
        boolean changesSchema = Screen.changesSchema(sql);
        // The first temporary table adds a schema to the search path.
        boolean changesNames = changesSchema || Screen.changesSearchPath(sql);
        boolean changesSettings = endsTransaction || changesNames || mayStartWith(SETTINGS, sql);
        List<PathChange> pathChanges =
                changesSettings || mayStartWith(BEGINNINGS, sql) ? PathChange.in(sql) : List.of();
        changesNames |= pathChanges.contains(PathChange.UNKNOWN);
        return new Effects(endsTransaction, changesSchema, changesNames, changesSettings, pathChanges);
    }

    static boolean mayStartWith(List<String> words, String sql) {
        int start = Lexer.skipBlank(sql, 0);
        for (String word : words) {
            if (sql.regionMatches(true, start, word, 0, word.length())) {
                return true;
            }
        }
        return sql.indexOf(';') >= 0;
    }
}
