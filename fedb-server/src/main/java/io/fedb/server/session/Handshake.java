package io.fedb.server.session;

import io.fedb.attestation.Policy;
import io.fedb.enclave.EnclaveSession;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Message;
import io.fedb.server.store.Host;
import io.fedb.server.store.Instance;
import java.lang.System.Logger.Level;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A driver's HELLO, ATTEST and UNLOCK, which give its session a part in the enclave. That lasts until this is closed. */
final class Handshake implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Handshake.class.getName());

    record Greeted(Instance instance, EnclaveSession enclave, Joining.Facts facts) {}

    private final Host host;
    private final Conversation conversation;
    private final Buffer toClient;
    private final Waiting waiting;
    private final Runnable onLoss;

    private volatile @Nullable Instance instance;
    private @Nullable Greeted greeted;

    /** Runs {@code onLoss}, on any thread, if the instance ends. */
    Handshake(Host host, Conversation conversation, Buffer toClient, Waiting waiting, Runnable onLoss) {
        this.host = host;
        this.conversation = conversation;
        this.toClient = toClient;
        this.waiting = waiting;
        this.onLoss = onLoss;
    }

    /** Null before the hello. Any thread may call. */
    @Nullable
    Instance instance() {
        return instance;
    }

    void hello(Message message) {
        if (instance != null) {
            throw message.unexpected();
        }
        Extension.Hello hello = Extension.Hello.read(message);
        if (hello.version() != Extension.VERSION) {
            throw new FedbException("08004", "the FEDB driver and server speak different versions; upgrade both");
        }
        waiting.await(host.instance(), started -> {
            instance = started;
            started.watch(onLoss);
            Joining.join(started.tenure(), conversation, facts -> {
                EnclaveSession enclave = started.enclave().accept(hello.handshake());
                greeted = new Greeted(started, enclave, facts);
                new Extension.Welcome(started.enclave().publicKey(), enclave.handshakeReply(), started.wrappings())
                        .write(toClient);
            });
        });
    }

    void attest(byte[] nonce) {
        Instance started = instance;
        if (started == null || nonce.length != Policy.NONCE_BYTES) {
            throw Message.violation("a request for a quote needs a hello before it, and a nonce");
        }
        waiting.await(started.attester().attest(started.enclave(), nonce), evidence -> evidence.write(toClient));
    }

    /** Goes on once the enclave has recovered. */
    void unlock(Message message, Consumer<Greeted> then) {
        Greeted known = greeted;
        if (known == null) {
            throw message.unexpected();
        }
        known.enclave().unlock(message.rest());
        waiting.await(known.instance().recover(), recovered -> {
            then.accept(known);
            toClient.begin(Extension.UNLOCK).raw(known.enclave().vouch()).end();
        });
    }

    @Override
    public void close() {
        if (instance != null) {
            instance.unwatch(onLoss);
        }
        try {
            if (greeted != null) {
                greeted.enclave().close();
            }
        } catch (FedbException e) {
            // Removing them may need a page that cannot be read, and the transport has yet to close.
            LOG.log(Level.WARNING, "Leaving a closed session''s values to be collected: {0}", e.getMessage());
        }
    }
}
