package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans an INSERT. */
final class InsertPlanner extends WritePlanner {
    private final InsertedColumns inserted;
    private final Conflicts conflicts;

    InsertPlanner(Planning planning, Node node, Stage reader, @Nullable Later later) {
        super(planning, node, reader, later);
        this.inserted = new InsertedColumns(write);
        this.conflicts = new Conflicts(this);
    }

    /** Whether a stage between reading and writing must give each of a query's rows its defaults. */
    static boolean drawsDefaults(Write write) {
        return write.query() != null && new InsertedColumns(write).drawDefaults();
    }

    @Override
    Written prepare() {
        Node query = write.query();
        boolean plain = query == null
                ? write.relation().confidential() == null
                : later == null && !planning.placement.holds(query) && inserted.arePlain();
        if (plain) {
            if (later != null) {
                write.rows().forEach(row -> row.forEach(value -> handover.readEarly(Cell.of(value))));
            }
            Stage writer = readAndWrite();
            handover.substitute(writer, writer::value);
            return conflicts.write(writer);
        }
        if (!node.has(Form.NAMES)) {
            planning.relyOnShape(write.table());
        }
        Stage writer = query == null ? listedRows() : selectedRows(query);
        inserted.checks().forEach(writer::add);
        writer.sql.replace(write.table(), writer.sql.write(write.table()).add(Splicer.columnList(inserted.names())));
        writer.sql.drop(node.find(Form.NAMES));
        return conflicts.write(writer);
    }

    private Stage readAndWrite() {
        if (reader.readsRows() || later != null) {
            reader.countRows();
            read(SqlText.of("SELECT").add(reader.selectList()));
        }
        return writer();
    }

    private Stage listedRows() {
        if (write.rows().get(0).stream().anyMatch(value -> value.anyInBlock(planning.routines::returnsSet))) {
            throw new Unsupported("a set-returning function in VALUES");
        }
        List<List<Cell>> rows = write.rows().stream()
                .map(row -> inserted.cells(inserted.newRow(handover, null), row))
                .toList();
        if (reader.readsRows() || later != null) {
            rows.forEach(row -> row.forEach(handover::readEarly));
        }
        Stage writer = readAndWrite();
        handover.substitute(writer, writer::value);
        writer.sql.replace(node.get(node.has(Form.QUERY) ? Form.QUERY : Form.DEFAULT), values(rows, writer));
        return writer;
    }

    private SqlText values(List<List<Cell>> rows, Stage writer) {
        int guarded = IntStream.range(0, inserted.columns.size())
                .filter(i -> inserted.columns.get(i).secret() != null)
                .findFirst()
                .orElseThrow();
        List<SqlText> written = new ArrayList<>();
        for (List<Cell> row : rows) {
            List<SqlText> cells = new ArrayList<>();
            row.forEach(cell -> cells.add(cell.sql(writer, writer::value)));
            if (written.isEmpty()) {
                cells.set(
                        guarded,
                        SqlText.of("CASE WHEN " + writer.sql.guards(node) + "true THEN CAST(")
                                .add(cells.get(guarded))
                                .add("AS pg_catalog.int8) END"));
            }
            written.add(SqlText.join(",", cells).parenthesised());
        }
        return SqlText.of("VALUES").add(SqlText.join(",", written));
    }

