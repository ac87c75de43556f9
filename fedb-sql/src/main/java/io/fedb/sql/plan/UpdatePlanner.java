package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans an UPDATE or a DELETE. If the enclave must see the rows first, one stage locks and reads them, and a second
 * writes to those that the tail kept, by ctid.
 */
final class UpdatePlanner extends WritePlanner {
    private final Joins joins;
    private final Map<Write.Assignment, Cell> cells = new HashMap<>();
    private final Map<String, Cell> tags = new LinkedHashMap<>();

    UpdatePlanner(Planning planning, Node node, @Nullable Stage later) {
        super(planning, node, later);
        List<Node> items = Stream.concat(Stream.of(write.table()), node.items(Form.FROM).stream())
                .toList();
        this.joins = source.from(node, items, Filters.own(node), false);
    }

    @Override
    Written prepare() {
        joins.filter(true);
        NewRow row = new NewRow(planning, write, source, NewRow.members(write.assignedKeys(), write.assignedChecks()));
        for (Write.Assignment assignment : write.assignments()) {
            if (assignment.value() != null) {
                cells.put(assignment, row.set(assignment.target().column(), assignment.value()));
            }
        }
        write.assignedKeys().forEach(key -> tags.put(key.tagColumn(), row.tag(key)));
        List<Slot> checks = write.assignedChecks().stream().map(row::check).toList();

        // Rows must not share a FID, so one stage can store values for one row at most.
        boolean stores = cells.values().stream().anyMatch(cell -> cell.slot() instanceof Slot.Put);
        if (!isInsideWith()
                && !joins.isSplit()
                && !reader.readsRows()
                && reader.tail.isEmpty()
                && (!stores || matchesOneRow())) {
            checks.forEach(reader::add);
            reader.sql.replace(node.find(Form.SET), set(reader, reader::value));
            return new Written(reader, () -> reader.sql.write(node));
        }
        cells.replaceAll((assignment, cell) -> readEarly(cell));
        Slot rowIds = lockRows();
        Stage writer = writer();
        checks.forEach(writer::add);
        return new Written(writer, () -> writeRows(writer, rowIds));
    }

    private boolean matchesOneRow() {
        List<Attribute> fixed = reader.placement.fixedColumns(joins.conjuncts()).stream()
                .filter(column -> write.table().equals(column.table()))
                .toList();
        Set<String> names = fixed.stream().map(Attribute::name).collect(Collectors.toSet());
        return fixed.stream().anyMatch(column -> column.secret() != null)
                || write.relation().uniqueKeys().stream().anyMatch(names::containsAll);
    }

    private Slot lockRows() {
        if (!write.relation().ordinary()) {
            throw new Unsupported("a confidential condition in a write to a view or a partitioned table");
        }
        refuseJoinedColumns();
        Expr.Column rowId = reader.readOpaque(
                Stage.TID_OID, SqlText.of(write.attribute("ctid").sql()));
        String alias = write.table().has(Form.ALIAS)
                ? write.table().get(Form.ALIAS).word()
                : write.relation().name();
        source.close();
        read(source.select()
                .add((node.is(Form.DELETE) ? "FOR UPDATE OF " : "FOR NO KEY UPDATE OF ") + Sql.quoteIdentifier(alias)));
        reader.lockRows();
        return new Slot.Plain(rowId.index(), Stage.TID_OID);
    }

    /** The second stage no longer has the tables of FROM or USING. */
    private void refuseJoinedColumns() {
        List<Node> late = new ArrayList<>();
        for (Write.Assignment assignment : write.assignments()) {
            Cell cell = cells.get(assignment);
            if (cell == null || cell.plain() != null) {
                late.add(assignment.clause());
            }
        }
        node.children().stream()
                .filter(clause -> clause.is(Form.RETURNING))
                .forEach(list -> planning.bindings.outputs(list).forEach(output -> late.add(output.expression())));
        if (node.has(Form.FROM) && late.stream().anyMatch(expression -> expression.any(this::isForeign))) {
            throw new Unsupported(
                    "another table's column in RETURNING or in a SET of several columns, in a write that must read first,");
        }
    }

    private SqlText writeRows(Stage writer, Slot rowIds) {
        String rowId = write.attribute("ctid").sql();
        SqlText sql = writer.sql.write(node.find(Form.WITH));
        String where = "WHERE " + writer.sql.guards(node) + rowId + " =";
        if (node.is(Form.DELETE)) {
            sql.add("DELETE FROM").add(writer.sql.write(write.table()));
            sql.add(where + " ANY").add(writer.array(rowIds).parenthesised());
        } else {
            NewValues values = new NewValues(writer);
            SqlText matched = values.column(rowIds);
            sql.add("UPDATE")
                    .add(writer.sql.write(write.table()))
                    .add(set(writer, values::column))
                    .add(values.from());
            sql.add(where).add(matched);
        }
        return sql.add(writer.sql.write(node.find(Form.RETURNING)));
    }

    private SqlText set(Stage stage, Function<Slot, SqlText> slots) {
        List<SqlText> items = assignments(
                stage, assignment -> cells.getOrDefault(assignment, Cell.NULL).sql(stage, slots));
        tags.forEach((column, cell) -> items.add(assignment(column, cell.sql(stage, slots))));
        return SqlText.of("SET").add(SqlText.join(",", items));
    }
}
