package io.fedb.sql.plan;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a derived table's SQL a condition of the block around it, so that PostgreSQL sends only rows that can pass. */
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
        Map<Attribute, Node> inner = new HashMap<>();
        for (Attribute column : bindings.reads(test, part -> false)) {
            Node value = item.equals(column.home()) && column.position() >= 0 ? innerColumn(column.position()) : null;
            if (value == null) {
                return false;
            }
            inner.put(column, value);
        }
        if (inner.isEmpty()
                || bindings.tables(select).isEmpty()
                || test.any(part -> part.is(Form.SUBQUERY) || planning.routines.isVolatile(part))) {
            return false;
        }
        if (!test.any(planning.secrecy::isSecret) && inner.values().stream().noneMatch(stage.placement::needsEnclave)) {
            test.walk(part -> {
                Node value = inner.get(bindings.attribute(part));
                if (value != null) {
                    stage.sql.replace(part, stage.sql.write(value));
                }
            });
            stage.sql.restrict(select, stage.sql.conjunct(test));
            return true;
        }
        Node value = inner.values().iterator().next();
        if (inner.size() == 1 && stage.placement.fids(value) != null && Placement.needsOnlyColumns(test)) {
            SqlText probe = Filters.probeFor(planning, stage, Objects.requireNonNull(bindings.attribute(value)), test);
            if (probe != null) {
                stage.sql.restrict(select, probe);
            }
        }
        return false;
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
