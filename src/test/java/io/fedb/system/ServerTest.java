package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server as it would be deployed: TLS on both legs, little memory, and no client key on its disk. */
class ServerTest {
    private static final String PAGE = "p".repeat(10_000);
    private static final int COPIES = 25_000;
    private static final String SESSION_USES_TLS = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

    private static LocalPostgres postgres;
    private static LocalFedb fedb;
    private static String clearUrl;
    private static String url;

    @BeforeAll
    static void start() throws Exception {
        postgres = LocalPostgres.start(Map.of("ssl", "on"));
        fedb = LocalFedb.init(postgres, "deployed");
        Path key = Files.move(fedb.keyFile(), fedb.directory().resolveSibling("application.key"));
        fedb.serve("-Xmx48m", "-XX:MaxDirectMemorySize=48m", "-XX:+ExitOnOutOfMemoryError");
        clearUrl = fedb.url().replace(fedb.keyFile().toString(), key.toString());
        url = clearUrl + "&sslmode=verify-full&sslrootcert=" + fedb.directory().resolve("tls.crt");
        try (Connection connection = Sql.connect(url)) {
            execute(
                    connection,
                    "CREATE TABLE book (id int, page text CONFIDENTIAL); CREATE TABLE copies (book_id int)");
            execute(connection, "INSERT INTO book VALUES (1, ?)", PAGE);
            execute(connection, "INSERT INTO copies SELECT 1 FROM generate_series(1, ?)", COPIES);
        }
    }

    @AfterAll
    static void stop() {
        postgres.close();
    }

    @Test
    void bothLegsUseTls() throws Exception {
        Secret plain = Secret.word("plainbutunderwraps");
        try (Tap tap = Tap.recording(fedb.port());
                Connection connection = Sql.connect(tap.divert(url))) {
            assertThat(row(connection, SESSION_USES_TLS)).isEqualTo("t");
            assertThat(row(connection, "SELECT page FROM book WHERE page LIKE 'p%'"))
                    .isEqualTo(PAGE);
            assertThat(row(connection, "SELECT " + plain.literal())).isEqualTo(plain.text());
            assertThat(Secret.foundIn(tap.drain(), List.of(plain))).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"disable", "allow", "prefer", "require"})
    void weakerModesConnectToo(String mode) throws SQLException {
        try (Connection connection = Sql.connect(clearUrl + "&sslmode=" + mode)) {
            assertThat(row(connection, "SELECT page FROM book")).isEqualTo(PAGE);
        }
    }

    @Test
    void cancelWorksUnderTls() throws SQLException {
        try (Connection connection = Sql.connect(url);
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertFails("57014", () -> statement.execute("SELECT pg_sleep(50)"));
        }
    }

    @Test
    void theDriverChecksTheServersCertificate() {
        assertFails("08", () -> Sql.connect(url + "&sslrootcert=" + postgres.certificate()));
    }

    @Test
    void anEmbeddedServerUsesTlsAndChecksPostgresCertificate() throws Exception {
        LocalFedb embedded = LocalFedb.init(postgres, "embedded");
        String wrongRoot = "&sslrootcert=" + embedded.directory().resolve("tls.crt");
        assertFails("08", () -> Sql.connect(embedded.embeddedUrl() + wrongRoot));
        try (Connection connection = Sql.connect(embedded.embeddedUrl())) {
            assertThat(row(connection, SESSION_USES_TLS)).isEqualTo("t");
            execute(connection, "CREATE TABLE book (page text CONFIDENTIAL)");
            assertThat(row(connection, "INSERT INTO book VALUES ('p') RETURNING page"))
                    .isEqualTo("p");
        }
    }

    @Test
    void theServerChecksPostgresCertificate() throws Exception {
        Path root = Files.copy(postgres.certificate(), fedb.directory().resolveSibling("root.crt"));
        String uri = postgres.uri("misled").replace(postgres.certificate().toString(), root.toString());
        try (LocalFedb misled = LocalFedb.init(postgres, "misled", uri)) {
            Files.write(root, Files.readAllBytes(misled.directory().resolve("tls.crt")));
            assertThatIOException()
                    .isThrownBy(() -> misled.serve(Shared.QUICK_START))
                    .withMessageMatching("(?is).*exited.*(certif|TLS|SSL).*");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void listensOnLoopbackByDefault() throws IOException {
        assertThat(fedb.server().output())
                .contains(
                        "127.0.0.1:" + fedb.port() + (LocalFedb.IN_SGX ? " (simulated sgx mode)" : " (software mode)"));
        String listening = "\\s*\\d+: \\w+:%04X \\w+:0000 0A .*".formatted(fedb.port());
        assertThat((process("net/tcp") + process("net/tcp6")).lines().filter(line -> line.matches(listening)))
                .isNotEmpty()
                .allMatch(line -> line.contains("0100007F:"));
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @ValueSource(
            strings = {"SELECT repeat('p', 10000) FROM copies", "SELECT page FROM book JOIN copies ON book_id = id"})
    void aSlowReaderOfAHugeResultDoesNotGrowTheServer(String sql) throws Exception {
        try (Tap tap = Tap.forgetful(fedb.port());
                Connection slow = Sql.connect(tap.divert(clearUrl));
                Connection other = Sql.connect(url);
                Statement statement = slow.createStatement()) {
            long before = residentMegabytes();
            tap.holdRepliesAfter(1 << 20);
            Background<ResultSet> reader = new Background<>(() -> statement.executeQuery(sql));
            Thread.sleep(3_000);
            assertThat(row(other, "SELECT page FROM book")).isEqualTo(PAGE);
            assertThat(residentMegabytes() - before)
                    .as("MB of growth, for a result of 250")
                    .isLessThan(80);
            assertThat(reader.isDone()).isFalse();
            tap.releaseReplies();
            int rows = 0;
            for (ResultSet result = reader.join(); result.next(); ) {
                rows += PAGE.equals(result.getString(1)) ? 1 : 0;
            }
            assertThat(rows).isEqualTo(COPIES);
        }
    }

    private static long residentMegabytes() throws IOException {
        return Long.parseLong(process("status").replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024;
    }

    private static String process(String file) throws IOException {
        Path path = Path.of("/proc", "" + fedb.server().pid(), file);
        return Files.exists(path) ? Files.readString(path) : "";
    }
}
