package io.fedb.jdbc.key;

import io.fedb.protocol.channel.Keys;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.Wrapper;
import org.bouncycastle.crypto.engines.AESWrapEngine;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.Strings;
import org.jspecify.annotations.Nullable;

/** An AES key in this process's memory, which wraps as RFC 3394 says. */
final class LocalMasterKey implements MasterKey {
    private static final int SHORTEST_WRAPPING = 24;

    private final KeyParameter key;

    LocalMasterKey(byte[] key) {
        this.key = new KeyParameter(key);
    }

    /** Costs 32 MB, and about as much work as OWASP asks of scrypt. */
    static LocalMasterKey of(char[] passphrase, byte[] salt) {
        byte[] text = Strings.toUTF8ByteArray(passphrase);
        byte[] key = SCrypt.generate(text, salt, 1 << 15, 8, 3, Keys.BYTES);
        try {
            return new LocalMasterKey(key);
        } finally {
            Arrays.clear(text);
            Arrays.clear(key);
        }
    }

    @Override
    public byte[] wrap(byte[] secret) {
        return wrapper(true).wrap(secret, 0, secret.length);
    }

    @Override
    public byte @Nullable [] unwrap(byte[] wrapped) {
        try {
            return wrapped.length < SHORTEST_WRAPPING ? null : wrapper(false).unwrap(wrapped, 0, wrapped.length);
        } catch (InvalidCipherTextException e) {
            return null;
        }
    }

    @Override
    public void close() {
        Arrays.clear(key.getKey());
    }

    private Wrapper wrapper(boolean forWrapping) {
        Wrapper wrapper = new AESWrapEngine();
        wrapper.init(forWrapping, key);
        return wrapper;
    }
}
