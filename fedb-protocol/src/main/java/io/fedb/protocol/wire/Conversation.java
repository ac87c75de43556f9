package io.fedb.protocol.wire;

import io.fedb.protocol.FedbException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Pairs pipelined requests with their replies, for a party that stands between a client and PostgreSQL.
 *
 * <p>Replies come in the order of the requests, and after an error PostgreSQL skips all requests up to the next Sync.
 * Tasks queue among the requests, so that answers made up locally keep their place and are skipped in the same way.
 */
public final class Conversation {
    private static final String REFUSAL = "SELECT \"FEDB refused a statement\"";
    private static final String IN_FAILED_TRANSACTION = "25P02";
    private static final String SYNTAX_ERROR = "42601";

    /** Handles the reply to one request. */
    public interface Handler {
        /** Takes each message of a successful reply. */
        void reply(Message message);

        /** Takes the error that ends a reply, and returns what the client is told. */
        default ErrorResponse error(ErrorResponse error) {
            return error.aboutOwnSql();
        }

        /** The request failed, or was skipped after an earlier one did. */
        default void abandon() {}

        /** Says whether it has used a notice, which otherwise goes to the client. */
        default boolean takesNotice(Message notice) {
            return false;
        }

        /** Whether the next message can be taken now. */
        default boolean isReady() {
            return true;
        }
    }

    private sealed interface Entry {}

    private record Request(char type, Handler handler) implements Entry {
        /** Whether its reply goes on to ReadyForQuery, even after an error. */
        boolean endsReady() {
            return Backend.completes(type, Backend.READY);
        }
    }

    private record Task(BooleanSupplier work, Runnable abandon) implements Entry {}

    /** Drops a successful reply. */
    public static final Handler SILENT = message -> {};

    private final Buffer toDatabase;
    private final Buffer toClient;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private final Handler relay;
    private boolean failing;
    private boolean executedSinceSync;

    public Conversation(Buffer toDatabase, Buffer toClient) {
        this.toDatabase = toDatabase;
        this.toClient = toClient;
        this.relay = new Handler() {
            @Override
            public void reply(Message message) {
                toClient.relay(message);
            }

            @Override
            public ErrorResponse error(ErrorResponse error) {
                return error;
            }
        };
    }

    /** Whether all requests up to the next Sync would be skipped. They are then dropped instead of sent. */
    public boolean isFailing() {
        return failing;
    }

    public boolean isQuiet() {
        return entries.isEmpty();
    }

    /** Whether every request has been answered, and no Execute is waiting for its Sync. */
    public boolean isSynced() {
        return isQuiet() && !executedSinceSync && !failing;
    }

    /** Passes a client's message on as it is, and its reply back. */
    public void relay(Message request) {
        switch (request.type()) {
            case Frontend.PARSE,
                    Frontend.BIND,
                    Frontend.DESCRIBE,
                    Frontend.EXECUTE,
                    Frontend.CLOSE,
                    Frontend.QUERY,
                    Frontend.FUNCTION_CALL,
                    Frontend.SYNC -> {
                if (expect(request.type(), relay)) {
                    toDatabase.relay(request);
                }
            }
            case Frontend.COPY_DATA, Frontend.COPY_DONE, Frontend.COPY_FAIL, Frontend.FLUSH, Frontend.TERMINATE ->
                toDatabase.relay(request);
            default -> throw request.unexpected();
        }
    }

    /** Sends a request whose reply goes to the client as it is. */
    public void send(Frontend.Request request) {
        send(request, relay);
    }

    public void send(Frontend.Request request, Handler handler) {
        if (expect(request.type(), handler)) {
            request.write(toDatabase);
        }
    }

    public void sync() {
        expect(Frontend.SYNC, relay);
        toDatabase.begin(Frontend.SYNC).end();
    }

    /**
     * Ends the implicit transaction of earlier Executes, before a Query. PostgreSQL 18 would run the Query inside it, and
     * leave it open.
     */
    public void endPipeline() {
        if (executedSinceSync) {
            expect(Frontend.SYNC, SILENT);
            toDatabase.begin(Frontend.SYNC).end();
        }
    }

    /** Has PostgreSQL send the replies so far, without ending an implicit transaction as Sync would. */
    public void flush() {
        toDatabase.begin(Frontend.FLUSH).end();
    }

    /** Does something once all earlier replies are in, unless one of them is an error. */
    public void then(Runnable work) {
        then(
                () -> {
                    work.run();
                    return true;
                },
                () -> {});
    }

    /** Like {@link #then(Runnable)}, for work that is tried again for as long as it returns false. */
    public void then(BooleanSupplier work, Runnable abandon) {
        if (failing) {
            abandon.run();
        } else {
            entries.add(new Task(work, abandon));
        }
    }

    /** Reports an error in its place among the replies, and has PostgreSQL abort the transaction as for one of its own. */
    public void fail(FedbException failure) {
        send(new Frontend.Parse(Frontend.UNNAMED, REFUSAL, List.of()), new Handler() {
            @Override
            public void reply(Message message) {
                throw message.unexpected();
            }

            @Override
            public ErrorResponse error(ErrorResponse error) {
                // PostgreSQL parses a statement before it looks at the transaction's state.
                boolean ignored = error.sqlState().equals(IN_FAILED_TRANSACTION)
                        && !failure.sqlState().equals(SYNTAX_ERROR);
                return ignored ? error : ErrorResponse.of(failure);
            }
        });
        failing = true;
    }

    /** Runs the tasks that are due, and says whether a message can be received now. */
    public boolean catchUp() {
        while (entries.peek() instanceof Task task) {
            if (!task.work().getAsBoolean()) {
                return false;
            }
            entries.remove();
        }
        return !(entries.peek() instanceof Request request) || request.handler().isReady();
    }

    /** Takes PostgreSQL's next message. {@link #catchUp} must have returned true. */
    public void receive(Message message) {
        char type = message.type();
        Request request = entries.peek() instanceof Request first ? first : null;
        if (Backend.isAsynchronous(type)) {
            if (type != Backend.NOTICE || request == null || !request.handler().takesNotice(message)) {
                toClient.relay(message);
            }
        } else if (type == Backend.ERROR) {
            receiveError(request, ErrorResponse.read(message));
        } else if (request == null) {
            throw message.unexpected();
        } else {
            if (Backend.completes(request.type(), type)) {
                entries.remove();
            } else if (type == Backend.COPY_IN && request.type() == Frontend.EXECUTE) {
                // PostgreSQL ignores a Sync that it reads while it waits for COPY data.
                entries.removeIf(Conversation::isSync);
            }
            request.handler().reply(message.rewind());
        }
    }

    private void receiveError(@Nullable Request request, ErrorResponse error) {
        (request == null ? error : request.handler().error(error)).write(toClient);
        if (request == null || request.endsReady()) {
            return;
        }
        while (!entries.isEmpty() && !isSync(entries.element())) {
            Entry skipped = entries.remove();
            if (skipped instanceof Request other) {
                other.handler().abandon();
            } else {
                ((Task) skipped).abandon().run();
            }
        }
        failing |= entries.isEmpty();
    }

    private boolean expect(char type, Handler handler) {
        failing &= type != Frontend.SYNC;
        executedSinceSync = type == Frontend.EXECUTE || (executedSinceSync && type != Frontend.SYNC);
        if (failing) {
            handler.abandon();
        } else {
            entries.add(new Request(type, handler));
        }
        return !failing;
    }

    private static boolean isSync(Entry entry) {
        return entry instanceof Request request && request.type() == Frontend.SYNC;
    }
}
