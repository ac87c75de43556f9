package io.fedb.enclave;

import io.fedb.protocol.FedbException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the native library from this module's jar. */
final class NativeLibrary {
    private static final String NAME = "libfedb-enclave.so";
    private static boolean loaded;

    private NativeLibrary() {}

    static synchronized void load() {
        if (!loaded) {
            loadFor(System.getProperty("os.name") + "-" + System.getProperty("os.arch"));
            loaded = true;
        }
    }

    static void loadFor(String platform) {
        try (InputStream library = NativeLibrary.class.getResourceAsStream("native/" + platform + "/" + NAME)) {
            if (library == null) {
                throw new FedbException(
                        "58000",
                        "this build of FEDB has no enclave for " + platform
                                + ": build it on that platform (Linux only), or connect through a fedb-server");
            }
            // The directory is private to this user, so nobody can swap the file before it is loaded.
            Path directory = Files.createTempDirectory("fedb");
            Path file = directory.resolve(NAME);
            try {
                Files.copy(library, file);
                System.load(file.toAbsolutePath().toString());
            } finally {
                Files.deleteIfExists(file);
                Files.delete(directory);
            }
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new FedbException(
                    "58000",
                    "cannot load FEDB's enclave, which needs OpenSSL 3 and a java.io.tmpdir that allows execution: "
                            + e.getMessage(),
                    e);
        }
    }
}
