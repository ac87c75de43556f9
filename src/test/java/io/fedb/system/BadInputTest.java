package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import io.fedb.testkit.ChildProcess;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each mistake gets an error that says what is wrong, and loses nothing. */
class BadInputTest {
    private final LocalPostgres postgres = Shared.postgres();

    @TempDir
    Path directory;

    @BeforeAll
    static void storeSomething() throws SQLException {
        for (Route route : Route.values()) {
            try (Connection connection = route.connect()) {
                execute(connection, "CREATE TABLE precious (word varchar(5) CONFIDENTIAL UNIQUE)");
                execute(connection, "INSERT INTO precious VALUES ('kept')");
            }
        }
    }

    @AfterEach
    void nothingWasLost() throws SQLException {
        for (Route route : Route.values()) {
            try (Connection connection = route.connect()) {
                assertThat(execute(connection, "UPDATE precious SET word = lower(word)"))
                        .isOne();
                assertThat(rows(connection, "SELECT * FROM precious")).containsExactly("kept");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anotherDatabasesKey(Route route) {
        Route other = route == Route.SERVER ? Route.EMBEDDED : Route.SERVER;
        assertThat(refusal(withKey(route, other.fedb().keyFile()))).containsIgnoringCase("key");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingKeyFile(Route route) {
        assertThat(refusal(withKey(route, directory.resolve("absent.key")))).contains("absent.key");
        assertThat(refusal(route.url().replaceFirst("&keyFile=[^&]*", ""))).contains("keyFile");
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedKeyFile(Route route) throws IOException {
        byte[] key = Files.readAllBytes(route.fedb().keyFile());
        byte[] flipped = key.clone();
        flipped[key.length / 2] ^= 1;
        byte[] serverKey = Files.readAllBytes(route.fedb().directory().resolve("server.key"));
        for (byte[] damaged : new byte[][] {new byte[0], Arrays.copyOf(key, key.length / 2), flipped, serverKey}) {
            Path file = Files.write(Files.createTempFile(directory, "damaged", ""), damaged);
            assertThat(refusal(withKey(route, file))).containsIgnoringCase("key");
        }
    }

    @ParameterizedTest
    @EnumSource
    void anOverlongValueOrADuplicateKey(Route route) throws SQLException {
        try (Connection connection = route.connect()) {
            assertThat(assertFails("22001", () -> execute(connection, "UPDATE precious SET word = 'overlong'"))
                            .getMessage())
                    .contains("too long");
            assertThat(assertFails("23505", () -> execute(connection, "INSERT INTO precious VALUES ('new'), ('kept')"))
                            .getMessage())
                    .contains("precious_word_key");
        }
    }

    @ParameterizedTest
    @EnumSource
    void nothingListensAtTheUrl(Route route) throws IOException {
        try (Socket deaf = deafSocket()) {
            String url = atPort(route.url(), deaf.getLocalPort());
            assertThat(assertFails("08", () -> Sql.connect(url)).getMessage()).contains("" + deaf.getLocalPort());
        }
    }

    @Test
    void theServersUrlPointsAtPostgresItself() {
        assertThat(refusal(atPort(Route.SERVER.url(), postgres.port()))).containsIgnoringCase("fedb");
    }

    @Test
    void theDatabaseWasNeverInitialized() throws SQLException {
        String url = LocalFedb.embeddedUrl(
                Shared.plainDatabase("bare"), Shared.embedded().keyFile());
        assertThat(refusal(url)).contains("fedb init");
    }

    @Test
    void initCannotReachTheDatabase() throws IOException {
        try (Socket deaf = deafSocket()) {
            String uri = atPort(postgres.uri("served"), deaf.getLocalPort());
            Path target = directory.resolve("new");
            assertThat(failedCommand("init", "--database", uri, "--dir", target.toString()))
                    .contains("" + deaf.getLocalPort());
            assertThat(target.resolve("client.key")).doesNotExist();
        }
    }

    @Test
    void initIsRunAgain() throws Exception {
        LocalFedb fedb = Shared.served();
        byte[] key = Files.readAllBytes(fedb.keyFile());
        postgres.createDatabase("another");
        String used = fedb.directory().toString();
        String unused = directory.resolve("new").toString();
        assertThat(failedCommand("init", "--database", postgres.uri("served"), "--dir", unused))
                .contains("already");
        assertThat(failedCommand("init", "--database", postgres.uri("another"), "--dir", used))
                .contains("already");
        assertThat(fedb.keyFile()).hasBinaryContent(key);
    }

    @Test
    void serveIsGivenAnEmptyDirectory() throws IOException {
        assertThat(failedCommand("serve", "--dir", directory.toString(), "--port", "0"))
                .contains(directory.toString());
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void serveIsRunInAShellThatNamesAnotherDatabase() throws IOException {
        Files.writeString(directory.resolve("server.properties"), "database=misspelt");
        Map<String, String> shell = Map.of("FEDB_DATABASE", postgres.uri("postgres"));
        List<String> serve = List.of(Shared.QUICK_START, Fedb.class.getName(), "serve", "--dir", directory.toString());
        try (ChildProcess command = ChildProcess.java(directory.resolve("output"), shell, serve)) {
            assertThat(command.awaitExit()).isNotZero();
            assertThat(command.output()).contains("the database must be given as");
        }
    }

    @Test
    void anEmbeddedServerIsStartedBesideAnother() {
        assertThat(refusal(Shared.served().embeddedUrl())).contains("another", "fedb serve");
    }

    private String refusal(String url) {
        String message = assertFails("", () -> Sql.connect(url)).getMessage();
        assertThat(message).doesNotContain(postgres.password(), "Something unusual");
        return message;
    }

    private String failedCommand(String... arguments) throws IOException {
        try (ChildProcess command = LocalFedb.command(directory.resolve("output"), arguments)) {
            assertThat(command.awaitExit()).as(command.output()).isNotZero();
            assertThat(command.output()).doesNotContain("\tat ", postgres.password());
            return command.output();
        }
    }

    private static String withKey(Route route, Path keyFile) {
        return route.url().replace(route.fedb().keyFile().toString(), keyFile.toString());
    }

    private static String atPort(String url, int port) {
        return url.replaceFirst(":\\d+/", ":" + port + "/");
    }

    /** Holds a port without listening on it. */
    private static Socket deafSocket() throws IOException {
        Socket socket = new Socket();
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return socket;
    }
}
