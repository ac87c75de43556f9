package io.fedb.jdbc.session;

import io.fedb.jdbc.session.Statements.Planned;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Formats;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.copy.CopyOptions;
import io.fedb.sql.copy.CopyReader;
import io.fedb.sql.copy.CopyWriter;
import io.fedb.sql.plan.LoadPlanner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plays one COPY to pgjdbc: its rows go in by the batch or through a planned INSERT each, or come out of a planned query. */
final class Copy {
    /** Replies are collected this often, so that neither side's buffers fill. */
    private static final int ROWS_IN_FLIGHT = 500;

    private final Wire wire;
    private final Conversation conversation;
    private final Buffer toPgjdbc;
    private final Statements statements;
    private final CopyOptions options;
    private final CopyReader reader;
    private final Planned planned;
    private @Nullable Loader loader;
    private long rowsSent;
    private long count;

    Copy(Wire wire, Statements statements, Planned planned, CopyOptions options) {
        this.wire = wire;
        this.conversation = wire.conversation();
        this.toPgjdbc = wire.toPgjdbc();
        this.statements = statements;
        this.planned = planned;
        this.options = options;
        this.reader = CopyReader.of(options, this::insert);
    }

    /** Runs a COPY TO STDOUT, which then needs only a Sync. */
    void runOut() {
        CopyWriter writer = new CopyWriter(options, toPgjdbc);
        Portal portal = bind(List.of());
        conversation.then(() -> {
            announce(Backend.COPY_OUT);
            writer.start();
        });
        portal.executeInto(message -> {
            if (message.type() == Backend.DATA_ROW) {
                writer.row(message);
                count++;
            } else {
                writer.finish();
                Backend.writeEmpty(toPgjdbc, Backend.COPY_DONE);
                complete();
            }
        });
    }

    /** Starts a COPY FROM STDIN. Its messages must then go to {@link #take}. */
    void startIn(@Nullable String condition) {
        LoadPlanner.Load load = statements.planLoad(planned.statement(), condition, options.isBinary());
        if (load != null) {
            Plans.Batch batch = statements.batch(planned.statement(), load);
            loader = new Loader(wire, batch, load.refersToItself(), stored -> count += stored);
        }
        conversation.then(() -> announce(Backend.COPY_IN));
    }

    /** Takes CopyData, CopyDone or CopyFail. */
    void take(Message message) {
        if (message.type() == Frontend.COPY_FAIL) {
            throw new FedbException("57014", "COPY from stdin was cancelled");
        }
        try {
            if (message.type() == Frontend.COPY_DATA) {
                reader.read(message.rest());
            } else {
                reader.finish();
                if (loader != null) {
                    loader.finish();
                }
                conversation.then(this::complete);
            }
        } catch (FedbException e) {
            throw new FedbException(e.sqlState(), e.getMessage() + where(reader.line()));
        }
    }

    private void insert(List<Value> values) {
        long line = reader.line();
        if (loader != null) {
            loader.add(values, line);
            return;
        }
        bind(values).executeInto(new Conversation.Handler() {
            @Override
            public void reply(Message complete) {
                count += Backend.countIn(complete.string());
            }

            @Override
            public ErrorResponse error(ErrorResponse error) {
                return error.withoutPosition().withMessage(error.message() + where(line));
            }
        });
        if (++rowsSent % ROWS_IN_FLIGHT == 0) {
            wire.awaitReplies();
        }
    }

    private Portal bind(List<Value> values) {
        Formats formats = new Formats(List.of(options.isBinary()));
        return statements.bind(planned, new Frontend.Bind(Frontend.UNNAMED, Frontend.UNNAMED, values, formats));
    }

    private void announce(char type) {
        toPgjdbc.begin(type).flag(options.isBinary()).int16(options.width());
        for (int column = 0; column < options.width(); column++) {
            toPgjdbc.int16(options.isBinary() ? 1 : 0);
        }
        toPgjdbc.end();
    }

    private void complete() {
        Backend.writeCommandComplete(toPgjdbc, "COPY " + count);
    }

    static String where(long line) {
        return " (COPY, line " + line + ")";
    }
}
