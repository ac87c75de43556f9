package io.fedb.sql.view;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.util.stream.Collectors.joining;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.View;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the catalog's views for one statement, and bounds how much of them it may take in. */
public final class Views {
    private static final int MAX_CHARACTERS = 4_000_000;
    private static final int MAX_DEPTH = 16;

    private final Catalog catalog;
    private int characters;

    Views(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Whether a confidential key or CHECK reads the column, so that FEDB must see every write to it. */
    public static boolean sharesRule(String column, Catalog.Table table) {
        return table.keys().stream().anyMatch(key -> key.columns().contains(column))
                || table.checks().stream()
                        .flatMap(check -> Parser.parseExpression(check.sql()).columns().stream())
                        .anyMatch(name -> name.last().equals(column));
    }

    public static Node parse(String query) {
        return Parser.parse(Statement.split(query).get(0));
    }

    /** The names of the relations, routines and types that a view's query uses itself. */
    public static Set<Name> uses(View view) {
        Set<Name> names = new HashSet<>();
        parse(view.sql()).walk(node -> {
            if (node.is(Form.TABLE) || node.is(Form.CALL) || node.is(Form.COLLATE)) {
                names.add(node.name());
            } else if (node.is(Form.CAST) || node.is(Form.TYPED_LITERAL)) {
                names.add(node.typeName().name());
            }
        });
        return names;
    }

    /** The view that a name in a definition stands for. */
    public static @Nullable View named(Catalog catalog, Name name) {
        String schema = name.qualifier();
        return schema == null ? null : catalog.view(schema, name.last());
    }

    /** Whether a query has the outline of one that PostgreSQL can write through. */
    public static boolean readsOneTable(Node query) {
        Node select = query.child(0);
        return select.is(Form.SELECT)
                && query.children().stream().allMatch(part -> part.is(Form.SELECT) || part.is(Form.ORDER_BY))
                && select.children().stream()
                        .allMatch(part -> part.is(Form.TARGETS) || part.is(Form.FROM) || part.is(Form.WHERE))
                && select.items(Form.FROM).size() == 1
                && select.items(Form.FROM).get(0).is(Form.TABLE)
                && !select.items(Form.FROM).get(0).has(Form.OTHER);
    }

    @Nullable
    View named(Node table) {
        return named(catalog, table.name());
    }

    Node query(View view, int depth) {
        charge(view.sql());
        if (depth > MAX_DEPTH) {
            throw new FedbException("54001", "views are nested more than " + MAX_DEPTH + " levels deep");
        }
        return parse(view.sql());
    }

    String charge(String text) {
        characters += text.length();
        if (characters > MAX_CHARACTERS) {
            throw new FedbException("54001", "the statement's views are too large once they are expanded");
        }
        return text;
    }

    /** Writes a TABLE that names the view as a derived table. */
    String derivedTable(Node table, View view, int depth) {
        if (table.has(Form.OTHER)) {
            throw FedbException.unsupported("TABLESAMPLE is not supported with view " + quoteIdentifier(view.name()));
        }
        List<Node> renamed = table.has(Form.ALIAS) ? table.get(Form.ALIAS).items(Form.NAMES) : List.of();
        String columns = IntStream.range(0, Math.max(view.columns().size(), renamed.size()))
                .mapToObj(i -> quoteIdentifier(
                        i < renamed.size()
                                ? renamed.get(i).word()
                                : view.columns().get(i)))
                .collect(joining(", "));
        return "(" + new Body(depth).print(query(view, depth)) + ") AS " + quoteIdentifier(Printer.aliasOf(table))
                + (columns.isEmpty() ? "" : " (" + columns + ")");
    }

    /** Writes parts of a view's query with the views in them expanded. */
    class Body extends Printer {
        private final int depth;

        /** Keeps this use's WITH queries apart from all others in the statement. */
        private final String prefix = characters + ".";

        Body(int depth) {
            this.depth = depth;
        }

        @Override
        @Nullable
        String rewrite(Node node) {
            if (node.is(Form.TABLE) && node.name().qualifier() == null) {
                Node alias = node.find(Form.ALIAS);
                return quoteIdentifier(prefix + node.name().last()) + " "
                        + (alias != null
                                ? print(alias)
                                : isChildOf(Form.TABLE_QUERY) ? "" : node.name().sql());
            }
            View inner = node.is(Form.TABLE) ? named(node) : null;
            return inner == null || inner.isPlain() ? null : derivedTable(node, inner, depth + 1);
        }

        @Override
        String tokens(Node node, int from, int to) {
            return node.is(Form.CTE) && from == node.start()
                    ? quoteIdentifier(prefix + node.word()) + " " + super.tokens(node, from + 1, to)
                    : super.tokens(node, from, to);
        }
    }
}
