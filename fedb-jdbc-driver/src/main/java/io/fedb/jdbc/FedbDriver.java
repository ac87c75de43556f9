package io.fedb.jdbc;

import static io.fedb.jdbc.Connector.toSqlException;
import static java.util.stream.Collectors.toUnmodifiableSet;

import io.fedb.attestation.Policy;
import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The driver for {@code jdbc:fedb://HOST:PORT/DB}, through fedb-server, and {@code jdbc:fedb:postgresql://HOST:PORT/DB},
 * with the server embedded. Its connections are pgjdbc's own and take all of pgjdbc's properties.
 */
public final class FedbDriver implements Driver {
    static {
        try {
            DriverManager.registerDriver(new FedbDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final Driver pgjdbc = new org.postgresql.Driver();

    /**
     * The columns that the sealed catalog says are confidential. No other thread may be using the connection.
     *
     * @throws SQLException if the connection was not made by this driver
     */
    public static Set<ColumnName> confidentialColumns(Connection connection) throws SQLException {
        return columns(connection, column -> true);
    }

    /** Of those, the ones that are {@code OPTIONAL}, and so may hold public values. */
    public static Set<ColumnName> optionalColumns(Connection connection) throws SQLException {
        return columns(connection, Catalog.Column::isOptional);
    }

    /** The columns of views that have or depend on confidential values. */
    public static Set<ColumnName> confidentialViewColumns(Connection connection) throws SQLException {
        return catalogOf(connection).views().stream()
                .flatMap(view ->
                        view.confidential().stream().map(column -> new ColumnName(view.schema(), view.name(), column)))
                .collect(toUnmodifiableSet());
    }

    private static Set<ColumnName> columns(Connection connection, Predicate<Catalog.Column> wanted)
            throws SQLException {
        return catalogOf(connection).tables().stream()
                .flatMap(table -> table.columns().stream()
                        .filter(wanted)
                        .map(column -> new ColumnName(table.schema(), table.name(), column.name())))
                .collect(toUnmodifiableSet());
    }

    private static Catalog catalogOf(Connection connection) throws SQLException {
        try {
            return Attachment.sessionOf(connection).catalog();
        } catch (FedbException | UncheckedIOException e) {
            throw toSqlException(e);
        }
    }

    /** How a connection's values are protected; empty if this driver did not make it. */
    public static Optional<Protection> protection(Connection connection) throws SQLException {
        return Attachment.socketOf(connection).map(SessionSocket::protection);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        try {
            return Connector.connect(new ConnectionSettings(url, info == null ? new Properties() : info));
        } catch (FedbException | UncheckedIOException e) {
            throw toSqlException(e);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(ConnectionSettings.PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) throws SQLException {
        try {
            ConnectionSettings settings = new ConnectionSettings(url, info == null ? new Properties() : info);
            return Stream.of(
                            Arrays.stream(ConnectionSettings.Property.values())
                                    .map(property -> property.info(settings.properties())),
                            Policy.PROPERTIES.entrySet().stream()
                                    .sorted(Map.Entry.comparingByKey())
                                    .map(property -> ConnectionSettings.Property.info(
                                            property.getKey(), property.getValue(), settings.properties())),
                            Arrays.stream(pgjdbc.getPropertyInfo(settings.pgjdbcUrl(), settings.properties())))
                    .flatMap(part -> part)
                    .toArray(DriverPropertyInfo[]::new);
        } catch (FedbException e) {
            throw toSqlException(e);
        }
    }

    @Override
    public int getMajorVersion() {
        return 0;
    }

    @Override
    public int getMinorVersion() {
        return 1;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getLogger("io.fedb");
    }
}
