package io.fedb.jdbc.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Load;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.plan.LoadPlanner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Gathers the rows of a COPY FROM into batches, and keeps one batch in flight while it gathers the next. */
final class Loader {
    private static final int BATCH_BYTES = 512 << 10;

    /** PostgreSQL checks foreign keys at the end of each batch, so rows that refer to one another need large ones. */
    private static final int SELF_REFERRING_BATCH_BYTES = 64 << 20;

    private final Wire wire;
    private final LoadPlanner.Load load;
    private final LongConsumer counter;
    private final List<Load.Row> rows = new ArrayList<>();
    private final List<Long> lines = new ArrayList<>();
    private int plan;
    private long bytes;

    /** The counter is told how many rows of each batch were stored. */
    Loader(Wire wire, LoadPlanner.Load load, LongConsumer counter) {
        this.wire = wire;
        this.load = load;
        this.counter = counter;
    }

    void add(Portal row, long line) {
        Extension.Run run = row.seal();
        plan = run.plan();
        rows.add(new Load.Row(run.bind().values(), run.sealedRequest()));
        lines.add(line);
        bytes += run.sealedRequest().remaining();
        for (Value value : run.bind().values()) {
            byte[] plain = value.bytes();
            bytes += Integer.BYTES + (plain == null ? 0 : plain.length);
        }
        if (bytes >= (load.refersToItself() ? SELF_REFERRING_BATCH_BYTES : BATCH_BYTES)) {
            send();
        }
    }

    void finish() {
        if (!rows.isEmpty()) {
            send();
        }
    }

    private void send() {
        wire.awaitReplies();
        List<Long> sent = List.copyOf(lines);
        wire.conversation().send(new Load(plan, load.script(), rows), new Conversation.Handler() {
            @Override
            public void reply(Message complete) {
                counter.accept(Backend.countIn(complete.string()));
            }

            @Override
            public ErrorResponse error(ErrorResponse error) {
                return Load.describeRow(error, row -> row < sent.size() ? Copy.where(sent.get(row)) : "");
            }
        });
        wire.push();
        rows.clear();
        lines.clear();
        bytes = 0;
    }
}
