package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Group operator being built. Whatever is not an aggregate is computed from the first row of each group. */
final class Grouping {
    private final List<Expr> keys;
    private final List<Operator.Aggregate> aggregates = new ArrayList<>();
    private final Map<Operator.Aggregate, Expr> shared = new HashMap<>();

    final @Nullable GroupingSets sets;

    /** The aggregates that have been compiled. */
    final Map<Node, Term> compiled = new HashMap<>();

    Grouping(List<Expr> keys) {
        this.keys = List.copyOf(keys);
        this.sets = null;
    }

    Grouping(GroupingSets sets) {
        this.keys = sets.keys();
        this.sets = sets;
    }

    /** The value that an expression on the rows before grouping has in a group's first row. */
    Expr first(Expr value) {
        int key = keys.indexOf(value);
        return key >= 0
                ? new Expr.Column(key, value.type())
                : add(new Operator.Aggregate(Operator.Function.FIRST, value, false, null, value.type()));
    }

    Expr add(Operator.Aggregate aggregate) {
        return shared.computeIfAbsent(aggregate, this::append);
    }

    /** A column that is NULL, for a window to fill. */
    Expr.Column reserve(Type type) {
        return append(new Operator.Aggregate(Operator.Function.FIRST, new Expr.Null(type), false, null, type));
    }

    private Expr.Column append(Operator.Aggregate aggregate) {
        aggregates.add(aggregate);
        return new Expr.Column(keys.size() + aggregates.size() - 1, aggregate.type());
    }

    /** Whether every group has a first row whose values stand for it. */
    boolean hasFirstRow() {
        return !keys.isEmpty() && sets == null;
    }

    Operator operator() {
        return new Operator.Group(keys, List.copyOf(aggregates), sets == null ? List.of() : sets.masks());
    }
}
