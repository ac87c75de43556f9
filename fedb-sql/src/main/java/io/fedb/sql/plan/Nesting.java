package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Nested;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a nested block's rows reach the enclave, and what it reads of the block around it.
 *
 * <p>If PostgreSQL can run the block without the outer row, it sends the rows once, as a table, and the enclave tests the
 * conditions that tie the two. Otherwise each outer row brings its own, as an array. Either way they come in the one
 * SQL statement, and so from one snapshot.
 */
final class Nesting {
    private static final int RECORD_ARRAY_OID = 2287;

    final Stage stage;
    final Source parent;

    /** Whether the rows are sent once. */
    final boolean shared;

    private final Planning planning;
    private final Compiler outer;
    private final UnaryOperator<Expr> fromSource;
    private final List<Node> own;
    private final Map<Expr, Expr> variables = new LinkedHashMap<>();
    private List<Operator> perCall = List.of();
    private int table = Nested.NO_TABLE;
    private @Nullable Expr array;

    private Nesting(
            Source parent, Compiler outer, UnaryOperator<Expr> fromSource, List<Node> own, List<Node> conjuncts) {
        this.planning = outer.planning;
        this.parent = parent;
        this.outer = outer;
        this.fromSource = fromSource;
        this.own = own;
        Correlation correlation = new Correlation(planning, parent.stage.placement, own, conjuncts);
        this.shared = parent.maySendTables() && correlation.canDetach(parent.isNarrowed());
        this.stage = (shared ? planning.first : parent.stage).nested(correlation.view(shared));
    }

    /**
     * For a query.
     *
     * @param outer compiles expressions on the rows that the query is run for
     * @param fromSource gives the value that a column of the parent has in those rows
     */
    static Nesting ofQuery(Source parent, Compiler outer, UnaryOperator<Expr> fromSource, Node query) {
        Node select = query.is(Form.SELECT) ? query : query.is(Form.QUERY) ? query.find(Form.SELECT) : null;
        return new Nesting(
                parent, outer, fromSource, List.of(query), select == null ? List.of() : Filters.conjuncts(select));
    }

    /** For FROM items that the enclave joins to the parent's rows. */
    static Nesting ofItems(Source parent, List<Node> items, List<Node> conjuncts) {
        return new Nesting(parent, parent.compiler, UnaryOperator.identity(), items, conjuncts);
    }

    /** A term whose value passes through the function, in whichever type it is asked for. */
    static Term through(Term term, UnaryOperator<Expr> function) {
        return new Term(term.type(), term.collating(), type -> {
            Expr supplied = term.supplier().apply(type);
            return supplied == null ? null : function.apply(supplied);
        });
    }

    /** The value of an outer column that this block's SQL lacks, or of a plain expression on such columns alone. */
    @Nullable
    Term outerValue(Node node) {
        Set<Attribute> columns = planning.bindings.reads(node, part -> false);
        boolean onlyOuter = !columns.isEmpty()
                && columns.stream().allMatch(column -> !column.isWithin(own) && stage.placement.isHidden(column));
        boolean whole =
                onlyOuter && (node.children().isEmpty() || (parent.isPlain(node) && !node.any(this::dependsOnPlace)));
        return whole ? variable(outer.term(node)) : null;
    }

    /** Whether its rows are the same for every outer row, as far as it has been compiled. */
    boolean isIndependent() {
        return shared && variables.isEmpty();
    }

    /** Makes a value of the outer row readable in this block. */
    Term variable(Term value) {
        return through(
                value, expr -> variables.computeIfAbsent(expr, key -> Nested.variable(variables.size(), expr.type())));
    }

    /** Ends the block's tail with these columns. Its SQL must be complete. */
    void close(List<Expr> columns) {
        List<Operator> tail = new ArrayList<>(stage.tail);
        tail.add(new Operator.Project(columns));
        if (shared) {
            Tails.Split split = Tails.beforeVariables(tail);
            table = planning.definitions.addTable(stage, split.once());
            perCall = split.perCall();
        } else {
            SqlText sql = SqlText.of("ARRAY(SELECT " + Stage.ROW + " FROM")
                    .add(stage.statement().parenthesised())
                    .add(Stage.ROW + ")");
            array = fromSource.apply(parent.stage.readOpaque(RECORD_ARRAY_OID, sql));
            perCall = tail;
        }
        parent.stage.countRows();
    }

    /** A call that runs the block, and then more operators on its rows. */
    Expr.Subquery call(List<Operator> more, Type type) {
        List<Operator> tail = new ArrayList<>(perCall);
        tail.addAll(more);
        Set<Expr> used = Tails.variables(tail);
        List<Expr> operands = new ArrayList<>();
        // The enclave remembers a call's result by its operands, so those that are not read must not vary.
        variables.forEach(
                (value, variable) -> operands.add(used.contains(variable) ? value : new Expr.Null(value.type())));
        List<Type> types = operands.stream().map(Expr::type).toList();
        if (array != null) {
            operands.add(array);
        }
        Nested.Subquery subquery = shared
                ? Tails.keyed(table, types, tail)
                : new Nested.Subquery(table, stage.inputs(), types, List.of(), List.of(), tail);
        return new Expr.Subquery(planning.definitions.add(subquery), type, operands);
    }

    /** Whether the block has a row, among those for which a condition holds. */
    Expr exists(@Nullable Expr condition) {
        Expr one = planning.values.constant("1", Type.BIGINT).expr();
        List<Operator> tail = new ArrayList<>();
        if (condition != null) {
            tail.add(new Operator.Filter(condition));
        }
        tail.add(new Operator.Limit(new Expr.Null(Type.BIGINT), one));
        tail.add(new Operator.Project(List.of(one)));
        return Predicates.not(Predicates.call(Op.IS_NULL, call(tail, Type.BIGINT)));
    }

    private boolean dependsOnPlace(Node node) {
        return node.is(Form.SUBQUERY)
                || node.has(Form.OVER)
                || planning.routines.isAggregate(node)
                || planning.routines.isVolatile(node);
    }
}
