package io.fedb.sql.ddl;

import io.fedb.sql.Sql;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.view.Views;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Refuses SQL or PL/pgSQL that PostgreSQL is to run by itself, unless its words show that it keeps to plain columns. It
 * goes by tokens, since such code has variables, and may name tables that do not exist yet.
 *
 * <p>It judges new code before any literal is sent. {@code fedb.computing} (reach.sql) judges what PostgreSQL already has.
 */
final class PlainCode {
    private static final Set<String> STARTS_LIST = Commands.words("from join using table truncate lock");
    private static final Set<String> BEFORE_JOINS = Commands.words("; from update");
    private static final Set<String> ENDS_LIST =
            Commands.words("; select where group order having set returning values loop into perform");
    private static final Set<String> BEFORE_VALUE = Commands.words("""
            ; := => select distinct where and or not by set when then else if elsif case return returning perform declare
            begin having between like ilike""");
    private static final Set<String> BEFORE_STAR = Commands.words("select distinct all returning perform , . )");
    private static final Set<String> AFTER_STAR = Commands.words("from into ,");
    private static final Set<String> AFTER_TABLE = Commands.words("""
            where set join inner left right full cross natural on using group order having limit offset fetch for union
            intersect except returning into loop window with to in not""");

    /** PostgreSQL reads {@code p.to_json} as {@code to_json(p)}. These are its functions that show a row's fields. */
    private static final Set<String> ROW_FUNCTIONS = Commands.words("""
            to_json to_jsonb row_to_json json_agg jsonb_agg array_agg json_build_array jsonb_build_array concat
            quote_literal quote_nullable hstore""");

    private static final Set<String> DEFINES = Commands.words("create alter drop copy merge");

    private final String construct;
    private final List<Token> tokens;
    private final Mentions mentions;
    private final Set<Table> tables = new LinkedHashSet<>();

    /** The places of the tables' names and aliases, where they are not values. */
    private final Set<Integer> declarations = new HashSet<>();

    /** The places of the names that can only be values. */
    private final Set<Integer> values = new HashSet<>();

    /** The places of the names of views over confidential tables. */
    private final Set<Integer> views = new HashSet<>();

    private final Set<String> rowNames = new HashSet<>();

    private PlainCode(String construct, List<Token> tokens, Mentions mentions) {
        this.construct = construct;
        this.tokens = tokens;
        this.mentions = mentions;
    }

    static PlainCode check(String construct, List<Token> tokens, Mentions mentions) {
        PlainCode code = new PlainCode(construct, tokens, mentions);
        code.findTables();
        for (int i = 0; i < tokens.size() && !code.tables.isEmpty(); i++) {
            code.checkToken(i);
        }
        return code;
    }

    boolean usesConfidentialTable() {
        return !tables.isEmpty() || !views.isEmpty();
    }

    /** The part of the check that needs PostgreSQL, for code with these parameters and these further names for rows. */
    Spelling spelling(Set<String> parameters, Set<String> rows) {
        Set<String> allRows = new HashSet<>(rowNames);
        allRows.addAll(rows);
        for (int view : views) {
            int aliasEnd = Math.min(view + (at(view + 1, "as") ? 3 : 2), tokens.size());
            tokens.subList(view, aliasEnd).forEach(name -> allRows.add(name.value()));
        }
        Set<Integer> places = new HashSet<>(declarations);
        places.addAll(views);
        return new Spelling(construct, tokens, places, values, allRows, parameters);
    }

