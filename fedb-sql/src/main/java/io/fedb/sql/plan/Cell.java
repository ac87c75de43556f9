package io.fedb.sql.plan;

import io.fedb.protocol.program.Slot;
import io.fedb.sql.syntax.Node;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a write puts into one column: a slot's value, an expression for PostgreSQL, or else NULL.
 *
 * @param type if the slot has a value's text, the type to read that as
 */
record Cell(
        @Nullable Slot slot, @Nullable Node plain, @Nullable String type) {
    static final Cell NULL = new Cell(null, null, null);

    static Cell of(Slot slot) {
        return new Cell(slot, null, null);
    }

    static Cell of(Node plain) {
        return new Cell(null, plain, null);
    }

    SqlText sql(Stage stage, Function<Slot, SqlText> slots) {
        if (slot == null) {
            return plain == null ? SqlText.of("NULL") : stage.sql.plainValue(plain);
        }
        return type == null
                ? slots.apply(slot)
                : SqlText.of("CAST(").add(slots.apply(slot)).add("AS " + type + ")");
    }
}
