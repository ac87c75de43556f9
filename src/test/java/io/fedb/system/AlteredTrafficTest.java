package io.fedb.system;

import static io.fedb.protocol.wire.Extension.LEASE;
import static io.fedb.protocol.wire.Extension.PREPARE;
import static io.fedb.protocol.wire.Extension.ROWS;
import static io.fedb.protocol.wire.Extension.RUN;
import static io.fedb.protocol.wire.Extension.UNLOCK;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Frontend;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.bouncycastle.util.Arrays;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What a hostile host could do between the driver and the enclave gives an error, and never plaintext. */
class AlteredTrafficTest {
    private static final Secret SECRET = Secret.word("meddledsecret");
    private static final String WORD = SECRET.text();
    private static final String SEARCH = "SELECT word FROM meddled WHERE word = ?";

    private static Meddler host;
    private static Tap tap;
    private static String url;

    private Connection connection;

    @BeforeAll
    static void create() throws Exception {
        host = new Meddler(Shared.served().port());
        tap = Tap.recording(host.port());
        url = tap.divert(host.divert(Route.SERVER.url()));
        try (Connection connection = Sql.connect(url)) {
            execute(connection, "CREATE TABLE meddled (word text CONFIDENTIAL, other text CONFIDENTIAL)");
            execute(connection, "INSERT INTO meddled VALUES (?, ?)", WORD, WORD + "2");
        }
    }

    @AfterAll
    static void close() throws Exception {
        tap.close();
        host.close();
    }

    @BeforeEach
    void searchHonestly() throws SQLException {
        connection = Sql.connect(url);
        assertThat(rows(connection, SEARCH, WORD)).containsExactly(WORD);
    }

    @AfterEach
    void nothingLeaked() throws SQLException {
        host.behave();
        connection.close();
        assertThat(Secret.foundIn(tap.drain(), List.of(SECRET))).isEmpty();
    }

    @Test
    void anEditedRequest() {
        host.requests.change(RUN, AlteredTrafficTest::flipped);
        assertSearchFails("not authentic");
    }

    @Test
    void aReplayedRequest() {
        byte[] earlier = host.requests.latest(RUN);
        host.requests.change(RUN, request -> earlier);
        assertSearchFails("repeated");
    }

    @Test
    void anEditedPlan() throws SQLException {
        reconnect();
        host.requests.change(PREPARE, AlteredTrafficTest::flipped);
        assertSearchFails("not authentic");
    }

    @Test
    void aPlanThatWasSealedForAnotherConnection() throws SQLException {
        byte[] earlier = host.requests.latest(PREPARE);
        reconnect();
        host.requests.change(PREPARE, plan -> earlier);
        assertSearchFails("not authentic");
    }

    @Test
    void aClientWithThePasswordButNoKeyRunsNoPlan() throws SQLException {
        byte[] planAndRequest = Arrays.concatenate(host.requests.latest(PREPARE), host.requests.latest(RUN));
        try (Connection keyless = Sql.connect(url.replace("jdbc:fedb:", "jdbc:postgresql:"))) {
            assertThat(row(keyless, "SELECT word FROM meddled")).containsOnlyDigits();
            host.requests.change(Frontend.EXECUTE, execute -> planAndRequest);
            assertFails("08", () -> rows(keyless, "SELECT 1"));
        }
    }

    @Test
    void anEditedReply() {
        host.replies.change(ROWS, AlteredTrafficTest::flipped);
        assertSearchFails("not authentic");
    }

    @Test
    void aReplayedReply() {
        byte[] earlier = host.replies.latest(ROWS);
        host.replies.change(ROWS, reply -> earlier);
        assertSearchFails("repeated");
    }

    @Test
    void aDroppedReply() {
        host.replies.change(ROWS, reply -> new byte[0]);
        assertSearchFails("unexpected");
    }

