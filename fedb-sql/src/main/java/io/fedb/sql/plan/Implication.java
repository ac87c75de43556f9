package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a condition implies of one confidential column. Both {@code (c, id) > (?, ?)} and
 * {@code c > ? OR c = ? AND id > ?} say where in the column's index a page starts.
 */
record Implication(Placement placement, Attribute column) {
    private static final Map<String, Op> OF_FIRST_FIELDS = Map.of(
            "=", Op.EQUAL,
            "<", Op.LESS_OR_EQUAL,
            "<=", Op.LESS_OR_EQUAL,
            ">", Op.GREATER_OR_EQUAL,
            ">=", Op.GREATER_OR_EQUAL);

    /** The confidential column that a comparison of rows first compares with a value. */
    static @Nullable Attribute firstField(Placement placement, Node test) {
        boolean ofRows = test.isComparison()
                && OF_FIRST_FIELDS.containsKey(test.word())
                && test.children().stream()
                        .map(Node::bare)
                        .allMatch(side -> side.is(Form.ROW) && !side.children().isEmpty());
        for (int side = 0; ofRows && side < 2; side++) {
            if (Placement.isConstant(first(test, 1 - side))) {
                return placement.soleColumn(first(test, side));
            }
        }
        return null;
    }

    /** A test of column 0 that is true wherever the condition is, or null if none is known. */
    @Nullable
    Expr of(Node written) {
        Node test = written.bare();
        if (column.equals(firstField(placement, test))) {
            Compiler compiler = placement.soleColumnCompiler();
            return new Predicates(compiler)
                    .compare(
                            Objects.requireNonNull(OF_FIRST_FIELDS.get(test.word())),
                            compiler.term(first(test, 0)),
                            compiler.term(first(test, 1)));
        } else if (column.equals(placement.soleColumn(test))) {
            return placement.onSoleColumn(test);
        } else if (!test.is(Form.AND) && !test.is(Form.OR)) {
            return null;
        }
        List<Expr> parts = of(test.children());
        boolean known = test.is(Form.AND)
                ? !parts.isEmpty()
                : parts.size() == test.children().size();
        return known ? Predicates.all(test.is(Form.AND) ? Op.AND : Op.OR, parts) : null;
    }

    List<Expr> of(List<Node> tests) {
        return tests.stream().flatMap(test -> Stream.ofNullable(of(test))).toList();
    }

    private static Node first(Node comparison, int side) {
        return comparison.child(side).bare().child(0);
    }
}
