package io.fedb.sql.plan;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Divides a FROM clause into pieces that PostgreSQL can run by itself, and orders them. PostgreSQL streams the main
 * one, and the enclave joins the others to it one by one.
 */
final class JoinOrder {
    /** Items, and the conjuncts that decide which of their rows join. */
    record Piece(List<Node> items, List<Node> conjuncts, boolean outer) {}

    private final Planning planning;
    private final Placement view;
    private final List<Node> items;
    private final List<Piece> pending = new ArrayList<>();
    private final List<Node> pool = new ArrayList<>();
    private final Map<Node, List<Attribute>> localColumns = new HashMap<>();

    /** Whether it has left out a recursive query's reference to itself, which stands for one outer row. */
    boolean recursive;

    /** It may have no items. */
    final Piece main = new Piece(new ArrayList<>(), new ArrayList<>(), false);

    final List<Piece> joined = new ArrayList<>();

    /** The conjuncts to test after all joins. */
    final List<Node> late = new ArrayList<>();

    /** Whether the one joined piece is the {@link Masters} of the main one. */
    boolean partsMasters;

    /**
     * With {@code together}, no two items are parted that PostgreSQL could join, as when it locks their rows. With
     * {@code readOnce}, the rows are only read, once, by SQL that can send tables.
     */
    JoinOrder(
            Planning planning, Placement view, List<Node> items, List<Node> where, boolean together, boolean readOnce) {
        this.planning = planning;
        this.view = view;
        this.items = items;
        boolean splits = !together && planning.splitsJoins;
        items.forEach(item -> flatten(item, splits));
        pool.addAll(where);
        boolean whole = items.stream().allMatch(this::isWhole);
        if (splits && (!whole || Filters.conjuncts(items, where).stream().anyMatch(test -> isEquiJoin(view, test)))) {
            // PostgreSQL can find a join's keys in the plain parts of an OR.
            pool.stream()
                    .filter(test -> !view.needsEnclave(test) || test.is(Form.OR))
                    .forEach(test -> merge(columns(test), null));
        } else if (!whole) {
            mergeAll(pending.stream().filter(this::isPlain).toList());
        } else if (splits && readOnce) {
            partMasters();
        } else {
            pending.clear();
        }
        pending.stream().flatMap(piece -> piece.items().stream()).toList().forEach(item -> merge(columns(item), item));
        if (whole && pending.size() <= 1) {
            main.items().addAll(items);
            main.conjuncts().addAll(where);
            return;
        }
        planning.definitions.noteSplitJoin();
        order();
    }

    /** Whether a conjunct is an equality between columns that only the enclave can test. */
    static boolean isEquiJoin(Placement view, Node test) {
        return test.isComparison()
                && test.word().equals("=")
                && view.needsEnclave(test)
                && test.children().stream()
                        .allMatch(side ->
                                side.any(part -> part.is(Form.COLUMN)) && !side.any(part -> part.is(Form.SUBQUERY)));
    }

    private void partMasters() {
        List<Node> all =
                pending.stream().flatMap(piece -> piece.items().stream()).toList();
        Set<Node> masters =
                pending.stream().anyMatch(Piece::outer) ? Set.of() : Masters.among(planning, view, all, pool);
        pending.clear();
        partsMasters = !masters.isEmpty();
        if (partsMasters) {
            for (boolean master : List.of(false, true)) {
                pending.add(new Piece(
                        all.stream()
                                .filter(item -> masters.contains(item) == master)
                                .toList(),
                        new ArrayList<>(),
                        false));
            }
        }
    }

    private boolean isWhole(Node item) {
        return !view.holdsItem(item, Set.copyOf(Filters.conjuncts(List.of(item), List.of())));
    }

    private void flatten(Node item, boolean splits) {
        boolean join =
                item.is(Form.JOIN) && !item.has(Form.NAMES) && !item.word().startsWith("natural");
        boolean left = item.word().equals("left");
        if (planning.bindings.isSelfReference(item) && !isWhole(item)) {
            recursive = true;
        } else if (item.is(Form.NESTED_JOIN) && !item.has(Form.ALIAS)) {
            flatten(item.child(0), splits);
        } else if (join && (item.word().equals("inner") || item.word().equals("cross"))) {
            flatten(item.child(0), splits);
            flatten(item.child(1), splits);
            pool.addAll(Filters.own(item));
        } else if (join && (left || item.word().equals("right")) && (!isWhole(item) || (splits && hasEquiJoin(item)))) {
            flatten(item.child(left ? 0 : 1), splits);
            pending.add(new Piece(List.of(item.child(left ? 1 : 0)), Filters.own(item), true));
        } else if (isWhole(item)
                || planning.bindings.definition(item) != null
                || (join && item.word().equals("full"))) {
            pending.add(new Piece(List.of(item), new ArrayList<>(), false));
        } else {
            throw planning.bindings.refusal(
                    item.is(Form.NESTED_JOIN) ? "a join with an alias" : "a join by USING or NATURAL", item);
        }
    }

