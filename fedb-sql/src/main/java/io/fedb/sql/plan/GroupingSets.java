package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Expands ROLLUP, CUBE and GROUPING SETS. PostgreSQL has already limited their number. Each key is followed by a
 * constant, which is NULL just where a set leaves the key out.
 */
final class GroupingSets {
    private final Planning planning;
    private final Rows rows;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Term> terms = new ArrayList<>();
    private final List<Set<Integer>> sets;

    GroupingSets(Planning planning, Rows rows, Node groupBy) {
        this.planning = planning;
        this.rows = rows;
        List<Set<Integer>> all = List.of(Set.of());
        for (Node item : groupBy.children()) {
            all = product(all, expand(item));
        }
        boolean distinct = groupBy.statement().tokens().get(groupBy.start() + 2).is("distinct");
        this.sets = distinct ? all.stream().distinct().toList() : all;
    }

    static boolean areIn(Node select) {
        return select.items(Form.GROUP_BY).stream().anyMatch(key -> key.isOther(Words.GROUPING_SETS));
    }

    List<Expr> keys() {
        Expr mark = planning.values.constant("true", Type.BOOLEAN).expr();
        return terms.stream().flatMap(term -> Stream.of(term.expr(), mark)).toList();
    }

    /** Which of the {@link #keys} each set has. */
    List<List<Boolean>> masks() {
        return sets.stream()
                .map(set -> IntStream.range(0, 2 * terms.size())
                        .mapToObj(i -> set.contains(i / 2))
                        .toList())
                .toList();
    }

    /** The value that an expression has in a group, if it is a key. */
    @Nullable
    Term value(Node node) {
        int key = indexOf(node);
        return key < 0
                ? null
                : Term.of(
                        new Expr.Column(2 * key, terms.get(key).ownType()),
                        terms.get(key).collating());
    }

    /** The function {@code grouping}: a bit for each argument, which is set if the group's set leaves that out. */
    Term leftOut(Node call) {
        Expr two = planning.values.constant("2", Type.INTEGER).expr();
        Expr bits = null;
        for (Node argument : call.arguments()) {
            int key = indexOf(argument.bare());
            if (key < 0) {
                throw new FedbException("42803", "arguments to GROUPING must be grouping expressions");
            }
            Expr bit = Term.of(Predicates.call(Op.IS_NULL, new Expr.Column(2 * key + 1, Type.BOOLEAN)))
                    .as(Type.INTEGER);
            bits = bits == null
                    ? bit
                    : new Expr.Call(Op.ADD, Type.INTEGER, new Expr.Call(Op.MULTIPLY, Type.INTEGER, bits, two), bit);
        }
        return Term.of(Objects.requireNonNull(bits));
    }

    private int indexOf(Node node) {
        return IntStream.range(0, nodes.size())
                .filter(i -> GroupedLiterals.areSame(planning, nodes.get(i), node))
                .findFirst()
                .orElse(-1);
    }

    private List<Set<Integer>> expand(Node item) {
        if (!item.isOther(Words.GROUPING_SETS)) {
            return List.of(keysIn(item));
        } else if (item.token().is("grouping")) {
            return item.children().stream()
                    .flatMap(child -> expand(child).stream())
                    .toList();
        }
        List<Set<Integer>> expanded = new ArrayList<>(List.of(Set.of()));
        for (Node child : item.children()) {
            List<Set<Integer>> extended =
                    item.token().is("cube") ? expanded : expanded.subList(expanded.size() - 1, expanded.size());
            expanded.addAll(product(extended, List.of(keysIn(child))));
        }
        return expanded;
    }

    private Set<Integer> keysIn(Node written) {
        Node key = planning.bindings.resolve(written);
        if (key.is(Form.ROW) && key.token().is("(")) {
            return key.children().stream()
                    .flatMap(child -> keysIn(child).stream())
                    .collect(Collectors.toSet());
        }
        if (indexOf(key) < 0) {
            nodes.add(key);
            terms.add(rows.term(key));
        }
        return Set.of(indexOf(key));
    }

    private static List<Set<Integer>> product(List<Set<Integer>> lefts, List<Set<Integer>> rights) {
        return lefts.stream()
                .flatMap(left -> rights.stream()
                        .map(right ->
                                Stream.concat(left.stream(), right.stream()).collect(Collectors.toSet())))
                .toList();
    }
}
