package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the SET of an UPDATE, an upsert or a MERGE gives a row: its cells, and the tags and checks that follow. */
final class Changes {
    private final Write write;
    private final Map<Write.Assignment, Cell> cells = new LinkedHashMap<>();

    /** The cells of tag columns and companions. */
    private final Map<String, Cell> hidden = new LinkedHashMap<>();

    private final List<Slot.Check> checks;

    /** Nothing is computed for a row where the condition, if there is one, is not true. */
    Changes(Write write, Handover handover, @Nullable Expr condition) {
        this.write = write;
        NewRow row =
                new NewRow(write, handover, NewRow.members(write.assignedKeys(), write.assignedChecks()), condition);
        for (Write.Assignment assignment : write.assignments()) {
            if (assignment.value() != null) {
                Relation.Column column = assignment.target().column();
                cells.put(assignment, row.set(column, assignment.value()));
                if (column.companion() != null) {
                    hidden.put(column.companion(), row.companion(column));
                }
            }
        }
        write.assignedKeys().forEach(key -> hidden.put(key.tagColumn(), row.tag(key)));
        this.checks = write.assignedChecks().stream().map(row::check).toList();
    }

    boolean stores() {
        return cells.values().stream().anyMatch(cell -> cell.slot() instanceof Slot.Put);
    }

    /** For a write whose rows are read first. */
    void readEarly(Handover handover) {
        cells.values().forEach(handover::readEarly);
        write.assignments().stream()
                .filter(assignment -> assignment.value() == null)
                .forEach(assignment -> handover.readColumns(assignment.clause()));
        write.assignments().stream()
                .flatMap(assignment -> Stream.ofNullable(assignment.target().name()))
                .forEach(handover::readColumns);
    }

    /** Writes SET, and gives the stage the checks. */
    SqlText set(Stage stage, Function<Slot, SqlText> slots) {
        checks.forEach(stage::add);
        return set(stage, slots, (assignment, value) -> value);
    }

    /** The same for an UPDATE that has read no rows. Its checks count only once PostgreSQL has found one. */
    SqlText setUnread(Stage stage) {
        if (write.assignments().stream()
                .allMatch(assignment -> assignment.target().column().secret() == null)) {
            return set(stage, stage::value);
        }
        return set(stage, stage::value, (assignment, value) -> {
            if (checks.isEmpty() || assignment.target().column().secret() == null) {
                return value;
            }
            SqlText checked = SqlText.of("CASE");
            for (Slot.Check check : checks) {
                checked.add("WHEN")
                        .add(stage.value(StageSql.nullUnless(Predicates.not(check.condition()))))
                        .add("IS NOT NULL THEN fedb.violates(" + Sql.quoteLiteral(check.message()) + ")");
            }
            return checked.add("ELSE").add(value).add("END");
        });
    }

    private SqlText set(
            Stage stage, Function<Slot, SqlText> slots, BiFunction<Write.Assignment, SqlText, SqlText> wrap) {
        List<SqlText> items = assignments(
                write,
                stage,
                assignment -> wrap.apply(
                        assignment, cells.getOrDefault(assignment, Cell.NULL).sql(stage, slots)));
        hidden.forEach((column, cell) -> items.add(assignment(column, cell.sql(stage, slots))));
        return SqlText.of("SET").add(SqlText.join(",", items));
    }

    static SqlText assignment(String column, SqlText value) {
        return SqlText.of(Sql.quoteIdentifier(column) + " =").add(value);
    }

    /** The items of SET, given the value for each assignment that has one of its own. */
    static List<SqlText> assignments(Write write, Stage stage, Function<Write.Assignment, SqlText> values) {
        List<SqlText> items = new ArrayList<>();
        Set<Node> copied = new HashSet<>();
        for (Write.Assignment assignment : write.assignments()) {
            if (assignment.value() != null) {
                items.add(stage.sql.write(assignment.target().name()).add("=").add(values.apply(assignment)));
            } else if (copied.add(assignment.clause())) {
                items.add(stage.sql.plainValue(assignment.clause()));
            }
        }
        return items;
    }
}
