package io.fedb.jdbc.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Field;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The result columns that pgjdbc was told for a statement. It asks once, and reads all later rows by them. */
final class CachedColumns {
    private static final List<String> AWAITED = List.of("");

    private @Nullable List<String> told;

    void set(List<Field> fields) {
        told = shapes(fields);
    }

    /** Passes on PostgreSQL's answer to a Describe, and notes it. */
    Conversation.Handler relayTo(Buffer toPgjdbc) {
        told = AWAITED;
        return reply -> {
            toPgjdbc.relay(reply);
            if (reply.type() != Backend.PARAMETER_DESCRIPTION) {
                set(reply.type() == Backend.NO_DATA ? List.of() : Backend.readFields(reply.rewind()));
            }
        };
    }

    /** Whether pgjdbc would read rows of these columns rightly. */
    boolean fit(Supplier<List<Field>> fields) {
        return told == null || told.equals(shapes(fields.get()));
    }

    private static List<String> shapes(List<Field> fields) {
        return fields.stream()
                .map(field -> field.label() + ":" + field.typeOid() + ":" + field.typeModifier())
                .toList();
    }
}
