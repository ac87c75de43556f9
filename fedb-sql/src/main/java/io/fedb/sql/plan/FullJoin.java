package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A FULL JOIN that the enclave does. Each side's rows have the columns of both. The result is a left
 * join, and then the right rows that match nothing.
 */
final class FullJoin implements JoinedRows, Compiler.Row {
    private record Side(Node item, Nesting nesting, Source rows) {}

    private record Value(Side side, Expr expr) {}

    private final Planning planning;
    private final Node join;
    private final Side left;
    private final Side right;
    private final List<Value> layout = new ArrayList<>();
    private final Subqueries subqueries;
    private final Expr condition;

    /** The block is the SELECT or the write that the join belongs to. */
    FullJoin(Source parent, Node block, Node join) {
        this.planning = parent.compiler.planning;
        this.join = join;
        this.left = side(parent, block, join.child(0));
        this.right = side(parent, block, join.child(1));
        Compiler compiler = new Compiler(planning, this);
        this.subqueries = new Subqueries(
                parent, compiler, array -> place(left, left.nesting().variable(array)), Nesting.Travel.ONCE);
        this.condition = compiler.condition(join.get(Form.WHERE).child(0));
    }

    /** For the condition, each side computes what it can before the join. */
    @Override
    public @Nullable Term supply(Node node) {
        Set<Attribute> read = planning.bindings.reads(node, part -> false);
        boolean readsLeft = read.stream().anyMatch(column -> isOf(column, left));
        boolean readsRight = read.stream().anyMatch(column -> isOf(column, right));
        if (readsLeft && readsRight) {
            return Subqueries.hasForm(node) ? subqueries.compile(node) : null;
        }
        Side side = readsRight ? right : left;
        Term value = side.rows().supply(node);
        return value == null ? null : Nesting.through(value, expr -> place(side, expr));
    }

    @Override
    public Term column(Node node, Attribute column) {
        Side side = isOf(column, left) ? left : right;
        return Nesting.through(side.rows().output(node), expr -> place(side, expr));
    }

    @Override
    public @Nullable Expr passOn(Node node, Attribute column, int output) {
        Side side = isOf(column, left) ? left : right;
        Expr value = side.rows().passOn(node, output);
        return value == null ? null : place(side, value);
    }

    @Override
    public List<Expr.Subquery> close(List<Expr> values) {
        for (Side side : List.of(left, right)) {
            side.rows().close();
            side.rows().stage.run(side.rows().select());
            side.nesting()
                    .close(layout.stream()
                            .map(value -> value.side().equals(side)
                                    ? value.expr()
                                    : new Expr.Null(value.expr().type()))
                            .toList());
        }
        List<Integer> targets = IntStream.range(0, layout.size())
                .filter(i -> layout.get(i).side().equals(right))
                .boxed()
                .toList();
        Operator filled = new Operator.Project(targets.stream()
                .<Expr>map(i -> new Expr.Column(i, layout.get(i).expr().type()))
                .toList());
        Expr.Subquery matches = right.nesting()
                .callFrom(
                        left.nesting(), List.of(new Operator.Filter(seenFrom(right, condition)), filled), Type.OPAQUE);
        Expr unmatched = Predicates.not(left.nesting().existsFrom(right.nesting(), seenFrom(left, condition)));
        Operator result = new Operator.Project(values);
        return List.of(
                left.nesting().call(List.of(new Operator.Join(List.of(matches), targets, true), result), Type.OPAQUE),
                right.nesting().call(List.of(new Operator.Filter(unmatched), result), Type.OPAQUE));
    }

    private Side side(Source parent, Node block, Node item) {
        Nesting nesting = Nesting.ofItems(parent, List.of(item), Filters.own(join), Nesting.Travel.ONCE);
        Source rows = new Source(planning, nesting, parent::shadowQuery);
        rows.from(block, List.of(item), List.of(), false).filter(false);
        return new Side(item, nesting, rows);
    }

    private static boolean isOf(Attribute column, Side side) {
        return column.isWithin(List.of(side.item()));
    }

    private Expr place(Side side, Expr expr) {
        Value value = new Value(side, expr);
        if (!layout.contains(value)) {
            layout.add(value);
        }
        return new Expr.Column(layout.indexOf(value), expr.type());
    }

    /** The expression on one side's rows, with the other side's columns as variables. */
    private Expr seenFrom(Side side, Expr expr) {
        if (expr instanceof Expr.Call call) {
            return new Expr.Call(call.op(), call.type(), call.option(), seenFrom(side, call.operands()));
        } else if (expr instanceof Expr.Subquery call) {
            return new Expr.Subquery(call.index(), call.type(), seenFrom(side, call.operands()));
        }
        return expr instanceof Expr.Column column
                        && !layout.get(column.index()).side().equals(side)
                ? side.nesting().siblingColumn(column)
                : expr;
    }

    private List<Expr> seenFrom(Side side, List<Expr> operands) {
        return operands.stream().map(operand -> seenFrom(side, operand)).toList();
    }
}
