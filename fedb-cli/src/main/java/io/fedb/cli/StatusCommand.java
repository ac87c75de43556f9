package io.fedb.cli;

import com.google.gson.GsonBuilder;
import io.fedb.server.collection.Queries;
import io.fedb.server.store.Inquiry;
import io.fedb.server.store.ServerStatus;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "status",
        description = {
            "Shows the active server, embedded or not, the store and the confidential columns.",
            "It needs no key. If no server is active, it shows the rest and exits with 3."
        },
        footer = {
            "  fedb status --database postgresql://app@db/clinic",
            "  fedb status --database postgresql://app@db/clinic --json"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class StatusCommand implements Callable<Integer> {
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB");

    @Mixin
    private DatabaseOption database;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Option(names = "--exact", description = "Count the live values of tables above 16 MB too, by reading them.")
    private boolean exact;

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws SQLException, InterruptedException {
        ServerStatus server;
        Status status;
        try (Connection connection = database.openCurrent()) {
            server = Inquiry.ask(connection);
            status = Status.read(new Queries(connection), database.name(), server, exact);
        }
        if (json) {
            GsonBuilder gson = new GsonBuilder().serializeNulls().disableHtmlEscaping();
            out().println(gson.setPrettyPrinting().create().toJson(status));
        } else {
            line("Database", status.database());
            printServer(server);
            printStore(status);
            printColumns(status.columns());
        }
        if (server == null) {
            throw new Failure(
                    Exit.UNAVAILABLE, "no server is active; start fedb serve, or the application that embeds one");
        }
        return Exit.OK.code();
    }

    private void printServer(@Nullable ServerStatus server) {
        if (server == null) {
            line("Server", "none is active");
            return;
        }
        line(
                "Server",
                (server.embedded() ? "embedded in an application; " : "fedb serve; ")
                        + server.state().meaning());
        line("Mode", server.mode());
        line(
                "Attestation",
                server.attestation().equals("none")
                        ? "none: drivers trust the server that their key file enrolled"
                        : server.attestation() + ", measurement "
                                + Objects.requireNonNullElse(server.measurement(), "unknown until a driver connects"));
    }

    private void printStore(Status status) {
        Long budget = status.memory().budgetBytes();
        line(
                "Memory",
                (budget == null ? "" : size(budget) + " allowed; ") + "the values, sealed and padded, take "
                        + size(status.memory().sealedBytes()));
        Long limit = status.log().limitBytes();
        line(
                "Log",
                size(status.log().bytes()) + (limit == null ? "" : " of " + size(limit)) + "; records: "
                        + number(status.log().records()));
        line(
                "Last checkpoint",
                Objects.requireNonNullElse(status.checkpoint().last(), "none yet")
                        + (status.checkpoint().failing() ? "; later ones FAIL, and the server's log says why" : ""));
        line("Last collection", Objects.requireNonNullElse(status.collection().last(), "none yet"));
        status.collection().doubts().forEach(doubt -> line("", "some values are kept: " + doubt));
    }

    private void printColumns(List<Census.Column> columns) {
        out().println();
        if (columns.isEmpty()) {
            out().println("There are no confidential columns.");
            return;
        }
        BitSet numeric = new BitSet();
        numeric.set(2, 5);
        new TextTable(out(), List.of("Column", "Type", "Partition", "Live", "Dead"), numeric)
                .print(columns.stream()
                        .map(column -> List.of(
                                Objects.requireNonNullElse(column.name(), "(dropped)"),
                                Objects.requireNonNullElse(column.type(), ""),
                                String.valueOf(column.partition()),
                                count(column.live(), column.exact()),
                                count(column.dead(), column.exact())))
                        .toList());
    }

    private void line(String label, String text) {
        out().printf("%-16s %s%n", label, TextTable.printable(text));
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }

    private static String count(@Nullable Long count, boolean exact) {
        return count == null ? "?" : (exact ? "" : "~") + number(count);
    }

    private static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String size(long bytes) {
        int unit = Math.min((63 - Long.numberOfLeadingZeros(bytes | 1)) / 10, UNITS.size());
        return unit == 0
                ? bytes + " bytes"
                : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, unit), UNITS.get(unit - 1));
    }
}