    private Stage selectedRows(Node query) {
        List<Attribute> outputs = planning.bindings.columns(query);
        if (outputs.size() != write.inserted().size()) {
            throw new Unsupported("an INSERT of an unknown number of columns");
        }
        Map<Integer, Node> deferred = deferredOutputs(query);
        Node order = sortOfRows(node.equals(planning.root) ? node : planning.root.get(Form.WITH));
        if (order != null) {
            refuseKeptOrder(order, deferred);
        }
        DrawnDefaults drawn = inserted.drawDefaults() ? new DrawnDefaults(this) : null;
        Handover rows = drawn == null ? handover : drawn.handover;

        Nesting nesting = Nesting.ofQuery(source, query);
        Block block = Block.nested(planning, nesting, query);
        Map<Expr, Expr.Column> targets = new LinkedHashMap<>();
        UnaryOperator<Expr> joined = expr -> targets.computeIfAbsent(expr, key -> reader.reserve(expr.type()));
        NewRow row = inserted.newRow(rows, null);
        UnaryOperator<Term> taken = term ->
                Nesting.through(term, expr -> drawn == null ? joined.apply(expr) : drawn.take(joined.apply(expr)));
        List<Cell> cells = inserted.cells(row, i -> {
            Relation.Column column = inserted.columns.get(i);
            if (i >= outputs.size() || deferred.containsKey(i)) {
                return row.set(column, deferred.get(i));
            }
            List<Node> definitions = outputs.get(i).definitions();
            return block instanceof SelectBlock select
                            && Publication.isCall(definitions.get(0).bare())
                    ? row.publish(column, definitions.get(0), part -> taken.apply(select.term(part)))
                    : row.set(column, definitions, () -> taken.apply(block.term(i)));
        });
        // Its array gives the INSERT a row for each of the query's, even if no other column does.
        Slot rowMark = rows.slot(rows.source.stage.reserve(Type.BOOLEAN));
        block.close();
        nesting.close(List.copyOf(targets.keySet()));
        reader.tail.add(new Operator.Join(
                List.of(nesting.call(List.of(), Type.OPAQUE)),
                targets.values().stream().map(Expr.Column::index).toList(),
                false));
        if (order != null) {
            handover.hideOrder();
        }

        Stage writer = drawn == null ? readAndWrite() : drawn.close();
        NewValues values = new NewValues(writer);
        values.column(rowMark);
        writer.sql.replace(
                query,
                SqlText.of("SELECT")
                        .add(SqlText.join(",", cells.stream().map(values::cell).toList()))
                        .add("FROM")
                        .add(values.item())
                        .add("WHERE " + writer.sql.guards(node) + "true"));
        return writer;
    }

    /** What reads no rows is left to the INSERT itself, so that it can take from a sequence. */
    private Map<Integer, Node> deferredOutputs(Node query) {
        Map<Integer, Node> deferred = DrawnColumns.rowlessOutputs(planning, query);
        deferred.keySet().removeIf(i -> !inserted.isUnwatched(inserted.columns.get(i)));
        deferred.values().forEach(planning.routines::runsOnce);
        return deferred;
    }

    /** The rows of a confidential sort are inserted in random order, so nothing may depend on theirs. */
    private void refuseKeptOrder(Node order, Map<Integer, Node> deferred) {
        if (node.has(Form.ON_CONFLICT)) {
            throw planning.bindings.refusal("ON CONFLICT, whose outcome would show the order of the rows,", order);
        }
        for (Relation.Column column : write.relation().columns()) {
            int index = inserted.columns.indexOf(column);
            Node given = deferred.get(index);
            boolean listed = index >= 0 && index < write.inserted().size();
            boolean numbered = listed
                    ? given != null && given.any(planning.routines::isVolatile)
                    : InsertedColumns.hasChangingDefault(column) || (column.generated() && column.defaultSql() == null);
            if (numbered && !isRandom(column)) {
                throw planning.bindings.refusal(
                        "copying the order of the rows into column \"" + column.name() + '"', order);
            }
        }
    }

    private static boolean isRandom(Relation.Column column) {
        return "gen_random_uuid()".equals(column.defaultSql());
    }

    /** A confidential ORDER BY that orders the rows to insert, and not those of a subquery or a window. */
    private @Nullable Node sortOfRows(Node part) {
        if (part.is(Form.ORDER_BY) && handover.sortsValues(part)) {
            return part;
        }
        return part.children().stream()
                .filter(child -> !child.form().isExpression())
                .flatMap(child -> Stream.ofNullable(sortOfRows(child)))
                .findFirst()
                .orElse(null);
    }
}
