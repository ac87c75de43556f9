package io.fedb.system;

import static io.fedb.system.MockPlatform.sgxReport;
import static io.fedb.system.MockPlatform.tdxReport;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.attestation.Policy;
import io.fedb.attestation.Report;
import io.fedb.cli.Fedb;
import io.fedb.jdbc.FedbDriver;
import io.fedb.jdbc.Protection;
import io.fedb.testkit.LocalFedb;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.Driver;

/** The driver's policy, on a mock of the processor and of the kernel's configfs-tsm. No hardware takes part. */
class AttestationTest {
    private static final byte[] KEY = new byte[32];
    private static final byte[] NONCE = new byte[32];
    private static final byte[] BINDING = Report.binding(KEY, NONCE);
    private static final String ZEROS = "00".repeat(32);
    private static final String OTHER = "AB".repeat(32);
    private static final String SGX = "&attestation=sgx&enclaveSigner=" + ZEROS;

    private final MockPlatform platform = new MockPlatform();
    private final String tdx = "&attestation=TDX&enclaveMeasurement=" + OTHER + ","
            + HexFormat.of().formatHex(MockPlatform.sha256(new byte[5 * 48]));

    AttestationTest() throws Exception {}

    @Test
    void anEnclaveMustBeTheOneAskedFor() throws Exception {
        assertThat(verify(SGX + "&enclaveMinVersion=3&enclaveMeasurement=" + ZEROS, sgxReport(BINDING)))
                .isEqualTo("UpToDate");
        assertRejected("enclaveSigner", SGX + "&enclaveSigner=" + OTHER, sgxReport(BINDING));
        assertRejected("enclaveMeasurement", SGX + "&enclaveMeasurement=" + OTHER, sgxReport(BINDING));
        assertRejected("version is only 3", SGX + "&enclaveMinVersion=4", sgxReport(BINDING));
        assertRejected("not FEDB's", SGX, sgxReport(BINDING).put(256, (byte) 1));
        assertRejected("another key", SGX, sgxReport(BINDING).put(320, (byte) 1));
        assertRejected("another request", SGX, sgxReport(BINDING).put(383, (byte) 1));
        assertRejected("another technology", SGX, tdxReport(BINDING));
        assertRejected("trusted root", SGX + "&attestationRoot=" + OTHER, sgxReport(BINDING));
    }

    @Test
    void aMisspeltConditionIsNotIgnored() {
        assertThatThrownBy(() -> policy(SGX + "&enclaveMinVerison=4")).hasMessageContaining("enclaveMinVerison");
    }

    @Test
    void aVmMustBeTheOneAskedFor() throws Exception {
        assertThat(verify(tdx, tdxReport(BINDING))).isEqualTo("UpToDate");
        for (int register : List.of(136, 328, 376, 424, 519)) {
            assertRejected("enclaveMeasurement", tdx, tdxReport(BINDING).put(register, (byte) 1));
        }
        assertRejected("migratable", tdx, tdxReport(BINDING).putLong(120, 3 << 28));
        assertRejected("SEPT_VE_DISABLE", tdx, tdxReport(BINDING).putLong(120, 0));
        assertRejected("OutOfDate", tdx, tdxReport(BINDING).put(0, (byte) 3));
        assertRejected("module is unknown", tdx, tdxReport(BINDING).put(1, (byte) 2));
        assertRejected("below every TCB level", tdx, tdxReport(BINDING).put(2, (byte) 4));
        assertRejected("module is not Intel's", tdx, tdxReport(BINDING).put(64, (byte) 1));
    }

    @Test
    void debuggingAndSimulationMustBeAskedFor() throws Exception {
        assertRejected("debug", SGX, sgxReport(BINDING).put(48, (byte) 2));
        assertRejected("debug", tdx, tdxReport(BINDING).put(120, (byte) 1));
        assertThat(verify(SGX + "&enclaveDebug=true", sgxReport(BINDING).put(48, (byte) 2)))
                .isEqualTo("UpToDate");

        byte[] bare = sgxReport(BINDING).array();
        assertThatThrownBy(() -> policy(SGX).verify(bare, "", KEY, NONCE, Instant.now()))
                .hasMessageContaining("simulated");
        assertThat(policy("&attestation=sgx-simulation")
                        .verify(bare, "", KEY, NONCE, Instant.now())
                        .status())
                .isEqualTo("Simulated");
    }

    @Test
    void thePlatformMustBeCurrent() throws Exception {
        platform.status = "ConfigurationNeeded";
        assertRejected("is ConfigurationNeeded", SGX, sgxReport(BINDING));
        String lenient = SGX + "&tcbStatus=SWHardeningNeeded,%20ConfigurationNeeded";
        assertThat(verify(lenient, sgxReport(BINDING))).isEqualTo("ConfigurationNeeded");
        platform.quotingEnclaveStatus = "OutOfDate";
        assertRejected("OutOfDateConfigurationNeeded", lenient, sgxReport(BINDING));
        platform.quotingEnclaveStatus = "Revoked";
        assertRejected("quoting enclave is revoked", lenient, sgxReport(BINDING));
        platform.leastComponentVersion = 6;
        assertRejected("below every TCB level", lenient, sgxReport(BINDING));
        for (String holder : List.of("processor", "authority", "signer")) {
            platform.revoked = holder;
            assertRejected(" is revoked", lenient, sgxReport(BINDING));
        }
    }

