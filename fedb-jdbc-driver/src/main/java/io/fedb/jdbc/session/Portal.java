package io.fedb.jdbc.session;

import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A plan with its values. It accepts only rows that the enclave sealed for this very request, and all of them. */
final class Portal implements Conversation.Handler {
    record Start(long request, Extension.Run run) {}

    private final Wire wire;
    private final Channel channel;
    private final RowWriter rows;

    /** Requests must be sealed in the order they are sent, so that is put off until the first Execute. */
    private @Nullable IntFunction<Start> starter;

    private String name = Frontend.UNNAMED;
    private long request;
    private boolean complete;
    private Conversation.@Nullable Handler consumer;

    Portal(Wire wire, Channel channel, RowWriter rows, IntFunction<Start> starter) {
        this.wire = wire;
        this.channel = channel;
        this.rows = rows;
        this.starter = starter;
    }

    void execute(int maxRows) {
        if (starter == null) {
            wire.conversation().send(new Frontend.Execute(name, maxRows), this);
            return;
        }
        Start start = starter.apply(maxRows);
        starter = null;
        request = start.request();
        complete = !start.run().needsEnclave();
        name = start.run().bind().portal();
        wire.conversation().send(start.run(), this);
    }

    /** Runs to the end, and gives the DataRows and the CommandComplete to the handler in place of pgjdbc. */
    void executeInto(Conversation.Handler handler) {
        consumer = handler;
        execute(0);
    }

    @Override
    public void reply(Message message) {
        if (message.type() == Extension.ROWS) {
            Channel.Rows batch = channel.openRows(message.rest());
            if (batch.request() != request) {
                throw Message.violation("rows came for another request");
            }
            complete = batch.last();
            deliver(batch.dataRows());
        } else if (message.type() != (complete ? Backend.COMMAND_COMPLETE : Backend.PORTAL_SUSPENDED)) {
            throw message.unexpected();
        } else if (consumer == null) {
            wire.toPgjdbc().relay(message);
        } else {
            consumer.reply(message);
        }
    }

    @Override
    public ErrorResponse error(ErrorResponse error) {
        return consumer == null ? error.withoutPosition() : consumer.error(error);
    }

    private void deliver(ByteBuffer dataRows) {
        if (consumer == null) {
            rows.write(dataRows, wire.toPgjdbc());
        } else if (dataRows.hasRemaining()) {
            Buffer converted = new Buffer();
            rows.write(dataRows, converted);
            for (Message row; (row = converted.poll()) != null; ) {
                consumer.reply(row);
            }
        }
    }
}
