package io.fedb.server.session;

import io.fedb.protocol.wire.Answer;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Message;
import java.util.List;

/** A session's statement_timeout. PostgreSQL does not report changes, so it is read again after SQL that may make one. */
final class StatementTimeout {
    /** In milliseconds, as bigint. The setting is shown with a unit, unless it is 0. */
    static final String VALUE = "CAST(1000 OPERATOR(pg_catalog.*) pg_catalog.date_part('epoch',"
            + " CAST(pg_catalog.current_setting('statement_timeout') AS interval)) AS bigint)";

    private static final PreparedStatements.Sql READ = new PreparedStatements.Sql("SELECT " + VALUE, List.of());

    private final SqlWatch changes = new SqlWatch(
            "statement_timeout|(reset|discard)\\s+all|set_config\\s*\\(\\s*[^'\\s]",
            "_timeout",
            "set_config",
            "reset",
            "discard");

    private long millis;
    private boolean known = true;
    /** The end of the transaction, or of a savepoint, may undo the change. */
    private boolean changedInTransaction;

    StatementTimeout(long millis) {
        this.millis = millis;
    }

    long millis() {
        return millis;
    }

    boolean isKnown() {
        return known;
    }

    void read(PreparedStatements statements) {
        statements.run(READ, List.of(), message -> {
            if (message.type() == Backend.DATA_ROW) {
                millis = Answer.number(Backend.readTexts(message).get(0));
                known = true;
            }
        });
    }

    void noteRequest(Message message) {
        if (changes.isRunBy(message)) {
            known = false;
            changedInTransaction = true;
        }
    }

    void noteReply(Message message) {
        // The error may be a timeout that a function has since lifted, which must not strike twice.
        known &= millis == 0 || message.type() != Backend.ERROR;
        if (!changedInTransaction) {
            return;
        }
        if (message.type() == Backend.READY && Backend.isIdle(message)) {
            known = false;
            changedInTransaction = false;
        } else if (message.type() == Backend.COMMAND_COMPLETE) {
            known &= !List.of("COMMIT", "ROLLBACK").contains(message.rewind().string());
        }
    }
}
