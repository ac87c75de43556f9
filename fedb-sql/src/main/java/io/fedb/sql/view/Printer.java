package io.fedb.sql.view;

import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Writes a tree back as text by copying its tokens, apart from the nodes that a subclass writes otherwise. */
abstract class Printer {
    /** The nodes around the one being written, innermost first. */
    final Deque<Node> ancestors = new ArrayDeque<>();

    /** Null leaves the node to be copied. */
    abstract @Nullable String rewrite(Node node);

    /** The node's own tokens between two of its children. */
    String tokens(Node node, int from, int to) {
        return node.statement().text(from, to);
    }

    final String print(Node node) {
        String rewritten = rewrite(node);
        return rewritten == null ? copy(node) : rewritten;
    }

    final String copy(Node node) {
        ancestors.push(node);
        StringBuilder text = new StringBuilder();
        int position = node.start();
        for (Node child : node.children()) {
            text.append(tokens(node, position, child.start()))
                    .append(' ')
                    .append(print(child))
                    .append(' ');
            position = child.end();
        }
        ancestors.pop();
        return text.append(tokens(node, position, node.end())).toString().strip();
    }

    final boolean isChildOf(Form form) {
        return !ancestors.isEmpty() && ancestors.element().is(form);
    }

    /** The name that qualifies the columns of a FROM item. */
    static String aliasOf(Node item) {
        return item.has(Form.ALIAS) ? item.get(Form.ALIAS).word() : item.name().last();
    }

    /** A TABLE's ONLY, if it has it. */
    static String only(Node table) {
        return table.token().is("only") ? "ONLY " : "";
    }
}