    @Test
    void aPolicyThatSaysTooLittleIsAnError() {
        Map.of(
                        "&enclaveMeasurement=" + ZEROS,
                        "attestation is missing",
                        "&attestation=sgx",
                        "needs enclaveMeasurement",
                        "&attestation=sgx&enclaveMeasurement=",
                        "enclaveMeasurement is missing",
                        "&attestation=tdx&enclaveSigner=" + ZEROS,
                        "no signer",
                        SGX + "&tcbStatus=Revoked",
                        "tcbStatus")
                .forEach((options, message) ->
                        assertThatThrownBy(() -> policy(options)).hasMessageContaining(message));
    }

    @Test
    @SoftwareMode
    void aPolicyNeverFallsBackToEnrolment() {
        for (Route route : Route.values()) {
            assertThat((Throwable) Sql.assertFails("08004", () -> Sql.connect(route.url() + tdx)))
                    .hasMessageContaining("gives no quote");
        }
    }

    @Test
    @SoftwareMode
    void aServerInAVmIsTrustedForItsQuoteAlone(@TempDir Path home) throws Exception {
        Files.writeString(home.resolve("provider"), "tdx_guest\n");
        Files.writeString(home.resolve("tdx-" + MockPlatform.FAMILY + ".json"), platform.collateral(true));
        assertThat(new ProcessBuilder("mkfifo", "" + home.resolve("outblob"))
                        .start()
                        .waitFor())
                .isZero();
        try (LocalFedb fedb = LocalFedb.init(Shared.postgres(), "attested")) {
            Path key = Files.move(fedb.directory(), home.resolve("software")).resolve("client.key");
            String uri = Shared.postgres().uri("attested");
            assertThat(Fedb.run(
                            "enroll", "--mode=tdx", "--database=" + uri, "--key=" + key, "--dir=" + fedb.directory()))
                    .isZero();
            assertThat(fedb.directory().resolve("server.key")).doesNotExist();
            fedb.set("tdxReport", "" + home).set("collateral", "" + home);
            String url = fedb.serve(Shared.QUICK_START).url() + tdx + "&attestationRoot=" + platform.root();
            assertThat((Throwable) Sql.assertFails("08004", () -> Sql.connect(fedb.url())))
                    .hasMessageContaining("enrolled");

            // The kernel gives one quote, so the second connection must go by the first's.
            FutureTask<byte[]> first = quoteOnce(home, null);
            try (Connection one = Sql.connect(url);
                    Connection two = Sql.connect(url)) {
                Sql.execute(one, "CREATE TABLE t (word text CONFIDENTIAL); INSERT INTO t VALUES ('kept')");
                assertThat(Sql.row(two, "SELECT word FROM t")).isEqualTo("kept");
                Protection protection = FedbDriver.protection(two).orElseThrow();
                assertThat(protection.mode()).isEqualTo("tdx");
                assertThat(protection.attestation().status()).isEqualTo("UpToDate");
            }

            fedb.serve(Shared.QUICK_START);
            FutureTask<byte[]> replayed = quoteOnce(home, first.get());
            assertThat((Throwable) Sql.assertFails("08004", () -> Sql.connect(url)))
                    .hasMessageContaining("another key");
            assertThat(replayed.get()).isEqualTo(first.get());

            FutureTask<byte[]> second = quoteOnce(home, null);
            try (Connection again = Sql.connect(url)) {
                assertThat(Sql.row(again, "SELECT word FROM t")).isEqualTo("kept");
            }
            assertThat(second.get()).isNotEqualTo(first.get());
        }
    }

    /** Answers the next read of outblob, with the given quote or else an honest one. */
    private FutureTask<byte[]> quoteOnce(Path entry, byte[] given) {
        FutureTask<byte[]> kernel = new FutureTask<>(() -> {
            try (OutputStream out = Files.newOutputStream(entry.resolve("outblob"))) {
                byte[] quote =
                        given != null ? given : platform.quote(tdxReport(Files.readAllBytes(entry.resolve("inblob"))));
                out.write(quote);
                return quote;
            }
        });
        Thread thread = new Thread(kernel);
        thread.setDaemon(true);
        thread.start();
        return kernel;
    }

    private void assertRejected(String reason, String options, ByteBuffer report) {
        assertThatThrownBy(() -> verify(options, report)).hasMessageContaining(reason);
    }

    private String verify(String options, ByteBuffer report) throws Exception {
        return policy("&attestationRoot=" + platform.root() + options)
                .verify(platform.quote(report), platform.collateral(report.capacity() > 384), KEY, NONCE, Instant.now())
                .status();
    }

    private static Policy policy(String options) {
        return Policy.of(Driver.parseURL("jdbc:postgresql:db?user=app" + options, new Properties()));
    }
}
