package io.fedb.sql.plan;

import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.Fragment.Probe.Access;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves a block's confidential conditions into the tail. PostgreSQL keeps a weaker condition of probes in the place of
 * each, so that it returns few rows besides those that the tail will keep.
 */
final class Filters {
    private final Planning planning;
    private final Stage stage;
    private final List<Node> conjuncts;
    private final Narrowing narrowing;
    private final boolean locking;

    /** The columns that need no probe, or no further one. */
    private Predicate<Attribute> unprobed = column -> false;

    /** Under the conjuncts, and the side of each OR that is being weakened. */
    private Dimensions dimensions;

    private Filters(Planning planning, Stage stage, List<Node> conjuncts, boolean locking) {
        this.planning = planning;
        this.stage = stage;
        this.conjuncts = conjuncts;
        this.narrowing = new Narrowing(planning, stage.placement, conjuncts);
        this.locking = locking;
        this.dimensions = new Dimensions(planning.bindings);
        noteJoins(conjuncts);
    }

    /** The conjuncts of a block's WHERE, and of those ON clauses that mean the same there. */
    static List<Node> conjuncts(Node block) {
        return conjuncts(block.items(Form.FROM), own(block));
    }

    static List<Node> conjuncts(List<Node> items, List<Node> where) {
        List<Node> conjuncts = new ArrayList<>();
        items.forEach(item -> joinConjuncts(item, conjuncts));
        conjuncts.addAll(where);
        return conjuncts;
    }

    /** The conjuncts of a block's WHERE or of a join's ON. */
    static List<Node> own(Node node) {
        return node.has(Form.WHERE) ? node.get(Form.WHERE).conjuncts() : List.of();
    }

    /** Only weakens the conjuncts, for SQL that may return more rows than its query would. */
    static void relax(Planning planning, Stage stage, List<Node> conjuncts, boolean locking) {
        new Filters(planning, stage, conjuncts, locking).apply(null);
    }

    /** Adds a filter to the tail, if any of the conjuncts needs the enclave. */
    static void apply(Planning planning, Stage stage, Source source, List<Node> conjuncts, boolean locking) {
        new Filters(planning, stage, conjuncts, locking).apply(source);
    }

    /** The same for a SELECT whose tail then sorts first by this column and limits, with no other effect. */
    static void applyUnderLimit(
            Planning planning, Stage stage, Source source, Node select, List<Node> conjuncts, Attribute sortedBy) {
        Filters filters = new Filters(planning, stage, conjuncts, false);
        if (!filters.narrowing.isIndexed(sortedBy)) {
            filters.apply(source);
            return;
        }
        Implication implication = new Implication(stage.placement, sortedBy);
        List<Node> moved = filters.moveToTail(source);
        List<Expr> bounds = implication.of(moved);
        Expr value =
                new Expr.Column(0, Objects.requireNonNull(sortedBy.secret()).type());
        Expr any = Predicates.not(Predicates.call(Op.IS_NULL, value));
        SqlText probe = filters.probe(sortedBy, bounds.isEmpty() ? any : Predicates.all(Op.AND, bounds), true);
        if (probe != null) {
            stage.sql.restrict(select, probe);
        }
        List<Node> bounding =
                moved.stream().filter(test -> implication.of(test) != null).toList();
        filters.replace(moved.stream().filter(test -> !bounding.contains(test)).toList());
        filters.unprobed = sortedBy::equals;
        filters.replace(bounding);
    }

    /** The same without probes, for a SELECT that reads only a few rows of its tables. */
    static void applyToFew(Planning planning, Stage stage, Source source, Node select, List<Node> conjuncts) {
        Filters filters = new Filters(planning, stage, conjuncts, false);
        filters.unprobed =
                column -> planning.bindings.tables(select).stream().anyMatch(table -> table.equals(column.table()));
        filters.apply(source);
    }

    /** The confidential column that a query with a limit sorts by first. */
    static @Nullable Attribute leadingColumn(Planning planning, Stage stage, Node query) {
        Node key = planning.bindings
                .resolve(query.items(Form.ORDER_BY).get(0).child(0))
                .bare();
        // The index lacks public values, and widening would show PostgreSQL where confidential ones lie among them.
        boolean confidential =
                key.is(Form.COLUMN) && stage.placement.fids(key) != null && !planning.bindings.isOptional(key);
        return confidential && query.has(Form.LIMIT) ? planning.bindings.attribute(key) : null;
    }

