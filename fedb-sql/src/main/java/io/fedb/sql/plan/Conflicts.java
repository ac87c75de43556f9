package io.fedb.sql.plan;

import io.fedb.sql.Sql;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Plans an INSERT's ON CONFLICT DO UPDATE. PostgreSQL does it by itself where the enclave need not see the existing
 * row; {@link Upsert} does the rest.
 */
final class Conflicts {
    private final WritePlanner insert;
    private final Write write;

    Conflicts(WritePlanner insert) {
        this.insert = insert;
        this.write = insert.write;
    }

    /** Completes the INSERT, whose stage has its rows already. */
    WritePlanner.Written write(Stage writer) {
        if (!write.assignments().isEmpty()) {
            Node conflict = insert.node.get(Form.ON_CONFLICT);
            if (needsExistingRow(conflict, writer)) {
                return new Upsert(insert, writer, mayChangeKey(conflict)).plan();
            }
            writer.sql.replace(conflict.get(Form.SET), set(writer));
        }
        return new WritePlanner.Written(writer, () -> writer.sql.write(insert.node));
    }

    private boolean needsExistingRow(Node conflict, Stage writer) {
        Placement placement = insert.planning.placement;
        if ((conflict.has(Form.WHERE) && placement.needsEnclave(conflict.get(Form.WHERE)))
                || (!writer.isFirst() && conflict.any(part -> part.is(Form.SUBQUERY)))) {
            return true;
        }
        Set<String> proposed = new HashSet<>();
        for (Write.Assignment assignment : write.assignments()) {
            Node value = assignment.value();
            if (isProposed(assignment)) {
                proposed.add(assignment.target().column().name());
            } else if (assignment.target().column().secret() != null
                    && (value == null
                            || !(Placement.isConstant(value) || GivenValue.of(insert.planning.values, value) != null)
                            || write.rows().size() != 1)) {
                return true;
            }
        }
        // The proposed row's tags and checks serve if it has all their columns as the updated row will.
        Set<String> assigned = write.assignedColumns();
        conflict.items(Form.CONFLICT_TARGET).stream()
                .filter(element -> element.is(Form.COLUMN)
                        && !assigned.contains(element.name().last()))
                .forEach(element -> proposed.add(element.name().last()));
        return !proposed.containsAll(NewRow.members(write.assignedKeys(), write.assignedChecks()));
    }

    /** Whether an updated row may no longer conflict with the row that was proposed for it. */
    private boolean mayChangeKey(Node conflict) {
        Set<String> operands = new HashSet<>();
        Set<String> columns = new HashSet<>();
        for (Node element : conflict.items(Form.CONFLICT_TARGET)) {
            element.walk(part -> {
                if (part.is(Form.COLUMN) || part.is(Form.DOUBTFUL_COLUMN)) {
                    (part.equals(element) ? columns : operands).add(part.name().last());
                }
            });
        }
        if (conflict.items(Form.CONFLICT_TARGET).isEmpty()) {
            // ON CONSTRAINT may name any of them.
            write.relation().uniqueKeys().forEach(columns::addAll);
            columns.addAll(NewRow.members(write.assignedKeys(), List.of()));
        }
        return write.assignments().stream().anyMatch(assignment -> {
            String column = assignment.target().column().name();
            return columns.contains(column) ? !isProposed(assignment) : operands.contains(column);
        });
    }

    private static boolean isProposed(Write.Assignment assignment) {
        Node value = assignment.value();
        return value != null
                && value.bare().is(Form.COLUMN)
                && value.bare()
                        .name()
                        .equals(Name.of("excluded", assignment.target().column().name()));
    }

    private static SqlText proposed(String column) {
        return SqlText.of(Sql.quoteIdentifier("excluded", column));
    }

    private SqlText set(Stage writer) {
        NewRow row = new NewRow(write, insert.handover, Set.of(), null);
        List<SqlText> items = Changes.assignments(write, writer, assignment -> {
            Node value = Objects.requireNonNull(assignment.value());
            Relation.Column column = assignment.target().column();
            return column.secret() != null && isProposed(assignment)
                    ? proposed(column.name())
                    : row.set(column, value).sql(writer, writer::value);
        });
        for (Write.Assignment assignment : write.assignments()) {
            Relation.Column column = assignment.target().column();
            String companion = column.companion();
            if (companion != null) {
                items.add(Changes.assignment(
                        companion,
                        isProposed(assignment)
                                ? proposed(companion)
                                : row.companion(column).sql(writer, writer::value)));
            }
        }
        for (Catalog.Key key : write.assignedKeys()) {
            items.add(Changes.assignment(key.tagColumn(), proposed(key.tagColumn())));
        }
        return SqlText.of("SET").add(SqlText.join(",", items));
    }
}
