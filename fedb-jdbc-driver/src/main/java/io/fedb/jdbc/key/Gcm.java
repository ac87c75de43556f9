package io.fedb.jdbc.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.Provider;
import java.security.ProviderException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import org.bouncycastle.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Seals bytes as a random nonce followed by AES-GCM, with a purpose as the associated data.
 *
 * @param provider the one that holds the key, if no other can use it
 */
record Gcm(Key key, String purpose, @Nullable Provider provider) {
    private static final String MODE = "AES/GCM/NoPadding";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;

    byte[] seal(byte[] plain) throws GeneralSecurityException {
        byte[] nonce = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(nonce);
        return Arrays.concatenate(nonce, cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(plain));
    }

    /** Gives null unless the bytes are authentic. */
    byte @Nullable [] open(byte[] sealed) throws GeneralSecurityException {
        if (sealed.length < NONCE_BYTES + TAG_BYTES) {
            return null;
        }
        Cipher cipher = cipher(Cipher.DECRYPT_MODE, sealed);
        try {
            return cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES);
        } catch (GeneralSecurityException | ProviderException e) {
            // Tokens differ in how they report a wrong tag.
            return null;
        }
    }

    @Override
    public String toString() {
        return purpose;
    }

    private Cipher cipher(int mode, byte[] startsWithNonce) throws GeneralSecurityException {
        Cipher cipher = provider == null ? Cipher.getInstance(MODE) : Cipher.getInstance(MODE, provider);
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, startsWithNonce, 0, NONCE_BYTES));
        cipher.updateAAD(purpose.getBytes(UTF_8));
        return cipher;
    }
}