    /** A probe of the column, for a test that knows its values by another name. */
    static @Nullable SqlText probeFor(Planning planning, Stage stage, Attribute column, Node test) {
        return new Filters(planning, stage, List.of(), false).probe(column, List.of(test), Op.AND);
    }

    private void apply(@Nullable Source source) {
        replace(moveToTail(source));
    }

    private List<Node> moveToTail(@Nullable Source source) {
        List<Node> moved =
                conjuncts.stream().filter(stage.placement::needsEnclave).toList();
        if (!moved.isEmpty() && source != null) {
            stage.tail.add(new Operator.Filter(Predicates.all(
                    Op.AND, moved.stream().map(source.compiler::condition).toList())));
        }
        return moved;
    }

    private void replace(List<Node> moved) {
        Map<Node, SqlText> weakened = weaken(moved, Op.AND);
        moved.forEach(conjunct -> stage.sql.replace(conjunct, weakened.getOrDefault(conjunct, SqlText.of("true"))));
    }

    /** An outer join would null-extend the rows that a condition on its inner side rejects, so that side is left alone. */
    private static void joinConjuncts(Node item, List<Node> conjuncts) {
        if (item.is(Form.NESTED_JOIN) && !item.has(Form.ALIAS)) {
            joinConjuncts(item.child(0), conjuncts);
        } else if (item.is(Form.JOIN)) {
            boolean inner = item.word().endsWith("inner") || item.word().equals("cross");
            if (inner || item.word().endsWith("left")) {
                joinConjuncts(item.child(0), conjuncts);
            }
            if (inner || item.word().endsWith("right")) {
                joinConjuncts(item.child(1), conjuncts);
            }
            if (inner && item.has(Form.WHERE)) {
                conjuncts.addAll(item.get(Form.WHERE).conjuncts());
            }
        }
    }

    /**
     * Weakens the operands of an AND or an OR. Those on one column share a probe, which goes under the first of them.
     * A table's dimensions are probed before it.
     */
    private Map<Node, SqlText> weaken(List<Node> operands, Op op) {
        Map<Object, List<Node>> groups = new LinkedHashMap<>();
        for (Node operand : operands) {
            Attribute column = stage.placement.needsEnclave(operand) ? stage.placement.soleColumn(operand) : null;
            groups.computeIfAbsent(column == null ? operand : column, key -> new ArrayList<>())
                    .add(operand);
        }
        List<Object> order = new ArrayList<>(groups.keySet());
        if (op == Op.AND) {
            noteJoins(operands);
            order.sort(Comparator.comparingInt(key ->
                    key instanceof Attribute column ? dimensions.of(column).size() : 0));
        }
        Map<Node, SqlText> weakened = new LinkedHashMap<>();
        Dimensions outside = dimensions;
        for (Object key : order) {
            List<Node> members = Objects.requireNonNull(groups.get(key));
            dimensions = op == Op.OR ? outside.copy() : outside;
            SqlText sql = key instanceof Attribute column ? probe(column, members, op) : weaken(members.get(0));
            dimensions = outside;
            if (sql != null) {
                weakened.put(members.get(0), sql.parenthesised());
            } else if (op == Op.OR) {
                return Map.of();
            }
        }
        return weakened;
    }

    private void noteJoins(List<Node> tests) {
        tests.stream()
                .filter(test -> !stage.placement.needsEnclave(test))
                .forEach(test -> dimensions.addCondition(test.bare()));
    }

    /** Gives null if nothing narrower than true is known. */
    private @Nullable SqlText weaken(Node written) {
        Node node = written.bare();
        if (!stage.placement.needsEnclave(node)) {
            return node.any(planning.routines::isVolatile) ? null : stage.sql.write(node);
        } else if (!node.is(Form.AND) && !node.is(Form.OR) && node.any(Publication::isCall)) {
            return onPublicValues(node);
        } else if (!node.is(Form.AND) && !node.is(Form.OR)) {
            Attribute column = Implication.firstField(stage.placement, node);
            Expr bound = column == null ? null : new Implication(stage.placement, column).of(node);
            return column != null && bound != null
                    ? probe(column, bound, false)
                    : Superset.of(planning, stage, node, locking);
        }
        Op op = node.is(Form.AND) ? Op.AND : Op.OR;
        List<SqlText> parts = List.copyOf(weaken(node.children(), op).values());
        return parts.isEmpty() ? null : SqlText.join(op.name(), parts);
    }

