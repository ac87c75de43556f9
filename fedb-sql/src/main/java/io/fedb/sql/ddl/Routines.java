package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Screen;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Lexer;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Routines, DO blocks, triggers and policies. PostgreSQL runs them by itself, so they must keep to plain columns. */
final class Routines {
    private static final Set<String> LANGUAGES = Commands.words("sql plpgsql");
    private static final Set<String> MODES = Commands.words("in out inout variadic");
    private static final Pattern SQL_IN_STRING = Pattern.compile("(?i)\\b(select|insert|update|delete|merge|table)\\b");

    private Routines() {}

    /** For DO, and for CREATE FUNCTION or PROCEDURE from after that word. */
    static Command routine(Cursor in, String construct, Known known, Mentions mentions) {
        List<Token> tokens = in.statement().tokens();
        boolean block = tokens.get(0).is("do");
        List<Token> code = code(in, block, mentions, construct);
        if (code == null || buildsSql(code, known)) {
            mentions.refuseInBody(construct);
            return Commands.RELAY;
        }
        if (block
                && code.stream().anyMatch(token -> token.is("create") || token.is("alter"))
                && code.stream().anyMatch(token -> token.is("confidential"))) {
            throw FedbException.unsupported("CONFIDENTIAL is not supported inside DO");
        }
        boolean writes = code.stream().anyMatch(verb -> verb.is("insert") || verb.is("update") || verb.is("merge"));
        for (Token token : code) {
            if (writes
                    && token.isIdentifier()
                    && known.views(Name.of(token.value())).findAny().isPresent()) {
                throw FedbException.unsupported(construct + " that writes is not supported with view "
                        + quoteIdentifier(token.value()) + ", which is over a confidential table");
            }
        }
        PlainCode plain = PlainCode.check(construct, code, mentions);
        Spelling spelling = plain.spelling(parameterNames(tokens), Set.of());
        return !block
                ? checked(in.statement(), construct, known, spelling, false)
                : plain.usesConfidentialTable() ? spelling : Commands.RELAY;
    }

    /** For CREATE or ALTER of a trigger or a policy, from after that word. */
    static Command onTable(Cursor in, String construct, Known known, Mentions mentions) {
        in.label();
        while (!in.accept("on")) {
            in.next();
        }
        int start = in.position() - 1;
        Name name = in.qualifiedName();
        List<Token> tokens = in.statement().tokens();
        List<Token> rest = tokens.subList(start, tokens.size());
        if (known.isStandIn(name)) {
            mentions.refuseDependent(construct, name);
        }
        // Here these words neither write nor start a list of tables.
        List<Token> code = rest.stream()
                .map(token -> token.is("update") || token.is("using")
                        ? new Token(Token.Kind.WORD, "where", token.start(), token.end())
                        : token)
                .toList();
        PlainCode plain = PlainCode.check(construct, code, mentions);
        for (Table table : mentions.candidates(name)) {
            for (int i = 0; i < rest.size(); i++) {
                Token token = rest.get(i);
                if (token.kind() == Token.Kind.STRING
                        && construct.endsWith("TRIGGER")
                        && table.column(token.value()) != null) {
                    throw Refusals.onColumn(construct, token.value());
                } else if ((token.is("new") || token.is("old"))
                        && (i + 1 == rest.size() || !rest.get(i + 1).is("."))) {
                    throw Refusals.onTable(construct + " that takes whole rows", table);
                }
            }
        }
        if (!plain.usesConfidentialTable() && !known.has(name)) {
            return Commands.RELAY;
        }
        // Roles, and a trigger's arguments, are not columns.
        Set<String> others = new HashSet<>();
        boolean listing = false;
        for (Token token : rest) {
            listing = token.is("to") || token.is("execute") || (listing && !token.is("using") && !token.is("check"));
            if (listing && token.isIdentifier()) {
                others.add(token.value());
            }
        }
        return checked(in.statement(), construct, known, plain.spelling(others, Set.of("new", "old")), true);
    }

    /** Reads from after the word POLICY. */
    static Command dropPolicy(Cursor in, Known known) {
        in.accept("if", "exists");
        in.label();
        in.expect("on");
        return known.has(in.qualifiedName())
                ? checked(in.statement(), "DROP POLICY", known, database -> {}, true)
                : Commands.RELAY;
    }

