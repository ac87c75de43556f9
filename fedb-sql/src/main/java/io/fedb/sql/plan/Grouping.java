package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A Group operator being built. Whatever is not an aggregate is computed from the first row of each group. */
final class Grouping {
    private final List<Expr> keys;
    private final Map<Operator.Aggregate, Integer> aggregates = new LinkedHashMap<>();

    Grouping(List<Expr> keys) {
        this.keys = List.copyOf(keys);
    }

    /** The value that an expression on the rows before grouping has in a group's first row. */
    Expr first(Expr value) {
        int key = keys.indexOf(value);
        return key >= 0
                ? new Expr.Column(key, value.type())
                : add(new Operator.Aggregate(Operator.Function.FIRST, value, false, null, value.type()));
    }

    Expr add(Operator.Aggregate aggregate) {
        return new Expr.Column(
                keys.size() + aggregates.computeIfAbsent(aggregate, a -> aggregates.size()), aggregate.type());
    }

    boolean hasKeys() {
        return !keys.isEmpty();
    }

    Operator operator() {
        return new Operator.Group(keys, List.copyOf(aggregates.keySet()));
    }
}
