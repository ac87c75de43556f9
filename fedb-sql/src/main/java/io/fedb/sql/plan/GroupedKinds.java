package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import java.util.List;
import java.util.Objects;

/**
 * Equal values share a group whether they are public or not. So grouping by an OPTIONAL column does not settle
 * {@code fedb.is_public} of it, though PostgreSQL's analysis says so.
 */
record GroupedKinds(Planning planning, List<Node> keys) {
    /** For an expression that is evaluated after the grouping. */
    void check(Node expression) {
        if (Publication.isTest(expression)) {
            Attribute column = Objects.requireNonNull(planning.bindings.attribute(expression.child(0)));
            if (keys.stream().anyMatch(key -> is(key, column))
                    && keys.stream().noneMatch(key -> Publication.isTest(key) && is(key.child(0), column))) {
                throw new FedbException(
                        "42803",
                        "fedb.is_public(" + column.name()
                                + ") must appear in the GROUP BY clause or be used in an aggregate function");
            }
        } else if (!planning.routines.isAggregate(expression)) {
            expression.children().forEach(this::check);
        }
    }

    private boolean is(Node node, Attribute column) {
        return column.equals(planning.bindings.attribute(node));
    }
}
