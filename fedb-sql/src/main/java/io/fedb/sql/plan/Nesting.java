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

    /** Whether the caller leaves it open how the rows travel, or has no row that could bring an array. */
    enum Travel {
        CHEAPEST,
        ONCE
    }

    /** A value of the outer row; or one of a sibling block's row, for a call that is made from within that block. */
    private record Variable(Expr value, boolean ofSibling) {}

    final Stage stage;
    final Source parent;

    /** Whether the rows are sent once. */
    final boolean shared;

    private final Planning planning;
    private final Compiler outer;
    private final UnaryOperator<Expr> fromSource;
    private final List<Node> own;
    private final boolean correlated;
    private final Map<Variable, Expr> variables = new LinkedHashMap<>();
    private List<Operator> perCall = List.of();
    private int table = Nested.NO_TABLE;
    private @Nullable Expr array;

    private Nesting(
            Source parent,
            Compiler outer,
            UnaryOperator<Expr> fromSource,
            List<Node> own,
            List<Node> conjuncts,
            Travel travel) {
        this.planning = outer.planning;
        this.parent = parent;
        this.outer = outer;
        this.fromSource = fromSource;
        this.own = own;
        Correlation correlation = new Correlation(planning, parent.stage.placement, own, conjuncts);
        this.correlated = correlation.readsOutside();
        this.shared = (parent.maySendTables() || own.stream().anyMatch(planning.readFirst::contains))
                && correlation.canDetach()
                && (travel == Travel.ONCE || correlation.gainsByDetaching(parent));
        this.stage = (shared ? planning.first : parent.stage).nested(correlation.view(shared));
    }

    /**
     * For a query.
     *
     * @param outer compiles expressions on the rows that the query is run for
     * @param fromSource gives the value that a column of the parent has in those rows
     */
    static Nesting ofQuery(Source parent, Compiler outer, UnaryOperator<Expr> fromSource, Node query, Travel travel) {
        Node select = query.is(Form.SELECT) ? query : query.is(Form.QUERY) ? query.find(Form.SELECT) : null;
        return new Nesting(
                parent,
                outer,
                fromSource,
                List.of(query),
                select == null ? List.of() : Filters.conjuncts(select),
                travel);
    }

    /** For a query that is run for each of the parent's own rows. */
    static Nesting ofQuery(Source parent, Node query) {
        return ofQuery(parent, parent.compiler, UnaryOperator.identity(), query, Travel.CHEAPEST);
    }

    /** For FROM items that the enclave joins to the parent's rows. */
    static Nesting ofItems(Source parent, List<Node> items, List<Node> conjuncts) {
        return ofItems(parent, items, conjuncts, Travel.CHEAPEST);
    }

    static Nesting ofItems(Source parent, List<Node> items, List<Node> conjuncts, Travel travel) {
        return new Nesting(parent, parent.compiler, UnaryOperator.identity(), items, conjuncts, travel);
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

    /** The value of an outer COLUMN where this block has no row that could bring it; null for any other column. */
    @Nullable
    Term outerColumn(Node node) {
        Attribute column = planning.bindings.attribute(node);
        return column == null || column.isWithin(own) ? null : variable(outer.term(node));
    }

    /** Whether its rows are sent once, and are the same for every outer row. */
    boolean isIndependent() {
        return shared && !correlated;
    }

    /** Makes a value of the outer row readable in this block. */
    Term variable(Term value) {
        return through(value, this::variable);
    }

    Expr variable(Expr value) {
        return declare(new Variable(value, false));
    }

    /** The same for a column of the sibling that will {@link #callFrom} its own rows. */
    Expr siblingColumn(Expr.Column column) {
        return declare(new Variable(column, true));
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
        return callFrom(null, more, type);
    }

    /** The same from within a block that has the same outer row, if one is given. */
    Expr.Subquery callFrom(@Nullable Nesting sibling, List<Operator> more, Type type) {
        UnaryOperator<Expr> reached = sibling == null ? UnaryOperator.identity() : sibling::variable;
        List<Operator> tail = new ArrayList<>(perCall);
        tail.addAll(more);
        Set<Expr> used = Tails.variables(tail);
        List<Expr> operands = new ArrayList<>();
        // The enclave remembers a call's result by its operands, so those that are not read must not vary.
        variables.forEach((variable, name) -> operands.add(
                !used.contains(name)
                        ? new Expr.Null(name.type())
                        : variable.ofSibling() ? variable.value() : reached.apply(variable.value())));
        List<Type> types = operands.stream().map(Expr::type).toList();
        if (array != null) {
            operands.add(reached.apply(array));
        }
        Nested.Subquery subquery = shared
                ? Tails.keyed(table, types, tail)
                : new Nested.Subquery(table, stage.inputs(), types, List.of(), List.of(), tail);
        return new Expr.Subquery(planning.definitions.add(subquery), type, operands);
    }

    /** Whether the block has a row, among those for which a condition holds. */
    Expr exists(@Nullable Expr condition) {
        return existsFrom(null, condition);
    }

    Expr existsFrom(@Nullable Nesting sibling, @Nullable Expr condition) {
        Expr one = planning.values.constant("1", Type.BIGINT).expr();
        List<Operator> tail = new ArrayList<>();
        if (condition != null) {
            tail.add(new Operator.Filter(condition));
        }
        tail.add(new Operator.Limit(new Expr.Null(Type.BIGINT), one));
        tail.add(new Operator.Project(List.of(one)));
        return Predicates.not(Predicates.call(Op.IS_NULL, callFrom(sibling, tail, Type.BIGINT)));
    }

    private Expr declare(Variable variable) {
        return variables.computeIfAbsent(
                variable, key -> Nested.variable(variables.size(), key.value().type()));
    }

    private boolean dependsOnPlace(Node node) {
        return node.is(Form.SUBQUERY)
                || node.has(Form.OVER)
                || planning.routines.isAggregate(node)
                || planning.routines.isVolatile(node);
    }
}
