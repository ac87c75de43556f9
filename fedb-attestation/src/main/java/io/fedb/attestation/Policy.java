package io.fedb.attestation;

import static io.fedb.attestation.Rejection.require;

import io.fedb.protocol.FedbException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which enclaves an application gives its data key to. */
public record Policy(
        Kind kind,
        List<String> measurements,
        List<String> signers,
        int leastVersion,
        boolean allowsDebug,
        List<String> statuses,
        String root) {
    /** The ISVPRODID that FEDB's enclave is signed with, so that a signer's other enclaves do not pass. */
    public static final int PRODUCT = 0xFEDB;

    public static final int NONCE_BYTES = 32;

    /** The connection properties, with their descriptions. */
    public static final Map<String, String> PROPERTIES = Map.of(
            "attestation", "What the server must prove to run in: sgx, tdx, or sgx-simulation, which proves nothing.",
            "enclaveMeasurement", "The measurements to accept, in hexadecimal, separated by commas.",
            "enclaveSigner", "The SGX signers to accept, in hexadecimal, separated by commas.",
            "enclaveMinVersion", "The least security version of an SGX enclave.",
            "enclaveDebug", "Whether to accept a debug enclave, whose memory its host can read.",
            "tcbStatus", "The TCB statuses to accept besides UpToDate, separated by commas.",
            "attestationRoot", "The SHA-256 of a root certificate to trust in place of Intel's.");

    private static final String DIGEST = "[0-9a-f]{64}";
    private static final String STATUS =
            "uptodate|swhardeningneeded|configurationneeded|configurationandswhardeningneeded"
                    + "|outofdate|outofdateconfigurationneeded";

    public enum Kind {
        SGX,
        TDX,
        SGX_SIMULATION
    }

    /** Gives null if the properties ask for no attestation. */
    public static @Nullable Policy of(Properties properties) {
        Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        known.addAll(PROPERTIES.keySet());
        for (String name : properties.stringPropertyNames()) {
            if (known.contains(name)) {
                given.put(name, properties.getProperty(name));
            } else if (name.matches("(?i)(attest|enclave|tcb).*")) {
                // A misspelt condition would leave the policy weaker than it was meant.
                throw new FedbException("08001", "the property " + name + " is not one of " + known);
            }
        }
        if (given.isEmpty()) {
            return null;
        }
        String kind = one(given, "attestation", "sgx|tdx|sgx-simulation", "");
        Policy policy = new Policy(
                Kind.valueOf(kind.toUpperCase(Locale.ROOT).replace('-', '_')),
                list(given, "enclaveMeasurement", DIGEST),
                list(given, "enclaveSigner", DIGEST),
                Integer.parseInt(one(given, "enclaveMinVersion", "\\d{1,5}", "0")),
                Boolean.parseBoolean(one(given, "enclaveDebug", "true|false", "false")),
                list(given, "tcbStatus", STATUS),
                one(given, "attestationRoot", DIGEST, QuoteVerifier.INTEL_ROOT));
        if (policy.kind == Kind.TDX && (!policy.signers.isEmpty() || policy.leastVersion > 0)) {
            throw new FedbException("08001", "a TDX VM has no signer or version; give enclaveMeasurement alone");
        }
        if (policy.kind != Kind.SGX_SIMULATION && policy.measurements.isEmpty() && policy.signers.isEmpty()) {
            throw new FedbException("08001", "attestation needs enclaveMeasurement or, for SGX, enclaveSigner");
        }
        return policy;
    }

    /**
     * Fails with SQLSTATE 08004 unless the evidence shows that an acceptable enclave holds this key, and saw this nonce.
     *
     * @param quote from a simulated enclave, its bare report
     * @param collateral empty from a simulated enclave
     */
    public Verdict verify(byte[] quote, String collateral, byte[] publicKey, byte[] nonce, Instant now) {
        boolean simulated = quote.length == Report.Sgx.BYTES;
        require(!simulated || kind == Kind.SGX_SIMULATION, "the enclave is simulated");
        Verdict verdict = simulated
                ? new Verdict(new Report.Sgx(quote), Verdict.SIMULATED, new TreeSet<>(), Instant.MAX)
                : QuoteVerifier.verify(quote, collateral, root, now);
        require(
                Arrays.equals(verdict.report().data(), Report.binding(publicKey, nonce)),
                "the quote was made for another key or another request");
        require(
                simulated
                        || verdict.status().equals(TcbStatus.UP_TO_DATE)
                        || statuses.contains(verdict.status().toLowerCase(Locale.ROOT)),
                "the platform's TCB status is " + verdict.status() + " " + verdict.advisories()
                        + "; update the platform, or accept that status in tcbStatus");
        check(verdict.report());
        return verdict;
    }

    private void check(Report report) {
        require((kind == Kind.TDX) == report instanceof Report.Tdx, "the quote is of another technology than " + kind);
        require(allowsDebug || !report.isDebug(), "the enclave is in debug mode");
        requireListed("enclaveMeasurement", measurements, report.measurement());
        if (report instanceof Report.Sgx enclave) {
            requireListed("enclaveSigner", signers, enclave.signer());
            require(enclave.product() == PRODUCT, "the enclave is not FEDB's");
            require(enclave.version() >= leastVersion, "the enclave's version is only " + enclave.version());
        } else {
            require(((Report.Tdx) report).isIsolated(), "the VM is migratable, or lacks SEPT_VE_DISABLE");
        }
    }

    private static void requireListed(String property, List<String> accepted, byte[] actual) {
        String hex = HexFormat.of().formatHex(actual);
        require(accepted.isEmpty() || accepted.contains(hex), property + " does not list the server's, " + hex);
    }

    private static List<String> list(Map<String, String> given, String name, String form) {
        return given.containsKey(name)
                ? Pattern.compile("\\s*,\\s*")
                        .splitAsStream(one(given, name, "(%1$s)(\\s*,\\s*(%1$s))*".formatted(form), ""))
                        .toList()
                : List.of();
    }

    private static String one(Map<String, String> given, String name, String form, String fallback) {
        String value = given.getOrDefault(name, fallback).strip().toLowerCase(Locale.ROOT);
        if (!value.matches(form)) {
            throw new FedbException(
                    "08001", "the property " + name + " is missing or not valid. " + PROPERTIES.get(name));
        }
        return value;
    }
}
