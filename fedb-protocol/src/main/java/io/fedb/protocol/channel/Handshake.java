package io.fedb.protocol.channel;

import io.fedb.protocol.FedbException;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import org.bouncycastle.util.Arrays;

/** Opens one channel to the enclave that holds a known identity key. The messages are laid out in docs/formats.md. */
public final class Handshake {
    private static final byte VERSION = 2;

    private final Curve curve;
    private final byte[] ephemeral;
    private final byte[] hello;
    private boolean finished;

    public Handshake(Curve curve) {
        this.curve = curve;
        this.ephemeral = curve.newPrivateKey();
        this.hello = Arrays.prepend(curve.publicKey(ephemeral), VERSION);
    }

    public byte[] hello() {
        return hello.clone();
    }

    /** Checks the enclave's reply, and fails with SQLSTATE 08004 unless it proves that identity. */
    public Channel finish(byte[] enclavePublicKey, byte[] reply) {
        if (finished) {
            // A second channel under the same keys would repeat nonces.
            throw new IllegalStateException("the handshake is already finished");
        }
        finished = true;
        if (reply.length < Keys.BYTES) {
            throw unproved();
        }
        byte[] theirs = Arrays.copyOfRange(reply, Keys.BYTES, reply.length);
        byte[] secret;
        try {
            secret = Arrays.concatenate(curve.agree(ephemeral, enclavePublicKey), curve.agree(ephemeral, theirs));
        } catch (InvalidKeyException e) {
            throw unproved();
        } finally {
            Arrays.clear(ephemeral);
        }
        byte[] keys = Keys.hkdf(secret, Arrays.concatenate(hello, enclavePublicKey, theirs), "channel", 3 * Keys.BYTES);
        if (!MessageDigest.isEqual(key(keys, 2), key(reply, 0))) {
            throw unproved();
        }
        return new Channel(key(keys, 0), key(keys, 1));
    }

    private static byte[] key(byte[] keys, int index) {
        return Arrays.copyOfRange(keys, index * Keys.BYTES, (index + 1) * Keys.BYTES);
    }

    private static FedbException unproved() {
        return new FedbException("08004", "the server's enclave does not hold the key that it claims");
    }
}
