package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** What a later statement finds a write's rows by. */
final class RowIds {
    private final Write write;
    private final Map<String, Cell> cells = new LinkedHashMap<>();

    /** A ctid names one row only within one partition or child table. */
    RowIds(Handover handover) {
        this.write = handover.write;
        if (!write.columns().containsKey("ctid")) {
            throw new Unsupported("a write to a view that must read before it writes");
        }
        cells.put("ctid", handover.column("ctid"));
        if (!write.relation().ordinary()) {
            cells.put("tableoid", handover.column("tableoid"));
        }
    }

    /** The same in the rows that are read. They are NULL where an outer join found no row. */
    List<Expr> columns() {
        return cells.values().stream()
                .<Expr>map(
                        cell -> new Expr.Column(((Slot.Plain) Objects.requireNonNull(cell.slot())).column(), Type.TEXT))
                .toList();
    }

    /** The condition that joins the table to the new values. */
    SqlText match(NewValues values) {
        return match(values, UnaryOperator.identity());
    }

    /** The same for rows that triggers may have updated since. */
    SqlText matchLatest(NewValues values) {
        SqlText table = cells.containsKey("tableoid")
                ? values.cell(cells.get("tableoid"))
                : SqlText.of(Sql.quoteLiteral(write.table().name().sql()));
        return match(
                values,
                id -> SqlText.of("pg_catalog.currtid2(")
                        .add(table)
                        .add("::pg_catalog.regclass::pg_catalog.text,")
                        .add(id)
                        .add(")"));
    }

    private SqlText match(NewValues values, UnaryOperator<SqlText> rowId) {
        List<SqlText> tests = new ArrayList<>();
        cells.forEach((name, cell) -> tests.add(SqlText.of(write.attribute(name).sql() + " =")
                .add(name.equals("ctid") ? rowId.apply(values.cell(cell)) : values.cell(cell))));
        return SqlText.join("AND", tests);
    }
}
