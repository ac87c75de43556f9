package io.fedb.sql.plan;

import io.fedb.protocol.wire.Answer;
import io.fedb.sql.Database;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What kind of function each call in a statement is. PostgreSQL is asked once, by name, and only if need be. */
final class Routines {
    static final Set<String> AGGREGATES = Set.of("count", "sum", "avg", "min", "max");

    /** Volatile functions that it does no harm to call for rows that are then dropped. */
    private static final Set<String> HARMLESS = Set.of("random", "gen_random_uuid", "clock_timestamp");

    private static final String QUERY = """
            SELECT proname, prokind = 'a', proretset, provolatile = 'v'
            FROM pg_catalog.pg_proc WHERE proname = ANY ($1::pg_catalog.text::pg_catalog.name[])""";

    private enum Kind {
        AGGREGATE(1),
        SET_RETURNING(2),
        VOLATILE(3);

        /** Of the query. */
        private final int column;

        Kind(int column) {
            this.column = column;
        }
    }

    private final Node root;
    private final Database database;
    private final Set<Node> runOnce = new HashSet<>();
    private @Nullable Map<String, Set<Kind>> kinds;

    Routines(Node root, Database database) {
        this.root = root;
        this.database = database;
    }

    boolean isAggregate(Node node) {
        return node.is(Form.CALL)
                && !node.has(Form.OVER)
                && (AGGREGATES.contains(node.name().builtin()) || node.isCall("grouping") || is(node, Kind.AGGREGATE));
    }

    boolean returnsSet(Node node) {
        return is(node, Kind.SET_RETURNING);
    }

    boolean isVolatile(Node node) {
        return is(node, Kind.VOLATILE);
    }

    /** Whether it may give something else if the statement has it twice: a volatile function, or TABLESAMPLE. */
    boolean isUnrepeatable(Node node) {
        return isVolatile(node) || (node.is(Form.TABLE) && node.has(Form.OTHER));
    }

    boolean mayHaveEffects(Node node) {
        return isVolatile(node)
                && !runOnce.contains(node)
                && !HARMLESS.contains(node.name().builtin());
    }

    /** Records that an expression is evaluated just for the rows that are written. */
    void runsOnce(Node expression) {
        expression.walk(runOnce::add);
    }

    private boolean is(Node node, Kind kind) {
        if (!isForeign(node)) {
            return false;
        }
        if (kinds == null) {
            kinds = load();
        }
        return kinds.getOrDefault(node.name().last(), Set.of()).contains(kind);
    }

    private Map<String, Set<Kind>> load() {
        Set<String> names = new TreeSet<>();
        root.walk(node -> {
            if (isForeign(node)) {
                names.add(node.name().last());
            }
        });
        Map<String, Set<Kind>> found = new HashMap<>();
        for (List<@Nullable String> row : database.query(QUERY, Relations.array(names))) {
            for (Kind kind : Kind.values()) {
                if (String.valueOf(row.get(kind.column)).startsWith("t")) {
                    found.computeIfAbsent(String.valueOf(row.get(0)), name -> EnumSet.noneOf(Kind.class))
                            .add(kind);
                }
            }
        }
        return found;
    }

    /** PostgreSQL's version, such as 160004, on which a few functions' results depend. */
    int serverVersion() {
        String sql = "SELECT pg_catalog.current_setting('server_version_num')";
        return (int) Answer.number(database.query(sql).get(0).get(0));
    }

    private static boolean isForeign(Node node) {
        return node.is(Form.CALL)
                && !Functions.isKnown(node)
                && !AGGREGATES.contains(node.name().builtin());
    }
}
