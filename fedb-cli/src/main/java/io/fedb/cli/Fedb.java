package io.fedb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The fedb command. A subcommand has examples as its {@code footer}, prints through its {@code CommandLine}'s writers,
 * and fails by throwing; see {@link Failure} and {@link Exit}.
 */
@Command(
        name = "fedb",
        description = "Confidential columns on stock PostgreSQL.",
        mixinStandardHelpOptions = true,
        version = "fedb 0.1",
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpAutoWidth = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  fedb init --database postgresql://app@localhost/clinic --dir fedb",
            "  fedb serve --dir fedb",
            "  fedb help serve"
        },
        subcommands = {
            Init.class,
            Serve.class,
            SqlCommand.class,
            StatusCommand.class,
            Check.class,
            Protect.class,
            KeyCommands.class,
            Collect.class,
            Enroll.class,
            ConfirmRestore.class,
            Completion.class,
            HelpCommand.class
        })
public final class Fedb {
    /** A usage error repeats the argument, which may be a URL. */
    private static final Pattern PASSWORD =
            Pattern.compile("(://[^:/@\\s]*:)\\S*(?=@)|((?i:password|passphrase)=)[^&\\s']*");

    @Option(names = "--stack-trace", scope = ScopeType.INHERIT, description = "On failure, say where it arose.")
    private boolean stackTrace;

    private boolean ownsProcess;

    private Fedb() {}

    public static void main(String[] args) {
        ServerLog.Installer.install();
        CommandLine fedb = commandLine();
        fedb.<Fedb>getCommand().ownsProcess = true;
        // Java would take the charset from the locale, and print a value's other characters as question marks.
        System.exit(execute(fedb.setOut(utf8(FileDescriptor.out)).setErr(utf8(FileDescriptor.err)), args));
    }

    public static int run(String... args) {
        return execute(commandLine(), args);
    }

    /** Likewise, but sends results and errors to a writer. */
    public static int run(PrintWriter output, String... args) {
        return execute(commandLine().setOut(output).setErr(output), args);
    }

    public static CommandLine commandLine() {
        Map<String, String> exits = new LinkedHashMap<>();
        for (Exit exit : Exit.values()) {
            exits.put(String.valueOf(exit.code()), exit.meaning());
        }
        CommandLine fedb = new CommandLine(new Fedb())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((wrong, args) -> reportUsage(wrong))
                .setExecutionExceptionHandler((thrown, command, parsed) -> report(thrown, command));
        fedb.getCommandSpec()
                .usageMessage()
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(exits);
        return fedb;
    }

    /** False when another program has called {@link #run}. */
    boolean ownsProcess() {
        return ownsProcess;
    }

    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }

    private static int execute(CommandLine fedb, String[] args) {
        try {
            return fedb.execute(args);
        } catch (OutOfMemoryError | LinkageError e) {
            return report(e, fedb);
        } finally {
            fedb.getOut().flush();
            fedb.getErr().flush();
        }
    }

    private static int reportUsage(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        complain(command, PASSWORD.matcher(String.valueOf(wrong.getMessage())).replaceAll("$1$2***"));
        if (command.getSubcommands().isEmpty() || wrong instanceof UnmatchedArgumentException) {
            UnmatchedArgumentException.printSuggestions(wrong, command.getErr());
            command.getErr()
                    .printf(
                            "Run \"%s --help\" for more.%n",
                            command.getCommandSpec().qualifiedName());
        } else {
            command.usage(command.getErr());
        }
        return Exit.USAGE.code();
    }

    private static int report(Throwable thrown, CommandLine command) {
        Failure failure = Failure.of(thrown);
        command.getOut().flush();
        complain(command, String.valueOf(failure.getMessage()));
        if (command.getCommandSpec().root().userObject() instanceof Fedb fedb && fedb.stackTrace) {
            thrown.printStackTrace(command.getErr());
        }
        return failure.exit().code();
    }

    private static void complain(CommandLine command, String message) {
        command.getErr().println(command.getCommandSpec().qualifiedName() + ": " + message);
    }
}
