package io.fedb.cli;

import io.fedb.jdbc.key.KeyRing;
import io.fedb.server.store.Installation;
import io.fedb.server.store.StoredKeys;
import io.fedb.sql.catalog.Catalog;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "init",
        description = {
            "Creates the schema fedb in a database, with its keys and the server's settings.",
            "It never overwrites a key. Back up DIR/client.key: losing the key loses the data."
        },
        footer = {
            "  fedb init --database postgresql://app@localhost/clinic --dir fedb",
            "  fedb init --database postgresql://app@db/clinic --dir fedb --passphrase"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class Init implements Callable<Integer> {
    @Mixin
    private DatabaseOption database;

    @Mixin
    private NewDirectory directory;

    @Override
    public Integer call() throws IOException, SQLException {
        directory.requireUnused();
        try (KeyRing ring = KeyRing.generate();
                Connection connection = database.begin()) {
            directory.create(
                    database,
                    ring,
                    () -> {
                        StoredKeys.Sealed sealed = new StoredKeys.Sealed(
                                ring.seal(), ring.catalogSeal().seal(Catalog.EMPTY));
                        Installation.install(connection, ring.keyCheck(), sealed);
                    },
                    connection::commit);
        }
        return Exit.OK.code();
    }
}
