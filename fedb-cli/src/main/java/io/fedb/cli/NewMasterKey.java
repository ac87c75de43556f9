package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import io.fedb.protocol.FedbException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code keys add} and {@code keys rotate master} share: a further master key, in a new key file. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class NewMasterKey {
    @Mixin
    private DatabaseOption database;

    @Mixin
    private KeyOption key;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The key file to write.")
    private Path file;

    @Mixin
    private NewKeyOptions options;

    Path file() {
        return file;
    }

    /** Writes the file and adds its key. Gives the name of the master key that it was run with. */
    String add(PrintWriter out) throws IOException, SQLException {
        PrivateFiles.requireAbsent(file);
        try (ClientKey held = key.open();
                ClientKey fresh = options.generate(held.enrolledServer());
                KeyChange keys = KeyChange.begin(database, held)) {
            KeyRing.Key added = keys.ring().addMasterKey(fresh, String.valueOf(file.getFileName()));
            PrivateFiles.write(file, fresh.toPem());
            try {
                keys.commit();
            } catch (SQLException | FedbException e) {
                throw new Failure(
                        Exit.FAILED,
                        e.getMessage() + ". " + file + " may open nothing: delete it unless fedb keys list accepts it");
            }
            out.printf(
                    "%s is %s. It opens the database \"%s\", and its backups from now on.%n",
                    file, added.name(), database.name());
            return "master-" + keys.ring().holder();
        }
    }
}
