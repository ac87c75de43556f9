package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.sql.Collations;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a nested block reads from outside itself, and so whether PostgreSQL can run it apart from the outer rows. */
final class Correlation {
    private final Planning planning;
    private final Bindings bindings;
    private final Placement outer;
    private final List<Node> own;
    private final List<Node> conjuncts;
    private final List<Node> parts;
    private final Set<Attribute> free;

    /** The block is a query or some FROM items, and its conjuncts could be tested in the enclave. */
    Correlation(Planning planning, Placement outer, List<Node> own, List<Node> conjuncts) {
        this.planning = planning;
        this.bindings = planning.bindings;
        this.outer = outer.within(own);
        this.own = own;
        this.conjuncts = conjuncts;
        this.parts = Stream.concat(own.stream(), conjuncts.stream()).toList();
        this.free = free(part -> false);
        planning.definitions.countBlock();
        if (has(part -> limitsLocks(part) || planning.routines.mayHaveEffects(part))) {
            throw bindings.refusal(
                    "a locking clause with a limit, or a volatile function, in a subquery or a join that the enclave finishes",
                    parts.get(0));
        }
    }

    /** What the block's SQL can evaluate. It never gets the FIDs of outer columns, whose values the enclave has. */
    Placement view(boolean detached) {
        return outer.without(column -> free.contains(column) && (detached || column.secret() != null));
    }

    boolean readsOutside() {
        return !free.isEmpty();
    }

    /** Whether PostgreSQL can run it apart, if the enclave evaluates all that reads an outer column. */
    boolean canDetach() {
        return parts.stream().allMatch(part -> planning.innerQueries.canLeave(part, own))
                && (free.isEmpty() || !has(part -> part.is(Form.LOCKING) || planning.routines.isUnrepeatable(part)));
    }

    /**
     * An equality on an indexed column stays with PostgreSQL, which then reads only the outer rows' matches: if those
     * rows are few, or if they are filtered and each has matches of its own.
     */
    boolean gainsByDetaching(Source parent) {
        Placement attached = view(false);
        Set<Node> moved = conjuncts.stream()
                .filter(test -> !test.any(part -> part.is(Form.SUBQUERY))
                        && (attached.needsEnclave(test) || (suitsHashing(bindings, test) && !suitsIndex(test, parent))))
                .collect(Collectors.toSet());
        return free(moved::contains).stream().allMatch(attached::isHidden);
    }

    /** All of a nested block's rows are read, and so would be locked, before the enclave applies its limit. */
    private boolean limitsLocks(Node node) {
        return node.has(Form.LOCKING) && (node.has(Form.LIMIT) || node.has(Form.OFFSET)) && outer.holds(node);
    }

    /** Whether it is an equality between stored columns that the enclave can find by hash. */
    static boolean suitsHashing(Bindings bindings, Node test) {
        if (!test.isComparison() || !test.word().equals("=")) {
            return false;
        }
        Set<Type> types = EnumSet.noneOf(Type.class);
        for (Node side : test.children()) {
            Attribute column = side.bare().is(Form.COLUMN) ? bindings.attribute(side) : null;
            Attribute.Origin origin = column == null ? null : column.origin();
            Type type = origin == null ? null : Type.ofOid(origin.column().typeOid());
            if (origin == null
                    || type == null
                    || (type.isText() && origin.column().collationOid() != Collations.DEFAULT_OID)) {
                return false;
            }
            types.add(Casts.isInteger(type) ? Type.BIGINT : type == Type.VARCHAR ? Type.TEXT : type);
        }
        return types.size() == 1;
    }

    private boolean suitsIndex(Node equality, Source parent) {
        boolean indexed = false;
        boolean unique = false;
        for (Node side : equality.children()) {
            Attribute column = Objects.requireNonNull(bindings.attribute(side));
            Attribute.Origin origin = Objects.requireNonNull(column.origin());
            if (!free.contains(column)) {
                indexed |= origin.column().leadsIndex();
            } else if (origin.column().leadsIndex() && parent.isFiltered()) {
                unique |= planning.primaryKey(origin.relation())
                        .equals(Set.of(origin.column().name()));
            }
        }
        return indexed && (unique || parent.isNarrowed());
    }

    /** The columns of a conjunct's own subquery are not from outside. */
    private Set<Attribute> free(Predicate<Node> skipped) {
        return parts.stream()
                .flatMap(part -> bindings.reads(part, skipped).stream())
                .filter(column -> !column.isWithin(parts))
                .collect(Collectors.toSet());
    }

    private boolean has(Predicate<Node> test) {
        return parts.stream().anyMatch(part -> part.any(test));
    }
}
