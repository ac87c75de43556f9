package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Output;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A SELECT. PostgreSQL does each clause until one needs the enclave, and the tail does the rest. */
final class SelectBlock extends Block {
    /** Which clauses the tail does. {@code grouped} is whether the SELECT groups at all. */
    private record Division(boolean filter, boolean grouped, boolean group, boolean sort, boolean limit) {
        boolean dropsRows() {
            return filter || group;
        }
    }

    private final Node select;
    private final List<Output> outputs;
    private final Joins joins;

    /** The expressions that are evaluated after any grouping. */
    private final List<Node> late = new ArrayList<>();

    private final boolean groupedByPostgres;
    private final boolean groupedByTail;
    private final boolean limit;
    private final @Nullable Grouping grouping;
    private final Rows rows;
    private final List<Expr> having;
    private final List<Operator.SortKey> order;
    private final @Nullable Grouping distinct;
    private final @Nullable Expr reached;

    SelectBlock(Planning planning, Stage stage, @Nullable Nesting nesting, Node query, Node select) {
        super(planning, stage, nesting, query);
        this.select = select;
        this.outputs = bindings.outputs(select.get(Form.TARGETS));
        outputs.forEach(output -> late.add(output.expression()));
        late.addAll(select.items(Form.HAVING));
        late.addAll(query.items(Form.ORDER_BY));
        late.addAll(select.items(Form.DISTINCT));
        late.addAll(select.items(Form.WINDOW));
        this.joins = source.from(select, select.items(Form.FROM), Filters.own(select), query.has(Form.LOCKING));

        Division division = divide();
        this.limit = division.limit();
        this.groupedByTail = division.group();
        this.groupedByPostgres = division.grouped() && !groupedByTail;
        refuseWhatTheTailWouldChange(division.dropsRows(), division.sort());

        if (groupedByPostgres && !select.has(Form.GROUP_BY)) {
            // Only an aggregate in the select list makes one row of all, and nothing may read the statement's own.
            stage.readPlain(Type.BIGINT, SqlText.of("pg_catalog.count(*)"));
        }
        filter(division.sort() && !division.grouped());
        Rows ungrouped = new Rows(planning, source, null);

        this.grouping = !groupedByTail
                ? null
                : GroupingSets.areIn(select)
                        ? new Grouping(new GroupingSets(planning, ungrouped, select.get(Form.GROUP_BY)))
                        : new Grouping(groupKeys(ungrouped));
        this.rows = new Rows(planning, source, grouping, division.dropsRows());
        keepPlainWindows(division.dropsRows());
        this.having = groupedByTail
                ? select.items(Form.HAVING).stream()
                        .map(rows.compiler::condition)
                        .toList()
                : List.of();
        this.order = division.sort()
                ? query.items(Form.ORDER_BY).stream().map(rows::sortKey).toList()
                : List.of();
        this.reached = limit && hasTies() ? isReached(rows.windows.rowsBefore(order)) : null;
        if (anyLate(planning.routines::returnsSet)) {
            keepSets(groupedByTail || isDistinctOn() || hasTies() || anyLate(node -> node.has(Form.OVER)));
        }
        this.distinct = distinct();
    }

    /** Once a clause needs the enclave, so do the later ones that depend on its rows. */
    private Division divide() {
        boolean filter = joins.isSplit() || joins.conjuncts().stream().anyMatch(this::inEnclave);
        boolean grouped =
                select.has(Form.GROUP_BY) || select.has(Form.HAVING) || anyLate(planning.routines::isAggregate);
        boolean group = grouped
                && (filter
                        || inEnclave(select.find(Form.GROUP_BY))
                        || inEnclave(select.find(Form.HAVING))
                        || anyLate(node -> planning.routines.isAggregate(node) && inEnclave(node))
                        || recomputesKey());
        boolean windows = anyLate(node -> node.has(Form.OVER) && inEnclave(node));
        boolean sortsValues = query.has(Form.ORDER_BY) && (group || inEnclave(query.find(Form.ORDER_BY)));
        boolean limit = filter
                || group
                || sortsValues
                || windows
                || select.has(Form.DISTINCT)
                || inEnclave(query.find(Form.LIMIT))
                || inEnclave(query.find(Form.OFFSET));
        boolean sort = sortsValues
                || (limit && hasTies())
                || (filter
                        && query.items(Form.ORDER_BY).stream()
                                .anyMatch(
                                        key -> bindings.resolve(key.child(0)).anyInBlock(node -> node.has(Form.OVER))));
        return new Division(filter, grouped, group, sort, limit);
    }

