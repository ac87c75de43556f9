package io.fedb.jdbc.key;

import java.io.IOException;
import java.security.GeneralSecurityException;

/**
 * Keeps master keys outside the key file, which then holds only a location, {@code SCHEME:ADDRESS}. Providers are found
 * through {@link java.util.ServiceLoader}.
 */
public interface MasterKeyProvider {
    String scheme();

    /** The passphrase is empty if none was given. No exception may quote it. */
    MasterKey open(String address, char[] passphrase) throws IOException, GeneralSecurityException;
}
