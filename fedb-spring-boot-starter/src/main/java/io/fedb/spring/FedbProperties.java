package io.fedb.spring;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The driver's properties, for each of the application's FEDB URLs that does not set them itself.
 *
 * @param keyFile Path of the client.key that fedb init wrote.
 * @param keyPassphrase Passphrase of the key file, or the password or PIN of its key's provider. It never enters a URL.
 * @param confidentialColumns Columns that must be confidential whatever the catalog says, each as SCHEMA.TABLE.COLUMN.
 * @param largeObjects Whether large objects may be written. PostgreSQL stores them in clear.
 * @param attestation What the server must prove to run in. Without it, the driver trusts the enrolled server.
 * @param enclaveMeasurement Measurements to accept, in hexadecimal.
 * @param enclaveSigner SGX signers to accept, in hexadecimal.
 * @param enclaveMinVersion Least security version of an SGX enclave.
 * @param enclaveDebug Whether to accept a debug enclave, whose memory its host can read.
 * @param tcbStatus TCB statuses to accept besides UpToDate.
 * @param attestationRoot SHA-256 of a root certificate to trust in place of Intel's.
 * @param server Settings of the embedded server, such as memory.
 */
@ConfigurationProperties(FedbProperties.PREFIX)
public record FedbProperties(
        @Nullable String keyFile,
        @Nullable String keyPassphrase,
        @Nullable List<String> confidentialColumns,
        @Nullable Boolean largeObjects,
        @Nullable String attestation,
        @Nullable List<String> enclaveMeasurement,
        @Nullable List<String> enclaveSigner,
        @Nullable Integer enclaveMinVersion,
        @Nullable Boolean enclaveDebug,
        @Nullable List<String> tcbStatus,
        @Nullable String attestationRoot,
        @Nullable Map<String, String> server) {
    static final String PREFIX = "fedb";

    /** Those that make the driver stricter, by the driver's names. Nothing would fail if they were ignored. */
    Map<String, String> guards() {
        Map<String, String> guards = new LinkedHashMap<>();
        put(guards, "confidentialColumns", confidentialColumns);
        put(guards, "attestation", attestation);
        put(guards, "enclaveMeasurement", enclaveMeasurement);
        put(guards, "enclaveSigner", enclaveSigner);
        put(guards, "enclaveMinVersion", enclaveMinVersion);
        put(guards, "enclaveDebug", enclaveDebug);
        put(guards, "tcbStatus", tcbStatus);
        put(guards, "attestationRoot", attestationRoot);
        return guards;
    }

    /** All that may stand in a URL, by the driver's names. */
    Map<String, String> forUrl(boolean embedded) {
        Map<String, String> all = new LinkedHashMap<>();
        put(all, "keyFile", keyFile);
        put(all, "largeObjects", largeObjects);
        all.putAll(guards());
        if (embedded && server != null) {
            // Boot makes log.size of FEDB_SERVER_LOG_SIZE, and the server ignores the case of a name.
            server.forEach((name, value) -> put(all, "server." + name.replaceAll("[-._]", ""), value));
        }
        return all;
    }

    @Override
    public String toString() {
        return forUrl(true).toString();
    }

    /** An empty value unsets a property, as a profile may need to. */
    private static void put(Map<String, String> target, String name, @Nullable Object value) {
        String text = value instanceof List<?> list
                ? String.join(",", list.stream().map(String::valueOf).toList())
                : Objects.toString(value, "");
        if (!text.isBlank()) {
            target.put(name, text.strip());
        }
    }
}
