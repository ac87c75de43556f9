package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "rotate",
        description = "Replaces a key while applications go on. The old one stays valid until it is retired.",
        footer = "  fedb keys rotate data --database postgresql://app@db/clinic --key client.key")
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class RotateCommands {
    @Spec
    private CommandSpec command;

    @Command(
            name = "master",
            description = "Makes a master key to replace the one that it is run with. Nothing is sealed again.",
            footer = "  fedb keys rotate master --database postgresql://app@db/clinic --key client.key --out new.key")
    void master(
            @Mixin DatabaseOption database,
            @Mixin KeyOption key,
            @Option(names = "--out", required = true, paramLabel = "FILE", description = "The key file to write.")
                    Path file,
            @Mixin NewKeyOptions newKey)
            throws IOException, SQLException {
        String old = KeyCommands.addMasterKey(database, key, file, newKey, out());
        out().printf("Back it up and give it to the applications. Then run: fedb keys retire %s --key %s%n", old, file);
    }

    @Command(
            name = "data",
            description = {
                "Makes a data key, and waits while the server seals the store under it. No table is rewritten.",
                "The server goes on if this is stopped. Run again, it waits for the same rotation."
            },
            footer = "  fedb keys rotate data --database postgresql://app@db/clinic --key client.key")
    void data(
            @Mixin DatabaseOption database,
            @Mixin KeyOption key,
            @Option(
                            names = "--url",
                            defaultValue = "${env:FEDB_URL}",
                            paramLabel = "URL",
                            description = "The application's URL, over which to bring the server the new key."
                                    + " Otherwise an application's next statement does. Default: FEDB_URL.")
                    @Nullable
                    String url)
            throws SQLException, InterruptedException {
        KeyRing.Key newest;
        KeyRing.Key oldest;
        try (ClientKey held = key.open();
                KeyChange keys = KeyChange.begin(database, held)) {
            newest = keys.ring().newest(KeyRing.Kind.DATA);
            oldest = keys.ring().inForce(KeyRing.Kind.DATA).get(0);
            if (keys.stored().resealing().finished() < newest.number()) {
                out().printf("Going on with the rotation to %s.%n", newest.name());
            } else {
                newest = keys.ring().addDataKey();
                keys.stored().beginResealing(newest.number(), keys.ring().keyCheck());
                keys.commit();
                out().printf("Made %s.%n", newest.name());
            }
        }
        new ResealingWatch(database, url == null ? null : key.connectingTo(url), out()).await(newest.number());
        out().printf(
                        "The store is sealed under %s alone. Now run: fedb keys retire %s%n",
                        newest.name(), oldest.name());
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }
}
