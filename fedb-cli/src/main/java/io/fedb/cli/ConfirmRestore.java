package io.fedb.cli;

import static java.util.stream.Collectors.joining;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.sql.catalog.Catalog;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "confirm-restore",
        description = "Tells running applications that the database was meant to go back in time, by a restore or a"
                + " failover, so that they use it again.",
        footer = "  fedb confirm-restore --database postgresql://app@db/clinic --key client.key")
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class ConfirmRestore implements Callable<Integer> {
    @Mixin
    private DatabaseOption database;

    @Mixin
    private KeyOption key;

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws SQLException {
        Catalog catalog;
        try (ClientKey held = key.open();
                KeyChange change = KeyChange.begin(database, held)) {
            catalog = change.catalog().confirmedAt(Instant.now());
            change.commit(catalog);
        }
        PrintWriter out = command.commandLine().getOut();
        out.printf("Applications now accept \"%s\". Only these columns are confidential:%n", database.name());
        for (Catalog.Table table : catalog.tables()) {
            String columns = table.columns().stream().map(Catalog.Column::name).collect(joining(", "));
            out.printf("  %s.%s: %s%n", table.schema(), table.name(), columns);
        }
        return Exit.OK.code();
    }
}
