package io.fedb.sql.plan;

import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The WITH queries of nested blocks. A table's SQL goes directly under the statement's own WITH, so any that it names
 * must be copied there.
 */
final class InnerQueries {
    private final Planning planning;
    private final Bindings bindings;
    private final Map<Node, Boolean> movable = new HashMap<>();

    InnerQueries(Planning planning) {
        this.planning = planning;
        this.bindings = planning.bindings;
    }

    /** Whether the node can be written apart from all WITH clauses but the statement's and those within the blocks. */
    boolean canLeave(Node node, List<Node> blocks) {
        return !node.any(part -> {
            Node cte = bindings.commonTable(part);
            return cte != null
                    && !bindings.isSelfReference(part)
                    && !planning.root.items(Form.WITH).contains(cte)
                    && blocks.stream().noneMatch(block -> block.start() <= cte.start() && cte.end() <= block.end())
                    && !isMovable(cte);
        });
    }

    /** Those to copy, each after the ones that it names. The enclave's own are planned where they are used. */
    List<Node> copied() {
        return movable.keySet().stream()
                .filter(cte -> isMovable(cte) && !planning.placement.holds(Bindings.body(cte)))
                .sorted(Comparator.comparingInt(Node::end))
                .toList();
    }

    private boolean isMovable(Node cte) {
        Boolean known = movable.get(cte);
        if (known == null) {
            List<Node> own = List.of(cte);
            known = bindings.reads(cte, part -> false).stream().allMatch(column -> column.isWithin(own))
                    && !cte.any(part ->
                            part.is(Form.LOCKING) || part.form().isWrite() || planning.routines.isUnrepeatable(part))
                    && canLeave(cte, own);
            movable.put(cte, known);
        }
        return known;
    }
}
