package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Plan;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows that a block's outputs, HAVING and ORDER BY are computed on: the source's, or the tail's groups of them. */
final class Rows implements Compiler.Row {
    final Compiler compiler;

    private final Planning planning;
    private final Source source;
    private final @Nullable Grouping grouping;
    private final Subqueries subqueries;
    private final boolean dropsRows;
    final Windows windows;

    Rows(Planning planning, Source source, @Nullable Grouping grouping) {
        this(planning, source, grouping, false);
    }

    /** If the tail has dropped or grouped rows, PostgreSQL can no longer compute any window function. */
    Rows(Planning planning, Source source, @Nullable Grouping grouping, boolean dropsRows) {
        this.dropsRows = dropsRows;
        this.planning = planning;
        this.source = source;
        this.grouping = grouping;
        this.compiler = new Compiler(planning, this);
        this.subqueries = new Subqueries(
                source,
                compiler,
                this::fromSource,
                grouping == null || grouping.hasFirstRow() ? Nesting.Travel.CHEAPEST : Nesting.Travel.ONCE);
        this.windows = new Windows(planning, this);
    }

    @Override
    public @Nullable Term supply(Node node) {
        if (grouping != null && planning.routines.isAggregate(node)) {
            return aggregate(node, grouping);
        } else if (isWindow(node)) {
            return windows.compile(node);
        }
        Term key = grouping == null || grouping.sets == null ? null : grouping.sets.value(node);
        if (key != null) {
            return key;
        } else if (grouping != null && source.isSubquery(node)) {
            return subqueries.compile(node);
        } else if (summarises(node)) {
            return null;
        } else if (grouping != null && !grouping.hasFirstRow()) {
            return withoutRow(node);
        }
        Term value = source.supply(node);
        return value == null || grouping == null ? value : Nesting.through(value, this::fromSource);
    }

    private Term aggregate(Node call, Grouping groups) {
        Term known = groups.compiled.get(call);
        if (known == null) {
            if (call.isCall("grouping")) {
                known = groups.sets == null ? planning.values.constant("0", Type.INTEGER) : groups.sets.leftOut(call);
            } else {
                known = new Aggregates(planning, new Rows(planning, source, null), groups::add).compile(call);
            }
            groups.compiled.put(call, known);
        }
        return known;
    }

    /** A value in a group that may have no rows, or whose keys are not those of its rows. */
    private @Nullable Term withoutRow(Node node) {
        if (node.is(Form.COLUMN)) {
            Term outer = source.outerColumn(node);
            Term value = outer == null ? source.supply(node) : outer;
            return value == null ? null : Nesting.through(value, this::fromSource);
        } else if (Subqueries.hasForm(node)) {
            return subqueries.compile(node);
        }
        return source.isPlain(node)
                        && !node.any(part -> planning.bindings.attribute(part) != null || part.is(Form.SUBQUERY))
                ? subqueries.once(node)
                : null;
    }

    /** Whether PostgreSQL can evaluate the whole expression. With no group key there may be no row to do it on. */
    boolean isPlain(Node node) {
        return !source.stage.placement.needsEnclave(node)
                && !summarises(node)
                && (grouping == null || grouping.hasFirstRow());
    }

    /** An expression's value. */
    Term term(Node node) {
        return compiler.term(node);
    }

    /** The same for a value that may only be moved, and so may be plain and of any type. */
    Term output(Node node) {
        Expr packed = isPlain(node) ? source.packed(node) : null;
        return packed == null ? term(node) : Term.of(fromSource(packed));
    }

    /** A plain expression that becomes a result column unexamined, if it can. */
    @Nullable
    Expr passOn(Node node, int output) {
        Expr value = isPlain(node) || (node.is(Form.COLUMN) && (grouping == null || grouping.hasFirstRow()))
                ? source.passOn(node, output)
                : null;
        return value == null ? null : fromSource(value);
    }

