package io.fedb.jdbc.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.jdbc.metrics.Counter;
import io.fedb.jdbc.session.Statements.Action;
import io.fedb.jdbc.session.Statements.Decision;
import io.fedb.jdbc.session.Statements.Definition;
import io.fedb.jdbc.session.Statements.Explained;
import io.fedb.jdbc.session.Statements.Planned;
import io.fedb.jdbc.session.Statements.Relay;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Field;
import io.fedb.protocol.wire.Formats;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import io.fedb.sql.Statement;
import io.fedb.sql.copy.CopyStatement;
import io.fedb.sql.ddl.Metadata;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays PostgreSQL to pgjdbc. Messages about plain statements are relayed. Those about any other never leave: their
 * Parse, Bind and Describe are answered here, and their Execute runs a plan or a command.
 */
final class Interceptor {
    /** lo_create, lo_creat and lowrite. They run before any statement says which column the object is for. */
    private static final Set<Integer> LARGE_OBJECT_WRITERS = Set.of(715, 957, 955);

    private static final int BATCH_PIECE_BYTES = 4096;

    private record Prepared(Frontend.Parse parse, Effects effects, Decision decision, CachedColumns columns) {}

    private record Bound(Action action, Formats formats, IntConsumer execute) {}

    private final Wire wire;
    private final Conversation conversation;
    private final Buffer toPgjdbc;
    private final Statements statements;
    private final DdlRunner ddl;
    private final boolean largeObjects;
    private final Map<String, Prepared> prepared = new HashMap<>();
    /** The portals that PostgreSQL does not have under the application's text. */
    private final Map<String, Bound> portals = new HashMap<>();

    /** pgjdbc describes a portal straight after binding it. */
    private @Nullable Prepared lastBound;

    private @Nullable Copy copyIn;
    /** A message that PostgreSQL would have answered with ReadyForQuery was not sent as it was. */
    private boolean owesSync;

    private boolean justExecuted;

    Interceptor(Wire wire, Statements statements, DdlRunner ddl, boolean largeObjects) {
        this.wire = wire;
        this.conversation = wire.conversation();
        this.toPgjdbc = wire.toPgjdbc();
        this.statements = statements;
        this.ddl = ddl;
        this.largeObjects = largeObjects;
    }

    void take(Message message) {
        char type = message.type();
        if (justExecuted && type != Frontend.SYNC && wire.toServer().size() >= BATCH_PIECE_BYTES) {
            // The driver, the enclave and PostgreSQL then work on a batch at the same time.
            wire.push();
        }
        justExecuted = type == Frontend.EXECUTE;
        Copy copying = copyIn;
        if (copying != null && (type == Frontend.COPY_DONE || type == Frontend.COPY_FAIL)) {
            copyIn = null;
            owesSync = true;
        }
        try {
            if (!conversation.isFailing() || type == Frontend.SYNC || type == Frontend.TERMINATE) {
                dispatch(message, copying);
            }
        } catch (UncheckedIOException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            FedbException error = e instanceof FedbException refusal ? refusal : internalError(e);
            if (error.sqlState().equals("0A000")) {
                Counter.REFUSED.increment();
            }
            conversation.fail(error);
            owesSync |= type == Frontend.QUERY || type == Frontend.FUNCTION_CALL;
        }
        if (owesSync) {
            owesSync = false;
            conversation.sync();
        }
    }

    void observe(Message message) {
        if (message.type() == Backend.READY && Backend.isIdle(message) && conversation.isQuiet()) {
            portals.clear();
        }
    }

    private void dispatch(Message message, @Nullable Copy copying) {
        switch (message.type()) {
            case Frontend.PARSE -> parse(message);
            case Frontend.BIND -> bind(message);
            case Frontend.DESCRIBE -> describe(message);
            case Frontend.EXECUTE -> execute(message);
            case Frontend.CLOSE -> close(message);
            case Frontend.QUERY -> query(message);
            case Frontend.FUNCTION_CALL -> call(message);
            case Frontend.COPY_DATA, Frontend.COPY_DONE, Frontend.COPY_FAIL -> {
                if (copying == null) {
                    conversation.relay(message);
                } else {
                    copying.take(message);
                }
            }
            default -> conversation.relay(message);
        }
    }

