package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import io.fedb.server.store.StoredKeys;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.ddl.Retagging;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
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
    void master(@Mixin NewMasterKey newKey) throws IOException, SQLException {
        String old = newKey.add(out());
        out().printf(
                        "Back it up and give it to the applications. Then run: fedb keys retire %s --key %s%n",
                        old, newKey.file());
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

    @Command(
            name = "tag",
            description = {
                "Makes a tag key, and gives every unique key new tags. That rewrites the rows, a few at a time.",
                "Run again after it was stopped, it finishes the same rotation."
            },
            footer = "  fedb keys rotate tag --database postgresql://app@db/clinic --key client.key"
                    + " --url 'jdbc:fedb://fedb:5433/clinic?user=app'")
    void tag(
            @Mixin DatabaseOption database,
            @Mixin KeyOption key,
            @Option(
                            names = "--url",
                            required = true,
                            defaultValue = "${env:FEDB_URL}",
                            paramLabel = "URL",
                            description = "The application's URL, with a role that owns the tables. Default: FEDB_URL.")
                    String url)
            throws SQLException, InterruptedException {
        try (ClientKey held = key.open();
                Connection connection = key.connectingTo(url).connect()) {
            List<KeyRing.Key> inForce = beginTagRotation(database, held, connection);
            TagRotation.Source stale = () -> {
                try (KeyChange keys = KeyChange.preview(database, held)) {
                    return new KeyNeeds(keys).staleKeys();
                }
            };
            new TagRotation(new PatientSession(connection, TagRotation.LOCK_TIMEOUT_MILLIS, out()), stale, out()).run();
            out().printf(
                            "All tags are of %s. Now run: fedb keys retire %s%n",
                            inForce.get(inForce.size() - 1).name(),
                            inForce.get(0).name());
        }
    }

    /** Makes a tag key unless the last rotation is unfinished, and gives those in force. */
    private List<KeyRing.Key> beginTagRotation(DatabaseOption database, ClientKey held, Connection application)
            throws SQLException {
        try (KeyChange keys = KeyChange.begin(database, held)) {
            // A restored copy has the same keys and tables, and would be rewritten without end.
            if (!StoredKeys.areLocked(application)) {
                throw new Failure(Exit.USAGE, "--database and --url lead to different databases");
            }
            Retagging.refuseBesideConversion(keys.catalog());
            if (new KeyNeeds(keys).staleKeys().isEmpty()) {
                int highest = keys.catalog().tables().stream()
                        .flatMap(table -> table.keys().stream())
                        .mapToInt(Catalog.Key::id)
                        .max()
                        .orElse(0);
                KeyRing.Key made = keys.ring().addTagKey(keys.stored().nextUniqueKey(), highest);
                keys.commit();
                out().printf("Made %s.%n", made.name());
            } else {
                out().printf(
                                "Going on with the rotation to %s.%n",
                                keys.ring().newest(KeyRing.Kind.TAG).name());
            }
            return keys.ring().inForce(KeyRing.Kind.TAG);
        }
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }
}
