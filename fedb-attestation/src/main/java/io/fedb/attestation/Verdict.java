package io.fedb.attestation;

import java.time.Instant;
import java.util.SortedSet;

/**
 * What an authentic quote shows.
 *
 * @param status Intel's word for the platform's TCB, such as UpToDate
 * @param expiry when the first of the certificates and statements runs out
 */
public record Verdict(Report report, String status, SortedSet<String> advisories, Instant expiry) {
    static final String SIMULATED = "Simulated";

    /** A simulated enclave has a report but no quote, and so shows nothing. */
    public boolean isSimulated() {
        return status.equals(SIMULATED);
    }

    /** The name by which every tool says what is running. */
    public String mode() {
        if (report instanceof Report.Tdx) {
            return "tdx";
        }
        return isSimulated() ? "simulated sgx" : "sgx";
    }
}
