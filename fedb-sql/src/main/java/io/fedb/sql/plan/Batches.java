package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the slots for one row of parameters into a program for a batch, which has those parameters as columns. */
final class Batches {
    private final List<Expr.Argument> columns;

    /** Even a parameter that no slot reads is a column, since the other arguments are made without a row. */
    Batches(Values values) {
        this.columns = values.arguments().stream()
                .filter(argument -> varies(values.secretOf(argument).source()))
                .toList();
    }

    /** A stage that only names the columns, and one that has the slots. */
    List<Program.Stage> stages(List<Slot> slotsOfRow) {
        List<Slot> slots = slotsOfRow.stream().map(this::overColumns).toList();
        List<Program.Input> inputs = columns.stream()
                .map(column -> Program.Input.plain(column.type()))
                .toList();
        return List.of(new Program.Stage(List.of(), inputs, List.of()), new Program.Stage(slots, List.of(), List.of()));
    }

    /** The argument that each column replaces. */
    List<Integer> columns() {
        return columns.stream().map(Expr.Argument::index).toList();
    }

    private Slot overColumns(Slot slot) {
        if (slot instanceof Slot.Put put) {
            return new Slot.Put(put.partition(), overColumns(put.value()));
        } else if (slot instanceof Slot.Tag tag) {
            return new Slot.Tag(tag.key(), overColumns(tag.values()));
        }
        Slot.Check check = (Slot.Check) slot;
        return new Slot.Check(overColumns(check.condition()), check.message());
    }

    private List<Expr> overColumns(List<Expr> exprs) {
        return exprs.stream().map(this::overColumns).toList();
    }

    private Expr overColumns(Expr expr) {
        if (expr instanceof Expr.Call call) {
            return new Expr.Call(call.op(), call.type(), call.option(), overColumns(call.operands()));
        } else if (expr instanceof Expr.Argument argument && columns.contains(argument)) {
            return new Expr.Column(columns.indexOf(argument), argument.type());
        }
        return expr;
    }

    private static boolean varies(Plan.@Nullable Source source) {
        return source instanceof Plan.Source.Parameter
                || (source instanceof Plan.Source.Interval interval && varies(interval.text()))
                || (source instanceof Plan.Source.Zone zone && varies(zone.name()))
                || (source instanceof Plan.Source.Joined joined && (varies(joined.first()) || varies(joined.second())))
                || (source instanceof Plan.Source.Similar like && (varies(like.text()) || varies(like.escape())))
                || (source instanceof Plan.Source.Regex regex && (varies(regex.text()) || varies(regex.flags())))
                || (source instanceof Plan.Source.Format format && varies(format.text()));
    }
}
