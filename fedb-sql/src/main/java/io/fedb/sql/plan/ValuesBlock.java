package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.syntax.Node;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A list of VALUES. */
final class ValuesBlock extends ComposedBlock {
    ValuesBlock(Planning planning, Stage stage, @Nullable Nesting nesting, Node query, Node values) {
        super(planning, stage, nesting, query);
        List<Attribute> result = bindings.columns(values);
        refuseIf(result.isEmpty(), "a * in VALUES");
        List<List<Term>> rows = values.children().stream()
                .map(row -> source.compiler.terms(row.children()))
                .toList();
        for (Attribute column : result) {
            int index = columns.size();
            List<Term> cells = rows.stream().map(row -> row.get(index)).toList();
            columns.add(source.compiler.result(new Expr.Column(index, commonType(column, cells)), cells));
        }
        operators.add(new Operator.Expand(rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> row.get(i).as(columns.get(i).ownType()))
                        .toList())
                .toList()));
        sort(result);
    }
}
