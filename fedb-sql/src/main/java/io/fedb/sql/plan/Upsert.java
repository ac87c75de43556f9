package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans an ON CONFLICT DO UPDATE for which the enclave must see the existing row. The INSERT runs with a condition that
 * reports each existing row beside the proposed one, and is never true. So PostgreSQL alone finds the conflicts, waits
 * for concurrent inserts and locks the rows, and an UPDATE can then write to them.
 */
final class Upsert {
    private final WritePlanner insert;
    private final Write write;
    private final Node conflict;
    private final Stage inserter;
    private final Handover handover;
    private final boolean returns;
    private final boolean mayChangeKey;

    Upsert(WritePlanner insert, Stage inserter, boolean mayChangeKey) {
        this.mayChangeKey = mayChangeKey;
        this.insert = insert;
        this.write = insert.write;
        this.conflict = insert.node.get(Form.ON_CONFLICT);
        this.inserter = inserter;
        this.returns = insert.node.has(Form.RETURNING);
        SqlText excluded = SqlText.of(", " + insert.storedName() + " excluded");
        SqlText tables =
                SqlText.of("FROM " + insert.storedName() + " " + insert.alias()).add(excluded);
        this.handover = new Handover(
                insert.planning,
                write,
                new Source(
                        insert.planning,
                        inserter,
                        value -> insert.shadowQuery(value, false).add(tables),
                        false));
    }

    WritePlanner.Written plan() {
        refuseOtherSnapshots();
        inserter.sql.readTables();
        RowIds rowIds = new RowIds(handover);
        // For RETURNING the inserted rows are reported too, with these columns alone.
        inserter.sql.replace(
                insert.node.find(Form.RETURNING), SqlText.of("RETURNING").add(report()));

        Expr exists = inserter.readPlain(Type.BOOLEAN, SqlText.of("true"));
        Expr.Column updates = handover.compute(
                conflict.has(Form.WHERE)
                        ? Predicates.call(
                                Op.CASE,
                                exists,
                                handover.source.compiler.condition(
                                        conflict.get(Form.WHERE).child(0)),
                                new Expr.Null(Type.BOOLEAN))
                        : exists);
        Changes changes = new Changes(write, handover, updates);
        changes.readEarly(handover);
        Expr again = write.rows().size() == 1 ? null : isProposedAgain(rowIds, updates);
        Slot repeated = again == null ? null : handover.slot(again);
        handover.close();
        inserter.tail.add(new Operator.Filter(Predicates.call(Op.OR, updates, Predicates.call(Op.IS_NULL, exists))));

        inserter.sql.replace(
                conflict.get(Form.SET), unusedAssignments().add("WHERE").add(report()));
        inserter.sql.drop(conflict.find(Form.WHERE));
        inserter.run(inserter.sql.write(insert.node));
        inserter.reportRows();
        return update(changes, rowIds, handover.slot(exists), repeated);
    }

    private void refuseOtherSnapshots() {
        Bindings bindings = insert.planning.bindings;
        if (!insert.node.equals(insert.planning.root)) {
            throw bindings.refusal("ON CONFLICT DO UPDATE that reads the existing row, inside WITH,", conflict);
        } else if (returns
                && insert.node
                        .get(Form.RETURNING)
                        .any(part -> part.is(Form.TABLE)
                                && bindings.commonTable(part) == null
                                && bindings.relation(part).oid()
                                        == write.relation().oid())) {
            throw bindings.refusal(
                    "reading the written table in the RETURNING of this ON CONFLICT DO UPDATE", conflict);
        }
    }

    private Expr isProposedAgain(RowIds rowIds, Expr updates) {
        Expr isFollowed = Predicates.call(
                Op.LESS, RowCounts.number(inserter, rowIds.columns()), RowCounts.total(inserter, rowIds.columns()));
        return Predicates.call(Op.AND, updates, isFollowed);
    }

    /**
     * Fails if an updated row was proposed again. Had the update changed its key, PostgreSQL would have inserted the later
     * row, for which it is now too late.
     */
    private SqlText unrepeated(SqlText again) {
        if (!mayChangeKey) {
            return failIfAny(again, "21000", "ON CONFLICT DO UPDATE command cannot affect row a second time");
        }
        String construct = "proposing a key again after DO UPDATE has assigned to it";
        String message = insert.planning.bindings.refusal(construct, conflict).getMessage();
        return failIfAny(again, "0A000", String.valueOf(message));
    }

    private static SqlText failIfAny(SqlText marks, String sqlState, String message) {
        return SqlText.of("fedb.fail_if_any(")
                .add(marks)
                .add(", '" + sqlState + "', " + Sql.quoteLiteral(message) + ")");
    }

    private SqlText report() {
        return SqlText.of("(SELECT fedb.report(pg_catalog.record_send(" + Stage.ROW + ")) FROM (SELECT")
                .add(inserter.selectList())
                .add(")" + Stage.ROW + ")");
    }

    /** They are never made, but their columns decide how strong a lock PostgreSQL takes. */
    private SqlText unusedAssignments() {
        List<SqlText> items = new ArrayList<>();
        write.assignments().stream()
                .map(assignment -> assignment.target().column())
                .distinct()
                .forEach(column -> items.add(
                        Changes.assignment(column.name(), SqlText.of(column.generated() ? "DEFAULT" : "NULL"))));
        return SqlText.of("SET").add(SqlText.join(",", items));
    }

    private WritePlanner.Written update(Changes changes, RowIds rowIds, Slot exists, @Nullable Slot repeated) {
        Stage updater = insert.after(inserter);
        NewValues values = new NewValues(updater);
        handover.substitute(updater, values::column);
        SqlText table = updater.sql.write(write.table());
        SqlText existed = values.column(exists);
        SqlText where = SqlText.of("WHERE").add(existed).add("AND").add(rowIds.match(values));
        if (repeated != null) {
            where.add("AND").add(unrepeated(updater.array(repeated)));
        }
        SqlText update = SqlText.of("UPDATE").add(table).add(changes.set(updater, values::column));
        update.add("FROM").add(values.numbered()).add(where);
        if (!returns) {
            return new WritePlanner.Written(updater, () -> update);
        }
        SqlText inserted = SqlText.of("FROM").add(table).add(",").add(values.numbered());
        inserted.add("WHERE").add(existed).add("IS NULL AND").add(rowIds.matchLatest(values));
        return new WritePlanner.Written(updater, () -> inProposedOrder(updater, update, inserted));
    }

    /** The rows that the UPDATE returns and those that were inserted, as one statement would have returned them. */
    private static SqlText inProposedOrder(Stage updater, SqlText update, SqlText inserted) {
        SqlText columns = updater.selectList().add(", " + NewValues.PLACE);
        return SqlText.of("WITH \"fedb.updated\" AS (")
                .add(update)
                .add("RETURNING")
                .add(columns)
                .add(") SELECT " + updater.labels() + " FROM (SELECT * FROM \"fedb.updated\" UNION ALL SELECT")
                .add(columns)
                .add(inserted)
                .add(")" + Stage.ROW + " ORDER BY " + NewValues.PLACE);
    }
}