    /** Runs the statement, and fails it if PostgreSQL then has something new that would compute on FIDs. */
    private static Command.Run checked(
            Statement statement, String construct, Known known, Command.Check first, boolean changesPlans) {
        return session -> {
            first.verify(session);
            Tables tables = changesPlans ? new Tables(session) : null;
            if (tables != null) {
                // A table from a catalog of format 1 has no note yet.
                tables.catalog().tables().stream()
                        .filter(table -> statement.tokens().stream()
                                .anyMatch(token -> token.value().equals(table.name())))
                        .forEach(table -> CheckedColumns.note(table, tables));
            }
            List<String> before = computing(session);
            session.query(statement.text());
            List<String> reaching = computing(session);
            reaching.removeAll(before);
            reaching.removeIf(name -> known.isStandIn(Name.of(name)));
            if (!reaching.isEmpty()) {
                List<Table> owners = Tables.candidates(known.catalog().tables(), Name.of(reaching.get(0)));
                throw owners.isEmpty()
                        ? FedbException.unsupported(
                                construct + " is not supported here: " + quoteIdentifier(reaching.get(0))
                                        + " may have PostgreSQL compute on confidential columns")
                        : Refusals.onTable(
                                construct
                                        + " that would read confidential values or whole rows, or change a column of a key or CHECK,",
                                owners.get(0));
            }
            if (tables != null) {
                tables.store(tables.catalog().tables());
            }
            return construct;
        };
    }

    private static List<String> computing(DdlSession session) {
        List<String> names = new ArrayList<>();
        session.query("SELECT * FROM fedb.computing()").forEach(row -> names.add(String.valueOf(row.get(0))));
        return names;
    }

    /** The tokens of the body; null if it is in a language that cannot be read. */
    private static @Nullable List<Token> code(Cursor in, boolean block, Mentions mentions, String construct) {
        List<Token> tokens = in.statement().tokens();
        List<Token> code = new ArrayList<>();
        int body = tokens.size();
        for (int i = in.position(); i < body; i++) {
            Token token = tokens.get(i);
            Token before = tokens.get(i - 1);
            if (before.is("language")) {
                if (!LANGUAGES.contains(token.value().toLowerCase(Locale.ROOT))) {
                    return null;
                }
            } else if (token.is("return") || token.is("atomic")) {
                code.addAll(tokens.subList(i, tokens.size()));
                body = i;
            } else if (token.kind() == Token.Kind.STRING && (block || before.is("as"))) {
                try {
                    code.addAll(Lexer.tokens(token.value()));
                } catch (FedbException unreadable) {
                    return null;
                }
            } else if (token.isIdentifier() && i > in.position() && !isParameterName(tokens, i)) {
                mentions.refuse(construct, Name.of(token.value()));
            }
        }
        return code;
    }

    /** Those of the parameters and of the columns of RETURNS TABLE, with perhaps some of their types. */
    private static Set<String> parameterNames(List<Token> tokens) {
        Set<String> names = new HashSet<>();
        for (int i = 1;
                i < tokens.size()
                        && !tokens.get(i).is("return")
                        && !tokens.get(i).is("atomic");
                i++) {
            if (tokens.get(i).isIdentifier()
                    && (isParameterName(tokens, i)
                            || MODES.contains(tokens.get(i - 1).value()))) {
                names.add(tokens.get(i).value());
            }
        }
        return names;
    }

    private static boolean isParameterName(List<Token> tokens, int index) {
        return (tokens.get(index - 1).is("(") || tokens.get(index - 1).is(","))
                && index + 1 < tokens.size()
                && tokens.get(index + 1).isIdentifier();
    }

    /** Whether a string in the code may be run as SQL on a confidential table. */
    private static boolean buildsSql(List<Token> code, Known known) {
        boolean executes = code.stream()
                .anyMatch(token -> token.is("execute") || token.value().endsWith("_to_xml"));
        Screen screen = new Screen(known.catalog(), known.dependents());
        boolean inMessage = false;
        for (Token token : code) {
            inMessage = token.is("raise") || (inMessage && !token.is(";"));
            if (token.kind() == Token.Kind.STRING
                    && (executes
                            || (!inMessage
                                    && SQL_IN_STRING.matcher(token.value()).find()))
                    && screen.route(Statement.split("DO " + Sql.quoteLiteral(token.value()))
                                    .get(0))
                            != Screen.Route.RELAY) {
                return true;
            }
        }
        return false;
    }
}
