package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.server.store.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "keys", description = "Manages the master keys that open a database.")
final class KeyCommands {
    @Command(name = "add", description = "Makes a further master key, such as a recovery key to keep offline.")
    void add(
            @Mixin DatabaseOption database,
            @Mixin KeyOption key,
            @Option(names = "--out", required = true, paramLabel = "FILE", description = "The key file to write.")
                    Path out,
            @Mixin NewKeyOptions newKey)
            throws IOException, SQLException {
        PrivateFiles.requireAbsent(out);
        try (ClientKey held = key.open();
                ClientKey added = newKey.generate(held.enrolledServer());
                Connection connection = database.begin()) {
            Installation.addWrapping(connection, added.wrap(held.unwrap(Installation.wrappings(connection))));
            PrivateFiles.write(out, added.toPem());
            connection.commit();
        }
        System.out.printf("%s opens the database \"%s\", and its backups from now on.%n", out, database.name());
    }
}
