package io.fedb.sql.plan;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The join of a MERGE's source and target, as a query would have it. */
final class MergeJoin {
    private final Planning planning;
    private final Write write;
    private final Node item;

    MergeJoin(Planning planning, Write write) {
        this.planning = planning;
        this.write = write;
        this.item = write.node().items(Form.FROM).get(0);
    }

    /** Whether the source is a SELECT without FROM, or VALUES of one row. */
    static boolean hasOneRow(Node merge) {
        Node item = merge.items(Form.FROM).get(0);
        Node body = item.is(Form.DERIVED_TABLE) ? item.child(0).child(0) : item;
        return body.is(Form.VALUES) ? body.children().size() == 1 : body.is(Form.SELECT) && !body.has(Form.FROM);
    }

    Joins open(Source source) {
        Node merge = write.node();
        List<Node> conjuncts = new ArrayList<>(Filters.own(merge));
        Filters.own(merge).stream()
                .flatMap(test -> Stream.ofNullable(narrowing(test)))
                .forEach(conjuncts::add);
        Joins joins;
        if (write.actions().stream().anyMatch(action -> action.node().word().equals(Words.NOT_MATCHED))) {
            Node on = Node.compose(
                    Form.WHERE, "", List.of("ON", ""), List.of(list(Form.AND, "(", ") AND (", ")", conjuncts)));
            Node join =
                    Node.compose(Form.JOIN, "left", List.of("", "LEFT JOIN", "", ""), List.of(item, write.table(), on));
            joins = source.from(merge, List.of(join), List.of(), false);
        } else {
            joins = source.from(merge, List.of(write.table(), item), conjuncts, false);
        }
        joins.filter(false);
        return joins;
    }

    /**
     * Where the enclave joins a column of the target to one that the statement lists the values of, the same test on
     * those values. An index, a tag or a probe then spares reading the whole table.
     */
    private @Nullable Node narrowing(Node test) {
        if (!JoinOrder.isEquiJoin(planning.placement, test)) {
            return null;
        }
        for (int side = 0; side < 2; side++) {
            Node own = test.child(side).bare();
            Attribute column = planning.bindings.attribute(own);
            List<Node> values = listedValues(test.child(1 - side))
                    .filter(value -> !value.is(Form.NULL))
                    .toList();
            if (column != null
                    && write.table().equals(column.table())
                    && values.stream().allMatch(Placement::isValue)
                    && values.stream().map(this::kind).distinct().count() == 1) {
                List<Node> operands =
                        Stream.concat(Stream.of(own), values.stream()).toList();
                List<String> glue = new ArrayList<>(glue("", ",", ")", operands.size()));
                glue.set(1, "IN (");
                return Node.compose(Form.IN, "", glue, operands);
            }
        }
        return null;
    }

    private Stream<Node> listedValues(Node value) {
        Attribute column = value.bare().is(Form.COLUMN) ? planning.bindings.attribute(value) : null;
        return column == null || column.definitions().isEmpty()
                ? Stream.of(value.bare())
                : column.definitions().stream().flatMap(this::listedValues);
    }

    /** Values of one kind keep their meaning when they leave the list that gave them a common type. */
    private Object kind(Node value) {
        return switch (value.form()) {
            case LITERAL -> LiteralKind.of(value.token()) == LiteralKind.STRING;
            case PARAMETER -> planning.values.typeOid(value);
            case CAST, TYPED_LITERAL -> value.typeName().name();
            default -> value.children().isEmpty() ? value.form() : kind(value.child(0));
        };
    }

    private static Node list(Form form, String start, String separator, String end, List<Node> items) {
        return Node.compose(form, "", glue(start, separator, end, items.size()), items);
    }

    private static List<String> glue(String start, String separator, String end, int items) {
        List<String> glue = new ArrayList<>(Collections.nCopies(items + 1, separator));
        glue.set(0, start);
        glue.set(items, end);
        return glue;
    }
}
