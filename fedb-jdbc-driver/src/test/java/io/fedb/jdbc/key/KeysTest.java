package io.fedb.jdbc.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.FedbException;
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
    private final KeyRing ring = KeyRing.generate();
    private final byte[] dataKey = ring.dataKeys().get(0).clone();
    private final byte[] wrapped = sealedWith(key);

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
            assertThat(dataKey(read(saved), wrapped)).isEqualTo(dataKey);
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
        assertThatThrownBy(() -> ClientKey.generate(SERVER, null, NONE).open(wrapped))
                .hasMessageContaining("does not belong");
    }

    @Test
    void anEncryptedKeyFileOpensOnlyWithItsPassphrase() throws IOException {
        ClientKey encrypted = ClientKey.generate(SERVER, null, PASSPHRASE);
        byte[] wrappings = sealedWith(encrypted);
        Path file = Files.writeString(directory.resolve("client.key"), encrypted.toPem());

        for (int use = 0; use < 2; use++) {
            byte[] unwrapped = dataKey(ClientKey.read(file, PASSPHRASE), wrappings);
            assertThat(unwrapped).isEqualTo(dataKey);
            Arrays.fill(unwrapped, (byte) 0);
        }
        assertThatThrownBy(() -> ClientKey.read(file, NONE).open(wrappings)).hasMessageContaining("keyPassphrase");
        assertThatThrownBy(() -> ClientKey.read(file, "guess".toCharArray()).open(wrappings))
                .hasMessage("the key file's passphrase is wrong");
    }

    @Test
    void aKeyStoresKeyServesDatabasesThatStayApart() throws Exception {
        String location = keyStore() + "#fedb";
        ClientKey first = ClientKey.generate(SERVER, location, PASSPHRASE);
        byte[] wrappings = sealedWith(first);

        assertThat(dataKey(first, wrappings)).isEqualTo(dataKey);
        assertThatThrownBy(
                        () -> ClientKey.generate(SERVER, location, PASSPHRASE).open(wrappings))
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
                                ClientKey.generate(SERVER, location, PASSPHRASE).enrol(ring.id()))
                        .hasMessageContainingAll(location, fault));
        assertThatThrownBy(() -> ClientKey.generate(SERVER, store + "#fedb", "guess".toCharArray())
                        .enrol(ring.id()))
                .hasMessageContaining("cannot use the master key " + store)
                .hasMessageNotContaining("guess");
    }

    @Test
    void aChangedOrCutCatalogIsRefused() {
        CatalogSeal seal = key.open(wrapped).catalogSeal();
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

    @Test
    void aChangedOrCutRingIsRefused() {
        for (int i = 0; i < wrapped.length; i++) {
            byte[] changed = wrapped.clone();
            changed[i] ^= 1;
            byte[] cut = Arrays.copyOf(wrapped, i);
            assertThatThrownBy(() -> key.open(changed)).isInstanceOf(FedbException.class);
            assertThatThrownBy(() -> key.open(cut)).isInstanceOf(FedbException.class);
        }
    }

    @Test
    void anAbsentKeyGetsLaterKeysAndARetiredOneDoesNot() {
        ClientKey absent = ClientKey.generate(SERVER, null, NONE);
        ClientKey next = ClientKey.generate(SERVER, null, NONE);
        sealedWith(absent);
        KeyRing later = next.open(sealedWith(next));
        later.retire(later.inForce(KeyRing.Kind.MASTER).get(0));
        later.addDataKey();
        later.retire(later.inForce(KeyRing.Kind.DATA).get(0));
        byte[] stored = later.seal();

        assertThat(dataKey(absent, stored)).isEqualTo(later.dataKeys().get(0)).isNotEqualTo(dataKey);
        assertThat(absent.open(stored).retirements()).hasSize(2);
        assertThatThrownBy(() -> key.open(stored)).hasMessageContaining("retired");
        byte[] forged = key.open(wrapped).catalogSeal().seal(Catalog.EMPTY);
        assertThatThrownBy(() -> absent.open(stored).catalogSeal().open(forged)).hasMessageContaining("not authentic");
    }

    @Test
    void aRingFromSomeoneWhoKnowsAllButTheVoucherIsRefused() {
        byte[] material = key.enrol(ring.id());
        KeyRing.Key master = ring.newest(KeyRing.Kind.MASTER);
        List<KeyRing.Entry> entries = List.of(new KeyRing.Entry(master, material));
        assertThat(key.open(SealedRing.seal(ring.id(), 9, dataKey, entries, entries))
                        .revision())
                .isEqualTo(9);

        Arrays.fill(material, 32, 64, (byte) 0);
        assertThatThrownBy(() -> key.open(SealedRing.seal(ring.id(), 9, dataKey, entries, entries)))
                .hasMessageContaining("not authentic");
    }

    private byte[] sealedWith(ClientKey further) {
        ring.addMasterKey(further, "");
        return ring.seal();
    }

    private static byte[] dataKey(ClientKey key, byte[] stored) {
        return key.open(stored).dataKeys().get(0);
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
