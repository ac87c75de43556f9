package io.fedb.server.session;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fedb.attestation.Policy;
import io.fedb.enclave.EnclaveSession;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import io.fedb.server.collection.Activity;
import io.fedb.server.store.Host;
import io.fedb.server.store.Instance;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One client that has logged in to PostgreSQL. A transport fills two buffers, calls {@link #advance}, and drains the
 * other two; one thread does so at a time.
 *
 * <p>Any client gets a plain relay. A FEDB driver also says HELLO and UNLOCK, after which it may run plans.
 */
public final class Session implements AutoCloseable {
    /** The session stops producing for a client that has this many bytes still to read. */
    public static final int HIGH_WATER = 256 * 1024;

    private static final System.Logger LOG = System.getLogger(Session.class.getName());
    private static final PreparedStatements.Sql STORE_CATALOG = new PreparedStatements.Sql(
            "SELECT fedb.store_catalog($1, $2, $3, $4), fedb.allow_collection()",
            List.of(Type.BIGINT.oid(), Type.BIGINT.oid(), Type.BYTEA.oid(), Type.TEXT.oid()));

    /** The four queues of a connection. */
    public record Buffers(Buffer fromClient, Buffer toClient, Buffer fromDatabase, Buffer toDatabase) {
        public Buffers() {
            this(new Buffer(), new Buffer(), new Buffer(), new Buffer());
        }
    }

    /** Something on another thread that the client's next message waits for. */
    private record Wait<T>(CompletableFuture<T> future, Consumer<T> then) {
        void finish() {
            then.accept(future.join());
        }
    }

    private final Host host;
    private final Buffers buffers;
    private final Runnable wake;
    private final Runnable onLoss;
    private final Conversation conversation;

    private volatile @Nullable Instance instance;
    private @Nullable EnclaveSession enclave;
    private volatile @Nullable PlanRunner runner;
    private long statementTimeout;
    private @Nullable CompletableFuture<?> doubt;
    private @Nullable Activity activity;
    private @Nullable Wait<?> wait;
    private boolean storingCatalog;
    private boolean over;

    /** Runs {@code wake}, on any thread, when there is reason to advance although no bytes have moved. */
    public Session(Host host, Buffers buffers, Runnable wake) {
        this.host = host;
        this.buffers = buffers;
        this.wake = wake;
        this.onLoss = () -> {
            cancel();
            wake.run();
        };
        this.conversation = new Conversation(buffers.toDatabase(), buffers.toClient());
    }

    /** Does all that the buffers allow. */
    public void advance() {
        if (over) {
            return;
        }
        try {
            if (instance != null && !isStillActive(instance)) {
                return;
            }
            if (runner != null) {
                runner.stopIfInterrupted();
            }
            boolean moved;
            do {
                moved = takeRequests();
                moved |= takeReplies();
            } while (moved);
        } catch (RuntimeException e) {
            end(e instanceof CompletionException ? requireNonNull(e.getCause()) : e);
        }
    }

    /** Stops the plan that is running, if one is. Any thread may call. */
    public void cancel() {
        PlanRunner plans = runner;
        if (plans != null) {
            plans.interrupter().cancel();
        }
    }

    /** What the session is waiting for on another thread, if anything. */
    public @Nullable CompletableFuture<?> pending() {
        return wait == null || doubt != null ? doubt : wait.future();
    }

    /** Whether the session's enclave has ended. Any thread may call. */
    public boolean isLost() {
        Instance started = instance;
        return started != null && started.isLost();
    }

    /** Whether the session has failed. The transport delivers what is left for the client, and closes. */
    public boolean isOver() {
        return over;
    }

    @Override
    public void close() {
        over = true;
        if (instance != null) {
            instance.unwatch(onLoss);
        }
        if (runner != null) {
            runner.interrupter().close();
        }
        if (enclave != null) {
            enclave.close();
        }
        if (activity != null) {
            activity.close();
        }
    }

    /** False while there is news to wait for. An enclave that lacks a successor's values must give no answer. */
    @SuppressWarnings({"FutureReturnValueIgnored", "ReferenceEquality"}) // Each future wakes the session once.
    private boolean isStillActive(Instance started) {
        CompletableFuture<?> before = doubt;
        doubt = started.tenure().doubt();
        if (started.isLost()) {
            doubt = null;
            if (wait != null) {
                if (!wait.future().isDone()) {
                    return false;
                }
                // Its failure says why the instance ended.
                var unused = wait.future().join();
            }
            throw new FedbException(
                    "08006", "the FEDB server lost its connection to PostgreSQL, or was replaced; connect again");
        }
        if (doubt != null && doubt != before) {
            doubt.thenRun(wake);
        }
        return doubt == null;
    }

    private boolean takeRequests() {
        if (wait != null && wait.future().isDone()) {
            Wait<?> finished = wait;
            wait = null;
            finished.finish();
            return true;
        }
        boolean moved = false;
        for (Message message; !isHolding() && (message = buffers.fromClient().poll()) != null; moved = true) {
            take(message);
        }
        return moved;
    }

    private boolean takeReplies() {
        boolean wasHolding = isHolding();
        while (conversation.catchUp() && buffers.toClient().size() < HIGH_WATER) {
            Message message = buffers.fromDatabase().poll();
            if (message == null) {
                break;
            }
            if (Extension.isFromServer(message.type())) {
                throw message.unexpected();
            }
            if (runner != null && message.type() != Backend.DATA_ROW) {
                runner.observe(message);
            }
            conversation.receive(message);
            if (activity != null
                    && message.type() == Backend.READY
                    && Backend.isIdle(message)
                    && conversation.isQuiet()) {
                activity.rest();
            }
        }
        return wasHolding && !isHolding();
    }

    private boolean isHolding() {
        return wait != null || storingCatalog || (runner != null && runner.isHolding());
    }

    private void take(Message message) {
        if (runner == null) {
            switch (message.type()) {
                case Extension.HELLO -> hello(message);
                case Extension.ATTEST -> attest(message.bytes());
                case Extension.UNLOCK -> unlock(message);
                default -> conversation.relay(message);
            }
            return;
        }
        switch (message.type()) {
            case Extension.RUN -> {
                requireNonNull(activity).begin();
                runner.run(Extension.Run.read(message));
            }
            case Extension.PREPARE -> runner.prepare(Extension.Prepare.read(message));
            case Extension.FORGET -> runner.forget(message.int32());
            case Extension.LEASE ->
                await(
                        requireNonNull(instance).catalog().grant(Extension.LeaseRequest.read(message)),
                        lease -> lease.write(buffers.toClient()));
            case Extension.STORE_CATALOG ->
                storeCatalog(requireNonNull(instance), runner, Extension.StoreCatalog.read(message));
            default -> runner.relay(message);
        }
    }

    private void hello(Message message) {
        if (instance != null) {
            throw message.unexpected();
        }
        Extension.Hello hello = Extension.Hello.read(message);
        if (hello.version() != Extension.VERSION) {
            throw new FedbException("08004", "the FEDB driver and server speak different versions; upgrade both");
        }
        await(host.instance(), started -> {
            instance = started;
            started.watch(onLoss);
            Joining.join(started.tenure(), conversation, facts -> {
                statementTimeout = facts.timeoutMillis();
                activity = started.collector().follow(facts.process());
                enclave = started.enclave().accept(hello.handshake());
                new Extension.Welcome(started.enclave().publicKey(), enclave.handshakeReply(), started.wrappings())
                        .write(buffers.toClient());
            });
        });
    }

    private void attest(byte[] nonce) {
        if (instance == null || nonce.length != Policy.NONCE_BYTES) {
            throw Message.violation("a request for a quote needs a hello before it, and a nonce");
        }
        await(instance.attester().attest(instance.enclave(), nonce), evidence -> evidence.write(buffers.toClient()));
    }

    private void unlock(Message message) {
        Instance started = instance;
        EnclaveSession greeted = enclave;
        if (started == null || greeted == null) {
            throw message.unexpected();
        }
        greeted.unlock(message.rest());
        await(started.recover(), recovered -> {
            runner = new PlanRunner(
                    started,
                    greeted,
                    conversation,
                    buffers,
                    new Interrupter(greeted, wake),
                    new StatementTimeout(statementTimeout));
            Backend.writeEmpty(buffers.toClient(), Extension.UNLOCK);
        });
    }

    private void storeCatalog(Instance started, PlanRunner plans, Extension.StoreCatalog store) {
        storingCatalog = true;
        List<Value> values = List.of(
                Value.bigint(started.epoch()),
                Value.bigint(store.version()),
                Value.binary(store.sealed()),
                Value.text(store.changed().stream().map(String::valueOf).collect(joining(",", "{", "}"))));
        plans.statements().run(STORE_CATALOG, values, new Conversation.Handler() {
            @Override
            public void reply(Message message) {
                if (message.type() == Backend.COMMAND_COMPLETE) {
                    await(started.catalog().announce(store.driver()), announced -> {
                        storingCatalog = false;
                        Backend.writeCommandComplete(buffers.toClient(), "STORE CATALOG");
                    });
                }
            }

            @Override
            public void abandon() {
                storingCatalog = false;
            }
        });
        conversation.flush();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is taken from the future itself.
    private <T> void await(CompletableFuture<T> future, Consumer<T> then) {
        if (future.isDone()) {
            then.accept(future.join());
        } else {
            wait = new Wait<>(future, then);
            future.whenComplete((result, failure) -> wake.run());
        }
    }

    private void end(Throwable cause) {
        over = true;
        // Nothing that is still queued may commit.
        buffers.toDatabase().clear();
        if (cause instanceof FedbException failure) {
            LOG.log(Level.INFO, "Closing a connection: {0}", failure.getMessage());
            ErrorResponse.fatal(failure).write(buffers.toClient());
        } else {
            LOG.log(Level.ERROR, "Closing a connection after an internal error", cause);
            ErrorResponse.fatal(new FedbException("XX000", "internal error in the FEDB server: " + cause))
                    .write(buffers.toClient());
        }
    }
}
