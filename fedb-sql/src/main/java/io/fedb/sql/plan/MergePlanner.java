package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans a MERGE. The first stage joins source and target as a query would, and the enclave chooses each row's action.
 * An outer join cannot lock, so a second stage locks the rows, and has the statement start again if one has changed.
 * The last is a MERGE of the chosen actions.
 */
final class MergePlanner extends WritePlanner {
    private final List<Write> actions;

    MergePlanner(Planning planning, Node node, Stage reader, @Nullable Later later) {
        super(planning, node, reader, later);
        this.actions = write.actions();
    }

    /** Otherwise PostgreSQL can run the MERGE as it is. */
    static boolean readsFirst(Placement view, Write merge) {
        return merge.needsEnclave()
                || merge.node().items(Form.FROM).stream().anyMatch(view::holdsItem)
                || merge.node().children().stream()
                        .anyMatch(part -> !part.is(Form.WITH) && !part.is(Form.RETURNING) && view.needsEnclave(part));
    }

    @Override
    Written prepare() {
        if (later == null) {
            if (readsFirst(planning.placement, write)) {
                throw new Unsupported("a MERGE that reads the RETURNING of a write inside WITH");
            }
            return new Written(reader, () -> reader.sql.write(node));
        }
        Joins joins = new MergeJoin(planning, write).open(source);
        refuseUnrepeatable(joins);
        RowIds rowIds = new RowIds(handover);
        Cell version = handover.column("xmin");
        Expr.Column chosen = handover.compute(choice(rowIds.columns().get(0)));
        List<Verb> all = new ArrayList<>();
        for (Write action : actions) {
            all.add(verb(action, Predicates.call(Op.EQUAL, chosen, number(all.size() + 1))));
        }
        readReturned();
        source.close();
        read(source.select());
        reader.tail.add(new Operator.Filter(Predicates.call(Op.GREATER, chosen, number(0))));
        handover.hideOrder();

        int table = planning.definitions.addTable(reader, reader.tail);
        if (actions.stream().anyMatch(action -> isMatched(action) && writes(action))) {
            later.before().add(0, lock(table, rowIds, version));
        }
        Stage writer = writer(later, table);
        SqlText sql = merge(writer, rowIds, handover.slot(chosen), all);
        return new Written(writer, () -> sql.add(returning(writer)));
    }

    /** Writes what follows THEN. */
    private interface Verb {
        SqlText write(Stage writer, NewValues values);
    }

    private void refuseUnrepeatable(Joins joins) {
        if (actions.stream().anyMatch(action -> action.node().word().equals(Words.NOT_MATCHED_BY_SOURCE))) {
            throw new Unsupported("WHEN " + Words.NOT_MATCHED_BY_SOURCE);
        }
        if (Stream.of(Form.FROM, Form.WHERE)
                .anyMatch(clause -> node.get(clause).any(planning.routines::mayHaveEffects))) {
            throw new Unsupported("a function with effects in the source of a MERGE");
        }
        // PostgreSQL would compute it for each row that it streams, and those are not the rows of the join.
        if (joins.isSplit() && !MergeJoin.hasOneRow(node) && actions.stream().anyMatch(this::drawsValues)) {
            throw new Unsupported("a volatile function or DEFAULT, in a MERGE whose join the enclave does,");
        }
    }

    private boolean drawsValues(Write action) {
        InsertedColumns inserted = new InsertedColumns(action);
        List<Node> parts = new ArrayList<>(action.node().items(Form.WHERE));
        List<Relation.Column> defaulted = new ArrayList<>();
        action.forEachValue((value, column) -> {
            if (!inserted.isUnwatched(column) || value.any(part -> part.is(Form.SUBQUERY))) {
                parts.add(value);
                defaulted.addAll(value.bare().is(Form.DEFAULT) ? List.of(column) : List.of());
            }
        });
        return parts.stream().anyMatch(part -> part.any(planning.routines::isVolatile))
                || defaulted.stream().anyMatch(InsertedColumns::hasChangingDefault)
                || (action.node().has(Form.INTO) && inserted.drawDefaults());
    }

