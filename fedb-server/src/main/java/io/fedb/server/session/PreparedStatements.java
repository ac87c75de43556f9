package io.fedb.server.session;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Formats;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The statements that the server has prepared in one client's PostgreSQL session. */
final class PreparedStatements {
    private static final int CAPACITY = 256;

    record Sql(String text, List<Integer> parameterTypes) {
        /** A string remembers its hash, and a list does not. */
        @Override
        public int hashCode() {
            return text.hashCode();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Sql sql && text.equals(sql.text) && parameterTypes.equals(sql.parameterTypes);
        }
    }

    private final Conversation conversation;
    private final Map<Sql, String> names = new LinkedHashMap<>(16, 0.75f, true);
    private final Deque<String> unwanted = new ArrayDeque<>();
    private long count;

    PreparedStatements(Conversation conversation) {
        this.conversation = conversation;
    }

    boolean has(Sql sql) {
        return names.containsKey(sql);
    }

    /** Returns the statement's name, after preparing it if it is new. */
    String prepare(Sql sql) {
        String known = names.get(sql);
        if (known != null) {
            return known;
        }
        if (names.size() >= CAPACITY) {
            forget(names.keySet().iterator().next());
        }
        closeUnwanted();
        String name = "fedb_" + ++count;
        names.put(sql, name);
        conversation.send(parse(name, sql), unless(() -> names.remove(sql, name)));
        return name;
    }

    /** Prepares a statement that PostgreSQL must plan for this execution's values. */
    String prepareOnce(Sql sql) {
        conversation.send(parse(Frontend.UNNAMED, sql), Conversation.SILENT);
        return Frontend.UNNAMED;
    }

    /** Runs a statement of the server's own. */
    void run(Sql sql, List<Value> values, Conversation.Handler handler) {
        run(sql, values, Conversation.SILENT, handler);
    }

    /** Likewise, with a handler for the Bind as well. */
    void run(Sql sql, List<Value> values, Conversation.Handler binding, Conversation.Handler handler) {
        conversation.send(new Frontend.Bind(Frontend.UNNAMED, prepare(sql), values, Formats.TEXT), binding);
        conversation.send(new Frontend.Execute(Frontend.UNNAMED, 0), handler);
    }

    void forget(Sql sql) {
        String name = names.remove(sql);
        if (name != null) {
            unwanted.add(name);
        }
    }

    /** Forgets everything when PostgreSQL has, or has found a statement stale. */
    void observe(Message message) {
        boolean lost =
                switch (message.type()) {
                    case Backend.COMMAND_COMPLETE -> message.startsWith("DEALLOCATE") || message.is("DISCARD ALL");
                    case Backend.ERROR -> ErrorResponse.read(message).meansStalePlan();
                    default -> false;
                };
        if (lost) {
            unwanted.addAll(names.values());
            names.clear();
        }
    }

    private void closeUnwanted() {
        for (int left = unwanted.size(); left > 0; left--) {
            String name = unwanted.remove();
            conversation.send(new Frontend.Named(Frontend.CLOSE, false, name), unless(() -> unwanted.add(name)));
        }
    }

    private static Frontend.Parse parse(String name, Sql sql) {
        return new Frontend.Parse(name, sql.text(), sql.parameterTypes());
    }

    private static Conversation.Handler unless(Runnable undo) {
        return new Conversation.Handler() {
            @Override
            public void reply(Message message) {}

            @Override
            public void abandon() {
                undo.run();
            }
        };
    }
}