    /** Compiles the statement's result columns, each by the first function that gives it, and describes them in a list. */
    static List<Expr> outputs(
            Planning planning,
            IntFunction<@Nullable Expr> passOn,
            IntFunction<Term> terms,
            List<Plan.Output> described) {
        List<Attribute> result = planning.bindings.result();
        if (result.size() != planning.fields.size() || result.isEmpty()) {
            throw new Unsupported("this select list");
        }
        List<Expr> columns = new ArrayList<>();
        for (Attribute column : result) {
            Field field = planning.fields.get(columns.size());
            Expr passed = passOn.apply(columns.size());
            if (passed != null) {
                described.add(new Plan.Output(field, null));
                columns.add(passed);
                continue;
            }
            Term term = terms.apply(columns.size());
            Type type = Objects.requireNonNullElse(Type.ofOid(field.typeOid()), Type.OPAQUE);
            if (!Casts.same(type, term.ownType())) {
                Node node = column.definitions().get(0).bare();
                throw planning.bindings.refusal(Unsupported.describe(node) + " on values of these types", node);
            }
            described.add(computed(field, type == Type.OPAQUE ? null : column, type));
            columns.add(term.expr());
        }
        return columns;
    }

    /** A confidential column that is only carried keeps its table and number, as a plain one would. */
    static Plan.Output computed(Field field, @Nullable Attribute attribute, Type type) {
        Attribute.Origin origin = attribute == null ? null : attribute.shown();
        return new Plan.Output(
                origin == null || origin.column().secret() == null
                        ? field
                        : new Field(
                                field.label(),
                                origin.relation().oid(),
                                origin.column().number(),
                                type.oid(),
                                field.typeSize(),
                                field.typeModifier()),
                type);
    }

    /** A value that is equal in two rows when the expression is. */
    Expr groupKey(Node node) {
        if (!isPlain(node)) {
            return compiler.term(node).expr();
        }
        return fromSource(source.canCompare(node, false) ? source.plain(node).expr() : source.rank(node, ""));
    }

    Operator.SortKey sortKey(Node key) {
        Node node = planning.bindings.resolve(key.child(0));
        String order = key.word();
        if (isPlain(node) && Source.canRank(node) && (order.contains("using") || !source.canCompare(node, true))) {
            String direction = key.statement().text(key.child(0).end(), key.end());
            return new Operator.SortKey(fromSource(source.rank(node, direction)), false, false);
        }
        return sortKey(
                planning,
                isPlain(node) ? Nesting.through(source.plain(node), this::fromSource) : compiler.term(node),
                key);
    }

    static Operator.SortKey sortKey(Planning planning, Term term, Node key) {
        String order = key.word();
        boolean descending = order.contains("desc");
        try {
            if (order.contains("using")) {
                throw new Unsupported("ORDER BY ... USING");
            }
            return new Operator.SortKey(
                    planning.collations.orderKey(term.expr(), term.collating()),
                    descending,
                    order.contains("nulls") ? order.contains("first") : descending);
        } catch (Unsupported e) {
            throw planning.bindings.refusal(e.construct(), planning.bindings.resolve(key.child(0)));
        }
    }

    private Expr fromSource(Expr value) {
        if (Tails.isVariable(value)) {
            return value;
        } else if (grouping != null && !grouping.hasFirstRow()) {
            throw new Unsupported("this expression beside aggregates, with grouping sets or without GROUP BY,");
        }
        return grouping == null ? value : grouping.first(value);
    }

    private boolean summarises(Node node) {
        return node.anyInBlock(part -> (grouping != null && planning.routines.isAggregate(part)) || isWindow(part));
    }

    private boolean isWindow(Node node) {
        return node.has(Form.OVER) && (dropsRows || source.stage.placement.needsEnclave(node));
    }

    /** A column for a window to fill. */
    Expr.Column reserve(Type type) {
        return grouping == null ? source.stage.reserve(type) : grouping.reserve(type);
    }

    /** Whether an expression is not NULL, if PostgreSQL can tell that whatever its type. */
    @Nullable
    Expr isPresent(Node node) {
        boolean known = (isPlain(node) && source.isPlain(node))
                || (source.stage.placement.fids(node) != null && grouping == null);
        return known ? fromSource(source.isPresent(node)) : null;
    }
}
