package io.fedb.cli;

import static java.util.Objects.requireNonNull;

import io.fedb.enclave.Enclave;
import io.fedb.jdbc.key.CatalogSeal;
import io.fedb.jdbc.key.ClientKey;
import io.fedb.protocol.channel.Keys;
import io.fedb.server.net.DatabaseAddress;
import io.fedb.server.store.Installation;
import io.fedb.sql.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.postgresql.Driver;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "init", description = "Creates the schema fedb in a database, with its keys and the server's settings.")
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class Init implements Callable<Integer> {
    @Option(
            names = "--database",
            required = true,
            paramLabel = "URI",
            description = "postgresql://USER[:PASSWORD]@HOST:PORT/DB, with sslmode and sslrootcert if needed. The"
                    + " password may come from PGPASSWORD instead.")
    private String database;

    @Option(names = "--dir", required = true, paramLabel = "DIR", description = "Where to write the keys and settings.")
    private Path directory;

    @Option(
            names = "--server-name",
            paramLabel = "HOST",
            description = "A name or address for the server's TLS certificate, besides localhost. Repeatable.")
    private List<String> serverNames = new ArrayList<>();

    @Override
    public Integer call() throws IOException, SQLException {
        DatabaseAddress address = new DatabaseAddress(database);
        ServerDirectory files = new ServerDirectory(directory);
        files.requireUnused();

        byte[] identity = Keys.newIdentity();
        ClientKey key = ClientKey.generate(Keys.publicKey(identity));
        byte[] wrappedKey = key.newWrappedDataKey();
        byte[] dataKey = key.unwrap(wrappedKey);
        try (Connection connection =
                requireNonNull(new Driver().connect(address.jdbcUrl(), address.jdbcProperties()))) {
            connection.setAutoCommit(false);
            byte[] catalog = new CatalogSeal(dataKey).seal(Catalog.EMPTY);
            Installation.install(connection, wrappedKey, Keys.check(dataKey), catalog);
            // The key must be on disk before a database exists that needs it.
            files.create(key, identity, database, SelfSigned.generate(serverNames));
            connection.commit();
        }
        Path keyFile = files.clientKey().toAbsolutePath();
        System.out.printf(
                """
                FEDB is set up in the database "%s" (%s mode).

                  Start the server:  fedb serve --dir %s --port %d
                  Connect with:      jdbc:fedb://localhost:%d/%s?keyFile=%s

                Back up %s now, and give it to the application alone.
                If it is lost, so are the confidential values.
                """,
                address.database(),
                Enclave.mode(),
                directory,
                Serve.DEFAULT_PORT,
                Serve.DEFAULT_PORT,
                address.database(),
                keyFile,
                keyFile);
        return 0;
    }
}