    @SuppressWarnings("ReferenceEquality") // The same object means that nothing was rewritten.
    private void parse(Message message) {
        Frontend.Parse parse = Frontend.Parse.read(message);
        String name = parse.name();
        prepared.remove(name);
        Prepared statement =
                new Prepared(parse, Effects.of(parse.sql()), decide(parse.sql(), parse.types()), new CachedColumns());
        prepared.put(name, statement);
        if (!(statement.decision().action() instanceof Relay)) {
            answer(Backend.PARSE_COMPLETE);
        } else {
            String sql = Metadata.rewrite(parse.sql());
            if (sql == parse.sql()) {
                conversation.relay(message);
            } else {
                conversation.send(new Frontend.Parse(name, sql, parse.types()));
            }
        }
        if (!name.isEmpty()) {
            // pgjdbc never closes a statement that failed to parse.
            conversation.then(() -> true, () -> prepared.remove(name, statement));
        }
    }

    private Decision decide(String sql, List<Integer> parameterTypes) {
        long start = System.nanoTime();
        Decision decision = statements.decide(sql, parameterTypes);
        if (decision.action() instanceof Planned) {
            Counter.PREPARATIONS.increment();
            Counter.PREPARATION_NANOS.add(System.nanoTime() - start);
        }
        return decision;
    }

    private void bind(Message message) {
        String portal = message.string();
        Prepared statement = current(message.string());
        lastBound = statement;
        statements.note(
                statement.effects(), () -> Frontend.Bind.read(message.rewind()).values());
        if (statement.decision().action() instanceof Relay) {
            Counter.RELAYED.increment();
            portals.remove(portal);
            conversation.relay(message);
        } else {
            portals.put(portal, bind(statement.decision().action(), Frontend.Bind.read(message.rewind())));
            answer(Backend.BIND_COMPLETE);
        }
    }

    private Bound bind(Action action, Frontend.Bind bind) {
        if (action instanceof Planned planned) {
            Counter.PLANNED.increment();
            return new Bound(action, bind.results(), statements.bind(planned, bind)::execute);
        }
        if (action instanceof Explained explained) {
            return new Bound(
                    action,
                    bind.results(),
                    maxRows -> conversation.then(() -> {
                        explained
                                .lines()
                                .forEach(line -> toPgjdbc.begin(Backend.DATA_ROW)
                                        .int16(1)
                                        .value(line.getBytes(UTF_8))
                                        .end());
                        Backend.writeCommandComplete(toPgjdbc, "EXPLAIN");
                    }));
        }
        return new Bound(action, Formats.TEXT, maxRows -> {
            Counter.DEFINITIONS.increment();
            String tag = ddl.run(((Definition) action).command());
            conversation.then(() -> Backend.writeCommandComplete(toPgjdbc, tag));
        });
    }

    /** Decides again about a named statement if tables or the search path have changed since it was parsed. */
    private Prepared current(String name) {
        Prepared statement = prepared.get(name);
        if (statement == null) {
            throw new FedbException("26000", "prepared statement \"" + name + "\" does not exist");
        }
        if (name.isEmpty() || statements.stillHolds(statement.decision())) {
            return statement;
        }
        Frontend.Parse parse = statement.parse();
        Decision before = statement.decision();
        Decision decision = decide(parse.sql(), parse.types());
        boolean relayed = decision.action() instanceof Relay;
        boolean switched = (before.action() instanceof Relay) != relayed;
        if ((switched || !relayed)
                && !statement
                        .columns()
                        .fit(() -> relayed
                                ? statements.describe(parse)
                                : decision.action().fields())) {
            // This SQLSTATE makes pgjdbc forget the columns that it has cached, and prepare anew.
            throw new FedbException("26000", "tables have changed since the statement was prepared; run it again");
        }
        if (switched && relayed) {
            conversation.send(new Frontend.Named(Frontend.CLOSE, false, name), Conversation.SILENT);
            conversation.send(parse, Conversation.SILENT);
            conversation.then(() -> true, () -> prepared.replace(name, statement));
        }
        Prepared renewed = new Prepared(parse, statement.effects(), decision, statement.columns());
        prepared.put(name, renewed);
        return renewed;
    }

    private void describe(Message message) {
        Frontend.Named target = Frontend.Named.read(message);
        Prepared statement = target.portal() ? lastBound : current(target.name());
        Bound portal = target.portal() ? portals.get(target.name()) : null;
        if (statement == null
                || (target.portal() ? portal == null : statement.decision().action() instanceof Relay)) {
            if (statement == null || statement.parse().name().isEmpty()) {
                conversation.relay(message);
            } else {
                conversation.send(target, statement.columns().relayTo(toPgjdbc));
            }
            return;
        }
        Action action = portal != null ? portal.action() : statement.decision().action();
        statement.columns().set(action.fields());
        conversation.then(() -> {
            if (portal == null) {
                Backend.writeParameterDescription(toPgjdbc, action.parameterTypes());
            }
            Backend.writeFields(toPgjdbc, action.fields(), portal == null ? Formats.TEXT : portal.formats());
        });
    }

