package io.fedb.server.session;

import io.fedb.enclave.EnclaveSession;
import io.fedb.enclave.LogRecord;
import io.fedb.enclave.Stage;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import io.fedb.server.CrashPoint;
import io.fedb.server.checkpoint.Checkpointer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * One session's half of the commit protocol: every FID that PostgreSQL can show has its value in the log.
 *
 * <p>Plans never end a transaction or a savepoint, so a run of them can share one record, as long as it is appended
 * before anything reaches PostgreSQL that could. The record then commits or rolls back with the rows that it belongs to.
 */
final class CommitLog {
    private static final PreparedStatements.Sql APPEND =
            new PreparedStatements.Sql("SELECT fedb.append($1, $2)", List.of(Type.BIGINT.oid(), Type.BYTEA.oid()));

    private static final List<String> TAGS_WITHOUT_COMMIT =
            List.of("SELECT ", "INSERT ", "UPDATE ", "DELETE ", "MERGE ", "COPY ", "SAVEPOINT", "RELEASE");
    private static final long RECORD_BYTES = 8 << 20;

    /** pgjdbc answers a stale statement's error by repeating its COMMIT, which would succeed with nothing to commit. */
    private static final Conversation.Handler BINDING = new Conversation.Handler() {
        @Override
        public void reply(Message bound) {}

        @Override
        public ErrorResponse error(ErrorResponse error) {
            return error.meansStalePlan()
                    ? ErrorResponse.of(new FedbException(
                            "40001", "a routine has deallocated FEDB's statements; run the transaction again"))
                    : error.aboutOwnSql();
        }
    };

    private final EnclaveSession enclave;
    private final PreparedStatements statements;
    private final Value epoch;
    private final Checkpointer checkpointer;

    /** Records that came with a stage, and wait for the flush. */
    private final Queue<LogRecord> sealed = new ArrayDeque<>();

    /** The tickets of records that will never be appended. */
    private final Queue<Long> undone = new ArrayDeque<>();

    private final LongConsumer onCommit;

    private long unloggedBytes;
    /** The records of the open transaction; none if the first is 0. */
    private long firstTicket;

    private long lastTicket;
    private long unsettledBytes;
    /** That of the last record, unless something may have undone it or a crash could. */
    private long sureHeight;

    private boolean justRolledBack;
    private boolean mayHaveCommitted;

    /** The consumer gets the height of each record that has surely committed for good. */
    CommitLog(
            EnclaveSession enclave,
            PreparedStatements statements,
            long epoch,
            Checkpointer checkpointer,
            LongConsumer onCommit) {
        this.onCommit = onCommit;
        this.checkpointer = checkpointer;
        this.enclave = enclave;
        this.statements = statements;
        this.epoch = Value.bigint(epoch);
    }

    /** Notes what a stage has stored, which is about this many bytes if anything. */
    void note(Stage stage, long bytes) {
        if (stage.record() != null) {
            sealed.add(stage.record());
            unloggedBytes = 0;
        } else if (stage.put()) {
            unloggedBytes += bytes;
        }
    }

    /** Whether a record with this much more could wait here. A large one must take its turn in the heap. */
    boolean canKeep(int bytes) {
        return unloggedBytes + bytes < Session.HIGH_WATER;
    }

    boolean isEmpty() {
        return unloggedBytes == 0 && sealed.isEmpty();
    }

    boolean canWait() {
        return sealed.isEmpty() && canKeep(0);
    }

    /** Gives up the values that are not logged yet, whose statements are being undone. */
    void discard() {
        drain(record -> undone.add(record.ticket()));
    }

    /** Keeps the record of a long batch to a moderate size. */
    void flushIfLarge() {
        if (unloggedBytes >= RECORD_BYTES) {
            flush();
        }
    }

    /** Phase 1. */
    void flush() {
        drain(this::append);
    }

    private void drain(Consumer<LogRecord> consumer) {
        while (!sealed.isEmpty()) {
            consumer.accept(sealed.remove());
        }
        LogRecord record = unloggedBytes == 0 ? null : enclave.flushLog();
        unloggedBytes = 0;
        if (record != null) {
            consumer.accept(record);
        }
    }

    private void append(LogRecord record) {
        long ticket = record.ticket();
        long height = record.height();
        int size = record.sealed().length;
        CrashPoint.BEFORE_APPEND.reach();
        statements.run(APPEND, List.of(epoch, Value.binary(record.sealed())), BINDING, new Conversation.Handler() {
            @Override
            public void reply(Message message) {
                CrashPoint.AFTER_APPEND.reach();
                if (message.type() == Backend.DATA_ROW) {
                    sureHeight = isTrue(message) ? height : 0;
                }
                firstTicket = firstTicket == 0 ? ticket : firstTicket;
                unsettledBytes += lastTicket == ticket ? 0 : size;
                lastTicket = ticket;
            }

            /** The error has also undone the statements that wrote these FIDs. */
            @Override
            public void abandon() {
                undone.add(ticket);
            }
        });
    }

    /**
     * Phase 2. Values are freed only after an explicit ROLLBACK with nothing before it that might have committed them,
     * as a procedure can. Any other outcome counts as a commit. Records stay unsettled until their transaction has
     * surely ended, since preparing it needs them again.
     */
    void observe(Message message) {
        // Until now, earlier statements could still return these values.
        while (message.type() == Backend.READY && !undone.isEmpty()) {
            long ticket = undone.remove();
            enclave.settle(ticket, ticket, true);
        }
        if (firstTicket == 0 || Backend.isAsynchronous(message.type())) {
            return;
        }
        boolean afterRollback = justRolledBack;
        justRolledBack = false;
        if (message.type() == Backend.READY && Backend.isIdle(message)) {
            settle(afterRollback && !mayHaveCommitted);
        } else if (message.type() == Backend.ERROR) {
            sureHeight = 0;
        } else if (message.type() == Backend.COMMAND_COMPLETE) {
            justRolledBack = message.is("ROLLBACK");
            boolean committed = message.is("COMMIT");
            if (!cannotCommit(message)) {
                mayHaveCommitted |= !justRolledBack;
                sureHeight = committed ? sureHeight : 0;
            }
            if (committed || message.is("PREPARE TRANSACTION")) {
                settle(false);
            }
        }
    }

    private static boolean isTrue(Message row) {
        row.int16();
        return row.bytes()[0] == 't';
    }

    private static boolean cannotCommit(Message complete) {
        for (String tag : TAGS_WITHOUT_COMMIT) {
            if (complete.startsWith(tag)) {
                return true;
            }
        }
        return false;
    }

    private void settle(boolean aborted) {
        if (!aborted) {
            CrashPoint.AFTER_COMMIT.reach();
        }
        if (aborted || unsettledBytes > RECORD_BYTES) {
            enclave.settle(firstTicket, lastTicket, aborted);
        } else {
            enclave.committed(lastTicket);
        }
        if (sureHeight != 0) {
            onCommit.accept(sureHeight);
            sureHeight = 0;
        }
        firstTicket = 0;
        mayHaveCommitted = false;
        // Records that rolled back count too: they take space until the checkpoint vacuums.
        checkpointer.noteLogged(unsettledBytes);
        unsettledBytes = 0;
    }
}
