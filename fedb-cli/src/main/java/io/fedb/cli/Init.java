package io.fedb.cli;

import io.fedb.jdbc.key.CatalogSeal;
import io.fedb.jdbc.key.ClientKey;
import io.fedb.protocol.channel.Keys;
import io.fedb.server.store.Installation;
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
        byte[] dataKey = ClientKey.newDataKey();
        try (Connection connection = database.begin()) {
            Installation.install(connection, Keys.check(dataKey), new CatalogSeal(dataKey).seal(Catalog.EMPTY));
            directory.create(database, connection, dataKey);
        }
        return 0;
    }
}
