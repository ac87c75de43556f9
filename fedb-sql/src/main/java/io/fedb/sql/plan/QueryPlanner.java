package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Plan;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Output;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a query. PostgreSQL does each clause until one needs the enclave, and the tail does the rest. */
final class QueryPlanner {
    private final Planning planning;
    private final Bindings bindings;
    private final Node query;
    private final Node select;
    private final Stage stage;
    private final List<Output> outputs;
    private final List<Node> conjuncts;

    /** The expressions that are evaluated after any grouping. */
    private final List<Node> late = new ArrayList<>();

    private QueryPlanner(Planning planning, Node select) {
        this.planning = planning;
        this.bindings = planning.bindings;
        this.query = planning.root;
        this.select = select;
        this.stage = Stage.first(planning);
        this.outputs = bindings.outputs(select.get(Form.TARGETS));
        this.conjuncts = Filters.conjuncts(select);
        outputs.forEach(output -> late.add(output.expression()));
        late.addAll(select.items(Form.HAVING));
        late.addAll(query.items(Form.ORDER_BY));
    }

    static Plan plan(Planning planning) {
        Node select = planning.root.find(Form.SELECT);
        QueryPlanner planner = select == null ? null : new QueryPlanner(planning, select);
        return planner != null && planner.needsTail() ? planner.withTail() : carry(planning);
    }

    /** PostgreSQL runs the whole query, and the enclave only resolves the FIDs in its result. */
    private static Plan carry(Planning planning) {
        Stage stage = Stage.first(planning);
        stage.run(stage.sql.write(planning.root));
        List<Attribute> result = planning.bindings.result();
        if (result.size() != planning.fields.size() && result.stream().anyMatch(column -> column.secret() != null)) {
            throw new Unsupported("this select list");
        }
        List<Plan.Output> outputs = new ArrayList<>();
        for (Field field : planning.fields) {
            Attribute column = outputs.size() < result.size() ? result.get(outputs.size()) : null;
            Catalog.Column secret = column == null ? null : column.secret();
            if (secret == null) {
                stage.passOn(outputs.size(), new SqlText());
            } else {
                stage.readFids(secret, new SqlText());
            }
            outputs.add(secret == null ? new Plan.Output(field, null) : Rows.computed(field, column, secret.type()));
        }
        return planning.finish(List.of(stage), outputs);
    }

    private boolean needsTail() {
        return outputs.stream()
                        .map(Output::expression)
                        .anyMatch(value -> inEnclave(value) && (isDistinct() || bindings.carried(value) == null))
                || conjuncts.stream().anyMatch(this::inEnclave)
                || Stream.of(Form.GROUP_BY, Form.HAVING).anyMatch(clause -> inEnclave(select.find(clause)))
                || Stream.of(Form.ORDER_BY, Form.LIMIT, Form.OFFSET).anyMatch(clause -> inEnclave(query.find(clause)));
    }

    private Plan withTail() {
        boolean filter = conjuncts.stream().anyMatch(this::inEnclave);
        boolean grouped =
                select.has(Form.GROUP_BY) || select.has(Form.HAVING) || anyLate(planning.routines::isAggregate);
        boolean group = grouped
                && (filter
                        || inEnclave(select.find(Form.GROUP_BY))
                        || inEnclave(select.find(Form.HAVING))
                        || anyLate(node -> planning.routines.isAggregate(node) && inEnclave(node)));
        boolean sort = query.has(Form.ORDER_BY) && (group || inEnclave(query.find(Form.ORDER_BY)));
        boolean reshaped = filter || group || sort || isDistinct();
        boolean limit = reshaped || inEnclave(query.find(Form.LIMIT)) || inEnclave(query.find(Form.OFFSET));
        refuseWhatTheTailWouldChange(filter || group, limit, sort);

        Source source = new Source(planning, stage, value -> shadowQuery(value, grouped && !group));
        Attribute leading = sort && !grouped ? leadingColumn() : null;
        if (leading == null) {
            Filters.apply(planning, stage, source, conjuncts, query.has(Form.LOCKING));
        } else {
            Filters.applyUnderLimit(planning, stage, source, select, conjuncts, leading);
        }
        Grouping grouping = group ? new Grouping(groupKeys(new Rows(planning, source, null))) : null;
        Rows rows = new Rows(planning, source, grouping);
        List<Plan.Output> described = new ArrayList<>();
        List<Expr> columns = rows.outputs(outputs, described);
        List<Operator.SortKey> order =
                sort ? query.items(Form.ORDER_BY).stream().map(rows::sortKey).toList() : List.of();
        Grouping distinct = isDistinct()
                ? new Grouping(outputs.stream()
                        .map(output -> rows.groupKey(output.expression().bare()))
                        .toList())
                : null;
        if (grouping != null) {
            List<Expr> having = select.items(Form.HAVING).stream()
                    .map(rows.compiler::condition)
                    .toList();
            stage.tail.add(grouping.operator());
            having.forEach(condition -> stage.tail.add(new Operator.Filter(condition)));
            Stream.of(Form.GROUP_BY, Form.HAVING).forEach(clause -> stage.sql.drop(select.find(clause)));
        }
        if (distinct != null) {
            columns = columns.stream().map(distinct::first).toList();
            order = order.stream()
                    .map(key -> new Operator.SortKey(distinct.first(key.key()), key.descending(), key.nullsFirst()))
                    .toList();
            stage.tail.add(distinct.operator());
            stage.sql.drop(select.find(Form.DISTINCT));
        }
        if (sort) {
            stage.tail.add(new Operator.Sort(order));
            stage.sql.drop(query.find(Form.ORDER_BY));
        }
        if (limit && isLimited()) {
            limit();
        }
        writeSource(source);
        stage.project(columns);
        stage.run(stage.sql.write(query));
        return planning.finish(List.of(stage), described);
    }

