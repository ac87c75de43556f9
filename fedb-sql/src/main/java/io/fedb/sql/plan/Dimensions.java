package io.fedb.sql.plan;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tables in which each row of a table finds at most one partner, under some conjuncts, and the probes made of them.
 * The share of their rows that those probes leave is about the share of the table's own that survives the joins.
 */
final class Dimensions {
    private record Lookup(Node from, Node to) {}

    private final Bindings bindings;
    private final List<Lookup> lookups = new ArrayList<>();
    private final Map<Integer, Node> probedTables = new LinkedHashMap<>();

    Dimensions(Bindings bindings) {
        this.bindings = bindings;
    }

    /** For one side of an OR, whose joins and probes do not hold for the others. */
    Dimensions copy() {
        Dimensions copy = new Dimensions(bindings);
        copy.lookups.addAll(lookups);
        copy.probedTables.putAll(probedTables);
        return copy;
    }

    /** Notes a conjunct that PostgreSQL tests. */
    void addCondition(Node test) {
        if (test.isComparison() && test.word().equals("=")) {
            Attribute left = bindings.attribute(test.child(0));
            Attribute right = bindings.attribute(test.child(1));
            if (left != null && right != null) {
                addLookup(left.table(), right);
                addLookup(right.table(), left);
            }
        }
    }

    void addProbe(Attribute column, int slot) {
        Node table = column.table();
        if (table != null) {
            probedTables.put(slot, table);
        }
    }

    /** The slots of the probes so far of the dimensions of a column's table. */
    List<Integer> probesFor(Attribute column) {
        Set<Node> tables = of(column);
        return probedTables.keySet().stream()
                .filter(slot -> tables.contains(probedTables.get(slot)))
                .toList();
    }

    /** The dimensions of a column's table, and theirs in turn. */
    Set<Node> of(Attribute column) {
        Set<Node> reached = new HashSet<>();
        for (int before = -1; before < reached.size(); ) {
            before = reached.size();
            for (Lookup lookup : lookups) {
                if (lookup.from().equals(column.table()) || reached.contains(lookup.from())) {
                    reached.add(lookup.to());
                }
            }
        }
        reached.remove(column.table());
        return reached;
    }

    /** Whether it is a unique key of its table by itself. */
    static boolean isUnique(Attribute column) {
        Attribute.Origin origin = column.origin();
        return origin != null
                && origin.relation().uniqueKeys().stream()
                        .anyMatch(Set.of(origin.column().name())::containsAll);
    }

    private void addLookup(@Nullable Node from, Attribute key) {
        Node to = key.table();
        if (from != null && to != null && isUnique(key)) {
            lookups.add(new Lookup(from, to));
        }
    }
}
