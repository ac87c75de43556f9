package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query that the enclave finishes. Its columns are compiled as they are asked for, until it is closed. */
abstract class Block {
    final Planning planning;
    final Bindings bindings;

    /** The QUERY, or the bare body of a set operation's branch. */
    final Node query;

    final Stage stage;
    final Source source;
    private final @Nullable Nesting nesting;
    private @Nullable Expr needed;

    Block(Planning planning, Stage stage, @Nullable Nesting nesting, Node query) {
        this.planning = planning;
        this.bindings = planning.bindings;
        this.query = query;
        this.nesting = nesting;
        this.source = nesting == null
                ? new Source(planning, stage, this::shadowQuery, !stage.sql.readsAll())
                : new Source(
                        planning,
                        nesting,
                        value -> nesting.parent.shadowQuery(SqlText.of("(SELECT \"fedb.value\" FROM")
                                .add(shadowQuery(value.add("AS \"fedb.value\"")).parenthesised())
                                .add(Stage.ROW + ")")));
        this.stage = stage;
    }

    static Block outermost(Planning planning, Stage stage, Node query) {
        return of(planning, stage, null, query);
    }

    static Block nested(Planning planning, Nesting nesting, Node query) {
        return of(planning, nesting.stage, nesting, query);
    }

    private static Block of(Planning planning, Stage stage, @Nullable Nesting nesting, Node query) {
        Node body = query.is(Form.QUERY) ? query.child(query.has(Form.WITH) ? 1 : 0) : query;
        return switch (body.form()) {
            case SELECT -> new SelectBlock(planning, stage, nesting, query, body);
            case SET_OPERATION, NESTED_QUERY -> new SetBlock(planning, stage, nesting, query, body);
            case VALUES -> new ValuesBlock(planning, stage, nesting, query, body);
            default -> throw planning.bindings.refusal("TABLE as a query", query);
        };
    }

    /** A result column, on the rows that leave the tail. It has no type yet if it is a string literal or NULL. */
    abstract Term term(int index);

    /** A plain result column that becomes the statement's output unexamined, if it can. */
    abstract @Nullable Expr passOn(int index, int output);

    /** Completes the tail, and gives the SQL. */
    abstract SqlText finish();

    /** A query that has the value's shadow as its last column. */
    abstract SqlText shadowQuery(SqlText value);

    /** Has PostgreSQL leave out rows that fail an outer block's test of the item. True if no such row is then left. */
    boolean narrow(Node item, Node test) {
        return false;
    }

    /** Has PostgreSQL evaluate an outer block's expression on the item's plain columns, if it can. */
    @Nullable
    Term evaluate(Node item, Node expression, int typeOid) {
        return null;
    }

    /** Tells a nested block that only so many of its rows will be read. */
    final void stopAfter(Expr rows) {
        needed = rows;
    }

    /** How many rows LIMIT and OFFSET can reach. */
    final Expr reach() {
        Expr offset = new Expr.Call(Op.COALESCE, Type.BIGINT, rowCount(Form.OFFSET), number("0"));
        Expr sum = new Expr.Call(
                Op.ADD,
                Type.NUMERIC,
                Term.of(count()).as(Type.NUMERIC),
                Term.of(offset).as(Type.NUMERIC));
        return Term.of(new Expr.Call(
                        Op.LEAST,
                        Type.NUMERIC,
                        sum,
                        Term.of(number(Long.toString(Long.MAX_VALUE))).as(Type.NUMERIC)))
                .as(Type.BIGINT);
    }

    /** A result column as an outer block sees it. */
    final Term column(int index) {
        Term term = term(index);
        Collating implicit = new Collating(term.collating().collation(), false);
        return term.type() == null ? Term.of(term.expr(), implicit) : new Term(term.type(), implicit, term.supplier());
    }

    final void close() {
        if (nesting == null) {
            stage.sql.drop(query.find(Form.WITH));
            stage.select(finish());
        } else {
            stage.run(finish());
        }
        if (needed != null) {
            stage.tail.add(new Operator.Limit(new Expr.Null(Type.BIGINT), needed));
        }
    }

    final boolean isLimited() {
        return query.has(Form.LIMIT) || query.has(Form.OFFSET);
    }

    final boolean hasTies() {
        return query.has(Form.LIMIT) && query.get(Form.LIMIT).word().equals("with ties");
    }

    /** Moves LIMIT and OFFSET to the tail. WITH TIES, a filter on {@link #isReached} has already applied the count. */
    final void limit() {
        limit(Operator.Limit.Role.PLAIN);
    }

    final void limit(Operator.Limit.Role role) {
        Expr count = count();
        if (hasTies()) {
            count = new Expr.Call(
                    Op.CASE,
                    Type.BIGINT,
                    Predicates.call(Op.LESS_OR_EQUAL, count, number("0")),
                    count,
                    new Expr.Null(Type.BIGINT));
        }
        stage.tail.add(new Operator.Limit(rowCount(Form.OFFSET), count, role));
        stage.sql.drop(query.find(Form.LIMIT));
        stage.sql.drop(query.find(Form.OFFSET));
    }

    /** Whether the limit reaches a row that so many come before. */
    final Expr isReached(Expr rowsBefore) {
        Expr offset = new Expr.Call(Op.COALESCE, Type.BIGINT, rowCount(Form.OFFSET), number("0"));
        Expr place = new Expr.Call(Op.SUBTRACT, Type.BIGINT, rowsBefore, offset);
        return Predicates.call(Op.OR, Predicates.call(Op.IS_NULL, count()), Predicates.call(Op.LESS, place, count()));
    }

    private Expr count() {
        Node limit = query.find(Form.LIMIT);
        return limit != null && limit.children().isEmpty() && !limit.word().equals("all")
                ? number("1")
                : rowCount(Form.LIMIT);
    }

    private Expr number(String digits) {
        return planning.values.constant(digits, Type.BIGINT).expr();
    }

    final void refuseIf(boolean refused, String construct) {
        if (refused) {
            throw bindings.refusal(construct, query);
        }
    }

    private Expr rowCount(Form clause) {
        List<Node> count = query.items(clause);
        refuseIf(!count.stream().allMatch(Placement::isConstant), clause + " with a subquery or a function");
        return (count.isEmpty() ? Term.NULL : new Compiler(planning, Compiler.NO_ROW).term(count.get(0)))
                .as(Type.BIGINT);
    }
}