    /**
     * PostgreSQL makes a test that holds no secret on the public values, and lets all confidential ones through. A probe
     * would tell it which of those match an operand that it can see.
     */
    private @Nullable SqlText onPublicValues(Node test) {
        Bindings bindings = planning.bindings;
        if (test.any(part -> part.is(Form.SUBQUERY)
                || planning.secrecy.isSecret(part)
                || planning.routines.isVolatile(part)
                || stage.placement.isHidden(part)
                || (bindings.carried(part) != null && !isStoredOptional(part)))) {
            return null;
        }
        StageSql sql = stage.nested(stage.placement).sql;
        List<SqlText> alternatives = new ArrayList<>();
        Set<Node> untouched = new HashSet<>();
        test.walk(part -> {
            if (bindings.testsPresence(part)) {
                // PostgreSQL decides this for both kinds of value.
                untouched.add(part.child(0).bare());
            } else if (part.is(Form.COLUMN) && bindings.isOptional(part) && !untouched.contains(part)) {
                OptionalCell cell = sql.optional(part);
                sql.replace(part, cell.clear());
                alternatives.add(cell.isConfidential());
            } else if (Publication.isCall(part) && part.child(0).is(Form.LITERAL)) {
                sql.replace(part, new SqlText().add(planning.values.publish(part.child(0))));
            }
        });
        alternatives.add(sql.conjunct(test));
        return SqlText.join("OR", alternatives);
    }

    /** A subquery's record has lost the column's collation. */
    private boolean isStoredOptional(Node column) {
        return planning.bindings.isOptional(column) && planning.bindings.reachesTable(column);
    }

    private @Nullable SqlText probe(Attribute column, List<Node> conditions, Op op) {
        Expr predicate = Predicates.all(
                op, conditions.stream().map(stage.placement::onSoleColumn).toList());
        return probe(column, predicate, false);
    }

    private @Nullable SqlText probe(Attribute column, Expr predicate, boolean leading) {
        Slot.Probe.Need need = unprobed.test(column) ? null : narrowing.need(column, locking);
        if (need == null) {
            return null;
        }
        boolean indexed = narrowing.isIndexed(column);
        int partition = Objects.requireNonNull(column.secret()).partition();
        List<Integer> earlier = locking || leading ? List.of() : dimensions.probesFor(column);
        int slot = stage.add(new Slot.Probe(partition, predicate, indexed, leading, need, earlier));
        if (!leading && rejectsNull(predicate)) {
            dimensions.addProbe(column, slot);
        }
        boolean joined = planning.root.any(node -> node.is(Form.TABLE) && !node.equals(column.table()));
        Access access = !indexed ? Access.SCAN : joined ? Access.INDEX_IN_JOIN : Access.INDEX;
        return new SqlText()
                .add(new Fragment.Probe(slot, OptionalCell.probed(column), locking, access, !rejectsNull(predicate)))
                .parenthesised();
    }

    /** Whether a predicate cannot be true when its column is NULL. */
    private static boolean rejectsNull(Expr predicate) {
        if (!(predicate instanceof Expr.Call call)) {
            return isNullWithColumn(predicate);
        }
        return switch (call.op()) {
            case AND -> call.operands().stream().anyMatch(Filters::rejectsNull);
            case OR -> call.operands().stream().allMatch(Filters::rejectsNull);
            case IN -> isNullWithColumn(call.operands().get(0));
            default -> isNullWithColumn(call);
        };
    }

    private static boolean isNullWithColumn(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            return expr instanceof Expr.Column;
        }
        return switch (call.op()) {
            // A single item may be an empty array, which NULL is certainly not in.
            case IN ->
                call.operands().size() > 2 && isNullWithColumn(call.operands().get(0));
            case AND, OR, COALESCE, GREATEST, LEAST -> call.operands().stream().allMatch(Filters::isNullWithColumn);
            case IS_NULL, DISTINCT, CASE -> false;
            default -> call.operands().stream().anyMatch(Filters::isNullWithColumn);
        };
    }
}
