package io.fedb.sql.plan;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Output;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Weakens an EXISTS or an IN that the enclave decides, into one that PostgreSQL can: its subquery gets probes for
 * conditions, and so returns more rows. That keeps a statement from streaming or locking rows that cannot match.
 */
final class Superset {
    private final Planning planning;
    private final Bindings bindings;
    private final Stage outer;
    private final boolean locking;

    private Superset(Planning planning, Stage outer, boolean locking) {
        this.planning = planning;
        this.bindings = planning.bindings;
        this.outer = outer;
        this.locking = locking;
    }

    /** Gives null if the condition is not one that can be weakened so. */
    static @Nullable SqlText of(Planning planning, Stage stage, Node test, boolean locking) {
        boolean exists = test.is(Form.SUBQUERY) && test.word().equals("exists");
        boolean any = test.is(Form.QUANTIFIED)
                && test.word().endsWith(" any")
                && test.child(1).is(Form.SUBQUERY)
                && !stage.placement.needsEnclave(test.child(0))
                && !test.child(0).any(planning.routines::isVolatile);
        SqlText rows = exists || any
                ? new Superset(planning, stage, locking).query((exists ? test : test.child(1)).child(0), any)
                : null;
        if (rows == null) {
            return null;
        }
        return exists
                ? SqlText.of("EXISTS").add(rows.parenthesised())
                : stage.sql
                        .write(test.child(0))
                        .parenthesised()
                        .add(test.word())
                        .add(rows.parenthesised());
    }

    /** Whether the query, or one that the enclave finishes in its FROM, groups or limits its rows, or the like. */
    static boolean hasNone(Planning planning, Placement view, Node query) {
        return !isMonotone(planning, query)
                || query.child(0).items(Form.FROM).stream()
                        .map(planning.bindings::definition)
                        .anyMatch(inner -> inner != null
                                && view.holds(inner)
                                && (planning.bindings.isRecursive(inner) || hasNone(planning, view, inner)));
    }

    private @Nullable SqlText query(Node query, boolean withOutputs) {
        Node select = query.child(0);
        if (!isMonotone(planning, query)) {
            return null;
        }
        List<Node> items = select.items(Form.FROM);
        List<Node> conjuncts = Filters.conjuncts(select);
        Node passed =
                items.size() == 1 && withOutputs && conjuncts.isEmpty() ? bindings.definition(items.get(0)) : null;
        List<Output> outputs = withOutputs ? bindings.outputs(select.get(Form.TARGETS)) : List.of();
        if (passed != null && outer.placement.holds(passed)) {
            return columnsOf(items.get(0), passed, outputs);
        }
        return select(select, outputs.stream().map(Output::expression).toList());
    }

    /** For a query that only picks columns of a derived table or a WITH query. */
    private @Nullable SqlText columnsOf(Node item, Node query, List<Output> picked) {
        Node select = query.child(0);
        if (!isMonotone(planning, query)) {
            return null;
        }
        List<Node> values = new ArrayList<>();
        for (Output output : picked) {
            Attribute column = bindings.attribute(output.expression());
            if (column == null || !item.equals(column.home()) || column.position() < 0) {
                return null;
            }
            values.add(bindings.outputs(select.get(Form.TARGETS))
                    .get(column.position())
                    .expression());
        }
        return select(select, values);
    }

    private @Nullable SqlText select(Node select, List<Node> values) {
        Placement view = outer.placement;
        List<Node> conjuncts = Filters.conjuncts(select);
        Set<Node> exempt = Set.copyOf(conjuncts);
        if (values.stream().anyMatch(view::needsEnclave)
                || select.items(Form.FROM).stream()
                        .anyMatch(item -> view.holdsItem(item, exempt) || item.any(view::isHidden))
                || conjuncts.stream().anyMatch(test -> JoinOrder.isEquiJoin(view, test))) {
            return null;
        }
        Stage stage = outer.nested(view);
        Filters.relax(planning, stage, conjuncts, locking);
        stage.sql.drop(select.find(Form.DISTINCT));
        stage.sql.replace(
                select.get(Form.TARGETS),
                SqlText.join(",", values.stream().map(stage.sql::write).toList()));
        return stage.sql.write(select);
    }

    /** Whether more rows in can only give more rows out. */
    private static boolean isMonotone(Planning planning, Node query) {
        Routines routines = planning.routines;
        Node select = query.child(0);
        return query.children().size() == 1
                && select.is(Form.SELECT)
                && select.items(Form.DISTINCT).isEmpty()
                && !select.has(Form.GROUP_BY)
                && !select.has(Form.HAVING)
                && !select.has(Form.WINDOW)
                && !planning.bindings.isOpen(select.get(Form.TARGETS))
                && !select.any(routines::isUnrepeatable)
                && !select.get(Form.TARGETS)
                        .any(node -> node.has(Form.OVER) || routines.isAggregate(node) || routines.returnsSet(node));
    }
}