    @Test
    void rowsThatTheEnclaveDidNotSeal() {
        host.replies.change(ROWS, reply -> message(Backend.DATA_ROW, "\0\1\0\0\0\1x"));
        assertSearchFails("unexpected");
    }

    @Test
    void anotherAccountOfWhatTheEnclaveRecovered() {
        byte[] earlier = host.replies.latest(UNLOCK);
        host.replies.change(UNLOCK, answer -> earlier);
        assertFailsBecause("not authentic", () -> Sql.connect(url));
    }

    @Test
    void aCatalogFromBeforeAColumnBecameConfidential() throws SQLException {
        execute(connection, "CREATE TABLE outdated (word text CONFIDENTIAL, later text)");
        reconnect();
        // A driver that asks for no known revision gets the whole catalog.
        host.requests.change(LEASE, AlteredTrafficTest::flipped);
        reconnect();
        byte[] older = host.replies.latest(LEASE);
        execute(connection, "ALTER TABLE outdated ALTER later SET CONFIDENTIAL");
        host.replies.change(LEASE, lease -> older);
        assertFailsBecause("older", () -> execute(connection, "INSERT INTO outdated (later) VALUES (?)", WORD));
    }

    @Test
    void aDefaultThatReadsAParameter() throws SQLException {
        execute(
                connection,
                "CREATE TABLE defaulted (word text CONFIDENTIAL, n text DEFAULT 'marked', UNIQUE (word, n))");
        host.replies.change(
                Backend.DATA_ROW,
                row -> new String(row, ISO_8859_1)
                        .replace("'marked'", "      $1")
                        .getBytes(ISO_8859_1));
        assertFailsBecause("DEFAULT", () -> execute(connection, "INSERT INTO defaulted (word) VALUES (?)", WORD));
    }

    @Test
    void anEncodingThatHidesTheTablesName() throws SQLException {
        try (Connection lenient = Sql.connect(url + "&allowEncodingChanges=true&preferQueryMode=simple")) {
            byte[] status = message(Backend.PARAMETER_STATUS, "client_encoding\0IBM037\0");
            host.replies.change(Backend.READY, ready -> Arrays.concatenate(status, ready));
            rows(lenient, "SELECT 1");
            assertThrows(SQLException.class, () -> rows(lenient, SEARCH, WORD));
        }
        assertThat(new String(tap.drain(), Charset.forName("IBM037"))).doesNotContain(WORD);
    }

    @Test
    void aFidFromAnotherColumn() throws SQLException {
        execute(connection, "CREATE TABLE mixed (word text CONFIDENTIAL); INSERT INTO mixed VALUES ('own')");
        try (Connection direct = Route.SERVER.connectDirectly()) {
            String move = "UPDATE mixed SET word = (SELECT other::bigint FROM meddled)";
            assertFails("23514", () -> execute(direct, move));
            execute(direct, row(direct, """
                    SELECT format('ALTER DOMAIN %s DROP CONSTRAINT %I', contypid::regtype, conname)
                    FROM pg_constraint JOIN pg_attribute ON atttypid = contypid WHERE attrelid = 'mixed'::regclass"""));
            execute(direct, move);
            assertFails("XX001", () -> rows(connection, "SELECT upper(word) FROM mixed"));
            execute(direct, "DELETE FROM mixed");
        }
    }

    private void reconnect() throws SQLException {
        connection.close();
        connection = Sql.connect(url);
    }

    private void assertSearchFails(String reason) {
        assertFailsBecause(reason, () -> rows(connection, SEARCH, WORD));
    }

    private static void assertFailsBecause(String reason, Executable action) {
        assertThat((Throwable) assertFails("", action)).hasStackTraceContaining(reason);
    }

    private static byte[] flipped(byte[] message) {
        message[message.length - 1] ^= 1;
        return message;
    }

    private static byte[] message(char type, String body) {
        return ByteBuffer.allocate(5 + body.length())
                .put((byte) type)
                .putInt(4 + body.length())
                .put(body.getBytes(ISO_8859_1))
                .array();
    }
}
