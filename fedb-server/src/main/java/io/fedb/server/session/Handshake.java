package io.fedb.server.session;

import static java.util.Objects.requireNonNull;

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
import java.nio.ByteBuffer;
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
    private @Nullable Integer masterKey;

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
                new Extension.Welcome(started.enclave().publicKey(), enclave.handshakeReply(), started.keyRing())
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
        if (greeted == null) {
            throw message.unexpected();
        }
        unlock(greeted, Extension.Unlock.read(message), then);
    }

    /** Takes changed keys. The driver may know of them before this server does, so it first looks. */
    void unlockAgain(Message message) {
        Extension.Unlock keys = Extension.Unlock.read(message);
        waiting.await(host.instance(), refreshed -> unlock(requireNonNull(greeted), keys, same -> {}));
    }

    private void unlock(Greeted known, Extension.Unlock keys, Consumer<Greeted> then) {
        known.enclave().unlock(ByteBuffer.wrap(keys.sealedKeys()));
        releaseMasterKey();
        masterKey = keys.masterKey();
        known.instance().masterKeyUsers().add(keys.masterKey());
        waiting.await(known.instance().recover(), recovered -> {
            then.accept(known);
            toClient.begin(Extension.UNLOCK).raw(known.enclave().vouch()).end();
        });
    }

    private void releaseMasterKey() {
        if (greeted != null && masterKey != null) {
            greeted.instance().masterKeyUsers().remove(masterKey);
            masterKey = null;
        }
    }

    @Override
    public void close() {
        releaseMasterKey();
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
