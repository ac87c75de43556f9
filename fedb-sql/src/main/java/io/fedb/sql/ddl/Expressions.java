package io.fedb.sql.ddl;

import io.fedb.sql.Statement;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Lexer;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The columns that expressions in DDL read. */
final class Expressions {
    private Expressions() {}

    /** The columns' names, in order of first use. A whole row counts under its table's name. */
    static List<String> columns(Node expression) {
        Set<String> names = new LinkedHashSet<>();
        expression.walk(node -> {
            boolean named = node.is(Form.COLUMN) || node.is(Form.DOUBTFUL_COLUMN) || node.is(Form.STAR);
            if (named && !node.name().parts().isEmpty()) {
                names.add(node.name().last());
            }
        });
        return List.copyOf(names);
    }

    static List<String> columns(String sql) {
        return columns(cursor(sql).expression());
    }

    /** Each use of a column, leaving out names that may be keywords. */
    static List<Node> certainColumns(String sql) {
        List<Node> columns = new ArrayList<>();
        cursor(sql).expression().walk(node -> {
            if (node.is(Form.COLUMN)) {
                columns.add(node);
            }
        });
        return columns;
    }

    /** The expression with each column's name replaced. */
    static String withColumns(String sql, UnaryOperator<Name> replacement) {
        List<Token> tokens = Lexer.tokens(sql);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Node column : certainColumns(sql)) {
            Name name = replacement.apply(column.name());
            if (!name.equals(column.name())) {
                result.append(sql, copied, tokens.get(column.start()).start()).append(name.sql());
                copied = tokens.get(column.end() - 1).end();
            }
        }
        return result.append(sql, copied, sql.length()).toString();
    }

    /** The column, if the expression is nothing more. */
    static @Nullable String asColumn(String sql) {
        Node node = cursor(sql).expression().bare();
        return node.is(Form.COLUMN) ? node.name().last() : null;
    }

    static String text(Node expression) {
        return expression.statement().text(expression.start(), expression.end());
    }

    /** Skips a token or a pair of parentheses, and gives the names there, any of which may be a column. */
    static List<String> namesInNext(Cursor in) {
        int first = in.position();
        in.skip();
        return in.statement().tokens().subList(first, in.position()).stream()
                .filter(Token::isIdentifier)
                .map(Token::value)
                .toList();
    }

    static Cursor cursor(String sql) {
        return new Cursor(Statement.split(sql).get(0));
    }
}
