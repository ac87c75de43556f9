package io.fedb.jdbc;

import io.fedb.attestation.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What the driver established about the enclave before it gave it the data key. None of it rests on the server's word.
 *
 * @param embedded whether the server runs in this process
 * @param attestation null where the application has no policy, and trusts the enrolled or embedded server
 */
public record Protection(boolean embedded, @Nullable Verdict attestation) {
    /** {@code software}, {@code tdx}, {@code sgx} or {@code simulated sgx}. */
    public String mode() {
        return attestation == null ? "software" : attestation.mode();
    }
}
