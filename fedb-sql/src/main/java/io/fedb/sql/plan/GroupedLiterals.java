package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Checks the part of grouping that the shadow cannot, since its literals are all alike: that an expression which looks
 * like a group key also has the key's literals. The plan then holds only for those literals.
 */
final class GroupedLiterals {
    private final Planning planning;
    private final List<Node> keys;
    private final Map<List<Object>, List<Node>> keysByShape = new HashMap<>();

    GroupedLiterals(Planning planning, List<Node> written) {
        this.planning = planning;
        this.keys = written.stream().flatMap(this::keysIn).toList();
        keys.stream()
                .filter(key -> !literals(key).isEmpty())
                .forEach(key -> keysByShape
                        .computeIfAbsent(shape(planning, key), shape -> new ArrayList<>())
                        .add(key));
    }

    /** Whether two expressions are written alike. The plan then holds only for the literals that decided it. */
    static boolean areSame(Planning planning, Node a, Node b) {
        if (!shape(planning, a).equals(shape(planning, b))) {
            return false;
        }
        Stream.of(a, b).flatMap(part -> literals(part).stream()).forEach(planning.values::pin);
        return values(a).equals(values(b));
    }

    /** Whether the expression looks like a key, and reads a column that is not one. */
    boolean repeatsKey(Node node) {
        return !keysByShape.isEmpty()
                && keysByShape.containsKey(shape(planning, node))
                && node.any(this::isUngroupedColumn);
    }

    void check(List<Node> expressions) {
        for (Node written : keysByShape.isEmpty() ? List.<Node>of() : expressions) {
            Node node = written.bare();
            List<Node> alike = keysByShape.getOrDefault(shape(planning, node), List.of());
            if (alike.contains(node) || planning.routines.isAggregate(node) || planning.bindings.isReference(node)) {
                continue;
            } else if (alike.isEmpty() || !node.any(this::isUngroupedColumn)) {
                check(node.children());
                continue;
            }
            Node match = alike.stream()
                    .filter(key -> values(key).equals(values(node)))
                    .findFirst()
                    .orElseThrow(() -> new FedbException(
                            "42803",
                            "a column must appear in the GROUP BY clause or be used in an aggregate function"));
            Stream.of(node, match).flatMap(part -> literals(part).stream()).forEach(planning.values::pin);
        }
    }

    private Stream<Node> keysIn(Node item) {
        boolean list = item.isOther(Words.GROUPING_SETS)
                || (item.is(Form.ROW) && item.token().is("("));
        return list ? item.children().stream().map(planning.bindings::resolve).flatMap(this::keysIn) : Stream.of(item);
    }

    private boolean isUngroupedColumn(Node node) {
        Attribute column = planning.bindings.attribute(node);
        return node.is(Form.COLUMN)
                && keys.stream().noneMatch(key -> Objects.equals(planning.bindings.attribute(key), column));
    }

    private static List<Object> shape(Planning planning, Node expression) {
        List<Object> shape = new ArrayList<>();
        expression.walk(node -> {
            Attribute column = node.is(Form.COLUMN) ? planning.bindings.attribute(node) : null;
            if (!node.is(Form.PARENTHESES)) {
                shape.add(
                        column != null
                                ? column
                                : List.of(
                                        node.form(),
                                        node.is(Form.CAST) || node.is(Form.TYPED_LITERAL)
                                                ? node.typeName()
                                                : node.name(),
                                        node.children().size()));
            }
        });
        return shape;
    }

    private static List<String> values(Node expression) {
        return literals(expression).stream()
                .map(literal -> literal.token().value())
                .toList();
    }

    private static List<Node> literals(Node expression) {
        List<Node> literals = new ArrayList<>();
        expression.walk(node -> {
            if (node.is(Form.LITERAL)) {
                literals.add(node);
            }
        });
        return literals;
    }
}
