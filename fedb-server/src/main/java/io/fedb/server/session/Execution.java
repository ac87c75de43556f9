package io.fedb.server.session;

import io.fedb.enclave.Progress;
import io.fedb.enclave.SlotValue;
import io.fedb.enclave.Stage;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.plan.Script;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Field;
import io.fedb.protocol.wire.Formats;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan, which the client sees as a portal.
 *
 * <pre>
 * for each step:   slots from the enclave -> Bind -> Execute -> rows to the enclave -+-> next step
 *                                                      ^------- needs more rows -----+-> sealed rows to the client
 * </pre>
 *
 * <p>Until a pipelined step has started, the client's later messages wait until the portal completes or suspends: a Sync
 * would commit half of it, and an error in the tail must still be able to abort the transaction. {@link Syncs} says
 * when one can go ahead all the same.
 */
final class Execution implements Conversation.Handler {
    private static final int MAX_VECTOR_BYTES = 4 << 20;
    /** A guess at what a later step stores, if it has one row. Several rows may hold any amount. */
    private static final int STEP_BYTES = 128 * 1024;

    private static final int MAX_READ_AHEAD = 16 * 1024;
    private static final Progress NO_ROWS = new Progress(null, 0, Progress.State.DONE, 0);

    private final PlanRunner runner;
    private final Conversation conversation;
    private final int request;
    private final PreparedPlan plan;
    private final Frontend.Bind bind;

    /** Rows from PostgreSQL that the enclave has not seen. */
    private final Buffer rows = new Buffer();

    private int rowCount;
    private int stepIndex;
    private boolean inEnclave;
    private boolean alone;
    private boolean holding;
    private boolean suspended;
    private boolean abandoned;
    private Progress.State state = Progress.State.NEEDS_INPUT;
    private long wantedRows;
    private int lastRead;
    /** The step's command tag, once PostgreSQL has sent all its rows. */
    private @Nullable String tag;

    private @Nullable FedbException failure;
    private int maxRows;
    private long rowsSent;
    private long rowsForNextStep;
    private long rowsInserted;

    /** It is alone if nothing else has run since the last Sync. */
    Execution(PlanRunner runner, int request, PreparedPlan plan, Frontend.Bind bind, boolean alone) {
        this.alone = alone;
        this.runner = runner;
        this.conversation = runner.conversation();
        this.request = request;
        this.plan = plan;
        this.bind = bind;
    }

    int request() {
        return request;
    }

    String portal() {
        return bind.portal();
    }

    /** Whether the client's later messages must wait. */
    boolean isHolding() {
        return holding;
    }

    boolean isSuspended() {
        return suspended;
    }

    void start(Extension.Run run) {
        maxRows = run.maxRows();
        inEnclave = run.needsEnclave();
        try {
            int bytes = run.sealedRequest().remaining();
            startStep(
                    inEnclave
                            ? runner.interrupter()
                                    .during(() -> runner.enclave().begin(request, run.sealedRequest(), logsNext(bytes)))
                            : withoutEnclave(),
                    bytes);
        } catch (FedbException e) {
            fail(e);
        }
    }

    /** Goes on with a suspended portal. */
    void fetch(int rows) {
        maxRows = rows;
        rowsSent = 0;
        suspended = false;
        alone = false;
        holding = true;
        conversation.then(this::proceed, this::abandon);
    }

    @Override
    public void reply(Message message) {
        switch (message.type()) {
            case Backend.DATA_ROW -> {
                if (!step().reporting()) {
                    rows.relay(message);
                    rowCount++;
                }
            }
            case Backend.COMMAND_COMPLETE -> tag = message.string();
            case Backend.PORTAL_SUSPENDED -> {}
            default -> throw message.unexpected();
        }
    }

    @Override
    public boolean takesNotice(Message notice) {
        return step().reporting() && Reports.toRow(notice, step().columns().size(), rows);
    }

    @Override
    public boolean isReady() {
        boolean hasRoom = rowCount < runner.vectorSize() && rows.size() < MAX_VECTOR_BYTES;
        return (hasRoom && state != Progress.State.HAS_OUTPUT) || advance();
    }

    @Override
    public void abandon() {
        abandoned = true;
        holding = false;
        runner.drop(this);
    }

