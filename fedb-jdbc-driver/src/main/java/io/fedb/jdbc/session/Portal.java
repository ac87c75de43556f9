package io.fedb.jdbc.session;

import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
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
    private boolean quiet;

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
        name = start.run().bind().portal();
        wire.conversation().send(start.run(), this);
    }

    /** Runs a statement of the driver's own to its end. */
    void executeQuietly() {
        quiet = true;
        execute(0);
        wire.awaitReplies();
    }

    @Override
    public void reply(Message message) {
        if (message.type() == Extension.ROWS) {
            Channel.Rows batch = channel.openRows(message.rest());
            if (batch.request() != request) {
                throw Message.violation("rows came for another request");
            }
            complete = batch.last();
            if (!quiet) {
                rows.write(batch.dataRows(), wire.toPgjdbc());
            }
        } else if (message.type() != (complete ? Backend.COMMAND_COMPLETE : Backend.PORTAL_SUSPENDED)) {
            throw message.unexpected();
        } else if (!quiet) {
            wire.toPgjdbc().relay(message);
        }
    }
}
