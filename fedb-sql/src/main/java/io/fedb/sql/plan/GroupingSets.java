package io.fedb.sql.plan;

import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expands ROLLUP, CUBE and GROUPING SETS. PostgreSQL has already limited their number. */
final class GroupingSets {
    private final Rows rows;
    private final Bindings bindings;
    private final Map<Attribute, Term> columns = new LinkedHashMap<>();

    private GroupingSets(Rows rows, Bindings bindings) {
        this.rows = rows;
        this.bindings = bindings;
    }

    static boolean areIn(Node select) {
        return select.items(Form.GROUP_BY).stream().anyMatch(key -> key.isOther(Words.GROUPING_SETS));
    }

    static Grouping of(Node groupBy, Rows rows, Bindings bindings) {
        GroupingSets expander = new GroupingSets(rows, bindings);
        List<Set<Attribute>> sets = List.of(Set.of());
        for (Node item : groupBy.children()) {
            sets = product(sets, expander.expand(item));
        }
        boolean distinct = groupBy.statement().tokens().get(groupBy.start() + 2).is("distinct");
        return Grouping.ofSets(
                expander.columns, distinct ? sets.stream().distinct().toList() : sets);
    }

    private List<Set<Attribute>> expand(Node item) {
        if (!item.isOther(Words.GROUPING_SETS)) {
            return List.of(keys(item));
        } else if (item.token().is("grouping")) {
            return item.children().stream()
                    .flatMap(child -> expand(child).stream())
                    .toList();
        }
        List<Set<Attribute>> sets = new ArrayList<>(List.of(Set.of()));
        for (Node child : item.children()) {
            List<Set<Attribute>> extended = item.token().is("cube") ? sets : sets.subList(sets.size() - 1, sets.size());
            sets.addAll(product(extended, List.of(keys(child))));
        }
        return sets;
    }

    private Set<Attribute> keys(Node written) {
        Node key = bindings.resolve(written);
        if (key.is(Form.ROW) && key.token().is("(")) {
            return key.children().stream()
                    .flatMap(child -> keys(child).stream())
                    .collect(Collectors.toSet());
        }
        Attribute column = key.is(Form.COLUMN) ? bindings.attribute(key) : null;
        if (column == null) {
            throw new Unsupported("an expression as a key of grouping sets");
        }
        columns.computeIfAbsent(column, absent -> rows.term(key));
        return Set.of(column);
    }

    private static List<Set<Attribute>> product(List<Set<Attribute>> lefts, List<Set<Attribute>> rights) {
        return lefts.stream()
                .flatMap(left -> rights.stream()
                        .map(right ->
                                Stream.concat(left.stream(), right.stream()).collect(Collectors.toSet())))
                .toList();
    }
}
