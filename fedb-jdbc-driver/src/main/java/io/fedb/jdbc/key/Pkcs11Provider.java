package io.fedb.jdbc.key;

import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.Provider;
import java.security.Security;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * {@code pkcs11:FILE#LABEL}: an AES key that never leaves its token. The file configures the JDK's SunPKCS11, and the
 * passphrase is the PIN.
 */
public final class Pkcs11Provider extends KeyStoreProvider {
    private static final Map<File, Provider> TOKENS = new ConcurrentHashMap<>();

    @Override
    public String scheme() {
        return "pkcs11";
    }

    @Override
    KeyStore load(File configuration, char[] pin) throws IOException, GeneralSecurityException {
        Provider base = Security.getProvider("SunPKCS11");
        if (base == null) {
            throw new KeyStoreException("this JVM lacks the module jdk.crypto.cryptoki");
        }
        Provider token = TOKENS.computeIfAbsent(configuration, file -> base.configure(file.getPath()));
        KeyStore store = KeyStore.getInstance("PKCS11", token);
        store.load(null, pin);
        return store;
    }
}
