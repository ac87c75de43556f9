package io.fedb.server.session;

import io.fedb.enclave.EnclaveSession;
import io.fedb.enclave.LogRecord;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Load;
import io.fedb.protocol.wire.Message;
import io.fedb.server.store.Instance;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The plans and open portals of a session whose driver holds the key. */
final class PlanRunner {
    private final Instance instance;
    private final EnclaveSession enclave;
    private final Conversation conversation;
    private final Buffer toClient;
    private final Buffer fromClient;
    private final PreparedStatements statements;
    private final CommitLog log;
    private final TransactionBlock block;
    private final Syncs syncs;
    private final Opening opening;
    private final Interrupter interrupter;
    private final StatementTimeout timeout;
    /** It errs towards true, which only costs a copy of some records. */
    private final SqlWatch preparing = new SqlWatch("prepare(\\s+transaction|\\s*(--|/\\*))", "prepare");

    private final Map<Integer, PreparedPlan> plans = new HashMap<>();
    private final Map<String, Execution> portals = new HashMap<>();
    private @Nullable Execution latest;
    private int requests;
    private boolean readingTimeout;

    PlanRunner(
            Instance instance,
            EnclaveSession enclave,
            Conversation conversation,
            Session.Buffers buffers,
            Interrupter interrupter,
            StatementTimeout timeout) {
        this.interrupter = interrupter;
        this.timeout = timeout;
        this.instance = instance;
        this.enclave = enclave;
        this.conversation = conversation;
        this.toClient = buffers.toClient();
        this.fromClient = buffers.fromClient();
        this.block = new TransactionBlock(conversation);
        this.syncs = new Syncs(conversation, buffers, block);
        this.statements = new PreparedStatements(conversation);
        this.opening = new Opening(statements, buffers);
        this.log = new CommitLog(enclave, statements, instance.epoch(), instance.checkpointer(), this::tellHeight);
    }

    /** Notes a commit, if the height is not 0, and lets the driver know of the highest so far. */
    void tellHeight(long committed) {
        toClient.begin(Extension.HEIGHT).int64(instance.noteCommit(committed)).end();
    }

    void prepare(Extension.Prepare prepare) {
        if (plans.size() >= Extension.MAX_PLANS) {
            throw Message.violation("too many plans are prepared");
        }
        enclave.prepare(prepare.plan(), prepare.sealedProgram());
        plans.put(prepare.plan(), new PreparedPlan(prepare.script(), instance.collector()::isDamaged));
    }

    void forget(int plan) {
        plans.remove(plan);
        enclave.forget(plan);
    }

    void run(Extension.Run run) {
        PreparedPlan plan = plans.get(run.plan());
        if (plan == null) {
            throw Message.violation("a plan is run that was not prepared");
        }
        if (conversation.isFailing()) {
            return;
        }
        boolean alone = !block.hasExecuted();
        block.notePlan();
        if (!timeout.isKnown()) {
            runOnceTimeoutIsRead(run.detached());
            return;
        }
        interrupter.start(timeout.millis());
        log.flushIfLarge();
        close(run.bind().portal());
        latest = new Execution(this, nextRequest(), plan, run.bind(), alone);
        portals.put(latest.portal(), latest);
        latest.start(run);
    }

    void load(Load load) {
        if (!conversation.isFailing()) {
            block.notePlan();
            interrupter.start(timeout.isKnown() ? timeout.millis() : 0);
            log.flushIfLarge();
            close(Frontend.UNNAMED);
            Loading.run(this, load);
        }
    }

    int nextRequest() {
        return ++requests;
    }

    /** Takes a message that goes to PostgreSQL as it is, unless it is an Execute of a plan's portal. */
    void relay(Message message) {
        if (!portals.isEmpty() && !conversation.isFailing()) {
            if (message.type() == Frontend.EXECUTE) {
                Frontend.Execute execute = Frontend.Execute.read(message);
                Execution suspended = portals.get(execute.portal());
                if (suspended != null) {
                    latest = suspended;
                    block.notePlan();
                    interrupter.start(timeout.millis());
                    suspended.fetch(execute.maxRows());
                    conversation.flush();
                    return;
                }
            } else if (message.type() == Frontend.BIND) {
                close(message.string());
            } else if (message.type() == Frontend.CLOSE && message.int8() == 'P') {
                close(message.string());
            }
        }
        if (message.type() == Frontend.QUERY && block.isAbsent() && log.isEmpty() && opening.sendFor(message)) {
            block.noteOpening();
            return;
        }
        logBefore(message);
        timeout.noteRequest(message);
        if (preparing.isRunBy(message)) {
            logOutsideTransaction();
        }
        if (message.type() == Frontend.SYNC) {
            syncs.relay(message);
        } else {
            conversation.relay(message);
        }
    }

