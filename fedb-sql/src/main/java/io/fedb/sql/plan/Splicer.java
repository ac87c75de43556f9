package io.fedb.sql.plan;

import io.fedb.sql.Sql;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Output;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a tree back as SQL by copying its tokens, apart from the nodes that are replaced. It hides tag columns from
 * stars and from an INSERT that lists no columns.
 */
abstract class Splicer {
    final Bindings bindings;

    /** The nodes around the one being written, innermost first. */
    final Deque<Node> ancestors = new ArrayDeque<>();

    private final Map<Node, SqlText> replacements = new HashMap<>();

    Splicer(Bindings bindings) {
        this.bindings = bindings;
    }

    /** Writes the node in some other way than by its tokens and returns true, or else does nothing. */
    abstract boolean rewrite(Node node, SqlText out);

    /** Writes a column that a star stands for. */
    abstract void expanded(Node column, SqlText out);

    /** Adds to what follows one of a node's children. */
    void after(Node parent, Node child, SqlText out) {}

    final void replace(@Nullable Node node, SqlText replacement) {
        if (node != null) {
            replacements.put(node, replacement);
        }
    }

    final void drop(@Nullable Node node) {
        replace(node, new SqlText());
    }

    final boolean isReplaced(Node node) {
        return replacements.containsKey(node);
    }

    /** Gives no text for no node. */
    final SqlText write(@Nullable Node node) {
        SqlText out = new SqlText();
        if (node != null) {
            write(node, out);
        }
        return out;
    }

    final void write(Node node, SqlText out) {
        SqlText replacement = replacements.get(node);
        if (replacement != null) {
            out.add(replacement);
        } else if (!hideTags(node, out) && !rewrite(node, out)) {
            splice(node, out);
        }
    }

    /** Copies the node's own tokens, and writes its children between them. */
    final void splice(Node node, SqlText out) {
        ancestors.push(node);
        int index = 0;
        for (Node child : node.children()) {
            out.add(textBefore(node, index++));
            write(child, out);
            after(node, child, out);
        }
        Attribute qualified = bindings.mustQualify(node) ? bindings.attribute(node) : null;
        out.add(qualified == null ? textBefore(node, index) : qualified.sql());
        ancestors.pop();
    }

    /** A CTE, or a TABLE that names one, may start with a new name. */
    private String textBefore(Node node, int child) {
        String name = child == 0 ? bindings.newName(node) : null;
        if (name == null) {
            return node.textBefore(child);
        } else if (node.is(Form.CTE)) {
            return Sql.quoteIdentifier(name)
                    + ' '
                    + node.statement().text(node.start() + 1, node.child(0).start());
        }
        boolean bare = node.has(Form.ALIAS)
                || ancestors.stream().skip(1).limit(1).anyMatch(parent -> parent.is(Form.TABLE_QUERY));
        return Sql.quoteIdentifier(name)
                + (bare ? "" : ' ' + Sql.quoteIdentifier(node.name().last()));
    }

    static String columnList(Stream<String> names) {
        return names.map(Sql::quoteIdentifier).collect(Collectors.joining(", ", "(", ")"));
    }

    private boolean hideTags(Node node, SqlText out) {
        Node parent = ancestors.peek();
        if (node.is(Form.STAR) && bindings.mustExpand(node)) {
            expand(node, out);
        } else if (node.is(Form.TABLE_QUERY) && bindings.mustExpand(node)) {
            expand(node, out.add("SELECT"));
            write(node.child(0), out.add("FROM"));
            after(node, node.child(0), out);
        } else if (node.is(Form.TABLE) && parent != null && parent.is(Form.INSERT) && !parent.has(Form.NAMES)) {
            Write insert = bindings.write(parent);
            splice(node, out);
            if (insert.relation().confidential() != null && !insert.inserted().isEmpty()) {
                out.add(columnList(
                        insert.inserted().stream().map(target -> target.column().name())));
            }
        } else if (node.is(Form.INTO) && parent != null && parent.is(Form.MERGE_ACTION) && !parent.has(Form.NAMES)) {
            List<Write.Target> inserted = bindings.write(parent).inserted();
            out.add("INSERT")
                    .add(
                            inserted.isEmpty()
                                    ? ""
                                    : columnList(inserted.stream()
                                            .map(t -> t.column().name())));
        } else if (node.is(Form.CONFLICT_TARGET) && node.any(part -> bindings.carried(part) != null)) {
            Write insert = bindings.write(ancestors.stream()
                    .filter(n -> n.is(Form.INSERT))
                    .findFirst()
                    .orElseThrow());
            out.add(Arbiters.target(node, insert.relation()));
        } else {
            return false;
        }
        return true;
    }

    private void expand(Node star, SqlText out) {
        String separator = "";
        for (Output output : bindings.outputs(star)) {
            expanded(output.expression(), out.add(separator));
            separator = ",";
        }
    }
}
