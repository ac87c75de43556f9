package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set operation, or a query in parentheses. The enclave appends the branches' rows, and then groups them unless all
 * are wanted.
 */
final class SetBlock extends ComposedBlock {
    private final String operator;

    SetBlock(Planning planning, Stage stage, @Nullable Nesting nesting, Node query, Node body) {
        super(planning, stage, nesting, query);
        boolean parentheses = body.is(Form.NESTED_QUERY);
        this.operator = parentheses ? "union all" : body.word();
        // PostgreSQL reads the clauses after such parentheses as if they stood within them.
        refuseIf(
                parentheses && (isLimited() || query.has(Form.ORDER_BY)) && picksRows(body.child(0)),
                "ORDER BY or LIMIT after a query in parentheses");
        List<Attribute> result = bindings.columns(parentheses ? body.child(0) : body);
        refuseIf(result.isEmpty(), "a set operation on unknown columns");

        List<Node> branches = body.children();
        Node self = bindings.selfReference(body);
        Expr branchNumber = append(self == null ? branches : branches.subList(0, branches.size() - 1), result);
        if (self != null) {
            project(List.of());
            operators.add(new Recursion(this, body, self).operator());
        } else if (!operator.equals("union all")) {
            group(branchNumber, branches.size());
        }
        sort(result);
    }

    private static boolean picksRows(Node query) {
        return query.has(Form.LIMIT)
                || query.has(Form.OFFSET)
                || query.children().stream()
                        .anyMatch(body -> !body.items(Form.DISTINCT).isEmpty()
                                || (body.is(Form.NESTED_QUERY) && picksRows(body.child(0))));
    }

    /** Gives the column that tells each row's branch, if the operator needs one. */
    private @Nullable Expr append(List<Node> branches, List<Attribute> result) {
        List<Nesting> nestings = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        List<List<Expr>> outputs = new ArrayList<>();
        for (Node branch : branches) {
            Node inner = branch.is(Form.NESTED_QUERY) ? branch.child(0) : branch;
            Nesting nesting = Nesting.ofQuery(source, inner);
            nestings.add(nesting);
            blocks.add(Block.nested(planning, nesting, inner));
            outputs.add(new ArrayList<>());
        }
        List<Expr.Column> targets = new ArrayList<>();
        for (Attribute column : result) {
            int index = columns.size();
            List<Term> terms = blocks.stream().map(block -> block.term(index)).toList();
            Type type = commonType(column, terms);
            for (int branch = 0; branch < terms.size(); branch++) {
                outputs.get(branch).add(terms.get(branch).as(type));
            }
            targets.add(stage.reserve(type));
            columns.add(source.compiler.result(targets.get(index), terms));
        }
        boolean counted = !operator.startsWith("union");
        if (counted) {
            targets.add(stage.reserve(Type.BIGINT));
        }
        List<Expr.Subquery> calls = new ArrayList<>();
        for (int branch = 0; branch < blocks.size(); branch++) {
            if (counted) {
                outputs.get(branch).add(number(branch));
            }
            blocks.get(branch).close();
            nestings.get(branch).close(outputs.get(branch));
            calls.add(nestings.get(branch).call(List.of(), Type.OPAQUE));
        }
        operators.add(new Operator.Join(
                calls, targets.stream().map(Expr.Column::index).toList(), false));
        return counted ? targets.get(result.size()) : null;
    }

    /** Gives each distinct row as often as the operator says, from how often each branch has it. */
    private void group(@Nullable Expr branchNumber, int branches) {
        Grouping grouping = new Grouping(columns.stream().map(Term::expr).toList());
        columns.replaceAll(column -> Term.of(grouping.first(column.expr()), column.collating()));
        if (branchNumber == null) {
            operators.add(grouping.operator());
            return;
        }
        boolean all = operator.endsWith(" all");
        Expr first = count(grouping, Predicates.call(Op.EQUAL, branchNumber, number(0)));
        Expr times = all ? first : new Expr.Call(Op.LEAST, Type.BIGINT, first, number(1));
        if (operator.startsWith("except")) {
            times = new Expr.Call(
                    Op.SUBTRACT,
                    Type.BIGINT,
                    times,
                    count(grouping, Predicates.call(Op.GREATER, branchNumber, number(0))));
        } else {
            List<Expr> counts = new ArrayList<>(List.of(times));
            for (int i = 1; i < branches; i++) {
                counts.add(count(grouping, Predicates.call(Op.EQUAL, branchNumber, number(i))));
            }
            times = new Expr.Call(Op.LEAST, Type.BIGINT, 0, counts);
        }
        operators.add(grouping.operator());
        operators.add(
                all ? new Operator.Repeat(times) : new Operator.Filter(Predicates.call(Op.GREATER, times, number(0))));
    }

    private static Expr count(Grouping grouping, Expr condition) {
        return grouping.add(new Operator.Aggregate(Operator.Function.COUNT, null, false, condition, Type.BIGINT));
    }

    private Expr number(int value) {
        return planning.values.constant(Integer.toString(value), Type.BIGINT).expr();
    }
}
