package io.fedb.sql.plan;

import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans an UPDATE or a DELETE. If the enclave must see the rows first, one stage locks and reads them, and a second
 * writes to those that the tail kept.
 */
final class UpdatePlanner extends WritePlanner {
    private final Joins joins;

    UpdatePlanner(Planning planning, Node node, Stage reader, @Nullable Later later) {
        super(planning, node, reader, later);
        List<Node> items = Stream.concat(Stream.of(write.table()), node.items(Form.FROM).stream())
                .toList();
        this.joins = source.from(node, items, Filters.own(node), false);
    }

    @Override
    Written prepare() {
        joins.filter(true);
        Changes changes = new Changes(write, handover, null);
        // Rows must not share a FID, so one stage can store values for one row at most.
        if (later == null
                && !joins.isSplit()
                && !reader.readsRows()
                && reader.tail.isEmpty()
                && (!changes.stores() || matchesOneRow())) {
            reader.sql.replace(node.find(Form.SET), changes.setUnread(reader));
            return new Written(reader, () -> reader.sql.write(node));
        }
        changes.readEarly(handover);
        readReturned();
        RowIds rowIds = new RowIds(handover);
        source.close();
        read(source.select().add((node.is(Form.DELETE) ? "FOR UPDATE OF " : "FOR NO KEY UPDATE OF ") + alias()));
        reader.lockRows();

        Stage writer = writer();
        NewValues values = new NewValues(writer);
        handover.substitute(writer, values::column);
        SqlText match = rowIds.match(values);
        SqlText sql = writer.sql.write(node.find(Form.WITH));
        if (node.is(Form.DELETE)) {
            sql.add("DELETE FROM").add(writer.sql.write(write.table())).add("USING");
        } else {
            sql.add("UPDATE")
                    .add(writer.sql.write(write.table()))
                    .add(changes.set(writer, values::column))
                    .add("FROM");
        }
        sql.add(values.item());
        return new Written(
                writer,
                () -> sql.add("WHERE " + writer.sql.guards(node)).add(match).add(returning(writer)));
    }

    private boolean matchesOneRow() {
        return new Narrowing(planning, reader.placement, joins.conjuncts()).hasOneRow(write.table());
    }
}
