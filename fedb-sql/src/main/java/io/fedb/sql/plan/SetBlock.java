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
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A set operation: the enclave appends the branches' rows, and then groups them unless all are wanted. */
final class SetBlock extends Block {
    private final List<Node> branches;
    private final List<String> operators = new ArrayList<>();
    private final List<Term> columns = new ArrayList<>();
    private final List<Operator> combining = new ArrayList<>();

    SetBlock(Planning planning, Stage stage, @Nullable Nesting nesting, Node query, Node body) {
        super(planning, stage, nesting, query);
        this.branches = body.children();
        for (int i = 1; i < branches.size(); i++) {
            operators.add(body.statement()
                    .text(branches.get(i - 1).end(), branches.get(i).start())
                    .replace(" distinct", ""));
        }
        // PostgreSQL reads the clauses after such parentheses as if they stood within them.
        refuseIf(
                body.is(Form.NESTED_QUERY)
                        && (isLimited() || query.has(Form.ORDER_BY))
                        && body.any(part -> part.is(Form.LIMIT) || part.is(Form.OFFSET) || part.is(Form.DISTINCT)),
                "ORDER BY or LIMIT after a query in parentheses");
        refuseIf(hasTies(), "WITH TIES on a set operation");
        refuseIf(query.has(Form.LOCKING), "a locking clause after parentheses");
        List<Attribute> result = bindings.columns(body.is(Form.NESTED_QUERY) ? body.child(0) : body);
        refuseIf(result.isEmpty(), "a set operation on unknown columns");
        append(result.size());
        List<Node> firstBranch = result.stream()
                .map(column -> column.definitions().get(0).bare())
                .toList();
        List<Operator.SortKey> order = new ArrayList<>();
        for (Node key : query.items(Form.ORDER_BY)) {
            int index = firstBranch.indexOf(bindings.resolve(key.child(0)));
            refuseIf(index < 0, "ORDER BY on an expression after parentheses");
            order.add(Rows.sortKey(planning, columns.get(index), key));
        }
        if (!order.isEmpty()) {
            combining.add(new Operator.Sort(order));
        }
    }

    @Override
    Term term(int index) {
        return columns.get(index);
    }

    @Override
    @Nullable
    Expr passOn(int index, int output) {
        return null;
    }

    @Override
    SqlText finish() {
        stage.tail.addAll(combining);
        if (isLimited()) {
            limit();
        }
        return stage.sql.write(query.find(Form.WITH)).add("SELECT").add(stage.selectList());
    }

    @Override
    SqlText shadowQuery(SqlText value) {
        return planning.shadow.write(query.find(Form.WITH)).add("SELECT").add(value);
    }

    private void append(int width) {
        List<Nesting> nestings = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        List<List<Expr>> outputs = new ArrayList<>();
        for (Node branch : branches) {
            Node inner = branch.is(Form.NESTED_QUERY) ? branch.child(0) : branch;
            Nesting nesting = Nesting.ofQuery(source, source.compiler, UnaryOperator.identity(), inner);
            nestings.add(nesting);
            blocks.add(Block.nested(planning, nesting, inner));
            outputs.add(new ArrayList<>());
        }
        List<Expr.Column> targets = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            int index = i;
            List<Term> terms = blocks.stream().map(block -> block.term(index)).toList();
            Type type = Casts.common(terms);
            for (int branch = 0; branch < terms.size(); branch++) {
                outputs.get(branch).add(terms.get(branch).as(type));
            }
            targets.add(stage.reserve(type));
            columns.add(source.compiler.result(targets.get(i), terms));
        }
        boolean counted = operators.stream().anyMatch(operator -> !operator.startsWith("union"));
        if (counted) {
            targets.add(stage.reserve(Type.INTEGER));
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
        combining.add(new Operator.Join(
                calls, targets.stream().map(Expr.Column::index).toList(), false));
        if (!operators.stream().allMatch("union all"::equals)) {
            group(counted ? targets.get(width) : null);
        }
    }

    /** Keeps each distinct row once, if the branches that have it are the right ones. */
    private void group(@Nullable Expr branchNumber) {
        // INTERSECT binds more tightly, so the last of the others is applied last.
        String last = operators.stream()
                .filter(operator -> !operator.startsWith("intersect"))
                .reduce((a, b) -> b)
                .orElse(operators.get(operators.size() - 1));
        refuseIf(
                operators.contains("except all") || last.endsWith(" all"),
                operators.contains("except all")
                        ? "EXCEPT ALL"
                        : last.equals("union all")
                                ? "UNION ALL after another set operator, without parentheses,"
                                : "INTERSECT ALL");
        Grouping grouping = new Grouping(columns.stream().map(Term::expr).toList());
        columns.replaceAll(column -> Term.of(grouping.first(column.expr()), column.collating()));
        Expr kept = null;
        for (int i = 0; branchNumber != null && i < branches.size(); ) {
            boolean except = i > 0 && operators.get(i - 1).equals("except");
            List<Expr> all = new ArrayList<>();
            do {
                Expr inBranch = Predicates.call(Op.EQUAL, branchNumber, number(i++));
                Expr seen = grouping.add(
                        new Operator.Aggregate(Operator.Function.FIRST, branchNumber, false, inBranch, Type.INTEGER));
                all.add(Predicates.not(Predicates.call(Op.IS_NULL, seen)));
            } while (i < branches.size() && operators.get(i - 1).startsWith("intersect"));
            Expr present = Predicates.all(Op.AND, all);
            kept = kept == null
                    ? present
                    : except
                            ? Predicates.call(Op.AND, kept, Predicates.not(present))
                            : Predicates.call(Op.OR, kept, present);
        }
        combining.add(grouping.operator());
        if (kept != null) {
            combining.add(new Operator.Filter(kept));
        }
    }

    private Expr number(int branch) {
        return planning.values.constant(Integer.toString(branch), Type.INTEGER).expr();
    }
}
