package io.fedb.jdbc.session;

import io.fedb.protocol.wire.Answer;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Field;
import io.fedb.protocol.wire.Formats;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.Database;
import io.fedb.sql.bind.SearchPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The driver's own statements. They run between the application's with no Sync, and so in its transaction. */
final class SideQueries implements Database {
    private final StatedPath path = new StatedPath();
    private final Wire wire;
    private final Conversation conversation;

    SideQueries(Wire wire) {
        this.wire = wire;
        this.conversation = wire.conversation();
    }

    @Override
    public List<List<@Nullable String>> query(String sql, String... parameters) {
        List<Value> values = Arrays.stream(parameters).map(Value::text).toList();
        List<List<@Nullable String>> rows = new ArrayList<>();
        conversation.send(new Frontend.Parse(Frontend.UNNAMED, sql, List.of()), Conversation.SILENT);
        conversation.send(
                new Frontend.Bind(Frontend.UNNAMED, Frontend.UNNAMED, values, Formats.TEXT), Conversation.SILENT);
        conversation.send(new Frontend.Execute(Frontend.UNNAMED, 0), message -> {
            if (message.type() == Backend.DATA_ROW) {
                rows.add(Backend.readTexts(message));
            }
        });
        wire.awaitReplies();
        return new Answer<>(rows);
    }

    @Override
    public Description describe(String sql, List<Integer> parameterTypes) {
        List<Integer> types = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        conversation.send(new Frontend.Parse(Frontend.UNNAMED, sql, parameterTypes), Conversation.SILENT);
        conversation.send(new Frontend.Named(Frontend.DESCRIBE, false, Frontend.UNNAMED), message -> {
            if (message.type() == Backend.PARAMETER_DESCRIPTION) {
                types.addAll(message.list(message::int32));
            } else {
                fields.addAll(Backend.readFields(message));
            }
        });
        wire.awaitReplies();
        return new Description(new Answer<>(types), new Answer<>(fields));
    }

    @Override
    public SearchPath searchPath() {
        return path.get();
    }

    StatedPath statedPath() {
        return path;
    }

    /** Sends a statement without waiting for it. If it fails, so does the application's that follows. */
    void require(String sql) {
        conversation.send(new Frontend.Parse(Frontend.UNNAMED, sql, List.of()), Conversation.SILENT);
        conversation.send(Frontend.Bind.NOTHING, Conversation.SILENT);
        conversation.send(new Frontend.Execute(Frontend.UNNAMED, 0), Conversation.SILENT);
    }

    /** Waits for the replies to all that has been sent. */
    void await() {
        wire.awaitReplies();
    }

    /** Runs a query that gives one value. */
    String value(String sql) {
        List<List<@Nullable String>> rows = query(sql);
        String value = rows.size() == 1 && rows.get(0).size() == 1 ? rows.get(0).get(0) : null;
        if (value == null) {
            throw Message.violation("no value came for " + sql);
        }
        return value;
    }
}
