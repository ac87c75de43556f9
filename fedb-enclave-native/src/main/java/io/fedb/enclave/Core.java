package io.fedb.enclave;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Which build of the trusted core runs. A process can have only one.
 *
 * @param enclaveFile a signed enclave to load in place of the one in this module's jar
 * @param switchlessWorkers threads that stay inside the enclave and take calls without a crossing
 */
public record Core(boolean sgx, @Nullable Path enclaveFile, int switchlessWorkers) {
    public static final Core SOFTWARE = new Core(false, null, 0);

    /** The name by which every tool says what is running. */
    public String mode() {
        if (!sgx) {
            return "software";
        }
        return isSimulated() ? "simulated sgx" : "sgx";
    }

    public boolean isSimulated() {
        return sgx && !NativeLibrary.sgxBuild("mode").equals("HW");
    }

    /** An SGX enclave's heap is fixed when it is signed, and must also hold what crosses the boundary. */
    public long mostMemory() {
        return sgx ? (Long.parseLong(NativeLibrary.sgxBuild("heapMb")) << 20) / 4 * 3 : Long.MAX_VALUE;
    }
}
