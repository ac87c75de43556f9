package io.fedb.cli;

import io.fedb.server.collection.Outcome;
import io.fedb.server.collection.Request;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "collect",
        description = "Has the active server erase the values that no row holds any more, and waits until it has."
                + " Fails if it had to leave a column alone.",
        footer = "  fedb collect --database postgresql://app@db/clinic")
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class Collect implements Callable<Integer> {
    @Mixin
    private DatabaseOption database;

    @Option(names = "--restored", description = "Vouches that a restore from a dump has loaded every table.")
    private boolean restored;

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws SQLException, InterruptedException {
        PrintWriter out = command.commandLine().getOut();
        try (Connection connection = database.begin()) {
            connection.setAutoCommit(true);
            if (restored) {
                Request.confirmRestore(connection);
            }
            Outcome outcome = Request.collect(connection, what -> out.println("Waiting for " + what));
            out.println("Values freed: " + outcome.freed());
            outcome.doubts()
                    .forEach(doubt ->
                            command.commandLine().getErr().println("fedb collect: some values are kept: " + doubt));
            return (outcome.doubts().isEmpty() ? Exit.OK : Exit.FAILED).code();
        }
    }
}
