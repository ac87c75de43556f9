package io.fedb.enclave;

import io.fedb.protocol.FedbException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Loads the native libraries from this module's jar. */
final class NativeLibrary {
    private static final String PLATFORM = System.getProperty("os.name") + "-" + System.getProperty("os.arch");

    private static @Nullable Core loaded;

    private NativeLibrary() {}

    static synchronized void load(Core core) {
        if (loaded == null) {
            loadFor(PLATFORM, core);
            loaded = core;
        } else if (!loaded.equals(core)) {
            throw new FedbException("F0000", "this process already runs an enclave in " + loaded.mode() + " mode");
        }
    }

    static void loadFor(String platform, Core core) {
        try {
            withCopy(platform, core.sgx() ? "libfedb-sgx.so" : "libfedb-enclave.so", System::load);
            Path given = core.enclaveFile();
            if (given != null) {
                loadEnclave(given.toString(), core.switchlessWorkers());
            } else if (core.sgx()) {
                withCopy(platform, "fedb-enclave.signed.so", file -> loadEnclave(file, core.switchlessWorkers()));
            }
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new FedbException(
                    "58000",
                    "cannot load FEDB's enclave, which needs OpenSSL 3" + (core.sgx() ? ", libsgx-urts" : "")
                            + " and a java.io.tmpdir that allows execution. If this system's C library is older"
                            + " than the one that it was built with, or is not glibc, build FEDB here: scripts/build, then"
                            + " mvn install -DskipTests. The cause: " + e.getMessage(),
                    e);
        }
    }

    /** What the SGX build recorded of itself. */
    static String sgxBuild(String property) {
        try (InputStream file = open(PLATFORM, "sgx.properties")) {
            Properties build = new Properties();
            build.load(file);
            return build.getProperty(property, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void withCopy(String platform, String name, Consumer<String> use) throws IOException {
        try (InputStream resource = open(platform, name)) {
            // The directory is private to this user, so nobody can swap the file before it is loaded.
            Path directory = Files.createTempDirectory("fedb");
            Path file = directory.resolve(name);
            try {
                Files.copy(resource, file);
                use.accept(file.toAbsolutePath().toString());
            } finally {
                Files.deleteIfExists(file);
                Files.delete(directory);
            }
        }
    }

    private static InputStream open(String platform, String name) {
        InputStream resource = NativeLibrary.class.getResourceAsStream("native/" + platform + "/" + name);
        if (resource == null) {
            throw new FedbException(
                    "58000",
                    name.contains("sgx")
                            ? "this build of FEDB has no SGX enclave: build it with SGX_SDK set, as docs/attestation.md says"
                            : "this build of FEDB has no enclave for " + platform
                                    + ". To build one, run scripts/build and then mvn install -DskipTests in a clone of"
                                    + " FEDB on that platform, which must be Linux. Or connect to a fedb-server with"
                                    + " jdbc:fedb://HOST:PORT/DB, which needs no native code in the application");
        }
        return resource;
    }

    private static native void loadEnclave(String file, int switchlessWorkers);
}
