package io.fedb.server.session;

import io.fedb.enclave.Stage;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Load;
import io.fedb.protocol.wire.Message;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@link Load}: the enclave stores the rows' values, and PostgreSQL gets the rows in one COPY. */
final class Loading implements Frontend.Request, Conversation.Handler {
    /** As in {@code COPY person, line 3: ...}, in whichever language has that order. */
    private static final Pattern LINE = Pattern.compile("(?m)^COPY [^,]*, \\D+ (\\d{1,9})\\b");

    private final Buffer toClient;
    private final CopyRows rows;

    private Loading(Buffer toClient, CopyRows rows) {
        this.toClient = toClient;
        this.rows = rows;
    }

    static void run(PlanRunner runner, Load load) {
        Conversation conversation = runner.conversation();
        Loading loading;
        try {
            Stage stage =
                    runner.interrupter().during(() -> runner.enclave().begin(runner.nextRequest(), load.sealedBatch()));
            runner.log().note(stage, load.sealedBatch().remaining());
            runner.leaseUpTo(stage.slotsUsed());
            loading = new Loading(runner.toClient(), new CopyRows(load, new Slots(stage.slots())));
        } catch (FedbException e) {
            conversation.fail(e);
            return;
        }
        runner.statements().prepareOnce(new PreparedStatements.Sql(load.script().sql(), List.of()));
        conversation.send(Frontend.Bind.NOTHING, Conversation.SILENT);
        conversation.send(loading, loading);
    }

    /** Not an Execute, since its data is already on the way and PostgreSQL will heed the next Sync. */
    @Override
    public char type() {
        return Extension.LOAD;
    }

    @Override
    public void write(Buffer out) {
        new Frontend.Execute(Frontend.UNNAMED, 0).write(out);
        writeFields(out.begin(Frontend.COPY_DATA));
        out.end();
        out.begin(Frontend.COPY_DONE).end();
    }

    @Override
    public void writeFields(Buffer out) {
        rows.moveTo(out);
    }

    @Override
    public void reply(Message message) {
        if (message.type() == Backend.COMMAND_COMPLETE) {
            toClient.relay(message);
        }
    }

    /** PostgreSQL's context counts this COPY's lines, and quotes FIDs. */
    @Override
    public ErrorResponse error(ErrorResponse error) {
        Matcher line = LINE.matcher(error.context());
        int row = line.find() ? rows.rowAt(Integer.parseInt(line.group(1))) : -1;
        return row >= 0 ? Load.at(row, error.withoutContext()) : error.aboutOwnSql();
    }
}
