package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Screen;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.syntax.TypeName;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the places where a statement names a confidential table or a dependent from mere coincidences. */
final class Mentions {
    private static final String KEYWORD = "confidential";
    private static final Set<String> QUERY_STARTS =
            Commands.words("select values table with insert update delete merge");
    private static final Set<String> BEFORE_TABLE = Commands.words("on from");
    private static final Set<String> BEFORE_NAME = Commands.words("""
            add and alter attribute authorization column domain drop exists from not of on or policy rename rule schema
            select statistics table to trigger type where""");

    private final Statement statement;
    private final Catalog catalog;
    private final Set<String> dependents;
    private final Map<String, List<Table>> tables;

    Mentions(Statement statement, Catalog catalog, Collection<String> dependents) {
        this.statement = statement;
        this.catalog = catalog;
        this.dependents = Set.copyOf(dependents);
        this.tables = catalog.tables().stream().collect(Collectors.groupingBy(Table::name));
    }

    Catalog catalog() {
        return catalog;
    }

    Set<String> dependents() {
        return dependents;
    }

    /** The confidential tables that the name could mean, under any search path. */
    List<Table> candidates(Name name) {
        return Tables.candidates(tables.getOrDefault(name.last(), List.of()), name);
    }

    void refuse(String construct, Name name) {
        List<Table> candidates = candidates(name);
        if (!candidates.isEmpty()) {
            throw Refusals.onTable(construct, candidates.get(0));
        }
        refuseDependent(construct, name);
    }

    void refuseDependent(String construct, Name name) {
        if (dependents.contains(name.last())) {
            throw FedbException.unsupported(construct + " is not supported with " + quoteIdentifier(name.last())
                    + ", which reaches confidential columns");
        }
    }

    void refuseKey(String construct, Name index) {
        List<Table> owners = Tables.withKey(catalog, index);
        if (!owners.isEmpty()) {
            throw Refusals.onTable(construct + " on key " + quoteIdentifier(index.last()), owners.get(0));
        }
    }

    void refuseAnywhere(String construct) {
        for (int i = 0; i < tokens().size(); i++) {
            refuseAt(construct, i);
        }
    }

    /** For a statement whose names are all columns unless they follow ON or FROM, are called, or share it with a query. */
    void refuseBesideColumns(String construct) {
        if (tokens().stream().anyMatch(token -> token.is("select") || token.is("table"))) {
            refuseAnywhere(construct);
        }
        Cursor in = new Cursor(statement);
        while (!in.atEnd()) {
            if (!in.acceptAny(BEFORE_TABLE)) {
                in.next();
            } else if (in.atIdentifier()) {
                refuse(construct, in.qualifiedName());
            }
        }
        refuseCalls(construct);
    }

    void refuseCalls(String construct) {
        for (int i = 1; i + 1 < tokens().size(); i++) {
            boolean call = tokens().get(i + 1).is("(") && !tokens().get(i - 1).is("references");
            if (call && tokens().get(i).isIdentifier()) {
                refuseDependent(construct, Name.of(tokens().get(i).value()));
            }
        }
    }

    /** For a statement that ends in a query, perhaps followed by a clause such as WITH NO DATA. */
    void refuseInQuery(String construct, int from) {
        Cursor in = new Cursor(statement);
        in.seek(from);
        while (!in.atEnd() && !atQuery(in)) {
            if (in.at("(")) {
                in.skip();
            } else {
                refuseAt(construct, in.position());
                in.next();
            }
        }
        int end = tokens().size();
        if (tokens().get(end - 1).is("data") || tokens().get(end - 1).is("option")) {
            for (int i = Math.max(end - 4, 0); i < end; i++) {
                end = tokens().get(i).is("with") ? i : end;
            }
        }
        refuseInQuery(construct, in.position(), end);
    }

