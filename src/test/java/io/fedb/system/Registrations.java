package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Clients that keep their statements prepared, and race to register the same addresses in a table of their own. */
final class Registrations implements AutoCloseable {
    private static final int CLIENTS = 2;
    private static final int OLD_ROWS = 3000;

    private final String url;
    private final boolean outages;
    private final AtomicInteger attempts = new AtomicInteger(2 * OLD_ROWS);
    private final Set<Integer> registered = ConcurrentHashMap.newKeySet();
    private final List<Background<Void>> clients;
    private volatile boolean stopped;

    /** Without outages, any error but a duplicate fails the test. */
    Registrations(String url, boolean outages) throws SQLException {
        this.url = url;
        this.outages = outages;
        try (Connection connection = Sql.connect(url)) {
            Sql.execute(connection, """
                    CREATE TABLE member (n int, email text CONFIDENTIAL UNIQUE, score int CONFIDENTIAL);
                    INSERT INTO member SELECT n, 'm' || n, n * 3 FROM generate_series(0, %d) n""".formatted(OLD_ROWS - 1));
        }
        clients = Background.several(CLIENTS, client -> this::run);
    }

    /** Returns when the clients have done some more. */
    void awaitProgress() throws Exception {
        int goal = registered.size() + 10;
        Sql.await("the clients go on", () -> {
            for (Background<Void> client : clients) {
                if (client.isDone()) {
                    client.join();
                }
            }
            return registered.size() >= goal;
        });
    }

    /** Every acknowledged row is there once, with its values, and is found and guarded by its tag. */
    void audit(String otherUrl) throws SQLException {
        try (Connection connection = Sql.connect(otherUrl)) {
            List<Integer> expected = List.copyOf(registered);
            List<Integer> found =
                    Sql.rows(connection, "SELECT n FROM member WHERE email = 'm' || n AND score = n * 3").stream()
                            .map(Integer::valueOf)
                            .toList();
            assertThat(Set.copyOf(found)).hasSameSizeAs(found).hasSizeGreaterThan(OLD_ROWS);
            assertThat(Set.copyOf(found).containsAll(expected)).isTrue();
            assertThat(Sql.row(connection, "SELECT count(*) FROM member")).isEqualTo("" + found.size());
            assertThat(Sql.execute(
                            connection,
                            "INSERT INTO member SELECT n, email, 0 FROM member ON CONFLICT (email) DO NOTHING"))
                    .isZero();
            assertThat(Sql.row(connection, "SELECT n FROM member WHERE email = 'm7'"))
                    .isEqualTo("7");
        }
    }

    @Override
    public void close() throws Exception {
        stopped = true;
        for (Background<Void> client : clients) {
            client.join();
        }
    }

    private Void run() throws Exception {
        while (!stopped) {
            try (Connection connection = Sql.connect(url);
                    PreparedStatement insert = connection.prepareStatement("INSERT INTO member VALUES (?, ?, ?)");
                    PreparedStatement upsert = connection.prepareStatement(
                            "INSERT INTO member VALUES (?, ?, ?) ON CONFLICT (email) DO UPDATE SET score = excluded.score");
                    PreparedStatement find = connection.prepareStatement("SELECT score FROM member WHERE email = ?")) {
                while (!stopped) {
                    int n = attempts.getAndIncrement() / 2;
                    int old = n * 31 % OLD_ROWS;
                    assertThat(inserts(insert, n) && !registered.add(n))
                            .as("a second %d", n)
                            .isFalse();
                    assertThat(inserts(insert, old)).as("a second %d", old).isFalse();
                    assertThat(Sql.bind(upsert, old, "m" + old, old * 3).executeUpdate())
                            .isOne();
                    assertFinds(find, n);
                    assertFinds(find, n * 17 % OLD_ROWS);
                    Thread.sleep(20);
                }
            } catch (SQLException e) {
                if (!outages || !e.getSQLState().matches("08.*|57P.*")) {
                    throw e;
                }
                Thread.sleep(200);
            }
        }
        return null;
    }

    private static boolean inserts(PreparedStatement insert, int n) throws SQLException {
        try {
            return Sql.bind(insert, n, "m" + n, n * 3).executeUpdate() == 1;
        } catch (SQLException e) {
            if (!e.getSQLState().equals("23505")) {
                throw e;
            }
            return false;
        }
    }

    private static void assertFinds(PreparedStatement find, int n) throws SQLException {
        try (ResultSet row = Sql.bind(find, "m" + n).executeQuery()) {
            assertThat(row.next()).as("row %d", n).isTrue();
            assertThat(row.getInt(1)).isEqualTo(n * 3);
            assertThat(row.next()).isFalse();
        }
    }
}
