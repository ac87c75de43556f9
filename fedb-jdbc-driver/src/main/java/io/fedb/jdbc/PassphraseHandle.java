package io.fedb.jdbc;

import io.fedb.protocol.FedbException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Stands for a key's passphrase in URLs, which may be logged, and in pools, which print their properties. It means nothing
 * outside this process, or once it is closed.
 */
public final class PassphraseHandle implements AutoCloseable {
    /** The connection property that takes a handle's {@link #id}. */
    public static final String PROPERTY = "keyPassphraseHandle";

    private static final Map<String, String> PASSPHRASES = new ConcurrentHashMap<>();

    private final String id = UUID.randomUUID().toString();

    public PassphraseHandle(String passphrase) {
        PASSPHRASES.put(id, passphrase);
    }

    static String passphraseOf(String id) {
        String passphrase = PASSPHRASES.get(id);
        if (passphrase == null) {
            throw new FedbException("08001", PROPERTY + " is closed, or was made by another process");
        }
        return passphrase;
    }

    public String id() {
        return id;
    }

    @Override
    public void close() {
        PASSPHRASES.remove(id);
    }
}
