package io.fedb.sql.bind;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT, UPDATE, DELETE or MERGE, or one action of a MERGE, with its names resolved.
 *
 * @param columns the target table's, by name and in order, without tags
 * @param inserted the columns that an INSERT gives values for
 * @param rows an INSERT's VALUES; empty if it inserts a query's rows, and one empty row for DEFAULT VALUES
 * @param assignments of an UPDATE, or of ON CONFLICT DO UPDATE
 * @param checks the table's CHECKs that read a confidential column
 * @param actions a MERGE's, in order. Its inserted columns and assignments are all of theirs
 * @param needsEnclave whether a confidential column, a tag or a CHECK is written or tested
 */
public record Write(
        Node node,
        Node table,
        Relation relation,
        Map<String, Attribute> columns,
        List<Target> inserted,
        List<List<Node>> rows,
        List<Assignment> assignments,
        List<Check> checks,
        List<Write> actions,
        boolean needsEnclave) {

    /**
     * A column that is written.
     *
     * @param name its NAME node; null if an INSERT lists no columns
     */
    public record Target(Relation.Column column, @Nullable Node name) {}

    /**
     * One column's new value.
     *
     * @param value null if one subquery gives several columns their values
     * @param clause the ASSIGNMENT that it is in
     */
    public record Assignment(Target target, @Nullable Node value, Node clause) {}

    public record Check(String name, Node condition, Set<String> columns) {}

    public Attribute attribute(String name) {
        return Objects.requireNonNull(columns.get(name));
    }

    public Relation.Column column(String name) {
        return Objects.requireNonNull(attribute(name).origin()).column();
    }

    /** Visits each expression in VALUES or SET with the column that it goes into. */
    public void forEachValue(BiConsumer<Node, Relation.Column> visitor) {
        if (!actions.isEmpty()) {
            actions.forEach(action -> action.forEachValue(visitor));
            return;
        }
        for (List<Node> row : rows) {
            for (int i = 0; i < row.size() && i < inserted.size(); i++) {
                visitor.accept(row.get(i), inserted.get(i).column());
            }
        }
        for (Assignment assignment : assignments) {
            if (assignment.value() != null) {
                visitor.accept(assignment.value(), assignment.target().column());
            }
        }
    }

    /** The QUERY whose rows an INSERT takes, unless that is a list of VALUES. */
    public @Nullable Node query() {
        return rows.isEmpty() ? node.find(Form.QUERY) : null;
    }

    public Set<String> assignedColumns() {
        return assignments.stream().map(a -> a.target().column().name()).collect(Collectors.toSet());
    }

    /** The unique keys whose tags the assignments change. */
    public List<Catalog.Key> assignedKeys() {
        Set<String> assigned = assignedColumns();
        return relation.keys().stream()
                .filter(key -> key.columns().stream().anyMatch(assigned::contains))
                .toList();
    }

    /** The CHECKs that the assignments could break. */
    public List<Check> assignedChecks() {
        Set<String> assigned = assignedColumns();
        return checks.stream()
                .filter(check -> check.columns().stream().anyMatch(assigned::contains))
                .toList();
    }
}
