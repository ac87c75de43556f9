package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "enroll",
        description = "Writes a new server directory and client key for a database that is already set up, as after"
                + " their loss.",
        footer = "  fedb enroll --database postgresql://app@db/clinic --key spare.key --dir fedb")
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class Enroll implements Callable<Integer> {
    @Mixin
    private DatabaseOption database;

    @Mixin
    private KeyOption key;

    @Mixin
    private NewDirectory directory;

    @Override
    public Integer call() throws IOException, SQLException {
        directory.requireUnused();
        try (ClientKey held = key.open();
                KeyChange change = KeyChange.begin(database, held)) {
            directory.create(database, change.ring(), () -> {}, change::commit);
        }
        return Exit.OK.code();
    }
}