    /** Each slot of such a plan is a fragment of its SQL, so there are no more of them than of those. */
    private Stage withoutEnclave() {
        if (!isPipelined() || !step().columns().isEmpty()) {
            throw Message.violation("a plan that needs the enclave came without a request");
        }
        return new Stage(Collections.nCopies(step().sql().size(), new SlotValue.Value(null)), 0, 0, false, null);
    }

    private void startStep(Stage stage, int bytes) {
        runner.log().note(stage, bytes);
        runner.leaseUpTo(stage.slotsUsed());
        state = Progress.State.NEEDS_INPUT;
        if (finishesUpsert() && rowsForNextStep == 0) {
            tag = "UPDATE 0";
            conversation.then(this::proceed, this::abandon);
            return;
        }
        PreparedPlan suited = plan.suiting(stepIndex, new Slots(stage.slots()));
        BoundStep bound = new BoundStep(suited, stepIndex, bind.values(), stage.slots());
        PreparedStatements statements = runner.statements();
        boolean unchecked = !step().columns().isEmpty() && !(bound.isReusable() && statements.has(bound.sql()));
        String name = bound.isReusable() ? statements.prepare(bound.sql()) : statements.prepareOnce(bound.sql());
        holding = unchecked || !isPipelined();
        if (unchecked && !step().reporting()) {
            checkColumns(name, bound.sql());
        }
        conversation.send(new Frontend.Bind(stepPortal(), name, bound.values(), formats()), Conversation.SILENT);
        wantedRows = stage.wantedRows();
        tag = null;
        read();
    }

    /** The enclave would misread a plain column whose type changed after the driver planned. */
    private void checkColumns(String statement, PreparedStatements.Sql sql) {
        List<Integer> expected =
                step().columns().stream().map(Script.Column::typeOid).toList();
        conversation.send(new Frontend.Named(Frontend.DESCRIBE, false, statement), message -> {
            if (message.type() != Backend.PARAMETER_DESCRIPTION
                    && !Backend.readFields(message).stream()
                            .map(Field::typeOid)
                            .toList()
                            .equals(expected)) {
                runner.statements().forget(sql);
                failure = new FedbException("26000", "a column's type has changed; run the statement again");
            }
        });
    }

    private void read() {
        lastRead = rowsToRead();
        conversation.send(new Frontend.Execute(stepPortal(), lastRead), this);
        conversation.then(this::proceed, () -> {});
        if (holding) {
            boolean readsAll = lastRead == 0 && maxRows == 0 && stepIndex == 0;
            runner.awaitRows(
                    this, isLastStep(), alone && readsAll && plan.script().onlyReads());
        }
    }

    /** No more than the client or a LIMIT needs, but in growing batches while the tail keeps asking. */
    private int rowsToRead() {
        long forClient = isLastStep() && !step().columns().isEmpty() ? rowsLeft() : 0;
        long needed = wantedRows == 0 || forClient == 0 ? wantedRows + forClient : Math.min(wantedRows, forClient);
        if (needed == 0) {
            return 0;
        }
        boolean exact = step().locking() || isPipelined();
        long ahead = exact ? 0 : Math.min(4L * lastRead, MAX_READ_AHEAD);
        return (int) Math.min(Math.max(needed, ahead), Integer.MAX_VALUE);
    }

    /** Decides what follows a batch of PostgreSQL's rows; false while the client is too far behind. */
    private boolean proceed() {
        if (!advance()) {
            return false;
        }
        if (abandoned) {
            return true;
        }
        if (failure != null) {
            fail(failure);
        } else if (state == Progress.State.DONE && isLastStep()) {
            finish();
        } else if (isOver()) {
            nextStep();
        } else if (isFull()) {
            holding = false;
            suspended = true;
            Backend.writeEmpty(runner.toClient(), Backend.PORTAL_SUSPENDED);
        } else if (holding) {
            read();
        } else {
            throw Message.violation("a pipelined plan got only some of its rows");
        }
        return true;
    }

