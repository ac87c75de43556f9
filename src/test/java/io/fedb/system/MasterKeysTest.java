package io.fedb.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.jdbc.PassphraseHandle;
import io.fedb.testkit.ChildProcess;
import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MasterKeysTest {
    private static final String PIN = "pin-4711";

    private final Map<String, String> environment =
            new HashMap<>(Map.of("FEDB_KEY_PASSPHRASE", PIN, "FEDB_NEW_KEY_PASSPHRASE", PIN));

    @TempDir
    Path home;

    @Test
    void aRecoveryKeyWorksAtOnceAndOnlyWithItsPassphrase() throws Exception {
        LocalFedb fedb = Shared.served();
        Path recovery = home.resolve("recovery.key");
        try (Connection first = Sql.connect(fedb.url())) {
            Sql.execute(
                    first, "CREATE TABLE recovered (word text CONFIDENTIAL); INSERT INTO recovered VALUES ('kept')");
        }
        String[] add = {"keys", "add", "--key", fedb.keyFile().toString(), "--out", recovery.toString(), "--passphrase"
        };
        command(fedb, add).awaitSuccess();

        String url = fedb.url() + "&keyFile=" + recovery;
        Properties properties = new Properties();
        properties.setProperty("keyPassphrase", PIN);
        try (Connection second = DriverManager.getConnection(url, properties)) {
            assertThat(Sql.row(second, "SELECT word FROM recovered")).isEqualTo("kept");
        }
        Sql.assertFails("28000", () -> Sql.connect(url));
        String handled;
        try (PassphraseHandle handle = new PassphraseHandle(PIN)) {
            handled = url + "&keyPassphraseHandle=" + handle.id();
            Sql.connect(handled).close();
        }
        Sql.assertFails("08001", () -> Sql.connect(handled));
        assertThat((Throwable) Sql.assertFails("08001", () -> Sql.connect(url + "&keyPassphrase=" + PIN)))
                .hasMessageNotContaining(PIN);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(recovery)))
                .isEqualTo("rw-------");

        ChildProcess again = command(fedb, add);
        assertThat(again.awaitExit()).isNotZero();
        assertThat(again.output()).contains("never overwritten");
    }

    @Test
    @SoftwareMode
    void aKeyInATokenBringsBackALostDirectory() throws Exception {
        Path tokenKey = home.resolve("token.key");
        try (LocalFedb fedb = LocalFedb.init(Shared.postgres(), "token").serve(Shared.QUICK_START)) {
            try (Connection before = Sql.connect(fedb.url())) {
                Sql.execute(before, "CREATE TABLE t (word text CONFIDENTIAL); INSERT INTO t VALUES ('kept')");
            }
            String location = "pkcs11:" + newToken() + "#fedb";
            command(fedb, "keys", "add", "--key", "" + fedb.keyFile(), "--out", "" + tokenKey, "--master-key", location)
                    .awaitSuccess();
            fedb.kill();
            Path lost = Files.move(fedb.directory(), home.resolve("lost"));

            String[] enroll = {"enroll", "--key", "" + tokenKey, "--dir", "" + fedb.directory()};
            command(fedb, enroll).awaitSuccess();
            try (Connection after = Sql.connect(fedb.serve(Shared.QUICK_START).url())) {
                assertThat(Sql.row(after, "SELECT word FROM t")).isEqualTo("kept");
            }
            Sql.assertFails("08004", () -> Sql.connect(fedb.url() + "&keyFile=" + lost.resolve("client.key")));

            environment.put("FEDB_KEY_PASSPHRASE", "guess");
            ChildProcess refused = command(fedb, "enroll", "--key", "" + tokenKey, "--dir", "" + home.resolve("other"));
            assertThat(refused.awaitExit()).isNotZero();
            assertThat(refused.output())
                    .contains("cannot use the master key " + location)
                    .doesNotContain("\tat ");
        }
    }

    /** Makes a SoftHSM token with a key that cannot be read out, and gives SunPKCS11's configuration. */
    private Path newToken() throws Exception {
        Path tokens = Files.createDirectory(home.resolve("tokens"));
        environment.put(
                "SOFTHSM2_CONF",
                "" + Files.writeString(home.resolve("softhsm.conf"), "directories.tokendir = " + tokens + "\n"));
        Path configuration = Files.writeString(home.resolve("token.cfg"), """
                name = fedb
                library = /usr/lib/softhsm/libsofthsm2.so
                slotListIndex = 0
                attributes(generate, CKO_SECRET_KEY, *) = { CKA_SENSITIVE = true CKA_EXTRACTABLE = false }
                """);
        run("softhsm2-util", "--init-token --free --label fedb --so-pin " + PIN + " --pin " + PIN);
        run(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genseckey -keyalg AES -keysize 256 -alias fedb -storetype PKCS11 -keystore NONE -storepass " + PIN
                        + " -addprovider SunPKCS11 -providerarg token.cfg");
        return configuration;
    }

    private void run(String program, String arguments) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(program).directory(home.toFile()).redirectErrorStream(true);
        builder.command().addAll(List.of(arguments.split(" ")));
        builder.environment().putAll(environment);
        Process process = builder.start();
        byte[] output = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as(new String(output, UTF_8)).isZero();
    }

    private ChildProcess command(LocalFedb fedb, String... arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of(Shared.QUICK_START, "io.fedb.cli.Fedb"));
        all.addAll(List.of(arguments));
        all.addAll(List.of("--database", Shared.postgres().uri(fedb.database())));
        return ChildProcess.java(home.resolve("output"), environment, all);
    }
}
