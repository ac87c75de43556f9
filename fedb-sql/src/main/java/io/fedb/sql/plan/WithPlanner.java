package io.fedb.sql.plan;

import io.fedb.sql.Plan;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Write;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Plans the statements whose writes take their rows from tables in the enclave: those with writes inside WITH that
 * need the enclave, and MERGE. The first stage reads, in one snapshot, the rows of every WITH query and of every write.
 * A later one does all the writes, and the query if the statement is one.
 */
final class WithPlanner {
    private final Planning planning;
    private final Bindings bindings;
    private final Node root;
    private final WritePlanner.Later later;
    private final Set<Node> afterWrites = new HashSet<>();

    private WithPlanner(Planning planning) {
        this.planning = planning;
        this.bindings = planning.bindings;
        this.root = planning.root;
        this.later = new WritePlanner.Later(planning.first.next(), new ArrayList<>());
        for (Node cte : root.items(Form.WITH)) {
            if (Bindings.body(cte).form().isWrite() || cte.any(this::reachesWrite)) {
                afterWrites.add(cte);
            }
        }
    }

    static boolean applies(Planning planning) {
        Placement view = unsettled(planning);
        return writes(planning.root)
                .anyMatch(write -> planning.bindings.write(write).needsEnclave()
                        || Filters.conjuncts(write).stream().anyMatch(view::needsEnclave)
                        || write.items(Form.FROM).stream().anyMatch(view::holdsItem)
                        || (write.has(Form.QUERY) && view.holds(write.get(Form.QUERY)))
                        || needsTables(planning, write));
    }

    static boolean namesWrite(Bindings bindings, Node node) {
        Node cte = bindings.commonTable(node);
        return cte != null && Bindings.body(cte).form().isWrite();
    }

    /** Plans a query for which it {@link #applies}. */
    static Plan plan(Planning planning) {
        WithPlanner planner = new WithPlanner(planning);
        planner.planWith();
        Stage second = planner.later.writer();
        if (planner.anyAfterWith(
                node -> node.is(Form.TABLE) && !planning.readFirst.contains(planning.bindings.definition(node)))) {
            second.sql.readAll();
        }
        return planner.finish(QueryPlanner.compile(planning, second), List.of(second));
    }

    /** Plans any write that is a whole statement. */
    static Plan planWrite(Planning planning) {
        if (!applies(planning)
                && !needsTables(planning, planning.root)
                && drawing(planning).noneMatch(cte -> unsettled(planning).holds(Bindings.body(cte)))) {
            List<Stage> stages =
                    new ArrayList<>(writes(planning.root).findAny().isEmpty() ? LockedRows.plan(planning) : List.of());
            Stage reader = planning.first;
            if (!stages.isEmpty()) {
                reader = reader.next();
                reader.sql.readAll();
            }
            WritePlanner write = WritePlanner.of(planning, planning.root, reader, null);
            List<Plan.Output> outputs = write.compile();
            stages.addAll(write.stages());
            return planning.finish(stages, outputs);
        }
        WithPlanner planner = new WithPlanner(planning);
        planner.planWith();
        boolean readsWrites = planner.anyAfterWith(planner::reachesWrite);
        if (readsWrites) {
            planner.later.writer().sql.readAll();
        }
        WritePlanner write = readsWrites
                ? WritePlanner.of(planning, planning.root, planner.later.writer(), null)
                : WritePlanner.of(planning, planning.root, planning.first, planner.later);
        List<Plan.Output> outputs = write.compile();
        return planner.finish(outputs, write.stages());
    }

    private static boolean needsTables(Planning planning, Node node) {
        Write write = planning.bindings.write(node);
        return node.is(Form.MERGE)
                ? MergePlanner.readsFirst(unsettled(planning), write)
                : InsertPlanner.drawsDefaults(write);
    }

    /** A view of its own, since what a view has decided would not hold once the queries are to be read first. */
    private static Placement unsettled(Planning planning) {
        return planning.placement.without(column -> false);
    }

    /** The WITH queries that are read, and have a column such as {@code nextval('s')}. */
    private static Stream<Node> drawing(Planning planning) {
        return planning.root.items(Form.WITH).stream()
                .filter(cte -> Bindings.body(cte).is(Form.QUERY)
                        && !DrawnColumns.drawnOutputs(planning, Bindings.body(cte))
                                .isEmpty()
                        && planning.root.any(part -> cte.equals(planning.bindings.commonTable(part))));
    }

    private static Stream<Node> writes(Node statement) {
        return statement.items(Form.WITH).stream()
                .map(Bindings::body)
                .filter(body -> body.form().isWrite());
    }

    private void planWith() {
        List<Node> drawing = drawing(planning).toList();
        if (writes(root).findAny().isEmpty() && drawing.isEmpty()) {
            return;
        }
        Node with = root.get(Form.WITH);
        if (writes(root).anyMatch(write -> write.has(Form.WITH) || write.any(this::reachesWrite))
                || drawing.stream().anyMatch(cte -> cte.any(this::reachesWrite))) {
            throw new Unsupported(
                    "a write inside WITH that reads another's RETURNING or has its own WITH, beside a confidential write,");
        }
        with.children().stream()
                .map(Bindings::body)
                .filter(body -> !body.form().isWrite() && !body.any(this::reachesWrite))
                .forEach(planning.readFirst::add);
        with.children().forEach(planning.first.sql::drop);
        if (drawing.size() > 1) {
            // Each would draw its values again when another has the statement start again.
            throw new Unsupported("a function with effects in more than one WITH query");
        }
        for (Node cte : drawing) {
            DrawnColumns rows = new DrawnColumns(planning, Bindings.body(cte));
            planning.definitions.commonTables.put(cte, rows);
            later.before().add(rows.count());
        }
        writes(root)
                .forEach(body -> later.writer()
                        .sql
                        .replace(
                                body,
                                WritePlanner.of(planning, body, planning.first, later)
                                        .prepare()
                                        .sql()
                                        .get()));
    }

    /** Whether the node names a write inside WITH, or a WITH query that reads one's RETURNING. */
    private boolean reachesWrite(Node node) {
        return afterWrites.contains(bindings.commonTable(node));
    }

    private boolean anyAfterWith(Predicate<Node> test) {
        return root.children().stream().anyMatch(part -> !part.is(Form.WITH) && part.any(test));
    }

    private Plan finish(List<Plan.Output> outputs, List<Stage> last) {
        Stage first = planning.first;
        first.countRows();
        first.select(SqlText.of("SELECT").add(first.selectList()));
        return planning.finish(
                Stream.of(List.of(first), later.before(), last)
                        .flatMap(List::stream)
                        .toList(),
                outputs);
    }
}
