package io.fedb.enclave;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Expr.Call;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares an expression's bytes or SQLSTATE with PostgreSQL's, on all combinations of sample values. */
abstract class ExpressionBase extends DifferentialBase {
    List<Type> types;
    private List<List<String>> columns;
    List<byte[][]> rows;
    Expr a;
    Expr b;
    Expr c;

    void cast(Type target) throws SQLException {
        check("a::" + Oracle.name(target), new Call(Op.CAST, target, a));
    }

    void combine(int randomCount, Type... columnTypes) throws SQLException {
        combine(
                List.of(columnTypes),
                Stream.of(columnTypes)
                        .map(type -> Samples.of(type, randomCount))
                        .toList());
    }

    /** Loads every combination of the samples. */
    void combine(List<Type> columnTypes, List<List<String>> samples) throws SQLException {
        types = columnTypes;
        int count = samples.stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
        columns = new ArrayList<>();
        int period = 1;
        for (List<String> values : samples) {
            int repeat = period;
            columns.add(IntStream.range(0, count)
                    .mapToObj(row -> values.get(row / repeat % values.size()))
                    .toList());
            period *= values.size();
        }
        rows = oracle.load(types, columns);
        a = column(0);
        b = column(1);
        c = column(2);
    }

    private Expr column(int index) {
        return index < types.size() ? new Expr.Column(index, types.get(index)) : null;
    }

    static Operator project(Expr expr) {
        return new Operator.Project(List.of(expr));
    }

    void check(String sql, Expr expr) throws SQLException {
        check(sql, expr, Set.of());
    }

    /**
     * Runs the rows that should succeed as one batch, and each of the others alone.
     *
     * @param excused SQLSTATEs that the enclave may give whatever PostgreSQL does
     */
    void check(String sql, Expr expr, Set<String> excused) throws SQLException {
        List<String> expected = oracle.evaluate(expr.type(), sql);
        int plan = client.prepare(Client.tail(types, project(expr)));
        List<Type> result = List.of(expr.type());
        List<byte[][]> batch = IntStream.range(0, rows.size())
                .filter(row -> !expected.get(row).startsWith("error"))
                .mapToObj(rows::get)
                .toList();
        List<String> batched = Oracle.outcomesOf(result, () -> client.run(plan, batch));
        boolean batchRan = batched.size() == batch.size();
        List<String> differences = new ArrayList<>();
        for (int i = 0, next = 0; i < rows.size() && differences.size() < 5; i++) {
            int row = i;
            String actual = batchRan && !expected.get(row).startsWith("error")
                    ? batched.get(next++)
                    : Oracle.outcomesOf(result, () -> client.run(plan, rows.subList(row, row + 1)))
                            .get(0);
            if (!actual.equals(expected.get(row)) && !excused.contains(actual.replace("error ", ""))) {
                List<String> values =
                        columns.stream().map(column -> column.get(row)).toList();
                differences.add(values + " gave " + actual + ", not " + expected.get(row));
            }
        }
        assertThat(differences)
                .as("%s on %s, seed %d", sql, types, Samples.SEED)
                .isEmpty();
        if (excused.isEmpty()) {
            assertThat(batched)
                    .as("%s on %s as a batch", sql, types)
                    .isNotEmpty()
                    .hasSameSizeAs(batch);
        }
    }
}
