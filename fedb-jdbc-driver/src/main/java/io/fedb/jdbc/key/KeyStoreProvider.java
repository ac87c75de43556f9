package io.fedb.jdbc.key;

import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import org.jspecify.annotations.Nullable;

/** {@code keystore:FILE#ALIAS}: an AES key in a Java key store, whose password is the passphrase. */
public class KeyStoreProvider implements MasterKeyProvider {
    @Override
    public String scheme() {
        return "keystore";
    }

    @Override
    public final MasterKey open(String address, char[] passphrase) throws IOException, GeneralSecurityException {
        int mark = address.lastIndexOf('#');
        if (mark < 0) {
            throw new KeyStoreException("the location must be " + scheme() + ":FILE#ALIAS");
        }
        File file = new File(address.substring(0, mark));
        if (!file.isAbsolute() || !file.isFile()) {
            throw new KeyStoreException(file + " is not the absolute path of a file");
        }
        KeyStore store = load(file, passphrase);
        Key key = store.getKey(address.substring(mark + 1), passphrase);
        if (key == null || !key.getAlgorithm().equalsIgnoreCase("AES")) {
            throw new KeyStoreException("there is no AES key under that alias");
        }
        Gcm gcm = new Gcm(key, "data key", store.getType().equals("PKCS11") ? store.getProvider() : null);
        return new MasterKey() {
            @Override
            public byte[] wrap(byte[] secret) throws GeneralSecurityException {
                return gcm.seal(secret);
            }

            @Override
            public byte @Nullable [] unwrap(byte[] wrapped) throws GeneralSecurityException {
                return gcm.open(wrapped);
            }
        };
    }

    KeyStore load(File file, char[] password) throws IOException, GeneralSecurityException {
        return KeyStore.getInstance(file, password);
    }
}
