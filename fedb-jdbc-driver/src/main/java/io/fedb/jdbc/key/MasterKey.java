package io.fedb.jdbc.key;

import java.security.GeneralSecurityException;
import org.jspecify.annotations.Nullable;

/** The key that guards a database's key ring. It is opened for one use, by one thread. */
public interface MasterKey extends AutoCloseable {
    /** Encrypts and authenticates a short secret. The result is stored in the database. */
    byte[] wrap(byte[] secret) throws GeneralSecurityException;

    /** Gives null if this key did not wrap these bytes. They come from the database, which is not trusted. */
    byte @Nullable [] unwrap(byte[] wrapped) throws GeneralSecurityException;

    /** Wipes what this holds in memory. */
    @Override
    default void close() {}
}
