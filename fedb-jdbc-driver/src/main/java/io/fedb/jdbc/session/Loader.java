package io.fedb.jdbc.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Load;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Gathers the rows of a COPY FROM into batches, and keeps one batch in flight while it gathers the next. */
final class Loader {
    private static final int BATCH_BYTES = 512 << 10;

    /** PostgreSQL checks foreign keys at the end of each batch, so rows that refer to one another need large ones. */
    private static final int SELF_REFERRING_BATCH_BYTES = 64 << 20;

    private final Wire wire;
    private final Plans.Batch batch;
    private final int batchBytes;
    private final LongConsumer counter;
    private final List<Long> lines = new ArrayList<>();

    /** The counter is told how many rows of each batch were stored. */
    Loader(Wire wire, Plans.Batch batch, boolean refersToItself, LongConsumer counter) {
        this.wire = wire;
        this.batch = batch;
        this.batchBytes = refersToItself ? SELF_REFERRING_BATCH_BYTES : BATCH_BYTES;
        this.counter = counter;
    }

    void add(List<Value> row, long line) {
        batch.add(row);
        lines.add(line);
        if (batch.bytes() >= batchBytes) {
            send();
        }
    }

    void finish() {
        if (!lines.isEmpty()) {
            send();
        }
    }

    private void send() {
        wire.awaitReplies();
        List<Long> sent = List.copyOf(lines);
        batch.send(new Conversation.Handler() {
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
        lines.clear();
    }
}
