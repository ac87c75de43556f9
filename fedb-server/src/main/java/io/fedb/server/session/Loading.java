package io.fedb.server.session;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fedb.enclave.Stage;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.plan.CopyScript;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.CopyFormat;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Load;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@link Load}: the enclave stores each row's values, and PostgreSQL gets the rows in one COPY. */
final class Loading implements Frontend.Request, Conversation.Handler {
    /** As in {@code COPY person, line 3: ...}, in whichever language has that order. */
    private static final Pattern LINE = Pattern.compile("(?m)^COPY [^,]*, \\D+ (\\d{1,9})\\b");

    private final PlanRunner runner;
    private final CopyScript script;
    private final Buffer data = new Buffer();

    /** Which of the load's rows each line of the COPY is. */
    private final List<Integer> written = new ArrayList<>();

    private Loading(PlanRunner runner, CopyScript script) {
        this.runner = runner;
        this.script = script;
    }

    static void run(PlanRunner runner, Load load) {
        Loading loading = new Loading(runner, load.script());
        Conversation conversation = runner.conversation();
        for (int row = 0; row < load.rows().size(); row++) {
            try {
                loading.add(row, load.rows().get(row));
            } catch (FedbException e) {
                conversation.fail(Load.at(row, e));
                return;
            }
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
        if (script.binary()) {
            CopyFormat.writeBinaryHeader(out);
        }
        out.raw(data.view());
        data.clear();
    }

    @Override
    public void reply(Message message) {
        if (message.type() == Backend.COMMAND_COMPLETE) {
            runner.toClient().relay(message);
        }
    }

    /** PostgreSQL's context counts this COPY's lines, and quotes FIDs. */
    @Override
    public ErrorResponse error(ErrorResponse error) {
        Matcher line = LINE.matcher(error.context());
        int index = line.find() ? Integer.parseInt(line.group(1)) - 1 : -1;
        return index >= 0 && index < written.size()
                ? Load.at(written.get(index), error.withoutContext())
                : error.withoutPosition();
    }

    private void add(int index, Load.Row row) {
        int request = runner.nextRequest();
        int bytes = row.sealedRequest().remaining();
        Stage stage;
        try {
            stage = runner.interrupter().during(() -> runner.enclave().begin(request, row.sealedRequest()));
        } finally {
            runner.enclave().end(request);
        }
        runner.log().note(stage, bytes);
        runner.leaseUpTo(stage.slotsUsed());
        if (script.filter() == CopyScript.NULL || slot(stage, script.filter()) != null) {
            writeRow(stage, row.publicValues().iterator());
            written.add(index);
        }
    }

    private void writeRow(Stage stage, Iterator<Value> publicValues) {
        List<Integer> fields = script.fields();
        if (script.binary()) {
            data.int16(fields.size());
        }
        for (int column = 0; column < fields.size(); column++) {
            int field = fields.get(column);
            if (field == CopyScript.PUBLIC && !publicValues.hasNext()) {
                throw Slots.mismatch();
            }
            byte[] value = field == CopyScript.PUBLIC ? publicValues.next().bytes() : slot(stage, field);
            if (script.binary()) {
                data.value(value);
            } else {
                writeText(value == null || field == CopyScript.PUBLIC ? value : asText(value));
                data.int8(column + 1 < fields.size() ? '\t' : '\n');
            }
        }
    }

    private void writeText(byte @Nullable [] value) {
        if (value == null) {
            data.int8('\\').int8('N');
        } else {
            CopyFormat.writeEscaped(ByteBuffer.wrap(value), (byte) '\t', data);
        }
    }

    private static byte @Nullable [] slot(Stage stage, int index) {
        return index == CopyScript.NULL ? null : new Slots(stage.slots()).value(index);
    }

    /** A FID or a tag. */
    private static byte[] asText(byte[] binary) {
        String text = binary.length == Long.BYTES
                ? Long.toString(ByteBuffer.wrap(binary).getLong())
                : HexFormat.of().formatHex(binary);
        return text.getBytes(US_ASCII);
    }
}