    private void execute(Message message) {
        Frontend.Execute execute = Frontend.Execute.read(message);
        Bound portal = portals.get(execute.portal());
        if (portal == null) {
            conversation.relay(message);
        } else {
            portal.execute().accept(execute.maxRows());
        }
    }

    /** Always relayed: closing what PostgreSQL does not have is no error, and the server ends a plan's portal on it. */
    private void close(Message message) {
        Frontend.Named target = Frontend.Named.read(message);
        (target.portal() ? portals : prepared).remove(target.name());
        conversation.relay(message);
    }

    private void query(Message message) {
        String sql = message.string();
        List<Statement> parts = statements.splitIfWatched(sql);
        CopyStatement copy = parts.size() == 1 ? statements.asCopy(parts.get(0)) : null;
        if (copy != null) {
            copy(copy, message);
        } else if (parts.isEmpty()
                || (parts.size() == 1 && statements.decide(sql, List.of()).action() instanceof Relay)) {
            relayQuery(sql, message);
        } else if (parts.size() > 1
                && parts.stream().anyMatch(part -> part.tokens().get(0).is("copy"))) {
            throw FedbException.unsupported("COPY must stand alone in a query that names a confidential table");
        } else {
            owesSync = true;
            for (int i = 0; i < parts.size() && !conversation.isFailing(); i++) {
                runSimple(parts.get(i).text());
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // The same object means that nothing was rewritten.
    private void relayQuery(String sql, Message message) {
        statements.note(Effects.of(sql), List::of);
        Counter.RELAYED.increment();
        String rewritten = Metadata.rewrite(sql);
        conversation.endPipeline();
        if (rewritten == sql) {
            conversation.relay(message);
        } else {
            conversation.send(new Frontend.Query(rewritten));
        }
    }

    private void copy(CopyStatement statement, Message message) {
        Action action = decide(statement.sql(), List.of()).action();
        if (action instanceof Relay) {
            Counter.RELAYED.increment();
            conversation.endPipeline();
            conversation.relay(message);
            return;
        }
        if (!(action instanceof Planned planned)
                || (!statement.isIn() && action.fields().isEmpty())) {
            throw FedbException.unsupported("COPY needs a query that returns rows");
        }
        Counter.PLANNED.increment();
        List<String> labels = action.fields().stream().map(Field::label).toList();
        Copy copy = new Copy(wire, statements, planned, statement.options(labels));
        if (statement.isIn()) {
            copy.startIn(statement.condition());
            copyIn = copy;
        } else {
            copy.runOut();
            owesSync = true;
        }
    }

    /** Runs one statement of a simple query through the extended protocol, which alone can run a plan. */
    private void runSimple(String sql) {
        Action action = decide(sql, List.of()).action();
        statements.note(Effects.of(sql), List::of);
        if (action instanceof Relay) {
            Counter.RELAYED.increment();
            conversation.send(new Frontend.Parse(Frontend.UNNAMED, sql, List.of()), Conversation.SILENT);
            conversation.send(Frontend.Bind.NOTHING, Conversation.SILENT);
            conversation.send(new Frontend.Named(Frontend.DESCRIBE, true, Frontend.UNNAMED), reply -> {
                if (reply.type() == Backend.ROW_DESCRIPTION) {
                    toPgjdbc.relay(reply);
                }
            });
            conversation.send(new Frontend.Execute(Frontend.UNNAMED, 0));
            return;
        }
        Bound portal = bind(action, Frontend.Bind.NOTHING);
        if (!portal.action().fields().isEmpty()) {
            conversation.then(
                    () -> Backend.writeFields(toPgjdbc, portal.action().fields(), Formats.TEXT));
        }
        portal.execute().accept(0);
    }

    private void call(Message message) {
        if (!largeObjects && LARGE_OBJECT_WRITERS.contains(message.int32()) && statements.hasConfidentialTables()) {
            throw FedbException.unsupported(
                    "a large object (setBlob, setClob) would be stored in clear; use setBytes or"
                            + " setString, or allow large objects with largeObjects=true");
        }
        conversation.relay(message);
    }

    private void answer(char type) {
        conversation.then(() -> Backend.writeEmpty(toPgjdbc, type));
    }

    /** The cause's own message is left out, as it may quote a value. */
    private static FedbException internalError(Throwable cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        return new FedbException(
                "XX000",
                "internal error in the FEDB driver: " + cause.getClass().getName()
                        + (trace.length == 0 ? "" : " at " + trace[0]));
    }
}
