package io.fedb.jdbc;

import static java.util.Objects.requireNonNull;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.metrics.Counter;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Hosts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.PGProperty;

/**
 * Opens a connection at the first host that serves.
 *
 * <p>pgjdbc's own search would settle for a host that fails FEDB's handshake, wait for ever on a frozen one, and take a
 * read-only role for a sign of a standby.
 */
final class Connector {
    private final ConnectionSettings settings;
    private final ClientKey key;

    private Connector(ConnectionSettings settings, ClientKey key) {
        this.settings = settings;
        this.key = key;
    }

    static Connection connect(ConnectionSettings settings) {
        try (ClientKey key = settings.readKey()) {
            Connection connection = Hosts.first(settings.hosts().inOrder(), new Connector(settings, key)::tryHost);
            Counter.CONNECTIONS.increment();
            return connection;
        } catch (RuntimeException e) {
            Counter.FAILED_CONNECTIONS.increment();
            throw e;
        }
    }

    /** Gives pgjdbc's own exceptions back as they were. */
    static SQLException toSqlException(Exception failure) {
        if (failure.getCause() instanceof SQLException cause
                && String.valueOf(cause.getMessage()).equals(failure.getMessage())) {
            return cause;
        }
        FedbException known = explain(failure);
        return new SQLException(known.getMessage(), known.sqlState(), known);
    }

    private Connection tryHost(String host) {
        try {
            Connection connection = requireNonNull(new Driver().connect(settings.pgjdbcUrl(host), loginProperties()));
            boolean attached = false;
            try {
                Hosts.requirePrimary(connection.unwrap(PGConnection.class).getParameterStatuses());
                if (settings.hosts().hasSeveral()) {
                    int seconds = PGProperty.SOCKET_TIMEOUT.getInt(settings.properties());
                    connection.setNetworkTimeout(Runnable::run, (int) TimeUnit.SECONDS.toMillis(Math.max(seconds, 0)));
                }
                Attachment.attach(connection, settings, key);
                attached = true;
            } finally {
                if (!attached) {
                    // Unlike close, this cannot fail and hide the reason.
                    connection.abort(Runnable::run);
                }
            }
            settings.hosts().noteServed(host);
            return connection;
        } catch (SQLException | IOException | UncheckedIOException e) {
            throw explain(e, host);
        }
    }

    /** pgjdbc does not say that a name is unknown, and takes whatever it cannot reach for PostgreSQL. */
    private FedbException explain(Exception failure, String host) {
        if (failure.getCause() instanceof UnknownHostException) {
            return new FedbException("08001", "cannot find the host of " + host + "; check its name", failure);
        }
        if (failure.getCause() instanceof ConnectException refusal && !settings.isEmbedded()) {
            return new FedbException(
                    "08001",
                    "no FEDB server answers at " + host + " (" + refusal.getMessage()
                            + "); check that fedb serve is running, with that port and --host",
                    failure);
        }
        return explain(failure);
    }

    /** A frozen host accepts a connection and then says nothing, so connectTimeout has to cover the login too. */
    private Properties loginProperties() {
        Properties login = (Properties) settings.properties().clone();
        if (settings.hosts().hasSeveral()) {
            PGProperty.SOCKET_TIMEOUT.set(login, PGProperty.CONNECT_TIMEOUT.getOrDefault(login));
        }
        return login;
    }

    private static FedbException explain(Exception failure) {
        if (failure instanceof FedbException known) {
            return known;
        }
        return failure instanceof SQLException sql
                ? new FedbException(
                        sql.getSQLState() == null ? "08001" : sql.getSQLState(), String.valueOf(sql.getMessage()), sql)
                : new FedbException("08006", "the connection to FEDB failed: " + failure.getMessage(), failure);
    }
}
