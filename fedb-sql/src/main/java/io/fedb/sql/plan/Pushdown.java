package io.fedb.sql.plan;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a derived table's SQL expressions of the block around it: conditions, so that PostgreSQL sends only rows that can pass, and functions that the enclave lacks. */
final class Pushdown {
    private final Planning planning;
    private final Bindings bindings;
    private final Stage stage;
    private final Node select;
    private final boolean grouped;

    Pushdown(Block block, Node select, boolean grouped) {
        this.planning = block.planning;
        this.bindings = block.bindings;
        this.stage = block.stage;
        this.select = select;
        this.grouped = grouped;
    }

    /** True if PostgreSQL makes the whole test, and false if the enclave still must. */
    boolean apply(Node item, Node test) {
        if (bindings.tables(select).isEmpty()) {
            return false;
        }
        if (substitute(item, test)) {
            stage.sql.restrict(select, stage.sql.conjunct(test));
            return true;
        }
        Map<Attribute, Node> inner = innerColumns(item, test);
        List<Node> values = List.copyOf(inner.values());
        // A column of "excluded" belongs to no FROM item, so only the test itself shows it.
        boolean sole = values.size() == 1
                && !test.any(part -> part.is(Form.COLUMN) && !inner.containsKey(bindings.attribute(part)));
        if (sole && stage.placement.fids(values.get(0)) != null && Placement.needsOnlyColumns(test)) {
            SqlText probe =
                    Filters.probeFor(planning, stage, Objects.requireNonNull(bindings.attribute(values.get(0))), test);
            if (probe != null) {
                stage.sql.restrict(select, probe);
            }
        }
        return false;
    }

    /** Lets the SQL hold an outer expression, if that has no secret and reads only the item's plain columns. */
    boolean substitute(Node item, Node expression) {
        Map<Attribute, Node> inner = innerColumns(item, expression);
        if (inner.isEmpty()
                || !isPortable(planning, expression)
                || inner.values().stream().anyMatch(stage.placement::needsEnclave)) {
            return false;
        }
        expression.walk(part -> {
            Node value = inner.get(bindings.attribute(part));
            if (value != null) {
                stage.sql.replace(part, stage.sql.write(value));
            }
        });
        return true;
    }

    /** Whether PostgreSQL may evaluate it, and gives the same for the same columns in whichever block it does. */
    static boolean isPortable(Planning planning, Node expression) {
        Routines routines = planning.routines;
        return !expression.any(part -> part.is(Form.SUBQUERY)
                || part.has(Form.OVER)
                || planning.secrecy.isSecret(part)
                || planning.bindings.carried(part) != null
                || routines.isVolatile(part)
                || routines.isAggregate(part)
                || routines.returnsSet(part));
    }

    /** What each column of the expression is within the item; nothing if any is not just a column there. */
    private Map<Attribute, Node> innerColumns(Node item, Node expression) {
        Map<Attribute, Node> inner = new HashMap<>();
        for (Attribute column : bindings.reads(expression, part -> false)) {
            Node value = item.equals(column.home()) && column.position() >= 0 ? innerColumn(column.position()) : null;
            if (value == null) {
                return Map.of();
            }
            inner.put(column, value);
        }
        return inner;
    }

    /** The output at that place, if it is a column that has the same value before any grouping. */
    private @Nullable Node innerColumn(int position) {
        Node value = bindings.outputs(select.get(Form.TARGETS))
                .get(position)
                .expression()
                .bare();
        Attribute column = value.is(Form.COLUMN) ? bindings.attribute(value) : null;
        boolean kept = column != null
                && (!grouped
                        || select.items(Form.GROUP_BY).stream()
                                .anyMatch(key -> column.equals(bindings.attribute(bindings.resolve(key)))));
        return kept ? value : null;
    }
}
