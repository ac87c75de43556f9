package io.fedb.cli;

import io.fedb.cli.Splitter.Piece;
import io.fedb.sql.syntax.Token;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jline.reader.UserInterruptException;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** Runs the statements of fedb sql on one connection. A script stops at its first error, and a terminal goes on. */
final class Shell {
    private static final Set<String> QUERIES = Set.of("select", "with", "table", "values", "(");
    private static final Set<String> WRITES = Set.of("insert", "update", "delete", "merge", "with");
    private static final Pattern QUIT = Pattern.compile("(?i)\\s*(exit|quit)[\\s;]*");
    private static final Pattern FALSE_SPACE = Pattern.compile("[\\p{Z}\\u200B\\uFEFF&&[^ ]]");

    private final BaseConnection connection;
    private final Results results;
    private final PrintWriter err;
    private final ShellCommands commands;
    private final ShellCopy copy;
    private final Splitter splitter = new Splitter();
    private volatile boolean cancelled;

    Shell(BaseConnection connection, Results results, PrintWriter err) {
        this.connection = connection;
        this.results = results;
        this.err = err;
        this.commands = new ShellCommands(connection, results);
        this.copy = new ShellCopy(connection, results);
    }

    ShellCommands commands() {
        return commands;
    }

    /** COPY FROM STDIN reads the stream if there is one, and otherwise the lines that follow it. */
    void run(Lines lines, @Nullable InputStream copyData) throws IOException, SQLException {
        String database = TextTable.printable(connection.getCatalog());
        for (boolean more = true; more; ) {
            try {
                String line = lines.next(database + mark() + (splitter.isEmpty() ? "=> " : "-> "));
                if (line != null && splitter.isEmpty() && line.strip().startsWith("\\")) {
                    more = obey(line.strip(), lines);
                    continue;
                }
                if (line != null
                        && lines instanceof Prompt
                        && splitter.isEmpty()
                        && QUIT.matcher(line).matches()) {
                    return;
                }
                more = line != null;
                // What is left at a terminal was never meant to run, and may lack its WHERE.
                List<Piece> pieces = line != null
                        ? splitter.add(line, lines.number())
                        : lines instanceof Prompt ? List.of() : splitter.finish();
                for (Piece piece : pieces) {
                    run(piece, lines, copyData);
                }
            } catch (UserInterruptException e) {
                splitter.clear();
            }
        }
    }

    boolean isInTransaction() {
        return connection.getTransactionState() != TransactionState.IDLE;
    }

    /** Any thread may call. */
    void cancel() {
        cancelled = true;
        try {
            connection.cancelQuery();
        } catch (SQLException e) {
            err.println("cannot cancel: " + e.getMessage());
        }
    }

    private String mark() {
        return switch (connection.getTransactionState()) {
            case IDLE -> "";
            case OPEN -> "*";
            case FAILED -> "!";
        };
    }

    private boolean obey(String command, Lines lines) throws SQLException {
        try {
            settleAutoCommit(false);
            return commands.run(command);
        } catch (SQLException e) {
            report(e, lines.number(), lines);
            return true;
        }
    }

    private void run(Piece piece, Lines lines, @Nullable InputStream copyData) throws IOException, SQLException {
        cancelled = false;
        long start = System.nanoTime();
        // pgjdbc streams rows only inside a transaction.
        boolean ownTransaction = !isInTransaction() && QUERIES.contains(piece.firstWord());
        try {
            settleAutoCommit(ownTransaction);
            refuseFalseSpaces(piece);
            if (!piece.firstWord().equals("copy") || !copy.run(piece, lines, copyData)) {
                execute(piece);
            }
            if (ownTransaction) {
                connection.commit();
            }
            commands.noteTime(System.nanoTime() - start);
        } catch (SQLException e) {
            if (ownTransaction && !connection.isClosed()) {
                connection.rollback();
            }
            report(e, piece.line(), lines);
        }
    }

    /** Turning autocommit on would commit the user's transaction. */
    private void settleAutoCommit(boolean ownTransaction) throws SQLException {
        connection.setAutoCommit(!ownTransaction && !isInTransaction());
    }

    private void report(SQLException failure, int line, Lines lines) throws SQLException {
        String message = failure.getMessage() + " (SQLSTATE " + failure.getSQLState() + ")";
        if (connection.isClosed()) {
            throw new Failure(Exit.UNAVAILABLE, message + "\nThe connection is lost; run fedb sql again.");
        }
        if (!(lines instanceof Prompt)) {
            throw new Failure(Exit.of(String.valueOf(failure.getSQLState())), "line " + line + ": " + message);
        }
        complain(message);
        // They may be the rows of a mistyped COPY, which would be sent in clear as SQL.
        if (lines.dropPasted()) {
            splitter.clear();
            complain("The pasted lines after it were not run.");
        }
    }

    private void complain(String message) {
        message.lines().map(TextTable::printable).forEach(err::println);
    }

    private void execute(Piece piece) throws SQLException, IOException {
        boolean failed = connection.getTransactionState() == TransactionState.FAILED;
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setFetchSize(Results.BATCH_ROWS);
            if (statement.execute(piece.sql())) {
                try (ResultSet rows = statement.getResultSet()) {
                    results.print(rows, () -> cancelled);
                }
            } else if (failed && !isInTransaction()) {
                results.remark("Rolled back");
            } else {
                long count = statement.getLargeUpdateCount();
                results.remark(WRITES.contains(piece.firstWord()) ? "OK, " + Results.rows(count) : "OK");
            }
            for (SQLWarning notice = statement.getWarnings(); notice != null; notice = notice.getNextWarning()) {
                complain(String.valueOf(notice.getMessage()));
            }
        }
    }

    /** Such a space joins a table's name to its neighbours, so the driver would relay the statement as a plain one. */
    private static void refuseFalseSpaces(Piece piece) throws SQLException {
        if (FALSE_SPACE.matcher(piece.sql()).find()
                && piece.tokens().stream()
                        .anyMatch(token -> token.kind() == Token.Kind.WORD
                                && FALSE_SPACE.matcher(token.value()).find())) {
            throw new SQLException("a no-break or invisible space is outside quotes; use ordinary spaces", "42601");
        }
    }
}
