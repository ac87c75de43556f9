package io.fedb.sql.view;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.util.stream.Collectors.joining;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Output;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a bound statement so that its columns keep their meaning, and its results their labels, when its tables gain or
 * rename columns: it qualifies names and spells out stars.
 */
abstract class Qualifier extends Printer {
    private static final Set<Form> ITEMS =
            Set.of(Form.TABLE, Form.DERIVED_TABLE, Form.FUNCTION_TABLE, Form.NESTED_JOIN);

    final Bindings bindings;
    private final Map<String, Integer> aliases = new HashMap<>();

    Qualifier(Node root, Bindings bindings) {
        this.bindings = bindings;
        root.walk(node -> {
            if (ITEMS.contains(node.form())) {
                aliases.merge(aliasOf(node), 1, Integer::sum);
            }
        });
    }

    /** Writes a COLUMN that is one of a TABLE's own. */
    abstract String tableColumn(Node column, Node table, Attribute attribute);

    /** Whether a star that gives this table's columns must be spelt out. */
    abstract boolean spellsOut(Node table);

    @Override
    @Nullable
    String rewrite(Node node) {
        if (node.is(Form.COLUMN)) {
            Attribute attribute = bindings.attribute(node);
            Node table = attribute == null ? null : attribute.table();
            if (attribute != null && table != null) {
                return tableColumn(node, table, attribute);
            }
            return attribute != null && node.name().qualifier() == null && canQualify(node) ? attribute.sql() : null;
        } else if (node.is(Form.TARGET) && node.word().isEmpty()) {
            return copy(node) + label(node);
        }
        return node.is(Form.STAR) && mustSpellOut(node) ? spellOut(node) : null;
    }

    /** Whether its FROM item's name, put before a COLUMN, leaves its meaning as it is. */
    final boolean canQualify(Node column) {
        Attribute attribute = bindings.attribute(column);
        Node home = attribute == null ? null : attribute.home();
        return attribute != null
                && home != null
                && !attribute.sql().equals(quoteIdentifier(attribute.name()))
                && (column.name().qualifier() != null
                        || bindings.reachesTable(column)
                        || aliases.getOrDefault(aliasOf(home), 0) == 1);
    }

    final boolean mustSpellOut(Node star) {
        return bindings.outputs(star).stream().anyMatch(output -> {
            Attribute attribute = bindings.attribute(output.expression());
            Node table = attribute == null ? null : attribute.table();
            return table != null && spellsOut(table);
        });
    }

    final String spellOut(Node star) {
        if (!ancestors.isEmpty() && bindings.isOpen(ancestors.element())) {
            throw Bindings.refusalFor("a * over a function's columns, in or beside a view,", null);
        }
        return bindings.outputs(star).stream()
                .map(output -> print(output.expression()) + " AS " + quoteIdentifier(output.label()))
                .collect(joining(", "));
    }

    private String label(Node target) {
        for (Output output : bindings.outputs(ancestors.element())) {
            if (output.expression().equals(target.child(0))
                    && target.columns().stream().anyMatch(name -> name.last().equals(output.label()))) {
                return " AS " + quoteIdentifier(output.label());
            }
        }
        return "";
    }
}
