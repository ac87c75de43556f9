package io.fedb.cli;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.ddl.Conversion;
import io.fedb.sql.syntax.Cursor;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "protect",
        description = "Makes columns confidential while applications go on reading and writing through FEDB. It needs"
                + " room for a second copy of the table. If it is stopped, the same command resumes.",
        footer = {"  fedb protect --dry-run person.email person.salary", "  fedb protect person.email person.salary"})
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class Protect implements Callable<Integer> {
    private static final String OLDER_COPIES =
            "Older WAL, backups, dumps and logs, and the disk's free blocks, still hold"
                    + " the plaintext. Take a new backup, and let the old ones expire.";

    private static final class Instead {
        @Option(names = "--dry-run", description = "Only list what is in the way. Fails if anything is.")
        private boolean dryRun;

        @Option(names = "--abandon", description = "Give up a conversion that was stopped, and drop its copy.")
        private boolean abandon;
    }

    @Spec
    private CommandSpec command;

    @Parameters(
            arity = "1..*",
            paramLabel = "[SCHEMA.]TABLE.COLUMN",
            description = "As in SQL: in lower case unless quoted. A table's columns are converted together.")
    private List<String> names;

    @Mixin
    private ConnectOptions database;

    @ArgGroup
    private Instead instead = new Instead();

    @Option(
            names = "--lock-timeout",
            defaultValue = "500",
            paramLabel = "MILLISECONDS",
            description = "How long to hold applications up while waiting for a lock, before trying again later."
                    + " Default: ${DEFAULT-VALUE}.")
    private int lockTimeout;

    @Override
    public Integer call() throws SQLException, InterruptedException {
        if (lockTimeout < 1) {
            throw new Failure(Exit.USAGE, "--lock-timeout must be at least 1");
        }
        List<List<String>> columns = names.stream().map(Protect::parse).toList();
        PrintWriter out = command.commandLine().getOut();
        try (Connection connection = database.connect()) {
            PatientSession session = new PatientSession(connection, lockTimeout, out);
            List<Converter> converters = byTable(columns, session).stream()
                    .map(conversion -> new Converter(conversion, session, out))
                    .toList();
            if (instead.abandon) {
                for (Converter converter : converters) {
                    converter.abandon();
                }
                return Exit.OK.code();
            }
            if (instead.dryRun || converters.size() > 1) {
                rehearse(converters);
            }
            if (!instead.dryRun) {
                for (Converter converter : converters) {
                    converter.convert();
                }
                out.println(new OldStatistics(session).erase());
                out.println(OLDER_COPIES);
            }
            return Exit.OK.code();
        }
    }

    private static void rehearse(List<Converter> converters) throws SQLException, InterruptedException {
        List<String> refusals = new ArrayList<>();
        for (Converter converter : converters) {
            try {
                converter.rehearse();
            } catch (Failure refusal) {
                refusals.add(refusal.getMessage());
            }
        }
        if (!refusals.isEmpty()) {
            throw new Failure(Exit.FAILED, String.join("\n", refusals));
        }
    }

    private static List<String> parse(String name) {
        try {
            List<Statement> statements = Statement.split(name);
            if (statements.size() == 1) {
                Cursor in = new Cursor(statements.get(0));
                List<String> parts = new ArrayList<>();
                do {
                    parts.add(in.label());
                } while (in.accept("."));
                if (in.atEnd() && (parts.size() == 2 || parts.size() == 3)) {
                    return parts;
                }
            }
        } catch (FedbException malformed) {
            // The message below says more.
        }
        throw new Failure(Exit.USAGE, "\"" + name + "\" is not TABLE.COLUMN or SCHEMA.TABLE.COLUMN");
    }

    private static List<Conversion> byTable(List<List<String>> names, PatientSession session)
            throws SQLException, InterruptedException {
        Map<List<String>, List<String>> columns = new LinkedHashMap<>();
        for (List<String> name : names) {
            String table = name.get(name.size() - 2);
            // A table that has been dropped may have left a conversion to abandon.
            String schema =
                    name.size() == 3 ? name.get(0) : session.row("""
                    SELECT coalesce((
                        SELECT nspname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
                        WHERE c.oid = pg_catalog.to_regclass(pg_catalog.quote_ident(?))), current_schema, 'public')""", table).get(0);
            columns.computeIfAbsent(List.of(schema, table), key -> new ArrayList<>())
                    .add(name.get(name.size() - 1));
        }
        return columns.entrySet().stream()
                .map(entry ->
                        new Conversion(entry.getKey().get(0), entry.getKey().get(1), entry.getValue()))
                .toList();
    }
}
