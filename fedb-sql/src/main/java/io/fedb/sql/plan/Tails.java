package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Nested;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Divides a table's tail into what the enclave runs once and what it runs for each outer row. */
final class Tails {
    record Split(List<Operator> once, List<Operator> perCall) {}

    private Tails() {}

    /** Splits before the first operator that reads a variable, or within it if it is a filter. */
    static Split beforeVariables(List<Operator> tail) {
        int first = 0;
        while (first < tail.size() && variables(tail.subList(first, first + 1)).isEmpty()) {
            first++;
        }
        List<Operator> once = new ArrayList<>(tail.subList(0, first));
        List<Operator> perCall = new ArrayList<>(tail.subList(first, tail.size()));
        List<Expr> tests = takeFilter(perCall);
        addFilter(
                once,
                once.size(),
                tests.stream().filter(test -> !readsVariable(test)).toList());
        addFilter(perCall, 0, tests.stream().filter(Tails::readsVariable).toList());
        return keepingOnlyRead(once, perCall);
    }

    /** A table stays in memory, so where calls only filter and project it, it keeps just the columns that they read. */
    private static Split keepingOnlyRead(List<Operator> once, List<Operator> perCall) {
        List<Operator> rest = new ArrayList<>(perCall);
        List<Expr> tests = takeFilter(rest);
        if (rest.isEmpty() || !(rest.get(0) instanceof Operator.Project project)) {
            return new Split(once, perCall);
        }
        List<Expr> kept = Stream.concat(tests.stream(), project.columns().stream())
                .flatMap(Tails::leaves)
                .filter(Expr.Column.class::isInstance)
                .distinct()
                .toList();
        once.add(new Operator.Project(kept));
        rest.set(0, new Operator.Project(reading(kept, project.columns())));
        addFilter(rest, 0, reading(kept, tests));
        return new Split(once, rest);
    }

    /** The same expressions, on rows that have just these columns. */
    private static List<Expr> reading(List<Expr> columns, List<Expr> exprs) {
        return exprs.stream().map(expr -> reading(columns, expr)).toList();
    }

    private static Expr reading(List<Expr> columns, Expr expr) {
        if (expr instanceof Expr.Call call) {
            return new Expr.Call(call.op(), call.type(), call.option(), reading(columns, call.operands()));
        } else if (expr instanceof Expr.Subquery call) {
            return new Expr.Subquery(call.index(), call.type(), reading(columns, call.operands()));
        }
        return expr instanceof Expr.Column ? new Expr.Column(columns.indexOf(expr), expr.type()) : expr;
    }

    /** Turns the equalities between rows and variables that the tail tests first into a look-up by key. */
    static Nested.Subquery keyed(int table, List<Type> variables, List<Operator> operators) {
        List<Operator> tail = new ArrayList<>(operators);
        List<Expr> keys = new ArrayList<>();
        List<Expr> sought = new ArrayList<>();
        List<Expr> others = new ArrayList<>();
        for (Expr test : takeFilter(tail)) {
            List<Expr> sides = test instanceof Expr.Call call && call.op() == Op.EQUAL ? call.operands() : List.of();
            int key = sides.isEmpty() || !readsVariable(sides.get(0)) ? 0 : 1;
            if (!sides.isEmpty()
                    && !readsVariable(sides.get(key))
                    && leaves(sides.get(1 - key)).noneMatch(Expr.Column.class::isInstance)) {
                keys.add(sides.get(key));
                sought.add(sides.get(1 - key));
            } else {
                others.add(test);
            }
        }
        addFilter(tail, 0, others);
        return new Nested.Subquery(table, List.of(), variables, keys, sought, tail);
    }

    static Set<Expr> variables(List<Operator> tail) {
        return tail.stream()
                .flatMap(Tails::expressions)
                .flatMap(Tails::leaves)
                .filter(Tails::isVariable)
                .collect(Collectors.toSet());
    }

    /** Removes the filter that the tail starts with, if it does, and gives its conjuncts. */
    private static List<Expr> takeFilter(List<Operator> tail) {
        if (tail.isEmpty() || !(tail.get(0) instanceof Operator.Filter filter)) {
            return List.of();
        }
        tail.remove(0);
        return conjuncts(filter.condition()).toList();
    }

    private static void addFilter(List<Operator> tail, int index, List<Expr> tests) {
        if (!tests.isEmpty()) {
            tail.add(index, new Operator.Filter(Predicates.all(Op.AND, tests)));
        }
    }

    private static Stream<Expr> conjuncts(Expr test) {
        return test instanceof Expr.Call call && call.op() == Op.AND
                ? call.operands().stream().flatMap(Tails::conjuncts)
                : Stream.of(test);
    }

    private static boolean readsVariable(Expr expr) {
        return leaves(expr).anyMatch(Tails::isVariable);
    }

    static boolean isVariable(Expr expr) {
        return expr instanceof Expr.Argument argument && argument.index() < 0;
    }

    private static Stream<Expr> leaves(Expr expr) {
        if (expr instanceof Expr.Subquery subquery) {
            return subquery.operands().stream().flatMap(Tails::leaves);
        }
        return expr instanceof Expr.Call call ? call.operands().stream().flatMap(Tails::leaves) : Stream.of(expr);
    }

    static Stream<? extends Expr> expressions(Operator operator) {
        if (operator instanceof Operator.Filter filter) {
            return Stream.of(filter.condition());
        } else if (operator instanceof Operator.Recheck recheck) {
            return Stream.of(recheck.condition());
        } else if (operator instanceof Operator.Project project) {
            return project.columns().stream();
        } else if (operator instanceof Operator.Group group) {
            return Stream.concat(
                    group.keys().stream(), group.aggregates().stream().flatMap(Tails::expressions));
        } else if (operator instanceof Operator.Sort sort) {
            return sort.keys().stream().map(Operator.SortKey::key);
        } else if (operator instanceof Operator.Window window) {
            return Stream.of(
                            window.partition().stream(),
                            window.order().stream().map(Operator.SortKey::key),
                            Stream.of(
                                    window.frame().position(),
                                    window.frame().start(),
                                    window.frame().end(),
                                    window.number()),
                            expressions(window.aggregate()))
                    .flatMap(part -> part);
        } else if (operator instanceof Operator.Join join) {
            return join.subqueries().stream();
        } else if (operator instanceof Operator.Recurse recurse) {
            return Stream.of(recurse.step());
        } else if (operator instanceof Operator.Expand expand) {
            return expand.rows().stream().flatMap(List::stream);
        } else if (operator instanceof Operator.Repeat repeat) {
            return Stream.of(repeat.times());
        }
        Operator.Limit limit = (Operator.Limit) operator;
        return Stream.of(limit.offset(), limit.count());
    }

    private static Stream<Expr> expressions(Operator.Aggregate aggregate) {
        return Stream.of(
                        Stream.ofNullable(aggregate.argument()),
                        Stream.ofNullable(aggregate.filter()),
                        aggregate.sortedBy().stream().map(Operator.SortKey::key))
                .flatMap(part -> part);
    }
}