    void refuseInQuery(String construct, int from, int to) {
        Node query = parse(from, to);
        if (query == null) {
            refuseAnywhere(construct);
            refuseKeywordAfterType(construct);
            return;
        }
        query.walk(node -> {
            switch (node.form()) {
                case TABLE -> refuse(construct, node.name());
                case CAST -> refuseRowType(node.typeName());
                case MERGE -> refuseAnywhere(construct);
                default -> {}
            }
        });
        refuseCalls(construct);
    }

    /**
     * For a routine or a DO block, whose body may be in any language and may build SQL from strings. The screen found
     * something in it, which is harmless only if it was a routine's use of the word CONFIDENTIAL as a name.
     */
    void refuseInBody(String construct) {
        refuseAnywhere(construct);
        boolean block = tokens().get(0).is("do");
        String bodies = statement.literals().stream().map(Token::value).collect(Collectors.joining(" "));
        Statement bodiesAlone =
                Statement.split("CREATE FUNCTION " + Sql.quoteLiteral(bodies)).get(0);
        if (new Screen(catalog, dependents).route(bodiesAlone) != Screen.Route.RELAY) {
            String lowerCase = bodies.toLowerCase(Locale.ROOT);
            Stream.concat(tables.keySet().stream(), dependents.stream())
                    .filter(name -> lowerCase.contains(name.toLowerCase(Locale.ROOT)))
                    .max(Comparator.comparing(String::length))
                    .ifPresent(name -> refuse(construct, Name.of(name)));
            throw FedbException.unsupported(construct + " is not supported with a confidential table or its keys");
        }
        if (block && bodies.toLowerCase(Locale.ROOT).contains(KEYWORD)) {
            throw FedbException.unsupported("CONFIDENTIAL is not supported inside DO");
        }
    }

    /** PostgreSQL would reject the word too, but only after it had seen the column's DEFAULT. */
    void refuseKeywordAfterType(String construct) {
        for (int i = 1; i < tokens().size(); i++) {
            Token before = tokens().get(i - 1);
            boolean endsType = before.is(")")
                    || before.is("]")
                    || (before.isIdentifier() && BEFORE_NAME.stream().noneMatch(before::is));
            if (endsType && tokens().get(i).is(KEYWORD)) {
                throw FedbException.unsupported("CONFIDENTIAL is not supported in " + construct);
            }
        }
    }

    /** A value of a confidential table's row type, or of one of FEDB's domains, would be sent in clear. */
    void refuseRowType(TypeName type) {
        if ("fedb".equals(type.name().qualifier())) {
            throw FedbException.unsupported("the types in schema fedb are for FEDB's own use");
        }
        if (type.type() == null) {
            refuse("a row type", type.name());
        }
    }

    void refuseTagColumns() {
        for (Token token : tokens()) {
            if (token.isIdentifier() && token.value().startsWith(TableEdit.TAG_PREFIX)) {
                throw FedbException.unsupported(
                        "the name " + quoteIdentifier(token.value()) + " is reserved for FEDB's unique keys");
            }
        }
    }

    private static boolean atQuery(Cursor in) {
        Token first = in.peek(in.at("(") ? 1 : 0);
        return (first.is("(") || QUERY_STARTS.stream().anyMatch(first::is))
                && !in.at("with", "(")
                && !in.at("with", "hold");
    }

    private void refuseAt(String construct, int index) {
        Token token = tokens().get(index);
        if (token.isIdentifier()) {
            boolean qualified = index > 1 && tokens().get(index - 1).is(".");
            refuse(
                    construct,
                    qualified ? Name.of(tokens().get(index - 2).value(), token.value()) : Name.of(token.value()));
        }
    }

    private @Nullable Node parse(int from, int to) {
        try {
            List<Statement> inner = Statement.split(statement.text(from, to));
            return inner.size() == 1 ? Parser.parse(inner.get(0)) : null;
        } catch (FedbException unreadable) {
            return null;
        }
    }

    private List<Token> tokens() {
        return statement.tokens();
    }
}