    /** Feeds the enclave the rows so far and passes its output on; false while the client is too far behind. */
    private boolean advance() {
        while (!isOver() && !isFull() && (!rows.isEmpty() || tag != null || state == Progress.State.HAS_OUTPUT)) {
            if (runner.isClientBehind()) {
                return false;
            }
            try {
                // A plan that does not hold only moves values, and could report no error.
                accept(holding ? runner.interrupter().during(this::feed) : feed());
            } catch (FedbException e) {
                failure = e;
            }
            rows.clear();
            rowCount = 0;
        }
        if (isOver()) {
            rows.clear();
            rowCount = 0;
        }
        return true;
    }

    private Progress feed() {
        return inEnclave
                ? runner.enclave().advance(request, rows.view(), tag != null, isLastStep() ? rowsLeft() : 0)
                : NO_ROWS;
    }

    private boolean isOver() {
        return abandoned || failure != null || state == Progress.State.DONE || state == Progress.State.REPEAT;
    }

    private void accept(Progress progress) {
        state = progress.state();
        wantedRows = progress.wantedRows();
        rowsForNextStep = progress.rowCount();
        byte[] sealed = progress.sealedRows();
        if (sealed != null) {
            rowsSent += progress.rowCount();
            runner.toClient()
                    .begin(Extension.ROWS)
                    .raw(sealed, 0, sealed.length)
                    .end();
        }
    }

    private void finish() {
        holding = false;
        runner.complete(this);
        if (finishesUpsert()) {
            // With RETURNING, the last step gives the inserted rows too.
            tag = "INSERT 0 " + (countInTag() + (step().columns().isEmpty() ? rowsInserted : 0));
        }
        boolean query =
                tag == null || (tag.startsWith("SELECT") && !step().columns().isEmpty());
        Backend.writeCommandComplete(runner.toClient(), query ? "SELECT " + rowsSent : String.valueOf(tag));
    }

    private void nextStep() {
        if (state == Progress.State.DONE) {
            rowsInserted = step().reporting() ? countInTag() : 0;
            stepIndex++;
        } else {
            conversation.send(new Frontend.Named(Frontend.CLOSE, true, stepPortal()), Conversation.SILENT);
            stepIndex = 0;
        }
        lastRead = 0;
        try {
            startStep(
                    runner.interrupter()
                            .during(() -> runner.enclave().nextStage(request, rowsForNextStep <= 1 && logsNext(0))),
                    rowsForNextStep <= 1 ? STEP_BYTES : Session.HIGH_WATER);
        } catch (FedbException e) {
            fail(e);
        }
    }

    private void fail(FedbException cause) {
        if (failure != null && !holding) {
            // Later statements have already gone to PostgreSQL. Only ending the connection is an honest answer.
            throw cause;
        }
        holding = false;
        runner.drop(this);
        conversation.fail(cause);
    }

    private Formats formats() {
        if (step().reporting()) {
            return Formats.TEXT;
        }
        List<Boolean> binary = new ArrayList<>(step().columns().size());
        for (Script.Column column : step().columns()) {
            binary.add(column.output() == Script.Column.BINARY || bind.results().isBinary(column.output()));
        }
        return new Formats(binary);
    }

    private Script.Step step() {
        if (stepIndex >= plan.script().steps().size()) {
            throw Message.violation("a script has fewer steps than its program has stages");
        }
        return plan.script().steps().get(stepIndex);
    }

    private boolean finishesUpsert() {
        return stepIndex > 0 && plan.script().steps().get(stepIndex - 1).reporting();
    }

    private long countInTag() {
        return Backend.countIn(String.valueOf(tag));
    }

    /** Whether the log would be flushed right after this step anyway, so that one crossing can do both. */
    private boolean logsNext(int bytes) {
        return isLastStep() && runner.isSyncNext() && runner.log().canKeep(bytes) && !runner.defersLog();
    }

    private boolean isPipelined() {
        return isLastStep() && plan.script().pipelined();
    }

    private boolean isLastStep() {
        return stepIndex == plan.script().steps().size() - 1;
    }

    private String stepPortal() {
        return isLastStep() ? bind.portal() : Frontend.UNNAMED;
    }

    /** How many more rows the client will take; 0 for any number. */
    private int rowsLeft() {
        return maxRows == 0 ? 0 : (int) (maxRows - rowsSent);
    }

    private boolean isFull() {
        return maxRows != 0 && rowsSent >= maxRows;
    }
}
