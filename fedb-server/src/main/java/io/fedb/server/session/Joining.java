package io.fedb.server.session;

import io.fedb.protocol.wire.Answer;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import io.fedb.server.store.Tenure;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Enlists a session with the active server's tenure. If PostgreSQL is not that tenure's, the session ends. */
final class Joining implements Conversation.Handler {
    record Facts(int process, long timeoutMillis) {}

    private final Consumer<Facts> then;
    private List<@Nullable String> row = List.of();

    private Joining(Consumer<Facts> then) {
        this.then = then;
    }

    static void join(Tenure tenure, Conversation conversation, Consumer<Facts> then) {
        conversation.send(
                new Frontend.Query(
                        "SELECT pg_catalog.pg_backend_pid(), " + StatementTimeout.VALUE + ", " + tenure.joining()),
                new Joining(then));
    }

    @Override
    public void reply(Message message) {
        if (message.type() == Backend.DATA_ROW) {
            row = Backend.readTexts(message);
        } else if (message.type() == Backend.READY) {
            if (row.isEmpty() || !"t".equals(row.get(row.size() - 1))) {
                throw Tenure.notJoined();
            }
            then.accept(new Facts((int) Answer.number(row.get(0)), Answer.number(row.get(1))));
        }
    }

    @Override
    public ErrorResponse error(ErrorResponse error) {
        throw error.toException();
    }
}