    private void filter(boolean sortsRows) {
        Attribute leading = sortsRows && stage.equals(planning.first) && !joins.isSplit() ? leadingColumn() : null;
        if (leading == null) {
            joins.filter(query.has(Form.LOCKING));
        } else {
            Filters.applyUnderLimit(planning, stage, source, select, joins.conjuncts(), leading);
        }
    }

    private @Nullable Grouping distinct() {
        List<Node> compared = isDistinctOn()
                ? select.items(Form.DISTINCT).stream().map(bindings::resolve).toList()
                : outputs.stream().map(output -> output.expression().bare()).toList();
        refuseIf(select.has(Form.DISTINCT) && compared.isEmpty(), "this select list");
        return select.has(Form.DISTINCT)
                ? new Grouping(compared.stream().map(rows::groupKey).toList())
                : null;
    }

    private boolean isDistinctOn() {
        return !select.items(Form.DISTINCT).isEmpty();
    }

    @Override
    Term term(int index) {
        return term(outputs.get(index).expression());
    }

    /** The same for a part of a result column. */
    Term term(Node part) {
        return Nesting.through(rows.output(part.bare()), this::afterDistinct);
    }

    @Override
    @Nullable
    Expr passOn(int index, int output) {
        Expr value = rows.passOn(outputs.get(index).expression().bare(), output);
        return value == null ? null : afterDistinct(value);
    }

    @Override
    boolean narrow(Node item, Node test) {
        boolean rowByRow = !isLimited()
                && select.items(Form.DISTINCT).isEmpty()
                && !GroupingSets.areIn(select)
                && !anyLate(node -> node.has(Form.OVER));
        return rowByRow && new Pushdown(this, select, groupedByPostgres || grouping != null).apply(item, test);
    }

    @Override
    @Nullable
    Term evaluate(Node item, Node expression, int typeOid) {
        boolean hasRow = (grouping == null || grouping.hasFirstRow()) && !GroupingSets.areIn(select);
        if (!hasRow
                || !new Pushdown(this, select, groupedByPostgres || grouping != null).substitute(item, expression)) {
            return null;
        }
        return Nesting.through(
                source.ofType(expression, typeOid),
                value -> afterDistinct(grouping == null ? value : grouping.first(value)));
    }

    @Override
    SqlText finish() {
        if (limit
                && query.has(Form.LIMIT)
                && !hasTies()
                && grouping == null
                && distinct == null
                && order.isEmpty()
                && rows.windows.operators.isEmpty()) {
            joins.stopAfter(this::reach);
        }
        source.close();
        if (grouping != null) {
            stage.tail.add(grouping.operator());
            having.forEach(condition -> stage.tail.add(new Operator.Filter(condition)));
            Stream.of(Form.GROUP_BY, Form.HAVING).forEach(clause -> stage.sql.drop(select.find(clause)));
        }
        stage.tail.addAll(rows.windows.operators);
        if (reached != null) {
            stage.tail.add(new Operator.Filter(reached));
        }
        // A group keeps its first row and its place. DISTINCT ON needs the sort before it;
        // DISTINCT leaves it less to do.
        boolean sortsLast = distinct != null && select.items(Form.DISTINCT).isEmpty();
        List<Operator.SortKey> keys = order.stream()
                .map(key -> sortsLast
                        ? new Operator.SortKey(afterDistinct(key.key()), key.descending(), key.nullsFirst())
                        : key)
                .toList();
        int sortAt = stage.tail.size() + (sortsLast ? 1 : 0);
        if (distinct != null) {
            stage.tail.add(distinct.operator());
            stage.sql.drop(select.find(Form.DISTINCT));
        }
        if (!keys.isEmpty()) {
            stage.tail.add(sortAt, new Operator.Sort(keys));
            stage.sql.drop(query.find(Form.ORDER_BY));
        }
        if (limit && isLimited()) {
            limit();
        }
        writeSource();
        return stage.sql.write(query);
    }

    @Override
    SqlText shadowQuery(SqlText value) {
        Shadow shadow = planning.shadow;
        SqlText sql = shadow.write(query.find(Form.WITH)).add("SELECT");
        if (groupedByPostgres && !outputs.isEmpty()) {
            sql.add(shadow.write(select.get(Form.TARGETS))).add(",");
        }
        return sql.add(value)
                .add(shadow.write(select.find(Form.FROM)))
                .add(shadow.write(groupedByPostgres ? select.find(Form.GROUP_BY) : null))
                .add(shadow.write(!groupedByTail ? select.find(Form.WINDOW) : null));
    }

    /** Leaves PostgreSQL the named windows that it may still compute. */
    private void keepPlainWindows(boolean dropsRows) {
        List<SqlText> kept = select.items(Form.WINDOW).stream()
                .filter(window -> !dropsRows && !inEnclave(window))
                .map(stage.sql::write)
                .toList();
        stage.sql.replace(
                select.find(Form.WINDOW),
                SqlText.of(kept.isEmpty() ? "" : "WINDOW").add(SqlText.join(",", kept)));
    }

