package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Plays a scenario on a plaintext database through pgjdbc, then on FEDB by each route, and compares what each saw. */
final class Twin {
    interface Scenario {
        void play(Session session) throws Exception;
    }

    /** The ways in which pgjdbc talks to a server. */
    private enum Protocol {
        TEXT("&prepareThreshold=0", false, 1),
        /** The second round binds named statements and takes binary results. */
        PREPARED("&prepareThreshold=1", true, 2),
        /** Describes each statement before binding it, and is binary from the start. */
        BINARY("&prepareThreshold=-1", true, 1),
        SIMPLE("&preferQueryMode=simple", false, 1);

        private final String properties;
        private final boolean alwaysPrepare;
        private final int rounds;

        Protocol(String properties, boolean alwaysPrepare, int rounds) {
            this.properties = properties;
            this.alwaysPrepare = alwaysPrepare;
            this.rounds = rounds;
        }
    }

    private final String plainUrl;
    private final Map<Route, String> urls;
    private final Map<String, Connection> connections = new HashMap<>();

    Twin(String plainUrl, Map<Route, String> urls) {
        this.plainUrl = plainUrl;
        this.urls = new TreeMap<>(urls);
    }

    /** Runs the statements once on each database. */
    void setUp(String... statements) {
        compareInText(session -> {
            for (String sql : statements) {
                session.run(sql);
            }
        });
    }

    /** Compares under every protocol, so the scenario is played several times. It must not change session settings. */
    void compare(Scenario scenario) {
        for (Protocol protocol : Protocol.values()) {
            for (int round = 0; round < protocol.rounds; round++) {
                compare(protocol.properties, protocol.alwaysPrepare, scenario);
            }
        }
    }

    /** Compares under the text protocol alone. */
    void compareInText(Scenario scenario) {
        compare(Protocol.TEXT.properties, false, scenario);
    }

    /** Compares once, on new connections with pgjdbc's defaults. */
    void compareOnce(Scenario scenario) {
        compareOnce("", scenario);
    }

    /** Likewise, with URL properties such as {@code &autosave=always}. */
    void compareOnce(String properties, Scenario scenario) {
        String distinct = properties + "&ApplicationName=once";
        try {
            compare(distinct, false, scenario);
        } finally {
            disconnect(distinct);
        }
    }

    /**
     * For SQL that FEDB need not support. The scenario is played in a transaction that is rolled back. FEDB must either
     * match the twin, or refuse with 0A000 and abort the transaction.
     */
    void compareUnlessRefused(Scenario scenario) {
        List<Observation> expected = new ArrayList<>();
        compare(session -> {
            session.connection().setAutoCommit(false);
            try {
                scenario.play(session);
            } catch (SQLException e) {
                if (session.isPlaintext() || !"0A000".equals(e.getSQLState())) {
                    throw e;
                }
                Sql.assertFails("25P02", () -> session.run("SELECT 1"));
                session.transcript().clear();
                session.transcript().addAll(expected);
            }
            if (session.isPlaintext()) {
                expected.clear();
                expected.addAll(session.transcript());
            }
        });
    }

    /** Closes the connections that scenarios share. */
    void disconnect() {
        for (Protocol protocol : Protocol.values()) {
            disconnect(protocol.properties);
        }
    }

    private void compare(String properties, boolean alwaysPrepare, Scenario scenario) {
        List<Observation> expected = play("plaintext", plainUrl, properties, alwaysPrepare, scenario);
        // Every route plays even if one fails, which keeps the databases in step for later tests.
        AssertionError first = null;
        for (Route route : urls.keySet()) {
            try {
                List<Observation> actual = play(route.name(), urls.get(route), properties, alwaysPrepare, scenario);
                assertSame(route + properties, expected, actual);
            } catch (AssertionError e) {
                if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
        if (first != null) {
            // How far pgjdbc has got in preparing a statement decides its formats, and that may now differ.
            disconnect(properties);
            throw first;
        }
    }

    private List<Observation> play(
            String side, String url, String properties, boolean alwaysPrepare, Scenario scenario) {
        Session session = null;
        try {
            Connection connection = connections.get(url + properties);
            if (connection == null || connection.isClosed()) {
                connection = Sql.connect(url + properties);
                connections.put(url + properties, connection);
            }
            session = new Session(connection, url.equals(plainUrl), alwaysPrepare);
            try (Session closing = session) {
                scenario.play(closing);
            }
            return session.transcript();
        } catch (Exception | AssertionError e) {
            String state = e instanceof SQLException failure ? failure.getSQLState() + " " : "";
            String at = session == null ? "connecting" : session.latest();
            throw new AssertionError("%s%s, at %s: %s%s".formatted(side, properties, at, state, e), e);
        }
    }

    private static void assertSame(String side, List<Observation> expected, List<Observation> actual) {
        for (int i = 0; i < Math.min(expected.size(), actual.size()); i++) {
            if (!expected.get(i).equals(actual.get(i))) {
                throw new AssertionError(side + ": " + expected.get(i).differenceFrom(actual.get(i)));
            }
        }
        assertThat(actual).as(side).hasSameSizeAs(expected);
    }

    private void disconnect(String properties) {
        List<String> all = new ArrayList<>(urls.values());
        all.add(plainUrl);
        for (String url : all) {
            Connection connection = connections.remove(url + properties);
            try {
                if (connection != null) {
                    connection.close();
                }
            } catch (SQLException e) {
                throw new AssertionError("Cannot close a connection", e);
            }
        }
    }
}
