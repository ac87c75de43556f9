package io.fedb.jdbc.session;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Link;
import io.fedb.protocol.wire.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The link to the server, and the replies that are on their way to pgjdbc.
 *
 * <p>The driver can wait for an answer of its own in the middle of pgjdbc's pipeline: earlier replies are simply kept
 * until pgjdbc reads them. A broken link is an UncheckedIOException, so that no statement's error handling catches it.
 */
final class Wire {
    private final Link link;
    private final Buffer toPgjdbc = new Buffer();
    private final Conversation conversation;
    private Consumer<Message> observer = message -> {};
    private @Nullable ErrorResponse lastError;
    private @Nullable TypeError typeError;
    private History.@Nullable Witness witness;

    Wire(Link link) {
        this.link = link;
        this.conversation = new Conversation(link.outbox(), toPgjdbc);
    }

    /** Shows the observer each message from the server, but rows, once it has been handled. */
    void observe(Consumer<Message> observer) {
        this.observer = observer;
    }

    void reportTo(History.Witness witness) {
        this.witness = witness;
    }

    History.Witness witness() {
        if (witness == null) {
            throw Message.violation("the enclave has not said what it recovered");
        }
        return witness;
    }

    Conversation conversation() {
        return conversation;
    }

    Buffer toServer() {
        return link.outbox();
    }

    Buffer toPgjdbc() {
        return toPgjdbc;
    }

    /** Whether an error that ends the connection has come, and waits for pgjdbc to read it. */
    boolean hasEnded() {
        return lastError != null && lastError.isFatal();
    }

    /** The first that has come since the last call. Its place holds only until pgjdbc reads. */
    @Nullable
    TypeError takeTypeError() {
        TypeError first = typeError;
        typeError = null;
        return first;
    }

    /** Waits for the answer to a HELLO, UNLOCK or LEASE that has been written. */
    <T> T answer(char type, Function<Message, T> reader) {
        try {
            link.flush();
            while (true) {
                Message answer = deliver();
                if (answer != null) {
                    if (answer.type() != type) {
                        throw new IOException(answer.unexpected());
                    }
                    return reader.apply(answer);
                }
                link.fill();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    lastError != null && lastError.isFatal() ? new IOException(lastError.toException()) : e);
        }
    }

    /** Sends what has been written, without waiting for the replies. */
    void push() {
        try {
            link.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until all that has been sent is answered. After an error, which pgjdbc will see too, it throws that. */
    void awaitReplies() {
        conversation.flush();
        try {
            link.flush();
            for (receive(); !conversation.isQuiet(); receive()) {
                link.fill();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (conversation.isFailing()) {
            throw lastError == null ? new FedbException("25P02", "a statement failed") : lastError.toException();
        }
    }

    /** Handles the messages that have arrived. */
    void receive() throws IOException {
        Message answer = deliver();
        if (answer != null) {
            throw new IOException(answer.unexpected());
        }
    }

    /** Stops at a message that stands outside the order of requests, and returns it. */
    private @Nullable Message deliver() throws IOException {
        try {
            for (Message message;
                    conversation.catchUp() && (message = link.inbox().poll()) != null; ) {
                char type = message.type();
                if (type == Extension.HEIGHT) {
                    witness().sawCommit(message.int64());
                    continue;
                }
                if (Extension.isFromServer(type) && type != Extension.ROWS) {
                    return message;
                }
                int start = toPgjdbc.size();
                conversation.receive(message);
                if (type == Backend.ERROR) {
                    lastError = ErrorResponse.read(message);
                    if (typeError == null && TypeError.is(lastError)) {
                        typeError = new TypeError(start, toPgjdbc.size());
                    }
                }
                if (type != Backend.DATA_ROW && type != Extension.ROWS) {
                    observer.accept(message.rewind());
                }
            }
            return null;
        } catch (FedbException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
