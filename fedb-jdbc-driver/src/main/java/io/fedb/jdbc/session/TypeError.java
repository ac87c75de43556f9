package io.fedb.jdbc.session;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import java.util.Set;

/**
 * An error among the replies that pgjdbc has yet to read, by its place there. A statement that waited for a column's
 * conversion finds another type than it was sent for, and PostgreSQL says so before any fence can ask for a retry.
 */
record TypeError(int start, int end) {
    /** No such assignment, operator, function or cast; text, bytes or a number that the type or domain rejects. */
    private static final Set<String> STATES =
            Set.of("42804", "42883", "42725", "42846", "22P02", "22P03", "22003", "23514");

    static boolean is(ErrorResponse error) {
        return STATES.contains(error.sqlState());
    }

    /** Puts in its place the error on which pgjdbc prepares a statement again. */
    void askForRetry(Buffer replies) {
        byte[] all = new byte[replies.size()];
        replies.moveTo(all, 0, all.length);
        replies.raw(all, 0, start);
        ErrorResponse.of(new FedbException(
                        "26000", "a column became confidential or plain while the statement waited; run it again"))
                .write(replies);
        replies.raw(all, end, all.length - end);
    }
}
