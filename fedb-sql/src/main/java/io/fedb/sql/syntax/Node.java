package io.fedb.sql.syntax;

import io.fedb.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A part of a statement: a range of tokens, and the parts within it in the order written.
 *
 * <p>The tree has detail only where confidential values can go. All else is tokens between the children, which reach
 * PostgreSQL as they are. Nodes compare by identity.
 */
public final class Node {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");

    private final Statement statement;
    private final Form form;
    private final int start;
    private final int end;
    private final List<Node> children;
    private final @Nullable Object detail;
    private final int height;
    private List<String> glue = List.of();

    Node(Statement statement, Form form, int start, int end, @Nullable Object detail, List<Node> children) {
        this.statement = statement;
        this.form = form;
        this.start = start;
        this.end = end;
        this.detail = detail;
        this.children = List.copyOf(children);
        int tallest = 0;
        for (Node child : children) {
            tallest = Math.max(tallest, child.height);
        }
        this.height = tallest + 1;
    }

    /**
     * Makes a node that the statement did not write out, from some that it did.
     *
     * @param glue the SQL before each child, and after the last
     */
    public static Node compose(Form form, String word, List<String> glue, List<Node> children) {
        Node node = new Node(
                children.get(0).statement,
                form,
                children.stream().mapToInt(Node::start).min().orElseThrow(),
                children.stream().mapToInt(Node::end).max().orElseThrow(),
                word,
                children);
        node.glue = List.copyOf(glue);
        return node;
    }

    /** Makes a SUBQUERY that gives one of this one's columns. */
    public Node field(int index) {
        return compose(Form.SUBQUERY, Integer.toString(index), List.of("(", ")"), children);
    }

    /** Whether {@link #field} made it. Only the enclave can evaluate it. */
    public boolean isField() {
        return form == Form.SUBQUERY && !glue.isEmpty();
    }

    /** Its own SQL before the child at the index, or after the last child if there is none there. */
    public String textBefore(int index) {
        return glue.isEmpty()
                ? statement.text(
                        index == 0 ? start : child(index - 1).end, index < children.size() ? child(index).start : end)
                : glue.get(index);
    }

    /** Its SQL, with each child as the function writes it. */
    public String copy(Function<Node, String> writer) {
        StringBuilder sql = new StringBuilder(textBefore(0));
        for (int i = 0; i < children.size(); i++) {
            sql.append(' ').append(writer.apply(child(i))).append(' ').append(textBefore(i + 1));
        }
        return sql.toString();
    }

    public Statement statement() {
        return statement;
    }

    /** Its first token: for a LITERAL, the value. */
    public Token token() {
        return statement.tokens().get(start);
    }

    public Form form() {
        return form;
    }

    public boolean is(Form other) {
        return form == other;
    }

    /** The index of its first token. */
    public int start() {
        return start;
    }

    /** The index after its last token. */
    public int end() {
        return end;
    }

    public List<Node> children() {
        return children;
    }

    public Node child(int index) {
        return children.get(index);
    }

    /** The first child of the form. */
    public @Nullable Node find(Form wanted) {
        for (Node child : children) {
            if (child.form == wanted) {
                return child;
            }
        }
        return null;
    }

    public boolean has(Form wanted) {
        return find(wanted) != null;
    }

    /** The first child of a form that the grammar requires. */
    public Node get(Form wanted) {
        return Objects.requireNonNull(find(wanted));
    }

    /** The children of the first child of the form; none if there is no such child. */
    public List<Node> items(Form clause) {
        Node found = find(clause);
        return found == null ? List.of() : found.children;
    }

    /** The word or symbol that its {@link Form} describes, or the empty string. */
    public String word() {
        return detail instanceof String word ? word : "";
    }

    public Name name() {
        return detail instanceof Name name ? name : Name.of(word());
    }

    public TypeName typeName() {
        if (detail instanceof TypeName type) {
            return type;
        }
        throw new IllegalStateException(form + " has no type");
    }

    /** The expression inside any parentheses. */
    public Node bare() {
        return form == Form.PARENTHESES ? child(0).bare() : this;
    }

    /** Visits this node and all beneath it, parents first. */
    public void walk(Consumer<Node> visitor) {
        visitor.accept(this);
        for (Node child : children) {
            child.walk(visitor);
        }
    }

    /** Whether this node or any beneath it passes the test. */
    public boolean any(Predicate<Node> test) {
        if (test.test(this)) {
            return true;
        }
        for (Node child : children) {
            if (child.any(test)) {
                return true;
            }
        }
        return false;
    }

    /** Like {@link #any}, but stays out of subqueries. */
    public boolean anyInBlock(Predicate<Node> test) {
        if (test.test(this)) {
            return true;
        }
        for (Node child : children) {
            if (!child.is(Form.QUERY) && child.anyInBlock(test)) {
                return true;
            }
        }
        return false;
    }

    /** The operands of a condition's outermost ANDs, without parentheses. */
    public List<Node> conjuncts() {
        Node bare = bare();
        if (!bare.is(Form.AND) && !bare.is(Form.WHERE) && !bare.is(Form.HAVING)) {
            return List.of(bare);
        }
        List<Node> conjuncts = new ArrayList<>();
        for (Node child : bare.children) {
            conjuncts.addAll(child.conjuncts());
        }
        return conjuncts;
    }

    /** Whether it is a call of one of PostgreSQL's own functions of that name. */
    public boolean isCall(String function) {
        return form == Form.CALL && name().builtin().equals(function);
    }

    /** The arguments of a call, without its other clauses. */
    public List<Node> arguments() {
        return children.stream().filter(child -> child.form.isExpression()).toList();
    }

    /** Whether it is an OTHER with one of the {@link Words}. */
    public boolean isOther(String word) {
        return form == Form.OTHER && word().equals(word);
    }

    public boolean isNullTest() {
        return form == Form.IS && word().endsWith("null");
    }

    public boolean isComparison() {
        return form == Form.OPERATOR && children.size() == 2 && COMPARISONS.contains(word());
    }

    /** Whether its form alone makes it a boolean test. */
    public boolean isPredicate() {
        return switch (form) {
            case AND, OR, NOT, IS, IN, BETWEEN, LIKE, QUANTIFIED -> true;
            case SUBQUERY -> word().equals("exists");
            default -> isComparison();
        };
    }

    /** The names of the columns that an expression reads, in subqueries too. */
    public List<Name> columns() {
        List<Name> names = new ArrayList<>();
        walk(node -> {
            if (node.is(Form.COLUMN) || node.is(Form.DOUBTFUL_COLUMN)) {
                names.add(node.name());
            }
        });
        return names;
    }

    int height() {
        return height;
    }

    @Override
    public String toString() {
        return form + "[" + start + "," + end + ")";
    }
}
