package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A WITH query that the enclave finishes, and that has columns such as {@code nextval('s')}. PostgreSQL must compute
 * them once for each row, and how many there are is known only after the rows have been read. So the statement first
 * runs with no such values, notes the number in a setting of the transaction, and starts again with a table of as many.
 */
final class DrawnColumns implements JoinedRows {
    private final Planning planning;
    private final Stage rows;
    private final Map<Integer, Term> columns = new HashMap<>();
    private final String setting;
    private final Expr.Column number;
    private final int table;

    DrawnColumns(Planning planning, Node query) {
        this.planning = planning;
        this.rows = planning.first.nested(planning.placement);
        this.setting = "'fedb.rows_" + query.start() + "'";
        Map<Integer, Node> drawn = drawnOutputs(planning, query);
        drawn.values().forEach(planning.routines::runsOnce);
        joinQuery(query, drawn.keySet());
        this.number = RowCounts.number(rows, List.of());
        joinDrawn(drawn);
        rows.countRows();
        rows.run(SqlText.of("SELECT").add(rows.selectList()));
        this.table = planning.definitions.addTable(rows, rows.tail);
    }

    /** The outputs that have effects and read no row, by position. */
    static Map<Integer, Node> drawnOutputs(Planning planning, Node query) {
        Map<Integer, Node> drawn = new LinkedHashMap<>(rowlessOutputs(planning, query));
        drawn.values().removeIf(output -> !output.any(planning.routines::mayHaveEffects));
        return drawn;
    }

    /** The outputs of a query that can be computed apart from it, by position. */
    static Map<Integer, Node> rowlessOutputs(Planning planning, Node query) {
        Map<Integer, Node> found = new LinkedHashMap<>();
        List<Node> outputs = planning.bindings.bareOutputs(query);
        for (int i = 0; i < outputs.size(); i++) {
            if (!outputs.get(i)
                    .any(part -> planning.bindings.attribute(part) != null
                            || part.is(Form.SUBQUERY)
                            || part.has(Form.OVER)
                            || planning.routines.isAggregate(part)
                            || planning.routines.returnsSet(part))) {
                found.put(i, outputs.get(i));
            }
        }
        return found;
    }

    /** A stage that has the statement start again if too few values were drawn. */
    Stage count() {
        Stage counter = planning.first.next().readFrom(table);
        SqlText needed = SqlText.of("pg_catalog.cardinality")
                .add(counter.array(new Slot.Plain(number.index(), Type.BIGINT.oid()))
                        .parenthesised());
        SqlText enough = SqlText.of("pg_catalog.set_config(" + setting + ", CASE WHEN")
                .add(needed)
                .add("> " + drawnRows() + " THEN")
                .add(needed)
                .add("::pg_catalog.text ELSE '' END, true) = ''");
        counter.tail.add(new Operator.Recheck(counter.readPlain(Type.BOOLEAN, enough)));
        counter.run(SqlText.of("SELECT").add(counter.selectList()));
        return counter;
    }

    @Override
    public Term column(Node node, Attribute column) {
        Term term = columns.get(column.position());
        if (term == null) {
            throw new Unsupported("a reference to a whole row");
        }
        return term;
    }

    @Override
    public @Nullable Expr passOn(Node node, Attribute column, int output) {
        return null;
    }

    @Override
    public List<Expr.Subquery> close(List<Expr> values) {
        return List.of(planning.definitions.lookUp(table, List.of(), List.of(), values));
    }

    private void joinQuery(Node query, Set<Integer> skipped) {
        Source source = source(rows);
        Nesting nesting = Nesting.ofQuery(source, query);
        Block block = Block.nested(planning, nesting, query);
        List<Expr> values = new ArrayList<>();
        List<Integer> targets = new ArrayList<>();
        for (int i = 0; i < planning.bindings.columns(query).size(); i++) {
            if (!skipped.contains(i)) {
                targets.add(define(i, block.column(i), values));
            }
        }
        block.close();
        nesting.close(values);
        rows.tail.add(new Operator.Join(List.of(nesting.call(List.of(), Type.OPAQUE)), targets, false));
    }

    private void joinDrawn(Map<Integer, Node> drawn) {
        Stage pool = planning.first.nested(planning.placement);
        Source source = source(pool);
        Expr place = pool.readPlain(Type.BIGINT, SqlText.of(Stage.ROW));
        List<Expr> values = new ArrayList<>();
        List<Integer> targets = new ArrayList<>();
        drawn.forEach((position, output) -> targets.add(define(position, source.plain(output), values)));
        pool.run(SqlText.of("SELECT")
                .add(pool.selectList())
                .add("FROM pg_catalog.generate_series(1, " + drawnRows() + ")" + Stage.ROW));
        int poolTable = planning.definitions.addTable(pool, pool.tail);
        rows.tail.add(new Operator.Join(
                List.of(planning.definitions.lookUp(poolTable, List.of(place), List.of(number), values)),
                targets,
                true));
    }

    /** Adds a result column's value to those that a join brings, and gives the column that it goes to. */
    private int define(int position, Term term, List<Expr> values) {
        Expr value = term.expr();
        values.add(value);
        Expr.Column target = rows.reserve(value.type());
        columns.put(position, Term.of(target, term.collating()));
        return target.index();
    }

    private Source source(Stage stage) {
        return new Source(
                planning,
                stage,
                value -> planning.shadow
                        .write(planning.root.find(Form.WITH))
                        .add("SELECT")
                        .add(value),
                true);
    }

    private String drawnRows() {
        return "COALESCE(NULLIF(pg_catalog.current_setting(" + setting + ", true), ''), '0')::pg_catalog.int8";
    }
}
