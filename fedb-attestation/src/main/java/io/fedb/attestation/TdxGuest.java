package io.fedb.attestation;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gets a confidential VM's quotes through an entry of the kernel's configfs-tsm. */
public final class TdxGuest {
    private final Path entry;

    public TdxGuest(Path entry) throws IOException {
        this.entry = Files.createDirectories(entry);
        Path provider = entry.resolve("provider");
        if (!Files.exists(provider) || !Files.readString(provider).strip().equals("tdx_guest")) {
            throw new IOException(entry + " is not a TDX guest's report entry");
        }
    }

    public synchronized byte[] quote(byte[] reportData) throws IOException {
        Files.write(entry.resolve("inblob"), reportData);
        try (InputStream quote = Files.newInputStream(entry.resolve("outblob"))) {
            return quote.readNBytes(Quote.MAX_BYTES);
        }
    }
}
