package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import java.util.List;

/** Windows that count a stage's rows, within each group of equal keys. */
final class RowCounts {
    private RowCounts() {}

    /** From 1. */
    static Expr.Column number(Stage stage, List<Expr> keys) {
        return add(stage, keys, Operator.Window.Kind.UNIT);
    }

    static Expr.Column total(Stage stage, List<Expr> keys) {
        return add(stage, keys, Operator.Window.Kind.FRAME);
    }

    private static Expr.Column add(Stage stage, List<Expr> keys, Operator.Window.Kind kind) {
        Expr none = new Expr.Null(Type.BIGINT);
        Operator.Frame all = new Operator.Frame(
                Operator.Frame.Unit.ROWS,
                none,
                none,
                none,
                Operator.Frame.Exclusion.NO_OTHERS,
                new Expr.Null(Type.BOOLEAN));
        Operator.Aggregate count = new Operator.Aggregate(Operator.Function.COUNT, null, false, null, Type.BIGINT);
        Expr.Column column = stage.reserve(Type.BIGINT);
        stage.tail.add(new Operator.Window(keys, List.of(), all, kind, none, count, column.index()));
        return column;
    }
}
