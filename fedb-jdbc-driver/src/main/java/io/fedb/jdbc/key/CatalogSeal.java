package io.fedb.jdbc.key;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.CatalogFormat;
import java.security.GeneralSecurityException;
import javax.crypto.spec.SecretKeySpec;

/** Seals the catalog under a key derived from the key ring's secret. */
public final class CatalogSeal {
    private static final String PURPOSE = "catalog";

    private final Gcm gcm;

    CatalogSeal(byte[] secret) {
        this.gcm = new Gcm(new SecretKeySpec(Keys.derive(secret, PURPOSE), "AES"), PURPOSE, null);
    }

    public byte[] seal(Catalog catalog) {
        try {
            return gcm.seal(CatalogFormat.encode(catalog));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no AES-GCM", e);
        }
    }

    public Catalog open(byte[] sealed) {
        try {
            byte[] plain = gcm.open(sealed);
            if (plain == null) {
                throw new FedbException("XX001", "the catalog of confidential columns is not authentic");
            }
            return CatalogFormat.decode(plain);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no AES-GCM", e);
        }
    }
}