    /** The number of a row's action, from 1; or 0 if nothing is done with it. */
    private Expr choice(Expr rowId) {
        Expr missing = Predicates.call(Op.IS_NULL, rowId);
        List<Expr> operands = new ArrayList<>();
        for (Write action : actions) {
            Expr applies = isMatched(action) ? Predicates.not(missing) : missing;
            Node where = action.node().find(Form.WHERE);
            int place = operands.size() / 2 + 1;
            operands.add(
                    where == null
                            ? applies
                            : Predicates.call(Op.AND, applies, source.compiler.condition(where.child(0))));
            operands.add(number(writes(action) ? place : 0));
        }
        operands.add(number(0));
        return new Expr.Call(Op.CASE, Type.INTEGER, 0, operands);
    }

    private Verb verb(Write action, Expr chosen) {
        Node clause = action.node();
        if (clause.has(Form.SET)) {
            Changes changes = new Changes(action, handover, chosen);
            changes.readEarly(handover);
            return (writer, values) -> SqlText.of("UPDATE").add(changes.set(writer, values::column));
        } else if (!clause.has(Form.INTO)) {
            return (writer, values) -> SqlText.of(writes(action) ? "DELETE" : "DO NOTHING");
        }
        if (!clause.has(Form.NAMES)) {
            planning.relyOnShape(write.table());
        }
        InsertedColumns inserted = new InsertedColumns(action);
        List<Cell> cells =
                inserted.cells(inserted.newRow(handover, chosen), action.rows().get(0));
        cells.forEach(handover::readEarly);
        return (writer, values) -> {
            inserted.checks().forEach(writer::add);
            return cells.isEmpty()
                    ? SqlText.of("INSERT DEFAULT VALUES")
                    : SqlText.of("INSERT " + Splicer.columnList(inserted.names()))
                            .add(writer.sql.write(clause.find(Form.OTHER)))
                            .add("VALUES")
                            .add(SqlText.join(
                                            ",",
                                            cells.stream().map(values::cell).toList())
                                    .parenthesised());
        };
    }

    /** With nothing locked since the rows were read, a ctid may even have gone to another row, so xmin is tested too. */
    private Stage lock(int table, RowIds rowIds, Cell version) {
        Stage locker = planning.first.next().readFrom(table);
        NewValues values = new NewValues(locker);
        boolean deletes = actions.stream()
                .anyMatch(action -> isMatched(action) && action.node().has(Form.OTHER));
        SqlText unchanged = SqlText.of("pg_catalog.bool_and(")
                .add(values.cell(version))
                .add("IS NULL OR EXISTS (SELECT FROM " + storedName() + " " + alias() + " WHERE")
                .add(rowIds.match(values))
                .add("AND " + write.attribute("xmin").sql() + " =")
                .add(values.cell(version))
                .add((deletes ? "FOR UPDATE" : "FOR NO KEY UPDATE") + ")) IS NOT FALSE");
        locker.tail.add(new Operator.Recheck(locker.readPlain(Type.BOOLEAN, unchanged)));
        locker.run(SqlText.of("SELECT").add(locker.selectList()).add("FROM").add(values.item()));
        return locker;
    }

    private SqlText merge(Stage writer, RowIds rowIds, Slot chosen, List<Verb> verbs) {
        NewValues values = new NewValues(writer);
        handover.substitute(writer, values::column);
        SqlText rest = SqlText.of("ON " + writer.sql.guards(node)).add(rowIds.match(values));
        for (int i = 0; i < verbs.size(); i++) {
            rest.add("WHEN " + actions.get(i).node().word() + " AND")
                    .add(values.column(chosen))
                    .add("= " + (i + 1) + " THEN")
                    .add(verbs.get(i).write(writer, values));
        }
        return writer.sql
                .write(node.find(Form.WITH))
                .add("MERGE INTO")
                .add(writer.sql.write(write.table()))
                .add("USING")
                .add(values.item())
                .add(rest);
    }

    private Expr number(int value) {
        return planning.values.constant(Integer.toString(value), Type.INTEGER).expr();
    }

    private static boolean isMatched(Write action) {
        return action.node().word().equals(Words.MATCHED);
    }

    private static boolean writes(Write action) {
        return action.node().children().stream().anyMatch(part -> !part.is(Form.WHERE));
    }
}
