package io.fedb.sql.plan;

import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Output;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Parts a write inside WITH from the expressions of its RETURNING. The write then returns only columns, and a WITH query
 * of its old name computes the rest. Literals and parameters stay as they are, in their order.
 */
final class ComputedReturning {
    private final Bindings bindings;
    private final Node cte;
    private final Node write;
    private final Node returning;
    private final String alias;

    /** The label that the write gives each column. */
    private final Map<Attribute, String> labels = new LinkedHashMap<>();

    private ComputedReturning(Bindings bindings, Node cte, int place) {
        this.bindings = bindings;
        this.cte = cte;
        this.write = Bindings.body(cte);
        this.returning = write.get(Form.RETURNING);
        this.alias = "\"fedb.returned." + place + '"';
    }

    /** Gives null if PostgreSQL can compute all that the writes return. */
    static @Nullable Statement part(Planning planning) {
        List<Node> all = planning.root.items(Form.WITH);
        List<Node> parted = all.stream()
                .filter(cte -> computes(planning, Bindings.body(cte)))
                .toList();
        if (parted.isEmpty()) {
            return null;
        }
        String with = planning.root
                .get(Form.WITH)
                .copy(cte -> parted.contains(cte)
                        ? new ComputedReturning(planning.bindings, cte, all.indexOf(cte)).sql()
                        : text(cte));
        return Statement.split(planning.root.copy(part -> part.is(Form.WITH) ? with : text(part)))
                .get(0);
    }

    private static boolean computes(Planning planning, Node write) {
        Node returning = write.find(Form.RETURNING);
        if (returning == null
                || write.has(Form.WITH)
                || planning.bindings.isOpen(returning)
                || returning.any(part -> part.isCall("merge_action") || planning.routines.mayHaveEffects(part))) {
            return false;
        }
        Placement view = planning.placement.without(column -> false);
        return planning.bindings.outputs(returning).stream()
                .map(Output::expression)
                .anyMatch(value -> !value.bare().is(Form.COLUMN)
                        && (view.needsEnclave(value) || value.any(part -> part.is(Form.SUBQUERY))));
    }

    private String sql() {
        String outputs = bindings.outputs(returning).stream()
                .map(output -> moved(output.expression()) + " AS " + Sql.quoteIdentifier(output.label()))
                .collect(Collectors.joining(", "));
        List<String> columns = new ArrayList<>(List.of("NULL"));
        labels.forEach((column, label) -> columns.add(column.sql() + " AS " + label));
        String written =
                write.copy(part -> part.equals(returning) ? "RETURNING " + String.join(", ", columns) : text(part));
        return alias + " AS (" + written + "), "
                + cte.copy(part -> part.equals(write) ? "SELECT " + outputs + " FROM " + alias : text(part));
    }

    private String moved(Node node) {
        Attribute column = node.is(Form.COLUMN) ? bindings.attribute(node) : null;
        return column == null || column.isWithin(List.of(returning))
                ? node.copy(this::moved)
                : alias + '.' + labels.computeIfAbsent(column, key -> "\"fedb." + labels.size() + '"');
    }

    private static String text(Node node) {
        return node.statement().text(node.start(), node.end());
    }
}
