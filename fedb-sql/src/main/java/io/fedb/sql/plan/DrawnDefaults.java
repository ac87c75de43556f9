package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A stage between the reading and the writing of an INSERT ... SELECT, in which PostgreSQL computes once for each row
 * the defaults that the enclave needs. Its tail joins them to the query's rows by number.
 */
final class DrawnDefaults {
    final Handover handover;

    private final WritePlanner insert;
    private final WritePlanner.Later later;
    private final Stage stage;
    private final Expr number;
    private final Map<Expr, Expr.Column> targets = new LinkedHashMap<>();

    DrawnDefaults(WritePlanner insert) {
        if (insert.later == null || !insert.node.equals(insert.planning.root)) {
            throw new Unsupported(
                    "INSERT ... SELECT inside or after a WITH that writes, with a DEFAULT that calls a function,");
        }
        this.insert = insert;
        this.later = insert.later;
        this.stage = insert.planning.first.next();
        this.number = stage.readPlain(Type.BIGINT, SqlText.of(Stage.ROW));
        this.handover = new Handover(
                insert.planning,
                insert.write,
                new Source(insert.planning, stage, value -> insert.shadowQuery(value, false), false));
    }

    /** One of the columns of the query's rows, as this stage has it. */
    Expr take(Expr column) {
        return targets.computeIfAbsent(column, key -> stage.reserve(column.type()));
    }

    /** Completes both stages, and gives the one that writes. */
    Stage close() {
        Definitions definitions = insert.planning.definitions;
        Stage reader = insert.reader;
        Expr.Column place = RowCounts.number(reader, List.of());
        reader.countRows();
        insert.read(SqlText.of("SELECT").add(reader.selectList()));
        int table = definitions.addTable(reader, reader.tail);
        stage.tail.add(new Operator.Join(
                List.of(definitions.lookUp(table, List.of(place), List.of(number), List.copyOf(targets.keySet()))),
                targets.values().stream().map(Expr.Column::index).toList(),
                false));
        handover.close();
        stage.run(SqlText.of("SELECT")
                .add(stage.selectList())
                .add("FROM pg_catalog.unnest")
                .add(stage.over(table).array(insert.handover.slot(place)).parenthesised())
                .add(Stage.ROW));
        later.before().add(stage);
        return later.writer();
    }
}
