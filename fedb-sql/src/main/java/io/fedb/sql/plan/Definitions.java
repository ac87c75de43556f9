package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Nested;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The tables and subqueries of a statement's program, as they are planned. */
final class Definitions {

    private static final int MAX_BLOCKS = 400;

    private final List<Nested> all = new ArrayList<>();
    private final Map<Integer, Stage> tables = new LinkedHashMap<>();

    /** By CTE. */
    final Map<Node, JoinedRows> commonTables = new HashMap<>();

    private int blocks;
    private boolean splitJoin;

    void countBlock() {
        if (++blocks > MAX_BLOCKS) {
            throw new FedbException(
                    "54001", "the statement needs more than " + MAX_BLOCKS + " subqueries and joins in the enclave");
        }
    }

    int add(Nested.Subquery subquery) {
        all.add(subquery);
        return all.size() - 1;
    }

    /** Adds a table that the stage's SQL fills. */
    int addTable(Stage stage, List<Operator> tail) {
        tables.put(all.size(), stage);
        all.add(new Nested.Table(stage.inputs(), List.copyOf(tail)));
        return all.size() - 1;
    }

    /** A call that gives these columns of the table's rows whose keys have the sought values. */
    Expr.Subquery lookUp(int table, List<Expr> keys, List<Expr> sought, List<Expr> columns) {
        List<Type> types = sought.stream().map(Expr::type).toList();
        List<Expr> variables = IntStream.range(0, types.size())
                .<Expr>mapToObj(i -> Nested.variable(i, types.get(i)))
                .toList();
        Nested.Subquery rows =
                new Nested.Subquery(table, List.of(), types, keys, variables, List.of(new Operator.Project(columns)));
        return new Expr.Subquery(add(rows), Type.OPAQUE, sought);
    }

    List<Nested> all() {
        all.forEach(OpaqueValues::check);
        return List.copyOf(all);
    }

    /** By index. */
    Map<Integer, Stage> tables() {
        return tables;
    }

    void noteSplitJoin() {
        splitJoin = true;
    }

    boolean hasSplitJoin() {
        return splitJoin;
    }
}
