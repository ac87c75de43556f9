package io.fedb.sql.plan;

import io.fedb.sql.Plan;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.List;

/**
 * Plans a query whose WITH has writes that need the enclave. The first stage reads, in one snapshot, the rows of every
 * WITH query, and locks those of every write. The second does all the writes and the query itself.
 */
final class WithPlanner {
    private WithPlanner() {}

    static boolean applies(Planning planning) {
        // Its own view, since what a view has decided would not hold once the queries are to be read first.
        Placement view = planning.placement.without(column -> false);
        return planning.root.items(Form.WITH).stream()
                .map(Bindings::body)
                .filter(body -> body.form().isWrite())
                .anyMatch(write -> planning.bindings.write(write).needsEnclave()
                        || Filters.conjuncts(write).stream().anyMatch(view::needsEnclave)
                        || write.items(Form.FROM).stream().anyMatch(view::holdsItem)
                        || (write.has(Form.QUERY) && view.holds(write.get(Form.QUERY))));
    }

    static boolean namesWrite(Bindings bindings, Node node) {
        Node cte = bindings.commonTable(node);
        return cte != null && Bindings.body(cte).form().isWrite();
    }

    static Plan plan(Planning planning) {
        Bindings bindings = planning.bindings;
        Node with = planning.root.get(Form.WITH);
        List<Node> rest =
                planning.root.children().subList(1, planning.root.children().size());
        if (with.any(node -> namesWrite(bindings, node) || (node.form().isWrite() && node.has(Form.WITH)))) {
            throw new Unsupported(
                    "a WITH query that reads another's RETURNING or has its own WITH, beside a confidential write,");
        }
        boolean readsWrites = rest.stream().anyMatch(part -> part.any(node -> namesWrite(bindings, node)));
        if (rest.stream()
                .anyMatch(part -> part.any(node -> node.is(Form.TABLE)
                        && (readsWrites ? !namesWrite(bindings, node) : bindings.commonTable(node) == null)))) {
            throw new Unsupported("reading a table after a confidential write inside WITH");
        }
        with.children().stream()
                .map(Bindings::body)
                .filter(body -> !body.form().isWrite())
                .forEach(planning.readFirst::add);

        Stage first = planning.first;
        Stage second = first.next();
        for (Node cte : with.children()) {
            first.sql.drop(cte);
            Node body = Bindings.body(cte);
            if (body.form().isWrite()) {
                second.sql.replace(
                        body,
                        WritePlanner.of(planning, body, second).prepare().sql().get());
            }
        }
        List<Plan.Output> outputs = QueryPlanner.compile(planning, second);
        first.countRows();
        first.select(SqlText.of("SELECT").add(first.selectList()));
        return planning.finish(List.of(first, second), outputs);
    }
}
