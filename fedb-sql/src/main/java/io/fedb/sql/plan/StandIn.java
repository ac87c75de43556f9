package io.fedb.sql.plan;

import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Node;
import java.util.List;

/** What PostgreSQL is given in the place of a query that it may analyse but never run. */
public final class StandIn {
    private StandIn() {}

    /** It has the query's result types and dependencies, and none of its literals. */
    public static String of(Node query, Bindings bindings) {
        return new Shadow(bindings, List.of()).write(query).render().text();
    }
}
