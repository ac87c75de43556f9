package io.fedb.sql.plan;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the tables of a join that had better be streamed apart from their details, as in "the lines of the largest orders".
 *
 * <p>An IN that only the enclave can test picks their rows by a unique key, and nothing else narrows the join. PostgreSQL
 * would read all the tables either way, but would repeat each master for each of its details. The masters that pass are no
 * more than the subquery's rows, which the enclave holds anyway.
 */
final class Masters {
    /** With fewer details to a master, repeating them costs little, and PostgreSQL may not need to read them all. */
    private static final int LEAST_DETAILS = 2;

    private final Planning planning;
    private final Bindings bindings;
    private final Placement view;
    private final List<Node> tables;
    private final List<List<Attribute>> equalities = new ArrayList<>();
    private final Dimensions dimensions;

    private Masters(Planning planning, Placement view, List<Node> tables) {
        this.planning = planning;
        this.bindings = planning.bindings;
        this.view = view;
        this.tables = tables;
        this.dimensions = new Dimensions(bindings);
    }

    /** Those among the items of an inner join, or none. */
    static Set<Node> among(Planning planning, Placement view, List<Node> items, List<Node> conjuncts) {
        if (items.size() < 2
                || !items.stream()
                        .allMatch(item -> item.is(Form.TABLE) && planning.bindings.commonTable(item) == null)) {
            return Set.of();
        }
        boolean repeatable = Stream.concat(items.stream(), conjuncts.stream())
                .noneMatch(part -> part.any(planning.routines::isUnrepeatable));
        return repeatable ? new Masters(planning, view, items).find(conjuncts) : Set.of();
    }

    private Set<Node> find(List<Node> conjuncts) {
        List<Node> others = new ArrayList<>();
        for (Node test : conjuncts) {
            if (joinsTables(test.bare())) {
                dimensions.addCondition(test.bare());
                equalities.add(
                        test.bare().children().stream().map(bindings::attribute).toList());
            } else {
                others.add(test.bare());
            }
        }
        if (others.isEmpty() || !others.stream().allMatch(this::picksByKey)) {
            return Set.of();
        }
        Attribute key = Objects.requireNonNull(bindings.attribute(others.get(0).child(0)));
        Node picked = Objects.requireNonNull(key.table());
        Set<Node> masters = new HashSet<>(dimensions.of(key));
        masters.add(picked);
        List<Node> details =
                tables.stream().filter(table -> !masters.contains(table)).toList();
        boolean pays = areJoined(tables)
                && areJoined(details)
                && details.stream().anyMatch(table -> rowsIn(table) >= LEAST_DETAILS * Math.max(1, rowsIn(picked)));
        return pays ? masters : Set.of();
    }

    private boolean joinsTables(Node test) {
        return !view.needsEnclave(test)
                && Correlation.suitsHashing(bindings, test)
                && test.children().stream().allMatch(this::isOwnColumn);
    }

    private boolean picksByKey(Node test) {
        if (!test.is(Form.QUANTIFIED) || !test.word().equals("= any") || !Subqueries.hasForm(test)) {
            return false;
        }
        Node key = test.child(0);
        Node query = test.child(1).child(0);
        return isOwnColumn(key)
                && !view.needsEnclave(key)
                && Dimensions.isUnique(Objects.requireNonNull(bindings.attribute(key)))
                && view.holds(query)
                && Superset.hasNone(planning, view, query)
                && bindings.reads(query, part -> false).stream().allMatch(column -> column.isWithin(List.of(query)));
    }

    private boolean isOwnColumn(Node node) {
        Attribute column = node.is(Form.COLUMN) ? bindings.attribute(node) : null;
        return column != null && column.table() != null && tables.contains(column.table());
    }

    /** Whether the equalities among just these tables tie them all together. */
    private boolean areJoined(List<Node> some) {
        Set<Node> reached = new HashSet<>(some.stream().limit(1).toList());
        for (int before = 0; before < reached.size(); ) {
            before = reached.size();
            for (List<Attribute> sides : equalities) {
                List<Node> pair = sides.stream().map(Attribute::table).toList();
                if (some.containsAll(pair) && pair.stream().anyMatch(reached::contains)) {
                    reached.addAll(pair);
                }
            }
        }
        return reached.size() == some.size();
    }

    private double rowsIn(Node table) {
        return planning.estimatedRows(bindings.relation(table));
    }
}
