package io.fedb.jdbc.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.sql.catalog.Catalog;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.crypto.KeyGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
    private static final byte[] SERVER = new byte[32];
    private static final char[] NONE = {};
    private static final char[] PASSPHRASE = "a passphrase".toCharArray();

    private final ClientKey key = ClientKey.generate(SERVER, null, NONE);
    private final byte[] dataKey = ClientKey.newDataKey();
    private final List<byte[]> wrapped = List.of(new byte[0], new byte[40], key.wrap(dataKey));

    @TempDir
    Path directory;

    @Test
    void aKeyFileSurvivesEditors() throws IOException {
        String pem = key.toPem();
        for (String saved : List.of(
                pem,
                "\uFEFF" + pem,
                pem.replace("\n", "\r\n"),
                pem.replace("\n", "\r"),
                pem.replace("\n", " \n\n"),
                pem.strip())) {
            assertThat(read(saved).unwrap(wrapped)).isEqualTo(dataKey);
        }
    }

    @Test
    void aDamagedKeyFileIsNamed() {
        String pem = key.toPem();
        for (String saved : List.of("", pem.substring(0, 150), pem.replace("=", "!"), "x".repeat(100_000))) {
            assertThatThrownBy(() -> read(saved)).hasMessageContaining("client.key");
        }
    }

    @Test
    void anotherMasterKeyCannotUnwrap() {
        assertThatThrownBy(() -> ClientKey.generate(SERVER, null, NONE).unwrap(wrapped))
                .hasMessageContaining("does not belong");
    }

    @Test
    void anEncryptedKeyFileOpensOnlyWithItsPassphrase() throws IOException {
        ClientKey encrypted = ClientKey.generate(SERVER, null, PASSPHRASE);
        List<byte[]> wrappings = List.of(encrypted.wrap(dataKey));
        Path file = Files.writeString(directory.resolve("client.key"), encrypted.toPem());

        for (int use = 0; use < 2; use++) {
            byte[] unwrapped = ClientKey.read(file, PASSPHRASE).unwrap(wrappings);
            assertThat(unwrapped).isEqualTo(dataKey);
            Arrays.fill(unwrapped, (byte) 0);
        }
        assertThatThrownBy(() -> ClientKey.read(file, NONE).unwrap(wrappings)).hasMessageContaining("keyPassphrase");
        assertThatThrownBy(() -> ClientKey.read(file, "guess".toCharArray()).unwrap(wrappings))
                .hasMessage("the key file's passphrase is wrong");
    }

    @Test
    void aKeyStoresKeyServesDatabasesThatStayApart() throws Exception {
        String location = keyStore() + "#fedb";
        ClientKey first = ClientKey.generate(SERVER, location, PASSPHRASE);
        List<byte[]> wrappings = List.of(new byte[3], new byte[76], first.wrap(dataKey));

        assertThat(first.unwrap(wrappings)).isEqualTo(dataKey);
        assertThatThrownBy(
                        () -> ClientKey.generate(SERVER, location, PASSPHRASE).unwrap(wrappings))
                .hasMessageContaining("does not belong");
    }

    @Test
    void aBadLocationNamesItsFault() throws Exception {
        String store = keyStore();
        Map.of(
                        store,
                        "FILE#ALIAS",
                        store + "#other",
                        "no AES key",
                        store + "x#fedb",
                        "absolute path",
                        "vault:k",
                        "scheme")
                .forEach((location, fault) -> assertThatThrownBy(() ->
                                ClientKey.generate(SERVER, location, PASSPHRASE).wrap(dataKey))
                        .hasMessageContainingAll(location, fault));
        assertThatThrownBy(() -> ClientKey.generate(SERVER, store + "#fedb", "guess".toCharArray())
                        .wrap(dataKey))
                .hasMessageContaining("cannot use the master key " + store)
                .hasMessageNotContaining("guess");
    }

    @Test
    void aChangedOrCutCatalogIsRefused() {
        CatalogSeal seal = new CatalogSeal(key.unwrap(wrapped));
        Catalog catalog = new Catalog(7, List.of());
        byte[] sealed = seal.seal(catalog);
        assertThat(seal.open(sealed)).isEqualTo(catalog);
        for (int i = 0; i < sealed.length; i++) {
            byte[] changed = sealed.clone();
            changed[i] ^= 1;
            byte[] cut = Arrays.copyOf(sealed, i);
            assertThatThrownBy(() -> seal.open(changed)).hasMessageContaining("not authentic");
            assertThatThrownBy(() -> seal.open(cut)).hasMessageContaining("not authentic");
        }
    }

    private String keyStore() throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("fedb", KeyGenerator.getInstance("AES").generateKey(), PASSPHRASE, null);
        Path file = directory.resolve("my keys.p12");
        try (OutputStream out = Files.newOutputStream(file)) {
            store.store(out, PASSPHRASE);
        }
        return "keystore:" + file;
    }

    private ClientKey read(String text) throws IOException {
        return ClientKey.read(Files.writeString(directory.resolve("client.key"), text), NONE);
    }
}
