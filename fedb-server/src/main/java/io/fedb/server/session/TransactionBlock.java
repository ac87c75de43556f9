package io.fedb.server.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import java.util.HashMap;
import java.util.Map;

/**
 * Follows a driver's messages, to know when a Sync cannot commit. In any doubt it says that one can. So a block counts
 * only from an {@link Opening}, or once PostgreSQL has reported it: after a BEGIN that failed, the statement behind it
 * could commit by itself.
 */
final class TransactionBlock {
    /** What a message may do to an open block. */
    enum Effect {
        /** It can neither end the block, nor set or leave a savepoint, nor forbid writing. */
        NONE,
        /** Whether or not it succeeds, all that was written since the last savepoint is undone. */
        ROLLBACK,
        /** Whether or not it succeeds, it ends the block. */
        COMMIT,
        UNKNOWN
    }

    private static final int LONGEST_WORD = "transaction".length();

    private final Conversation conversation;
    private final Map<String, Effect> statements = new HashMap<>();
    private String lastPortal = Frontend.UNNAMED;
    private Effect lastBound = Effect.UNKNOWN;

    private boolean open;
    private boolean executed;
    /** The last request was one that PostgreSQL answers with the transaction's status. */
    private boolean asked;

    private int reported;

    TransactionBlock(Conversation conversation) {
        this.conversation = conversation;
    }

    /** Whether what is sent now runs inside a block, if at all. */
    boolean isOpen() {
        return isReported() ? reported == 'T' : open;
    }

    /** Whether an error has surely aborted the block, and nothing has been sent since. */
    boolean hasFailed() {
        return isReported() && reported == 'E';
    }

    /** Whether PostgreSQL has said that no transaction is open, and nothing has been sent since. */
    boolean isAbsent() {
        return isReported() && reported == 'I';
    }

    /** Whether anything has run since the last Sync. */
    boolean hasExecuted() {
        return executed;
    }

    /** Notes a BEGIN without which PostgreSQL will run nothing up to the next Sync. */
    void noteOpening() {
        notePlan();
        open = true;
    }

    void notePlan() {
        open = isOpen();
        asked = false;
        executed = true;
        lastBound = Effect.UNKNOWN;
    }

    /** Must see every message that is relayed, before it is. */
    Effect noteRequest(Message message) {
        open = isOpen();
        char type = message.rewind().type();
        asked = type == Frontend.SYNC || type == Frontend.QUERY || type == Frontend.FUNCTION_CALL;
        open &= !asked;
        switch (type) {
            case Frontend.PARSE -> {
                String name = message.string();
                // PostgreSQL would keep the earlier statement of that name.
                boolean taken = !name.isEmpty() && statements.containsKey(name);
                statements.put(name, taken ? Effect.UNKNOWN : effectOf(message));
            }
            case Frontend.BIND -> {
                lastPortal = message.string();
                lastBound = statements.getOrDefault(message.string(), Effect.UNKNOWN);
                return lastBound == Effect.ROLLBACK ? Effect.NONE : lastBound;
            }
            case Frontend.EXECUTE -> {
                Effect effect = message.string().equals(lastPortal) ? lastBound : Effect.UNKNOWN;
                open &= effect == Effect.NONE;
                executed = true;
                return effect;
            }
            case Frontend.CLOSE -> {
                if (message.int8() == 'S') {
                    statements.remove(message.string());
                }
            }
            case Frontend.QUERY -> {
                return effectOf(message) == Effect.ROLLBACK ? Effect.ROLLBACK : Effect.UNKNOWN;
            }
            case Frontend.FUNCTION_CALL -> {
                return Effect.UNKNOWN;
            }
            case Frontend.SYNC -> executed = false;
            default -> {}
        }
        return Effect.NONE;
    }

    void noteReply(Message message) {
        if (message.type() == Backend.READY) {
            reported = message.rewind().int8();
        }
    }

    private boolean isReported() {
        return asked && conversation.isQuiet();
    }

    /** Reads the first words of SQL. Inside a block, not even a routine that a query calls can end it. */
    private static Effect effectOf(Message sql) {
        StringBuilder word = new StringBuilder();
        int end = readWord(sql, word);
        return switch (word.toString()) {
            case "select", "insert", "update", "delete", "merge", "with", "values" ->
                sql.holdsIgnoringCase("read_only") ? Effect.UNKNOWN : Effect.NONE;
            case "rollback", "abort" -> Effect.ROLLBACK;
            case "commit", "end" -> Effect.COMMIT;
            case "prepare" -> {
                if (end != 0) {
                    readWord(sql, word.append(' '));
                }
                yield "prepare transaction".contentEquals(word) ? Effect.COMMIT : Effect.UNKNOWN;
            }
            default -> Effect.UNKNOWN;
        };
    }

    /** Appends the next letters in lower case, and gives the byte that follows them. */
    private static int readWord(Message sql, StringBuilder word) {
        int next = sql.int8();
        while (next > 0 && next <= ' ') {
            next = sql.int8();
        }
        for (int left = LONGEST_WORD + 1; left > 0 && Character.isLetter(next); left--) {
            word.append((char) Character.toLowerCase(next));
            next = sql.int8();
        }
        return next;
    }
}
