package io.fedb.sql.plan;

import io.fedb.protocol.program.Slot.Probe.Need;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How far PostgreSQL's own indexes narrow a block's tables, which decides whether a probe is worth making. */
final class Narrowing {
    private final Bindings bindings;
    private final Set<Attribute> fixed;

    /** Tables with an indexed column that has one value, is in a list or a range, or is joined to such a table. */
    private final Set<Node> narrowed = new HashSet<>();

    Narrowing(Planning planning, Placement placement, List<Node> conjuncts) {
        this.bindings = planning.bindings;
        this.fixed = placement.fixedColumns(conjuncts);
        List<Node> plain = conjuncts.stream()
                .filter(test -> !placement.needsEnclave(test))
                .map(Node::bare)
                .toList();
        fixed.forEach(this::narrow);
        Set<Attribute> above = new HashSet<>();
        Set<Attribute> below = new HashSet<>();
        for (Node test : plain) {
            Attribute column = comparedWithValues(test);
            if (column == null) {
                continue;
            }
            if (test.word().startsWith(">") || test.word().startsWith("<")) {
                if (test.isComparison() && !test.word().equals("<>")) {
                    (test.word().startsWith(">") ? above : below).add(column);
                }
            } else if (test.word().isEmpty() || test.word().equals("= any")) {
                narrow(column);
            }
        }
        above.stream().filter(below::contains).forEach(this::narrow);
        for (int before = 0; before < narrowed.size(); ) {
            before = narrowed.size();
            plain.stream()
                    .filter(test -> test.isComparison() && test.word().equals("="))
                    .forEach(this::followJoin);
        }
    }

    /** Null if no probe can pay. One before a lock also spares rows that do not match, so it is seldom left out. */
    @Nullable
    Need need(Attribute column, boolean locking) {
        Node table = column.table();
        if (table != null && hasOneRow(table)) {
            return locking ? Need.IF_CHEAP : null;
        } else if (locking || !narrowed.contains(table)) {
            return Need.ALWAYS;
        }
        boolean byEquality = fixed.stream().anyMatch(other -> Objects.equals(table, other.table()) && leads(other));
        return byEquality ? Need.IF_IT_PAYS : Need.IF_CHEAP;
    }

    /** Whether the conjuncts fix a unique key of the table. */
    boolean hasOneRow(Node table) {
        return fixed.stream().anyMatch(column -> table.equals(column.table()) && column.secret() != null)
                || bindings.relation(table).uniqueKeys().stream().anyMatch(fixedNames(table)::containsAll);
    }

    /** Whether an index has the column first, or after columns that are fixed. */
    boolean isIndexed(Attribute column) {
        Attribute.Origin origin = column.origin();
        if (origin == null) {
            return false;
        }
        Set<String> names = fixedNames(column.table());
        return origin.relation().indexes().stream().anyMatch(index -> {
            int place = index.indexOf(origin.column().name());
            return place >= 0 && names.containsAll(index.subList(0, place));
        });
    }

    private Set<String> fixedNames(@Nullable Node table) {
        return fixed.stream()
                .filter(column -> Objects.equals(table, column.table()))
                .map(column -> Objects.requireNonNull(column.origin()).column().name())
                .collect(Collectors.toSet());
    }

    private @Nullable Attribute comparedWithValues(Node test) {
        boolean compares = test.isComparison() || test.is(Form.IN) || test.is(Form.BETWEEN) || test.is(Form.QUANTIFIED);
        return compares && test.children().stream().skip(1).allMatch(Placement::isConstant)
                ? bindings.attribute(test.child(0))
                : null;
    }

    private void followJoin(Node equality) {
        for (int side = 0; side < 2; side++) {
            Attribute from = bindings.attribute(equality.child(side));
            Attribute to = bindings.attribute(equality.child(1 - side));
            if (from != null && to != null && narrowed.contains(from.table())) {
                narrow(to);
            }
        }
    }

    /** PostgreSQL compares a confidential column only by its tags, which have an index. */
    private void narrow(Attribute column) {
        Node table = column.table();
        if (table != null && (column.secret() != null || leads(column))) {
            narrowed.add(table);
        }
    }

    private static boolean leads(Attribute column) {
        Attribute.Origin origin = column.origin();
        return origin != null && origin.column().leadsIndex();
    }
}
