package io.fedb.jdbc.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.CatalogFormat;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.Arrays;

/** Seals the catalog as a random nonce followed by AES-256-GCM, under a key derived from the data key. */
public final class CatalogSeal {
    private static final String PURPOSE = "catalog";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;

    private final SecretKeySpec key;

    public CatalogSeal(byte[] dataKey) {
        this.key = new SecretKeySpec(Keys.derive(dataKey, PURPOSE), "AES");
    }

    public byte[] seal(Catalog catalog) {
        byte[] nonce = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(nonce);
        try {
            return Arrays.concatenate(nonce, cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(CatalogFormat.encode(catalog)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no AES-GCM", e);
        }
    }

    public Catalog open(byte[] sealed) {
        try {
            if (sealed.length < NONCE_BYTES + TAG_BYTES) {
                throw new AEADBadTagException();
            }
            return CatalogFormat.decode(
                    cipher(Cipher.DECRYPT_MODE, sealed).doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES));
        } catch (GeneralSecurityException e) {
            throw new FedbException("XX001", "the catalog of confidential columns is not authentic", e);
        }
    }

    private Cipher cipher(int mode, byte[] startsWithNonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, startsWithNonce, 0, NONCE_BYTES));
        cipher.updateAAD(PURPOSE.getBytes(UTF_8));
        return cipher;
    }
}
