package io.fedb.sql;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Lexer;
import io.fedb.sql.syntax.Publication;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.view.Views;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Decides, without parsing, which statements need more than relaying. It is immutable. */
public final class Screen {
    public enum Route {
        /** It names nothing confidential. */
        RELAY,
        /** A query or a write, for the {@link Planner}. */
        QUERY,
        /** Any other statement that may concern confidential columns. */
        COMMAND
    }

    private static final String CONFIDENTIAL = "confidential";
    private static final List<String> QUERY_STARTS =
            List.of("select", "values", "table", "with", "insert", "update", "delete", "merge", "(");
    private static final WordSet ROUTINE = new WordSet("do", "function", "procedure");
    private static final WordSet KEYWORD = new WordSet(CONFIDENTIAL);
    private static final WordSet CONTROL =
            new WordSet("begin", "start", "commit", "end", "rollback", "abort", "savepoint", "release", "show");
    private static final WordSet SET = new WordSet("set");
    private static final WordSet TRANSACTION = new WordSet("transaction");
    private static final WordSet SCHEMA_CHANGE = new WordSet("create", "alter", "drop", "do");
    private static final WordSet SETTING_CHANGE = new WordSet("set", "reset", "discard");
    private static final WordSet PATH_SETTING = new WordSet(
            "search_path", "schema", "role", "authorization", "session_authorization", "all", "discard", "u");
    private static final WordSet SET_CONFIG = new WordSet("set_config");

    private final Set<String> names;

    /** The names that views are made of, which only ALTER and DROP can disturb. */
    private final Set<String> viewParts = new HashSet<>();

    private final WordSet nameWords;
    private final WordSet triggerWords;

    /** The dependents are the names of views, routines and tables that reach FIDs but are not in the catalog. */
    public Screen(Catalog catalog, Collection<String> dependents) {
        names = new HashSet<>(dependents);
        for (Catalog.Table table : catalog.tables()) {
            names.add(table.name());
            table.keys().forEach(key -> names.add(key.name()));
        }
        for (Catalog.View view : catalog.views()) {
            names.add(view.name());
            Views.uses(view).stream()
                    .filter(name -> name.qualifier() != null)
                    .forEach(name -> viewParts.add(name.last()));
        }
        nameWords = new WordSet(names);
        triggerWords = new WordSet(Stream.concat(names.stream(), Stream.of(CONFIDENTIAL, "schema", "fedb"))
                .toList());
    }

    /** False only if every statement in the text would be routed to {@link Route#RELAY}. It allocates nothing. */
    public boolean mentions(String sql) {
        // Escapes and continued strings can spell a name in a routine's body, and U& can spell one anywhere.
        return triggerWords.occursIn(sql)
                || (!viewParts.isEmpty() && changesSchema(sql))
                || (sql.indexOf('&') >= 0 && (sql.contains("U&") || sql.contains("u&")))
                || (sql.indexOf('\'') >= 0 && ROUTINE.occursIn(sql));
    }

    public Route route(Statement statement) {
        List<Token> tokens = statement.tokens();
        Token first = tokens.get(0);
        if ((first.is("alter") || first.is("drop"))
                && tokens.size() > 1
                && tokens.get(1).is("schema")) {
            // It names no table, but may move or drop confidential ones.
            return Route.COMMAND;
        }
        boolean definition = first.is("create") || first.is("alter");
        boolean disturbs = first.is("alter") || first.is("drop");
        boolean block = first.is("do");
        boolean hasBody = block || (first.is("create") && definesRoutine(tokens));
        // Relayed, it would send a value that its flag keeps secret.
        boolean publishes = Publication.isNamedIn(tokens);
        for (Token token : tokens) {
            boolean body = hasBody && token.kind() == Token.Kind.STRING;
            if (publishes
                    || (token.isIdentifier() && names.contains(token.value()))
                    || (disturbs && token.isIdentifier() && viewParts.contains(token.value()))
                    || (definition && token.is(CONFIDENTIAL))
                    || (body && nameWords.occursIn(token.value()))
                    || (body && block && KEYWORD.occursIn(token.value()))) {
                return QUERY_STARTS.stream().anyMatch(first::is) ? Route.QUERY : Route.COMMAND;
            }
        }
        return Route.RELAY;
    }

    /** Whether the text is empty, or is one statement that only controls the transaction or shows a setting. */
    public static boolean isTransactionControl(String sql) {
        int start = Lexer.skipBlank(sql, 0);
        boolean control = start == sql.length()
                || sql.charAt(start) == ';'
                || CONTROL.occursAt(sql, start)
                || (SET.occursAt(sql, start) && TRANSACTION.occursAt(sql, Lexer.skipBlank(sql, start + 3)));
        return control && !mayHoldSeveral(sql);
    }

    /** False only if the text holds no CREATE, ALTER, DROP or DO statement. */
    public static boolean changesSchema(String sql) {
        return mayStartWith(SCHEMA_CHANGE, sql);
    }

    /** False only if the text does not itself change the search path or the role. */
    public static boolean changesSearchPath(String sql) {
        return (mayStartWith(SETTING_CHANGE, sql) && PATH_SETTING.occursIn(sql)) || SET_CONFIG.occursIn(sql);
    }

    private static boolean definesRoutine(List<Token> tokens) {
        return tokens.stream().limit(4).anyMatch(token -> token.is("function") || token.is("procedure"));
    }

    private static boolean mayStartWith(WordSet words, String sql) {
        return mayHoldSeveral(sql) ? words.occursIn(sql) : words.occursAt(sql, Lexer.skipBlank(sql, 0));
    }

    private static boolean mayHoldSeveral(String sql) {
        int semicolon = sql.indexOf(';');
        for (int i = semicolon + 1; semicolon >= 0 && i < sql.length(); i++) {
            if (sql.charAt(i) > ' ') {
                return true;
            }
        }
        return false;
    }
}