    private boolean hasEquiJoin(Node item) {
        return Filters.conjuncts(List.of(item), List.of()).stream().anyMatch(test -> isEquiJoin(view, test));
    }

    /** Whether PostgreSQL can join it to other such pieces. One that reads another piece may have to wait for that. */
    private boolean isPlain(Piece piece) {
        return !piece.outer()
                && piece.items().stream()
                        .allMatch(item -> isWhole(item)
                                && columns(item).stream()
                                        .allMatch(
                                                column -> column.isWithin(piece.items()) || isPlain(pieceOf(column))));
    }

    private Piece pieceOf(Attribute column) {
        return pending.stream()
                .filter(piece -> column.isWithin(piece.items()))
                .findFirst()
                .orElseThrow(() -> new Unsupported("this reference to a join's column"));
    }

    private void merge(List<Attribute> columns, @Nullable Node item) {
        List<Piece> linked = pending.stream()
                .filter(piece -> piece.items().stream().anyMatch(own -> own.equals(item))
                        || columns.stream().anyMatch(column -> column.isWithin(piece.items())))
                .toList();
        if (linked.size() > 1 && linked.stream().allMatch(this::isPlain)) {
            mergeAll(linked);
        }
    }

    private void mergeAll(List<Piece> pieces) {
        if (!pieces.isEmpty()) {
            List<Node> all = pieces.stream()
                    .flatMap(piece -> piece.items().stream())
                    .sorted(Comparator.comparingInt(Node::start))
                    .toList();
            pending.set(pending.indexOf(pieces.get(0)), new Piece(all, new ArrayList<>(), false));
            pending.removeAll(pieces.subList(1, pieces.size()));
        }
    }

    /** Takes next a piece that some conjunct ties to the earlier ones, if there is one, so as to avoid cross products. */
    private void order() {
        pending.stream()
                .filter(piece -> isPlain(piece) && isReady(piece, List.of()))
                .findFirst()
                .ifPresent(first -> {
                    main.items().addAll(first.items());
                    pending.remove(first);
                });
        List<Node> placed = new ArrayList<>(main.items());
        assign(main, placed);
        while (!pending.isEmpty()) {
            List<Piece> ready =
                    pending.stream().filter(piece -> isReady(piece, placed)).toList();
            if (ready.isEmpty()) {
                throw new Unsupported("this order of joins");
            }
            Piece next = ready.stream()
                    .filter(piece -> isTied(piece, placed))
                    .findFirst()
                    .orElse(ready.get(0));
            pending.remove(next);
            placed.addAll(next.items());
            joined.add(next);
            if (!next.outer()) {
                assign(next, placed);
            }
        }
        late.addAll(pool);
    }

    private boolean isReady(Piece piece, List<Node> placed) {
        return Stream.concat(piece.items().stream(), piece.conjuncts().stream())
                .allMatch(node -> readsOnly(node, placed, piece));
    }

    private boolean isTied(Piece piece, List<Node> placed) {
        return piece.outer()
                || pool.stream()
                        .anyMatch(test -> readsOnly(test, placed, piece)
                                && columns(test).stream().anyMatch(column -> column.isWithin(placed))
                                && columns(test).stream().anyMatch(column -> column.isWithin(piece.items())));
    }

    private void assign(Piece piece, List<Node> placed) {
        pool.stream().filter(test -> readsOnly(test, placed, piece)).forEach(piece.conjuncts()::add);
        pool.removeAll(Set.copyOf(piece.conjuncts()));
    }

    private boolean readsOnly(Node node, List<Node> placed, Piece piece) {
        return columns(node).stream().allMatch(column -> column.isWithin(placed) || column.isWithin(piece.items()));
    }

    /** The columns of this FROM clause that a conjunct, or an item from outside itself, reads. */
    private List<Attribute> columns(Node node) {
        return localColumns.computeIfAbsent(
                node,
                key -> planning.bindings.reads(node, part -> false).stream()
                        .filter(column -> column.isWithin(items) && !column.isWithin(List.of(node)))
                        .toList());
    }
}
