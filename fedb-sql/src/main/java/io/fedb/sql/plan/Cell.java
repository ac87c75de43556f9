package io.fedb.sql.plan;

import io.fedb.protocol.program.Slot;
import io.fedb.sql.syntax.Node;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a write puts into one column: a slot's value, an expression for PostgreSQL, or else NULL.
 *
 * @param writer gives its SQL, where that is more than the slot or the expression
 */
record Cell(
        @Nullable Slot slot, @Nullable Node plain, @Nullable Writer writer) {
    interface Writer {
        SqlText sql(Stage stage, Function<Slot, SqlText> slots);
    }

    static final Cell NULL = new Cell(null, null, null);

    static Cell of(Slot slot) {
        return new Cell(slot, null, null);
    }

    static Cell of(Node plain) {
        return new Cell(null, plain, null);
    }

    /** If a type is given, the slot has a value's text, which is read as that. */
    static Cell of(Slot slot, @Nullable String type) {
        return type == null
                ? of(slot)
                : composed(
                        slot,
                        (stage, slots) ->
                                SqlText.of("CAST(").add(slots.apply(slot)).add("AS " + type + ")"));
    }

    static Cell composed(@Nullable Slot slot, Writer writer) {
        return new Cell(slot, null, writer);
    }

    SqlText sql(Stage stage, Function<Slot, SqlText> slots) {
        if (writer != null) {
            return writer.sql(stage, slots);
        }
        return slot != null ? slots.apply(slot) : plain == null ? SqlText.of("NULL") : stage.sql.plainValue(plain);
    }
}
