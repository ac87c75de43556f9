package io.fedb.sql.bind;

import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Blocks move to where other WITH queries are in scope, so one that shares its name with another or a table gets a new one. */
final class CommonNames {
    private CommonNames() {}

    /** The new names, by CTE. */
    static Map<Node, String> of(Node root, Bindings bindings) {
        Map<String, Integer> meanings = new HashMap<>();
        List<Node> queries = new ArrayList<>();
        root.walk(node -> {
            if (node.is(Form.CTE)) {
                queries.add(node);
            }
            if (node.is(Form.CTE) || (node.is(Form.TABLE) && bindings.commonTable(node) == null)) {
                meanings.merge(node.name().last(), 1, Integer::sum);
            }
        });
        Map<Node, String> names = new HashMap<>();
        for (Node cte : queries) {
            if (meanings.getOrDefault(cte.word(), 0) > 1) {
                names.put(cte, "fedb.with." + names.size());
            }
        }
        return names;
    }
}
