package io.fedb.jdbc.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.sql.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
    private final ClientKey key = ClientKey.generate(new byte[32]);
    private final byte[] wrapped = key.newWrappedDataKey();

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
            assertThat(read(saved).unwrap(wrapped)).isEqualTo(key.unwrap(wrapped));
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
        assertThatThrownBy(() -> ClientKey.generate(new byte[32]).unwrap(wrapped))
                .hasMessageContaining("does not belong");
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

    private ClientKey read(String text) throws IOException {
        return ClientKey.read(Files.writeString(directory.resolve("client.key"), text));
    }
}
