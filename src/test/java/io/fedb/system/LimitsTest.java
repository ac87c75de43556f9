package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server with little memory refuses what is too much for it, clearly, and goes on. */
class LimitsTest {
    private static final int CONNECTIONS = 12;
    private static final int MEGABYTE = 1 << 20;

    private static LocalFedb fedb;

    @BeforeAll
    static void start() throws Exception {
        fedb = LocalFedb.init(Shared.postgres(), "limited")
                .set("maxConnections", "" + CONNECTIONS)
                .serve(Shared.QUICK_START, "-Xmx64m", "-XX:MaxDirectMemorySize=24m", "-XX:+ExitOnOutOfMemoryError");
        try (Connection connection = connect()) {
            execute(connection, "CREATE TABLE scan (id int, image bytea CONFIDENTIAL)");
        }
    }

    @AfterAll
    static void stop() throws Exception {
        assertThat(fedb.server().isAlive()).as(fedb.server().output()).isTrue();
        try (Connection connection = connect()) {
            assertThat(row(connection, "SELECT count(*) FROM scan WHERE id < 0"))
                    .isEqualTo("0");
        }
        fedb.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO scan VALUES (-1, ?)", "SELECT length(?::bytea)"})
    void aStatementLargerThanTheHeap(String sql) throws Exception {
        try (Connection connection = connect()) {
            assertThat((Throwable) assertFails(
                            "54000", () -> execute(connection, sql, (Object) new byte[80 * MEGABYTE])))
                    .hasMessageContaining("-Xmx");
        }
    }

    @Test
    void aRowLargerThanTheHeap() throws Exception {
        try (Connection connection = connect()) {
            assertFails("54000", () -> execute(connection, "SELECT repeat('x', ?)", 80 * MEGABYTE));
        }
    }

    @Test
    void largeValuesThatWouldNotFitTogetherTakeTurns() throws Exception {
        byte[] image = new byte[5 * MEGABYTE];
        for (Background<Integer> writer : Background.<Integer>several(8, id -> () -> {
            try (Connection connection = connect()) {
                return execute(connection, "INSERT INTO scan VALUES (?, ?)", id, image);
            }
        })) {
            assertThat(writer.join()).isOne();
        }
        for (Background<String> reader : Background.<String>several(8, id -> () -> {
            try (Connection connection = connect()) {
                return row(connection, "SELECT image FROM scan WHERE id = ?", id);
            }
        })) {
            assertThat(reader.join().length()).isEqualTo(2 + 2 * image.length);
        }
    }

    @Test
    void aLengthAloneTakesNoMemory() throws Exception {
        List<Connection> stalled = new ArrayList<>();
        try (Tap tap = Tap.forgetful(fedb.port())) {
            while (stalled.size() < CONNECTIONS - 1) {
                stalled.add(connect(tap.divert(fedb.url())));
                tap.inject(new byte[] {'Q', 0, 0x70, 0, 0});
            }
        }
        try (Connection connection = connect()) {
            assertThat(row(connection, "SELECT length(?::bytea)", (Object) new byte[5 * MEGABYTE]))
                    .isEqualTo("" + 5 * MEGABYTE);
        }
        for (Connection connection : stalled) {
            connection.close();
        }
    }

    @Test
    void oneConnectionTooManyIsRefusedAndCancelStillWorks() throws Exception {
        List<Connection> all = new ArrayList<>();
        while (all.size() < CONNECTIONS) {
            all.add(connect());
        }
        assertThat((Throwable) assertFails("53300", () -> Sql.connect(fedb.url())))
                .hasMessageContaining("maxConnections");
        try (Statement statement = all.get(0).createStatement()) {
            statement.setQueryTimeout(1);
            assertFails("57014", () -> statement.execute("SELECT pg_sleep(50)"));
        }
        for (Connection connection : all) {
            connection.close();
        }
    }

    @Test
    void connectionsThatNeverLogInGiveWay() throws Exception {
        List<Socket> silent = new ArrayList<>();
        while (silent.size() < 300) {
            silent.add(new Socket(InetAddress.getLoopbackAddress(), fedb.port()));
        }
        connect().close();
        silent.get(0).setSoTimeout(30_000);
        assertThat(silent.get(0).getInputStream().read()).isEqualTo(-1);
        for (Socket socket : silent) {
            socket.close();
        }
    }

    private static Connection connect() throws Exception {
        return connect(fedb.url());
    }

    /** The server may not have seen the last test's connections close yet. */
    private static Connection connect(String url) throws Exception {
        List<Connection> opened = new ArrayList<>();
        Sql.await("there is room", () -> {
            try {
                return opened.add(Sql.connect(url));
            } catch (SQLException e) {
                assertThat(e.getSQLState()).as("%s", e).isEqualTo("53300");
                return false;
            }
        });
        return opened.get(0);
    }
}
