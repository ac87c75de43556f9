package io.fedb.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A part of a statement: a range of tokens, and the parts within it in the order written.
 *
 * <p>The tree has detail only where confidential values can go. All else is tokens between the children, which reach
 * PostgreSQL as they are. Nodes compare by identity.
 */
public final class Node {
    private final Form form;
    private final int start;
    private final int end;
    private final List<Node> children;
    private final @Nullable Object detail;
    private final int height;

    Node(Form form, int start, int end, @Nullable Object detail, List<Node> children) {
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