    /** Whether the log can wait for a later statement of the transaction. */
    boolean defersLog() {
        return block.isOpen() && log.canWait();
    }

    /**
     * Has PostgreSQL send its replies to a plan that holds the client back. Where it is harmless, the client's Sync goes
     * along, which spares it a trip of its own.
     *
     * @param finished whether the plan would be none the worse if its implicit transaction ended now
     */
    void awaitRows(Execution execution, boolean lastStep, boolean finished) {
        if (lastStep && isSyncNext() && syncs.canSendEarly() && (defersLog() || (finished && log.isEmpty()))) {
            syncs.sendEarly(execution);
        } else {
            conversation.flush();
        }
    }

    /** Fails the running plan before its next request, if it has been cancelled or its time is up. */
    void stopIfInterrupted() {
        // Behind a Sync the failure could be a second one. The plan's next call into the enclave notices instead.
        FedbException failure = isHolding() && !syncs.isHolding() ? interrupter.failure() : null;
        if (failure != null && !conversation.isFailing()) {
            conversation.fail(failure);
        }
    }

    /** Sees each message from PostgreSQL before it is handled. */
    void observe(Message message) {
        log.observe(message);
        block.noteReply(message);
        opening.observe(message);
        statements.observe(message);
        timeout.noteReply(message);
        if (message.type() == Backend.READY && Backend.isIdle(message) && !portals.isEmpty()) {
            portals.values().stream().filter(Execution::isSuspended).toList().forEach(this::drop);
        }
    }

    /** Whether the client's next message must wait. */
    boolean isHolding() {
        return readingTimeout || syncs.isHolding() || (latest != null && latest.isHolding());
    }

    boolean keepsRequest() {
        return readingTimeout;
    }

    void complete(Execution execution) {
        portals.remove(execution.portal(), execution);
    }

    void drop(Execution execution) {
        complete(execution);
        enclave.end(execution.request());
    }

    void leaseUpTo(long slot) {
        instance.leaseUpTo(slot);
    }

    boolean isSyncNext() {
        Message next = fromClient.peek();
        return next != null && next.type() == Frontend.SYNC;
    }

    int vectorSize() {
        return instance.vectorSize();
    }

    boolean isClientBehind() {
        return toClient.size() >= Session.HIGH_WATER;
    }

    Interrupter interrupter() {
        return interrupter;
    }

    EnclaveSession enclave() {
        return enclave;
    }

    Conversation conversation() {
        return conversation;
    }

    Buffer toClient() {
        return toClient;
    }

    PreparedStatements statements() {
        return statements;
    }

    CommitLog log() {
        return log;
    }

    /**
     * Inside a block, one record serves all the statements up to the next that could commit or set a savepoint. So an
     * error or a rollback undoes all that has not been logged.
     */
    private void logBefore(Message message) {
        boolean failed = block.hasFailed();
        boolean deferring = defersLog();
        TransactionBlock.Effect effect = block.noteRequest(message);
        if (log.isEmpty() || (deferring && effect == TransactionBlock.Effect.NONE)) {
            return;
        }
        if (failed || effect == TransactionBlock.Effect.ROLLBACK) {
            log.discard();
        } else if (effect == TransactionBlock.Effect.COMMIT) {
            syncs.beforeCommit(log::flush);
        } else {
            log.flush();
            boolean simple = message.type() == Frontend.QUERY || message.type() == Frontend.FUNCTION_CALL;
            if (simple && !conversation.isFailing()) {
                // After an error in the append, PostgreSQL would skip the message and wait for a Sync.
                conversation.endPipeline();
            }
        }
    }

    private void runOnceTimeoutIsRead(Extension.Run run) {
        readingTimeout = true;
        interrupter.start(0);
        timeout.read(statements);
        conversation.then(
                () -> {
                    readingTimeout = false;
                    run(run);
                    return true;
                },
                () -> readingTimeout = false);
        conversation.flush();
    }

    private void logOutsideTransaction() {
        for (LogRecord record = enclave.reseal(0); record != null; record = enclave.reseal(record.ticket() + 1)) {
            instance.sideLog().append(record.sealed());
        }
    }

    /** The portal's execution may still be waiting for its rows, so it ends in its turn. */
    private void close(String portal) {
        Execution closed = portals.remove(portal);
        if (closed != null) {
            conversation.then(
                    () -> {
                        if (closed.isSuspended()) {
                            drop(closed);
                        }
                        return true;
                    },
                    () -> drop(closed));
        }
    }
}
