package io.fedb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.core.BaseConnection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "sql",
        description = {
            "Runs SQL through the driver, and so shows the values where psql shows FIDs.",
            "It reads a terminal, a file or standard input, and keeps no history on disk unless asked to."
        },
        footer = {
            "  fedb sql --url jdbc:fedb://localhost:5433/clinic --key client.key --user app",
            "  fedb sql --url jdbc:fedb://localhost:5433/clinic?keyFile=client.key -f fix.sql"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class SqlCommand implements Callable<Integer> {
    @Mixin
    private ConnectOptions options;

    @Option(
            names = {"-c", "--command"},
            paramLabel = "SQL",
            description = "Run this and exit. Repeatable. Other users can see it, so put secrets in a file instead.")
    private List<String> statements = new ArrayList<>();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Run this UTF-8 file and exit. It stops at the first error.")
    private @Nullable Path file;

    @Option(names = "--csv", description = "Print rows as CSV, and nothing else.")
    private boolean csv;

    @Option(
            names = "--history",
            paramLabel = "FILE",
            description = "Keep what is typed in this file, secrets included.")
    private @Nullable Path history;

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws IOException, SQLException {
        requireSensibleOptions();
        Properties defaults = new Properties();
        // Nothing here has parameters for an error to repeat, and PostgreSQL's hints are useful.
        PGProperty.LOG_SERVER_ERROR_DETAIL.set(defaults, true);
        try (InputStream script = file == null ? null : Files.newInputStream(file);
                Connection connection = options.connect(defaults)) {
            Results results = new Results(command.commandLine().getOut(), csv);
            Shell shell = new Shell(
                    connection.unwrap(BaseConnection.class),
                    results,
                    command.commandLine().getErr());
            if (!statements.isEmpty()) {
                for (String sql : statements) {
                    shell.run(new Script(new ByteArrayInputStream(sql.getBytes(UTF_8))), System.in);
                }
            } else if (script != null || !Prompt.isPossible()) {
                shell.run(new Script(script != null ? script : System.in), null);
            } else {
                converse(shell, results);
            }
            results.requireWritten();
            if (shell.isInTransaction()) {
                throw new Failure(Exit.FAILED, "a transaction was left open, and is rolled back; end it with COMMIT");
            }
        }
        return Exit.OK.code();
    }

    private void requireSensibleOptions() {
        if (file != null && !statements.isEmpty()) {
            throw new Failure(Exit.USAGE, "give --file or --command, not both");
        }
        // Java has already replaced what the locale's charset lacks.
        if (statements.stream().anyMatch(sql -> sql.contains("\uFFFD"))) {
            throw new Failure(
                    Exit.USAGE, "--command has characters that the locale lacks; set LC_ALL=C.UTF-8, or use --file");
        }
    }

    private void converse(Shell shell, Results results) throws IOException, SQLException {
        Collection<String> names = shell.commands().names();
        try (Prompt prompt = new Prompt(history, names, shell::cancel)) {
            results.remark("Type \\? for help, or \\q to quit.");
            shell.run(prompt, null);
        }
    }
}
