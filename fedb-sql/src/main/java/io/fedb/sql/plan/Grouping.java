package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Group operator being built. Whatever is not an aggregate is computed from the first row of each group. */
final class Grouping {
    private final List<Expr> keys;
    private final List<Operator.Aggregate> aggregates = new ArrayList<>();
    private final Map<Operator.Aggregate, Expr> shared = new HashMap<>();
    private List<Operator.SortKey> order = List.of();

    /** Those that aggregates read, on the rows before grouping. */
    final List<Operator> windows = new ArrayList<>();

    /** The aggregates that have been compiled. */
    final Map<Node, Term> compiled = new HashMap<>();

    private final List<List<Boolean>> sets;
    private final Map<Attribute, Term> keyColumns = new HashMap<>();

    Grouping(List<Expr> keys) {
        this(keys, List.of());
    }

    /** For grouping sets, whose keys are these columns with these values. */
    static Grouping ofSets(Map<Attribute, Term> columns, List<Set<Attribute>> sets) {
        Grouping grouping = new Grouping(
                columns.values().stream().map(Term::expr).toList(),
                sets.stream()
                        .map(set -> columns.keySet().stream().map(set::contains).toList())
                        .toList());
        columns.forEach((column, value) -> grouping.keyColumns.put(
                column, Term.of(new Expr.Column(grouping.keyColumns.size(), value.ownType()), value.collating())));
        return grouping;
    }

    private Grouping(List<Expr> keys, List<List<Boolean>> sets) {
        this.sets = sets;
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

    List<Expr> keys() {
        return keys;
    }

    /** Has the rows sorted before they are grouped. One order must do for all the aggregates. */
    void sortBy(List<Operator.SortKey> wanted) {
        if (!order.isEmpty() && !order.equals(wanted)) {
            throw new Unsupported("aggregates with different ORDER BY");
        }
        order = wanted;
    }

    /** The operators, after any that the aggregates need. */
    List<Operator> operators() {
        List<Operator> all = new ArrayList<>(windows);
        if (!order.isEmpty()) {
            all.add(new Operator.Sort(order));
        }
        all.add(operator());
        return all;
    }

    /** Whether every group has a first row whose values stand for it. */
    boolean hasFirstRow() {
        return !keys.isEmpty() && sets.isEmpty();
    }

    boolean hasSets() {
        return !sets.isEmpty();
    }

    /** The value of a column that is a key of grouping sets. */
    @Nullable
    Term keyColumn(@Nullable Attribute column) {
        return keyColumns.get(column);
    }

    Operator operator() {
        return new Operator.Group(keys, List.copyOf(aggregates), sets);
    }
}
