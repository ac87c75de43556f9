package io.fedb.server.session;

import static java.util.Objects.requireNonNull;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Load;
import io.fedb.protocol.wire.Message;
import io.fedb.server.collection.Activity;
import io.fedb.server.store.Host;
import io.fedb.server.store.Instance;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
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

    /** The four queues of a connection. */
    public record Buffers(Buffer fromClient, Buffer toClient, Buffer fromDatabase, Buffer toDatabase) {
        public Buffers() {
            this(new Buffer(), new Buffer(), new Buffer(), new Buffer());
        }
    }

    /** What serves a driver that holds the key. */
    private record Unlocked(PlanRunner plans, CatalogRequests catalog, Activity activity) {}

    private final Buffers buffers;
    private final Runnable wake;
    private final Conversation conversation;
    private final Waiting waiting;
    private final Handshake handshake;

    private volatile @Nullable Unlocked unlocked;
    private @Nullable CompletableFuture<?> doubt;
    private boolean over;
    private boolean inTransaction;

    /** Runs {@code wake}, on any thread, when there is reason to advance although no bytes have moved. */
    public Session(Host host, Buffers buffers, Runnable wake) {
        this.buffers = buffers;
        this.wake = wake;
        this.conversation = new Conversation(buffers.toDatabase(), buffers.toClient());
        this.waiting = new Waiting(wake);
        this.handshake = new Handshake(host, conversation, buffers.toClient(), waiting, () -> {
            cancel();
            wake.run();
        });
    }

    /** Does all that the buffers allow. */
    public void advance() {
        if (over) {
            return;
        }
        try {
            Instance instance = handshake.instance();
            if (instance != null && !isStillActive(instance)) {
                return;
            }
            if (unlocked != null) {
                unlocked.plans().stopIfInterrupted();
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
        Unlocked driver = unlocked;
        if (driver != null) {
            driver.plans().interrupter().cancel();
        }
    }

    /** What the session is waiting for on another thread, if anything. */
    public @Nullable CompletableFuture<?> pending() {
        return doubt != null ? doubt : waiting.future();
    }

    /** Whether the session's enclave has ended. Any thread may call. */
    public boolean isLost() {
        Instance started = handshake.instance();
        return started != null && started.isLost();
    }

    /** Whether a request has left the buffers, and waits whole for an answer that PostgreSQL gives at once. */
    public boolean keepsRequest() {
        Unlocked open = unlocked;
        return open != null && open.plans().keepsRequest();
    }

    /** Whether closing the session now would cut off no transaction and no request. */
    public boolean isIdle() {
        return !inTransaction
                && conversation.isSynced()
                && !isHolding()
                && buffers.fromClient().isEmpty();
    }

    /** Whether the session has failed. The transport delivers what is left for the client, and closes. */
    public boolean isOver() {
        return over;
    }

    @Override
    public void close() {
        over = true;
        if (unlocked != null) {
            unlocked.plans().interrupter().close();
            unlocked.activity().close();
        }
        handshake.close();
    }

    /** False while there is news to wait for. An enclave that lacks a successor's values must give no answer. */
    @SuppressWarnings({"FutureReturnValueIgnored", "ReferenceEquality"}) // Each future wakes the session once.
    private boolean isStillActive(Instance started) {
        CompletableFuture<?> before = doubt;
        doubt = started.tenure().doubt();
        if (started.isLost()) {
            doubt = null;
            CompletableFuture<?> awaited = waiting.future();
            if (awaited != null) {
                if (!awaited.isDone()) {
                    return false;
                }
                // Its failure says why the instance ended.
                var unused = awaited.join();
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
        if (waiting.resume()) {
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
            Unlocked driver = unlocked;
            if (driver != null && message.type() != Backend.DATA_ROW) {
                driver.plans().observe(message);
            }
            conversation.receive(message);
            if (message.type() == Backend.READY) {
                inTransaction = !Backend.isIdle(message);
                if (driver != null && !inTransaction && conversation.isQuiet()) {
                    driver.activity().rest();
                }
            }
        }
        return wasHolding && !isHolding();
    }

    private boolean isHolding() {
        Unlocked driver = unlocked;
        return waiting.future() != null
                || (driver != null
                        && (driver.catalog().isHolding() || driver.plans().isHolding()));
    }

    private void take(Message message) {
        Unlocked driver = unlocked;
        if (driver == null) {
            switch (message.type()) {
                case Extension.HELLO -> handshake.hello(message);
                case Extension.ATTEST -> handshake.attest(message.bytes());
                case Extension.UNLOCK -> handshake.unlock(message, this::serve);
                default -> conversation.relay(message);
            }
            return;
        }
        switch (message.type()) {
            case Extension.RUN -> {
                driver.activity().begin();
                driver.plans().run(Extension.Run.read(message));
            }
            case Extension.LOAD -> {
                driver.activity().begin();
                driver.plans().load(Load.read(message));
            }
            case Extension.PREPARE -> driver.plans().prepare(Extension.Prepare.read(message));
            case Extension.FORGET -> driver.plans().forget(message.int32());
            case Extension.UNLOCK -> handshake.unlockAgain(message);
            case Extension.LEASE -> driver.catalog().lease(Extension.LeaseRequest.read(message));
            case Extension.STORE_CATALOG -> driver.catalog().store(Extension.StoreCatalog.read(message));
            default -> driver.plans().relay(message);
        }
    }

    private void serve(Handshake.Greeted greeted) {
        Instance instance = greeted.instance();
        PlanRunner plans = new PlanRunner(
                instance,
                greeted.enclave(),
                conversation,
                buffers,
                new Interrupter(greeted.enclave(), wake),
                new StatementTimeout(greeted.facts().timeoutMillis()));
        unlocked = new Unlocked(
                plans,
                new CatalogRequests(instance, plans, waiting),
                instance.collector().follow(greeted.facts().process()));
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
