package io.fedb.cli;

import io.fedb.protocol.FedbException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The fedb command. It exits with 0 on success, 1 on failure and 2 on wrong usage. */
@Command(
        name = "fedb",
        description = "Confidential columns on stock PostgreSQL.",
        mixinStandardHelpOptions = true,
        version = "fedb 0.1",
        scope = ScopeType.INHERIT,
        subcommands = {Init.class, Enroll.class, KeyCommands.class, Serve.class, Collect.class, ConfirmRestore.class})
public final class Fedb {
    private Fedb() {}

    public static void main(String[] args) {
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "%1$tF %1$tT %4$s %5$s%6$s%n");
        System.exit(run(args));
    }

    public static int run(String... args) {
        return commandLine().execute(args);
    }

    /** Likewise, but sends the results and errors of {@code init} and {@code enroll} to a writer. */
    public static int run(PrintWriter output, String... args) {
        return commandLine().setOut(output).setErr(output).execute(args);
    }

    private static CommandLine commandLine() {
        return new CommandLine(new Fedb()).setExecutionExceptionHandler(Fedb::report);
    }

    private static int report(Exception thrown, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        if (!(failure instanceof FedbException
                || failure instanceof SQLException
                || failure instanceof IOException
                || failure instanceof IllegalArgumentException)) {
            throw thrown;
        }
        // Such an exception's message is often no more than the path.
        String message = failure instanceof FileSystemException ? failure.toString() : failure.getMessage();
        command.getErr().println("fedb " + command.getCommandName() + ": " + message);
        return CommandLine.ExitCode.SOFTWARE;
    }
}
