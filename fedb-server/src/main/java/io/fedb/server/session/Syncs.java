package io.fedb.server.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import java.util.function.Consumer;

/** The Syncs whose answer the server must see before the client may. The client's next message waits for them. */
final class Syncs {
    private static final Frontend.Request SYNC = new Frontend.Request() {
        @Override
        public char type() {
            return Frontend.SYNC;
        }

        @Override
        public void writeFields(Buffer out) {}
    };

    private final Conversation conversation;
    private final Session.Buffers buffers;
    private final TransactionBlock block;
    private int awaited;
    private boolean guardsCommit;
    private boolean appending;

    Syncs(Conversation conversation, Session.Buffers buffers, TransactionBlock block) {
        this.conversation = conversation;
        this.buffers = buffers;
        this.block = block;
    }

    boolean isHolding() {
        return awaited > 0;
    }

    boolean canSendEarly() {
        return !guardsCommit && !conversation.isFailing();
    }

    /**
     * Sends the client's next message, a Sync, behind a plan that has not finished. If the plan then needs no more of
     * PostgreSQL, this one's answer serves. Otherwise, as when its tail fails, the client's Sync follows as usual.
     */
    void sendEarly(Execution execution) {
        send(execution::abandon, ready -> {
            if (conversation.isQuiet() && !conversation.isFailing() && !execution.isHolding()) {
                Message sync = buffers.fromClient().poll();
                if (sync != null) {
                    block.noteRequest(sync);
                    buffers.toClient().relay(ready);
                }
            }
        });
    }

    /** Sends what must come just before a COMMIT. If that fails, the block ends all the same, as on a failed COMMIT. */
    void beforeCommit(Runnable append) {
        guardsCommit = true;
        conversation.then(() -> appending = true);
        append.run();
        conversation.then(() -> appending = false);
    }

    void relay(Message sync) {
        if (!guardsCommit) {
            conversation.relay(sync);
            return;
        }
        guardsCommit = false;
        send(() -> {}, ready -> {
            if (appending) {
                appending = false;
                conversation.send(new Frontend.Query("ROLLBACK"), this::relayIfReady);
            } else {
                relayIfReady(ready);
            }
        });
    }

    private void relayIfReady(Message message) {
        if (message.type() == Backend.READY) {
            buffers.toClient().relay(message);
        }
    }

    private void send(Runnable onError, Consumer<Message> onReady) {
        awaited++;
        conversation.send(SYNC, new Conversation.Handler() {
            @Override
            public void reply(Message ready) {
                awaited--;
                onReady.accept(ready);
            }

            @Override
            public ErrorResponse error(ErrorResponse error) {
                onError.run();
                return error;
            }
        });
    }
}
