package io.fedb.server.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins pgjdbc's BEGIN to the statement that it comes with.
 *
 * <p>pgjdbc sends it as a simple query, which PostgreSQL parses each time and answers in a packet of its own. And if it
 * failed, the statement behind it would commit by itself, so that statement's values could not wait for the
 * transaction's log record. As part of the statement's pipeline it has none of these costs.
 */
final class Opening implements Conversation.Handler {
    private static final List<PreparedStatements.Sql> BEGINNINGS = List.of(
            new PreparedStatements.Sql("BEGIN", List.of()), new PreparedStatements.Sql("BEGIN READ ONLY", List.of()));

    private final PreparedStatements statements;
    private final Session.Buffers buffers;
    private @Nullable ErrorResponse lastError;

    Opening(PreparedStatements statements, Session.Buffers buffers) {
        this.statements = statements;
        this.buffers = buffers;
    }

    /** Takes the place of a Query, if it can. No transaction may be open, and no request unanswered. */
    boolean sendFor(Message query) {
        if (!isStatementNext()) {
            return false;
        }
        for (PreparedStatements.Sql begin : BEGINNINGS) {
            if (query.is(begin.text())) {
                statements.run(begin, List.of(), this);
                return true;
            }
        }
        return false;
    }

    void observe(Message message) {
        if (message.type() == Backend.ERROR) {
            lastError = ErrorResponse.read(message);
        }
    }

    @Override
    public void reply(Message complete) {
        buffers.toClient().relay(complete);
        ready('T');
    }

    /** The client has been given the error as the Query's. Its statement is skipped, and so fails likewise. */
    @Override
    public void abandon() {
        ready('I');
        if (lastError != null) {
            lastError.aboutOwnSql().write(buffers.toClient());
        }
    }

    private boolean isStatementNext() {
        Message next = buffers.fromClient().peek();
        return next != null
                && (next.type() == Extension.RUN || next.type() == Frontend.BIND || next.type() == Frontend.PARSE);
    }

    private void ready(char status) {
        buffers.toClient().begin(Backend.READY).int8(status).end();
    }
}