    private void findTables() {
        Deque<Boolean> outer = new ArrayDeque<>();
        boolean inList = false;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("(")) {
                outer.push(inList);
                inList &= at(i - 1, ",") || at(i - 1, "(") || at(i - 1, "only") || atAny(i - 1, STARTS_LIST);
            } else if (token.is(")")) {
                inList = !outer.isEmpty() && outer.pop();
            } else if (token.isIdentifier() && !at(i + 1, ".")) {
                name(i, inList);
                inList = atAny(i, STARTS_LIST) || (inList && !atAny(i, ENDS_LIST));
            } else if (token.is(";")) {
                inList = false;
            }
        }
    }

    private void name(int index, boolean inList) {
        boolean qualified = index > 1 && at(index - 1, ".");
        int before = index - (qualified ? 3 : 1);
        String last = tokens.get(index).value();
        Name name = qualified ? Name.of(tokens.get(index - 2).value(), last) : Name.of(last);
        boolean value = atAny(before, BEFORE_VALUE)
                || (before >= 0 && tokens.get(before).kind() == Token.Kind.OPERATOR)
                || (!inList && (at(before, ",") || at(before, "(")));
        if (value) {
            values.add(index);
        } else if (mentions.catalog().views().stream()
                .anyMatch(view -> view.name().equals(last))) {
            views.add(index);
        }
        if (!value || at(index + 1, "(")) {
            mentions.refuseDependent(construct, name);
        }
        List<Table> candidates = value ? List.of() : mentions.candidates(name);
        if (candidates.isEmpty()) {
            return;
        }
        tables.addAll(candidates);
        boolean listed = (inList && !at(before, "as") && !at(before, "::"))
                || at(before, "update")
                || at(before, "only")
                || at(before, "on");
        if (!listed || (at(before, "table") && !at(before - 1, "lock") && !at(before - 1, "truncate"))) {
            throw Refusals.onTable(construct + " that inserts, defines or takes whole rows", candidates.get(0));
        }
        if (isInAliasedJoin(index)) {
            throw Refusals.onTable(construct + " that gives a join an alias", candidates.get(0));
        }
        int alias = at(index + 1, "as") ? index + 2 : index + 1;
        declarations.add(index);
        rowNames.add(last);
        if (alias < tokens.size() && tokens.get(alias).isIdentifier() && !atAny(alias, AFTER_TABLE)) {
            declarations.add(alias);
            rowNames.add(tokens.get(alias).value());
            if (at(alias + 1, "(")) {
                throw Refusals.onTable(construct + " with a list of column aliases", candidates.get(0));
            }
        }
    }

    /** Such an alias is another name for the table's rows, and can rename its columns. */
    private boolean isInAliasedJoin(int table) {
        int around = 0;
        for (int i = table, depth = 0; i >= 0 && (depth > -around || !atAny(i, BEFORE_JOINS)); i--) {
            depth += at(i, ")") ? 1 : at(i, "(") ? -1 : 0;
            around = Math.max(around, -depth);
        }
        for (int i = table, depth = 0, closed = 0; closed < around && i + 1 < tokens.size(); i++) {
            depth += at(i, "(") ? 1 : at(i, ")") ? -1 : 0;
            if (-depth > closed) {
                closed++;
                if (tokens.get(i + 1).isIdentifier() && !atAny(i + 1, AFTER_TABLE)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void checkToken(int index) {
        Token token = tokens.get(index);
        boolean star = token.is("*")
                && atAny(index - 1, BEFORE_STAR)
                && !(at(index - 1, "select") && at(index - 3, "exists"))
                && (!at(index - 1, ")") || atAny(index + 1, AFTER_STAR));
        boolean row = token.isIdentifier()
                && rowNames.contains(token.value())
                && !declarations.contains(index)
                && (!at(index + 1, ".") || atAny(index + 2, ROW_FUNCTIONS))
                && !at(index - 1, "of")
                && !at(index - 1, ".");
        for (Table table : tables) {
            if (token.isIdentifier()
                    && (table.column(token.value()) != null || token.value().startsWith(TableEdit.TAG_PREFIX))) {
                throw Refusals.onColumn(construct, token.value());
            } else if (star || row || token.is("natural")) {
                throw Refusals.onTable(construct + " that takes whole rows", table);
            } else if (atAny(index, DEFINES)) {
                throw Refusals.onTable(
                        construct + " that holds " + token.value().toUpperCase(Locale.ROOT), table);
            } else if (token.is("update") && !at(index - 1, "for") && !at(index - 1, "key")) {
                tokens.stream()
                        .filter(word -> word.isIdentifier() && Views.sharesRule(word.value(), table))
                        .findFirst()
                        .ifPresent(word -> {
                            throw Refusals.onTable(
                                    construct + " that may change " + Sql.quoteIdentifier(word.value())
                                            + ", which shares a key or CHECK with a confidential column,",
                                    table);
                        });
            }
        }
    }

    private boolean at(int index, String text) {
        return at(tokens, index, text);
    }

    private boolean atAny(int index, Set<String> texts) {
        return atAny(tokens, index, texts);
    }

    static boolean at(List<Token> tokens, int index, String text) {
        return index >= 0 && index < tokens.size() && tokens.get(index).is(text);
    }

    static boolean atAny(List<Token> tokens, int index, Set<String> texts) {
        return index >= 0
                && index < tokens.size()
                && texts.contains(tokens.get(index).value())
                && at(tokens, index, tokens.get(index).value());
    }
}