    private void refuseWhatTheTailWouldChange(boolean dropsRows, boolean limit, boolean sort) {
        refuseIf(select.has(Form.INTO), "SELECT INTO");
        refuseIf(bindings.isOpen(select.get(Form.TARGETS)), "a * over a function's columns");
        refuseIf(limit && !select.items(Form.DISTINCT).isEmpty(), "DISTINCT ON");
        refuseIf(sort && isLimited() && query.has(Form.LOCKING), "a locking clause with ORDER BY and LIMIT");
        refuseIf(
                dropsRows && anyLate(node -> node.has(Form.OVER)),
                "a window function after a confidential condition or grouping");
        refuseIf(anyLate(planning.routines::returnsSet), "a set-returning function in the select list");
        refuseIf(
                (dropsRows || (limit && isLimited()))
                        && late.stream().anyMatch(n -> n.any(planning.routines::mayHaveEffects)),
                "a volatile function in the select list");
    }

    /** The confidential column, if any, whose first values in index order hold all the rows that LIMIT lets through. */
    private @Nullable Attribute leadingColumn() {
        if (!query.has(Form.LIMIT) || select.has(Form.DISTINCT) || anyLate(node -> node.has(Form.OVER))) {
            return null;
        }
        Node key = bindings.resolve(query.items(Form.ORDER_BY).get(0).child(0)).bare();
        Catalog.Column column = key.is(Form.COLUMN) ? bindings.carried(key) : null;
        boolean indexOrder =
                column != null && (!column.type().isText() || column.collation().codePointOrder());
        return indexOrder ? bindings.attribute(key) : null;
    }

    private List<Expr> groupKeys(Rows rows) {
        List<Node> keys = new ArrayList<>();
        for (Node written : select.items(Form.GROUP_BY)) {
            Node key = written.bare();
            refuseIf(key.isOther(Words.GROUPING_SETS), "GROUP BY with grouping sets");
            (key.is(Form.ROW) && key.token().is("(") ? key.children() : List.of(key))
                    .forEach(k -> keys.add(bindings.resolve(k)));
        }
        new GroupedLiterals(planning, keys).check(late);
        return keys.stream().map(rows::groupKey).toList();
    }

    private void limit() {
        Node limit = query.find(Form.LIMIT);
        refuseIf(limit != null && limit.word().equals("with ties"), "FETCH ... WITH TIES");
        boolean one =
                limit != null && limit.children().isEmpty() && !limit.word().equals("all");
        Expr count = one ? planning.values.constant("1", Type.BIGINT).expr() : rowCount(Form.LIMIT);
        stage.tail.add(new Operator.Limit(rowCount(Form.OFFSET), count));
        stage.sql.drop(limit);
        stage.sql.drop(query.find(Form.OFFSET));
    }

    private Expr rowCount(Form clause) {
        List<Node> count = query.items(clause);
        refuseIf(!count.stream().allMatch(Placement::isConstant), clause + " with a subquery or a function");
        return (count.isEmpty() ? Term.NULL : new Compiler(planning, Compiler.NO_ROW).term(count.get(0)))
                .as(Type.BIGINT);
    }

    /** Puts the tail's inputs in place of the select list. Keys that named the old list's items get new positions. */
    private void writeSource(Source source) {
        for (Node clause :
                Arrays.asList(select.find(Form.DISTINCT), select.find(Form.GROUP_BY), query.find(Form.ORDER_BY))) {
            if (clause != null && !stage.sql.isReplaced(clause)) {
                clause.anyInBlock(key -> {
                    if (bindings.isReference(key)) {
                        refuseIf(inEnclave(key), "DISTINCT ON");
                        stage.sql.replace(key, source.position(bindings.resolve(key)));
                    }
                    return false;
                });
            }
        }
        if (!stage.readsRows()) {
            stage.readPlain(Type.BOOLEAN, SqlText.of("true"));
        }
        stage.sql.replace(select.get(Form.TARGETS), stage.selectList());
        if (query.has(Form.LOCKING)) {
            stage.lockRows();
        }
    }

    private SqlText shadowQuery(SqlText value, boolean keepGrouping) {
        Shadow shadow = planning.shadow;
        SqlText sql = shadow.write(query.find(Form.WITH)).add("SELECT");
        if (keepGrouping) {
            sql.add(shadow.write(select.get(Form.TARGETS))).add(",");
        }
        return sql.add(value)
                .add(shadow.write(select.find(Form.FROM)))
                .add(shadow.write(keepGrouping ? select.find(Form.GROUP_BY) : null))
                .add(shadow.write(select.find(Form.WINDOW)));
    }

    private boolean isDistinct() {
        return select.has(Form.DISTINCT) && select.items(Form.DISTINCT).isEmpty();
    }

    private boolean isLimited() {
        return query.has(Form.LIMIT) || query.has(Form.OFFSET);
    }

    private boolean inEnclave(@Nullable Node node) {
        return node != null && planning.placement.needsEnclave(node);
    }

    private boolean anyLate(Predicate<Node> test) {
        return late.stream().anyMatch(node -> node.anyInBlock(test));
    }

    private void refuseIf(boolean refused, String construct) {
        if (refused) {
            throw bindings.refusal(construct, query);
        }
    }
}