    /** PostgreSQL expands sets before the tail filters, joins and sorts, to the same effect. Even an unread one makes rows. */
    private void keepSets(boolean summarised) {
        refuseIf(summarised || query.has(Form.LOCKING), "a set-returning function beside groups, windows or locks");
        for (Output output : outputs) {
            if (output.expression().anyInBlock(planning.routines::returnsSet)) {
                refuseIf(inEnclave(output.expression()), "a set-returning function");
                source.position(output.expression().bare());
            }
        }
    }

    private Expr afterDistinct(Expr value) {
        return distinct == null ? value : distinct.first(value);
    }

    private void refuseWhatTheTailWouldChange(boolean dropsRows, boolean sort) {
        refuseIf(select.has(Form.INTO), "SELECT INTO");
        refuseIf(bindings.isOpen(select.get(Form.TARGETS)), "a * over a function's columns");
        refuseIf(
                query.any(inner -> inner.is(Form.QUERY) && inner.any(node -> isOuterAggregate(node, inner))),
                "an aggregate of an outer block's columns");
        refuseIf(joins.isSplit() && query.has(Form.LOCKING), "a locking clause on a join that the enclave does");
        refuseIf(
                sort && isLimited() && query.has(Form.LOCKING),
                "a locking clause with ORDER BY and LIMIT in this position");

        refuseIf(limit && hasTies() && select.has(Form.DISTINCT), "WITH TIES on DISTINCT rows");

        refuseIf(
                (dropsRows || (limit && isLimited()))
                        && late.stream().anyMatch(n -> n.any(planning.routines::mayHaveEffects)),
                "a volatile function in the select list");
    }

    /** The confidential column, if any, whose first values in index order hold all the rows that LIMIT lets through. */
    private @Nullable Attribute leadingColumn() {
        if (hasTies() || select.has(Form.DISTINCT) || anyLate(node -> node.has(Form.OVER))) {
            return null;
        }
        // The SQL is run again if the first values were too few.
        if (planning.root.any(
                node -> node.form().isWrite() || node.is(Form.LOCKING) || planning.routines.mayHaveEffects(node))) {
            return null;
        }
        return Filters.leadingColumn(planning, stage, query);
    }

    /** A key's copy with secret literals is computed from its columns, which PostgreSQL's groups would not have. */
    private boolean recomputesKey() {
        GroupedLiterals keys = new GroupedLiterals(planning, writtenKeys());
        return anyLate(node -> keys.repeatsKey(node) && inEnclave(node));
    }

    private List<Expr> groupKeys(Rows rows) {
        List<Node> keys = writtenKeys();
        new GroupedLiterals(planning, keys).check(late);
        late.forEach(new GroupedKinds(planning, keys)::check);
        return keys.stream().map(rows::groupKey).toList();
    }

    private List<Node> writtenKeys() {
        List<Node> keys = new ArrayList<>();
        for (Node written : select.items(Form.GROUP_BY)) {
            Node key = written.bare();

            (key.is(Form.ROW) && key.token().is("(") ? key.children() : List.of(key))
                    .forEach(k -> keys.add(bindings.resolve(k)));
        }
        return keys;
    }

    /** Puts the tail's inputs in place of the select list. Keys that named the old list's items get new positions. */
    private void writeSource() {
        for (Node clause : Arrays.asList(select.find(Form.GROUP_BY), query.find(Form.ORDER_BY))) {
            if (clause != null && !stage.sql.isReplaced(clause)) {
                clause.anyInBlock(key -> {
                    if (bindings.isReference(key)) {

                        stage.sql.replace(key, source.position(bindings.resolve(key)));
                    }
                    return false;
                });
            }
        }

        if (joins.isSplit()) {
            stage.sql.replace(select, source.select());
        } else {
            stage.sql.replace(select.get(Form.TARGETS), stage.selectList());
        }
        if (query.has(Form.LOCKING)) {
            stage.lockRows();
        }
    }

    private boolean inEnclave(@Nullable Node node) {
        return node != null && stage.placement.needsEnclave(node);
    }

    private boolean anyLate(Predicate<Node> test) {
        return late.stream().anyMatch(node -> node.anyInBlock(test));
    }

    /** PostgreSQL computes such an aggregate in the outer block, which then has one row. */
    private boolean isOuterAggregate(Node node, Node inner) {
        Set<Attribute> columns = planning.routines.isAggregate(node) ? bindings.reads(node, part -> false) : Set.of();
        return !columns.isEmpty() && columns.stream().noneMatch(column -> column.isWithin(List.of(inner)));
    }
}
