package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "keys",
        description = "Lists, adds, rotates and retires a database's keys.",
        footer = "  fedb keys list --database postgresql://app@db/clinic --key client.key",
        subcommands = RotateCommands.class)
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class KeyCommands {
    @Spec
    private CommandSpec command;

    @Command(
            name = "list",
            description = "Shows every key that the database has had, and what still needs each.",
            footer = "  fedb keys list --database postgresql://app@db/clinic --key client.key")
    void list(@Mixin DatabaseOption database, @Mixin KeyOption key) throws SQLException {
        try (ClientKey held = key.open();
                KeyChange keys = KeyChange.preview(database, held)) {
            String row = "%-10s %-21s %s%n";
            out().printf(row, "KEY", "MADE", "STATE");
            for (KeyRing.Key each : keys.ring().keys()) {
                String note = each.note().isEmpty() ? "" : "(" + each.note() + ") ";
                out().printf(row, each.name(), time(each.made()), note + state(keys, each));
            }
        }
    }

    @Command(
            name = "add",
            description = "Makes a further master key, such as a recovery key to keep offline.",
            footer = "  fedb keys add --database postgresql://app@db/clinic --key client.key --out recovery.key")
    void add(@Mixin NewMasterKey newKey) throws IOException, SQLException {
        newKey.add(out());
    }

    @Command(
            name = "retire",
            description = {
                "Removes a key from the database for good, unless something still needs it.",
                "Keep a retired key file for as long as the backups that were taken with it."
            },
            footer = {
                "  fedb keys retire data-1 --database postgresql://app@db/clinic --key client.key",
                "  fedb keys retire master-1 --database postgresql://app@db/clinic --key new.key"
            })
    void retire(
            @Parameters(paramLabel = "KEY", description = "As fedb keys list names it.") String name,
            @Mixin DatabaseOption database,
            @Mixin KeyOption key,
            @Option(
                            names = "--force",
                            description = "Retire a master key although connections use it, as when it is stolen.")
                    boolean force)
            throws SQLException {
        try (ClientKey held = key.open();
                KeyChange keys = KeyChange.begin(database, held)) {
            KeyRing.Key chosen = keys.ring().keys().stream()
                    .filter(each -> each.name().equalsIgnoreCase(name))
                    .findAny()
                    .orElseThrow(() -> new Failure(Exit.USAGE, "there is no key " + name + "; see fedb keys list"));
            if (chosen.retired() == null) {
                String need = new KeyNeeds(keys).of(chosen, force);
                if (need != null) {
                    throw new Failure(Exit.FAILED, chosen.name() + " cannot be retired: " + need);
                }
                chosen = keys.ring().retire(chosen);
                keys.commit();
            }
            out().printf("%s is %s.%n", chosen.name(), state(keys, chosen));
            if (chosen.kind() == KeyRing.Kind.MASTER) {
                out().println("It still opens older backups. If someone else may have it, rotate the data key too.");
            }
        }
    }

    private static String state(KeyChange keys, KeyRing.Key key) {
        if (key.retired() != null) {
            return "retired since " + time(key.retired()) + ", with the fingerprint "
                    + keys.ring().fingerprint(key);
        }
        String need = new KeyNeeds(keys).of(key, false);
        return need == null ? "valid, and can be retired" : "needed: " + need;
    }

    private static String time(Instant moment) {
        return moment.equals(Instant.EPOCH)
                ? "by FEDB 0.1"
                : moment.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }
}
