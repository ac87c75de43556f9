package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Lexer;
import io.fedb.sql.syntax.Token;
import java.util.List;
import java.util.Map;

/**
 * Points the metadata queries of pgjdbc and Hibernate at views that show declared types and key columns, and hide tag
 * columns. The views have only the columns that those queries read, so the application's own queries are left alone.
 */
public final class Metadata {
    /** Enough of each query to know it: getColumns, getColumnPrivileges, and the queries for indexes and keys. */
    private static final List<List<String>> SIGNATURES = List.of(
            List.of("n.nspname,c.relname,a.attname,a.atttypid,a.attnotnull", "pg_catalog.pg_attrdef def"),
            List.of("n.nspname,c.relname,r.rolname,c.relacl, a.attacl,  a.attname"),
            List.of("information_schema._pg_expandarray(i.indkey)", "\"TABLE_SCHEM\"", "i.indisunique"),
            List.of("information_schema._pg_expandarray(i.indkey)", "i.indisprimary", "AS KEY_SEQ"),
            List.of("information_schema._pg_expandarray(i.indkey) AS keys", "SELECT a.attname, a.atttypid, atttypmod "),
            List.of("information_schema._pg_expandarray(con.conkey)", "AS KEY_SEQ", "con.contype = 'p'"));

    private static final Map<String, String> REPLACEMENTS = Map.of(
            "pg_attribute", "fedb.logical_attribute",
            "pg_attrdef", "fedb.logical_attrdef",
            "pg_constraint", "fedb.logical_constraint",
            "pg_index", "fedb.logical_index",
            "pg_get_indexdef", "fedb.logical_indexdef");

    private Metadata() {}

    /** Gives back the same object unless the text is one such query. */
    public static String rewrite(String sql) {
        if (!sql.regionMatches(true, 0, "select", 0, 6)
                || !sql.contains("pg_catalog.")
                || SIGNATURES.stream().noneMatch(parts -> parts.stream().allMatch(sql::contains))) {
            return sql;
        }
        List<Token> tokens;
        try {
            tokens = Lexer.tokens(sql);
        } catch (FedbException forPostgresToReport) {
            return sql;
        }
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int i = 2; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("into") || tokens.get(i - 1).is(";")) {
                return sql;
            }
            String replacement = token.isIdentifier() ? REPLACEMENTS.get(token.value()) : null;
            if (replacement != null
                    && tokens.get(i - 1).is(".")
                    && tokens.get(i - 2).is("pg_catalog")) {
                result.append(sql, copied, tokens.get(i - 2).start()).append(replacement);
                copied = token.end();
            }
        }
        return copied == 0 ? sql : result.append(sql, copied, sql.length()).toString();
    }
}
