package io.fedb.sql.syntax;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses queries and writes. It joins the parts of the grammar, which call one another, and bounds their depth. */
public final class Parser {
    /** How deep the tree may be. All that walks it recurses, and must fit a small stack. */
    public static final int MAX_DEPTH = 100;

    final Cursor in;
    final ExpressionParser expressions = new ExpressionParser(this);
    final OperandParser operands = new OperandParser(this);
    final CallParser calls = new CallParser(this);
    final QueryParser queries = new QueryParser(this);
    final FromParser from = new FromParser(this);
    final WriteParser writes = new WriteParser(this);
    private int depth;

    Parser(Cursor in) {
        this.in = in;
    }

    /** Gives a QUERY, INSERT, UPDATE, DELETE or MERGE. */
    public static Node parse(Statement statement) {
        Parser parser = new Parser(new Cursor(statement));
        Node root = parser.queries.statement();
        parser.in.expectEnd();
        return root;
    }

    /** Parses text that is one expression. */
    public static Node parseExpression(String sql) {
        Cursor in = new Cursor(Statement.split(sql).get(0));
        Node expression = in.expression();
        in.expectEnd();
        return expression;
    }

    Node expression() {
        return expressions.full();
    }

    Node restrictedExpression() {
        return expressions.restricted();
    }

    Node nested(Supplier<Node> part) {
        checkDepth(++depth);
        Node node = part.get();
        depth--;
        return node;
    }

    /** Makes a node that ends at the cursor. */
    Node node(Form form, int start, @Nullable Object detail, List<Node> children) {
        Node node = new Node(in.statement(), form, start, in.position(), detail, children);
        checkDepth(node.height());
        return node;
    }

    Node node(Form form, int start, @Nullable Object detail, Node... children) {
        return node(form, start, detail, List.of(children));
    }

    /** Adds a clause to the parts if its keywords come next. */
    void clause(List<Node> parts, Form form, Supplier<List<Node>> body, String... keywords) {
        int start = in.position();
        if (in.accept(keywords)) {
            parts.add(node(form, start, null, body.get()));
        }
    }

    /** Adds a clause that holds one expression. */
    void condition(List<Node> parts, Form form, String... keywords) {
        clause(parts, form, () -> List.of(expression()), keywords);
    }

    List<Node> expressionList() {
        return in.list(this::expression);
    }

    /** Reads a list of names in parentheses. Whatever follows a name, such as a type, is skipped. */
    Node names() {
        int start = in.position();
        in.expect("(");
        List<Node> names = new ArrayList<>();
        do {
            names.add(name());
            while (!in.at(",") && !in.at(")")) {
                in.skip();
            }
        } while (in.accept(","));
        in.expect(")");
        return node(Form.NAMES, start, null, names);
    }

    Node name() {
        return node(Form.NAME, in.position(), in.identifier());
    }

    private static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new FedbException("54001", "the statement is nested more than " + MAX_DEPTH + " levels deep");
        }
    }
}
