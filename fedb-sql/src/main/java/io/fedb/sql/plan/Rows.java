package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.TextRules;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Plan;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows that a block's outputs, HAVING and ORDER BY are computed on: the source's, or the tail's groups of them. */
final class Rows implements Compiler.Row {
    final Compiler compiler;

    private final Planning planning;
    private final Source source;
    private final @Nullable Grouping grouping;
    private final Subqueries subqueries;

    Rows(Planning planning, Source source, @Nullable Grouping grouping) {
        this.planning = planning;
        this.source = source;
        this.grouping = grouping;
        this.compiler = new Compiler(planning, this);
        this.subqueries = new Subqueries(source, compiler, this::fromSource);
    }

    @Override
    public @Nullable Term supply(Node node) {
        if (grouping != null && planning.routines.isAggregate(node)) {
            return aggregate(node, grouping);
        }
        if (grouping != null && (source.isSubquery(node) || (node.is(Form.SUBQUERY) && !grouping.hasKeys()))) {
            return subqueries.compile(node);
        }
        boolean direct = holdsAggregate(node)
                || (grouping != null && !grouping.hasKeys() && node.any(part -> part.is(Form.SUBQUERY)));
        Term value = direct ? null : source.supply(node);
        return value == null || grouping == null ? value : Nesting.through(value, this::fromSource);
    }

    /** Whether PostgreSQL can evaluate the whole expression. With no group key there may be no row to do it on. */
    boolean isPlain(Node node) {
        return !source.stage.placement.needsEnclave(node)
                && !holdsAggregate(node)
                && (grouping == null
                        || grouping.hasKeys()
                        || !(Placement.isConstant(node) || node.any(part -> part.is(Form.SUBQUERY))));
    }

    /** An expression's value. */
    Term term(Node node) {
        return compiler.term(node);
    }

    /** A plain expression that becomes a result column unexamined, if it can. */
    @Nullable
    Expr passOn(Node node, int output) {
        Expr value = isPlain(node) || node.is(Form.COLUMN) ? source.passOn(node, output) : null;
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
            Type type = Type.ofOid(field.typeOid());
            if (type == null || !Casts.same(type, term.ownType())) {
                Node node = column.definitions().get(0).bare();
                throw planning.bindings.refusal(Unsupported.describe(node) + " on values of these types", node);
            }
            described.add(computed(field, column.secret() == null ? null : column, type));
            columns.add(term.expr());
        }
        return columns;
    }

    /** A confidential column that is only carried keeps its table and number, as a plain one would. */
    static Plan.Output computed(Field field, @Nullable Attribute attribute, Type type) {
        Attribute.Origin origin = attribute == null ? null : attribute.origin();
        return new Plan.Output(
                origin == null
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
        if (isPlain(node) && (order.contains("using") || !source.canCompare(node, true))) {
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
        } else if (grouping != null && !grouping.hasKeys()) {
            throw new Unsupported("a plain expression beside aggregates without GROUP BY");
        }
        return grouping == null ? value : grouping.first(value);
    }

    private boolean holdsAggregate(Node node) {
        return grouping != null && node.anyInBlock(planning.routines::isAggregate);
    }

    private Term aggregate(Node call, Grouping groups) {
        if (!Routines.AGGREGATES.contains(call.name().builtin())
                || call.has(Form.ORDER_BY)
                || call.arguments().size() != 1) {
            throw new Unsupported("the aggregate " + call.name() + (call.has(Form.ORDER_BY) ? " with ORDER BY" : ""));
        }
        Operator.Function function =
                Operator.Function.valueOf(call.name().last().toUpperCase(Locale.ROOT));
        Node operand = call.arguments().get(0).bare();
        boolean distinct = call.has(Form.DISTINCT);
        List<Expr> filters = new ArrayList<>();
        call.items(Form.FILTER).forEach(condition -> filters.add(source.compiler.condition(condition)));
        Term argument = null;
        boolean count = function == Operator.Function.COUNT;
        boolean everyRow =
                operand.is(Form.STAR) ? operand.name().parts().isEmpty() : operand.is(Form.LITERAL) && !distinct;
        if (count && !everyRow && (source.isPlain(operand) || source.stage.placement.testsPresence(call))) {
            filters.add(source.isPresent(operand));
            argument = distinct ? Term.of(new Rows(planning, source, null).groupKey(operand)) : null;
        } else if (!count || !everyRow) {
            argument = source.compiler.term(operand);
        }
        Type type = argument == null || count ? Type.BIGINT : resultType(function, argument);
        Expr value = groups.add(new Operator.Aggregate(
                function,
                argument == null ? null : argument.expr(),
                distinct,
                filters.isEmpty() ? null : Predicates.all(Op.AND, filters),
                type,
                argument == null || !type.isText()
                        ? TextRules.CODE_POINT_ORDER
                        : planning.collations.order(type, argument.collating())));
        return compiler.result(value, argument == null ? List.of() : List.of(argument));
    }

    private Type resultType(Operator.Function function, Term argument) {
        Type type = argument.ownType();
        if (function == Operator.Function.MIN || function == Operator.Function.MAX) {
            return type == Type.VARCHAR ? Type.TEXT : type;
        } else if (!Casts.isNumber(type)) {
            throw new Unsupported(
                    "the aggregate " + function.name().toLowerCase(Locale.ROOT) + " on " + type.sqlName());
        } else if (function == Operator.Function.AVG) {
            return Casts.isFloat(type) ? Type.DOUBLE : Type.NUMERIC;
        }
        return type == Type.BIGINT ? Type.NUMERIC : Casts.isInteger(type) ? Type.BIGINT : type;
    }
}
