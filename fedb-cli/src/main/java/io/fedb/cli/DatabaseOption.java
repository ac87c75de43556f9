package io.fedb.cli;

import static java.util.Objects.requireNonNull;

import io.fedb.protocol.FedbException;
import io.fedb.server.collection.Queries;
import io.fedb.server.net.DatabaseAddress;
import io.fedb.server.store.Installation;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.Driver;
import picocli.CommandLine.Option;

/** The database of a command that works past the server. */
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class DatabaseOption {
    @Option(
            names = "--database",
            required = true,
            defaultValue = "${env:FEDB_DATABASE}",
            paramLabel = "URI",
            description = "postgresql://USER[:PASSWORD]@HOST:PORT/DB, with sslmode and sslrootcert if needed. The"
                    + " password may come from PGPASSWORD instead. Default: FEDB_DATABASE.")
    private String uri;

    String uri() {
        return uri;
    }

    String name() {
        return new DatabaseAddress(uri).database();
    }

    /** Connects, in autocommit and with only PostgreSQL's own names in scope, to a database that FEDB has set up. */
    Connection openCurrent() throws SQLException {
        Connection connection = begin();
        try {
            connection.setAutoCommit(true);
            new Queries(connection)
                    .execute("SET search_path = pg_catalog, pg_temp; SET jit = off; SET statement_timeout = 0;"
                            + " SET idle_in_transaction_session_timeout = 0; SET application_name = 'fedb'");
            Installation.requireCurrent(connection);
            return connection;
        } catch (SQLException | FedbException e) {
            connection.close();
            throw e;
        }
    }

    /** Connects, without autocommit. */
    Connection begin() throws SQLException {
        DatabaseAddress address = new DatabaseAddress(uri);
        Connection connection = requireNonNull(new Driver().connect(address.jdbcUrl(), address.jdbcProperties()));
        connection.setAutoCommit(false);
        return connection;
    }
}
