package io.fedb.jdbc.session;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A session's SQL {@code PREPARE}s. An {@code EXECUTE} names no table, and its tables may have become confidential. */
final class NamedQueries {
    private static final List<String> VERBS = List.of("prepare", "execute", "deallocate", "explain");

    private record Prepared(String sql, long catalogVersion) {}

    private final Map<String, Prepared> byName = new HashMap<>();

    /** Notes what the SQL prepares, and gives the PREPAREs that it would run but were judged under another catalog. */
    List<String> outdatedIn(String sql, long catalogVersion) {
        if (!Effects.mayStartWith(VERBS, sql)) {
            return List.of();
        }
        List<String> outdated = new ArrayList<>();
        for (Statement statement : statementsOf(sql)) {
            List<Token> tokens = statement.tokens();
            for (int i = 1; i < tokens.size(); i++) {
                String name = tokens.get(i).value();
                Prepared known = byName.get(name);
                if (i == 1 && tokens.get(0).is("prepare")) {
                    byName.put(name, new Prepared(statement.text(), catalogVersion));
                } else if (tokens.get(0).is("deallocate")) {
                    byName.remove(name);
                } else if (tokens.get(i - 1).is("execute")
                        && known != null
                        && known.catalogVersion() != catalogVersion) {
                    outdated.add(known.sql());
                }
            }
        }
        return outdated;
    }

    /** PostgreSQL runs nothing of a text that it cannot lex. */
    private static List<Statement> statementsOf(String sql) {
        try {
            return Statement.split(sql);
        } catch (FedbException e) {
            return List.of();
        }
    }
}
