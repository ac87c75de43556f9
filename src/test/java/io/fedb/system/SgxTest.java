package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fedb.enclave.Enclave;
import io.fedb.testkit.LocalFedb;
import java.io.InputStream;
import java.net.URL;
import java.sql.Connection;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** The SGX build, in simulation. FEDB_MODE=sgx runs the other tests on it too. */
class SgxTest {
    private static final URL POLICY = Enclave.class.getResource("native/Linux-amd64/policy.properties");

    /** More than the enclave has thread slots. */
    private static final int CLIENTS = 40;

    @Test
    void theSimulatedEnclaveServesOnlyThoseWhoAskForItAndSharesItsStoreWithSoftwareMode() throws Exception {
        assumeTrue(POLICY != null, "skipped: this build has no SGX enclave, as SGX_SDK was not set");
        Properties built = new Properties();
        try (InputStream file = POLICY.openStream()) {
            built.load(file);
        }
        try (LocalFedb fedb = LocalFedb.init(Shared.postgres(), "simulated")) {
            fedb.set("mode", "sgx").set("switchless", "1").set("memory", "16MB").set("logSize", "1MB");
            String enrolled = fedb.serve(Shared.QUICK_START).url().replaceAll("&attestation=[^&]*", "");
            String identity = "&enclaveMeasurement=" + built.get("enclaveMeasurement") + "&enclaveSigner="
                    + built.get("enclaveSigner");
            String url = enrolled + "&attestation=sgx-simulation" + identity;

            assertThat(fedb.server().output()).contains("(simulated sgx mode)");
            assertRefused("not enrolled", enrolled);
            assertRefused("is simulated", enrolled + "&attestation=sgx" + identity);
            assertRefused("enclaveMeasurement", url + "&enclaveMeasurement=" + "00".repeat(32));

            try (Connection connection = Sql.connect(url)) {
                execute(connection, "CREATE TABLE t (id int, word text CONFIDENTIAL UNIQUE)");
                for (int part = 0; part < 10; part++) {
                    execute(
                            connection,
                            "INSERT INTO t SELECT n, lpad(n::text, 1000) FROM generate_series(?, ?) n",
                            part * 2000 + 1,
                            part * 2000 + 2000);
                }
            }
            fedb.serve(Shared.QUICK_START);
            for (Background<String> client : Background.several(CLIENTS, i -> () -> lastWord(url))) {
                assertThat(client.join()).isEqualTo("20000|20000");
            }
            if (!LocalFedb.IN_SGX) {
                fedb.set("mode", "software").serve(Shared.QUICK_START);
                assertThat(lastWord(enrolled)).isEqualTo("20000|20000");
                assertRefused("does not run in SGX", url);
            }
        }
    }

    /** The values are more than the memory, so this reads pages through the host. */
    private static String lastWord(String url) throws Exception {
        try (Connection connection = Sql.connect(url)) {
            assertThat(row(connection, "SELECT id FROM t WHERE word = lpad(?, 1000)", "7"))
                    .isEqualTo("7");
            return row(connection, "SELECT count(*), ltrim(max(word)) FROM t");
        }
    }

    private static void assertRefused(String reason, String url) {
        assertThat((Throwable) Sql.assertFails("08004", () -> Sql.connect(url))).hasMessageContaining(reason);
    }
}
