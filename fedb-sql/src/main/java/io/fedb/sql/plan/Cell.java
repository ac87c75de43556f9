package io.fedb.sql.plan;

import io.fedb.protocol.program.Slot;
import io.fedb.sql.syntax.Node;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a write puts into one column: a slot's value, an expression for PostgreSQL, or else NULL. */
record Cell(@Nullable Slot slot, @Nullable Node plain) {
    static final Cell NULL = new Cell(null, null);

    static Cell of(Slot slot) {
        return new Cell(slot, null);
    }

    static Cell of(Node plain) {
        return new Cell(null, plain);
    }

    SqlText sql(Stage stage, Function<Slot, SqlText> slots) {
        return slot != null ? slots.apply(slot) : plain != null ? stage.sql.plainValue(plain) : SqlText.of("NULL");
    }
}
