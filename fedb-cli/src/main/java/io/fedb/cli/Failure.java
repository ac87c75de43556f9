package io.fedb.cli;

import io.fedb.protocol.FedbException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Ends a command with an exit code, and a message that says what to do next. A command may also let a
 * {@link SQLException}, {@link FedbException} or {@link IOException} escape.
 */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Exit exit;

    Failure(Exit exit, String message) {
        super(message);
        this.exit = exit;
    }

    static Failure of(Throwable thrown) {
        Throwable cause = thrown.getCause();
        if (cause != null
                && (thrown instanceof CompletionException
                        || thrown instanceof ExecutionException
                        || thrown instanceof UncheckedIOException)) {
            return of(cause);
        }
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof Failure known) {
            return known;
        } else if (thrown instanceof FedbException failure) {
            return of(failure.sqlState(), message);
        } else if (thrown instanceof SQLException failure) {
            return of(failure.getSQLState(), message);
        } else if (thrown instanceof FileSystemException failure) {
            return of(failure);
        } else if (thrown instanceof IllegalArgumentException) {
            return new Failure(Exit.USAGE, message);
        } else if (thrown instanceof IOException) {
            return new Failure(Exit.FAILED, message);
        } else if (thrown instanceof OutOfMemoryError) {
            return new Failure(Exit.FAILED, "out of memory; give Java more, as with FEDB_JAVA_OPTIONS=-Xmx2g");
        }
        return new Failure(
                Exit.FAILED, "an internal error, " + thrown + "\nPlease report it, with the output of --stack-trace.");
    }

    Exit exit() {
        return exit;
    }

    private static Failure of(@Nullable String sqlState, String message) {
        String state = Objects.requireNonNullElse(sqlState, "");
        String advice =
                switch (state) {
                    case "28P01" -> "\nCheck the user, and the password in the URL or in PGPASSWORD.";
                    case "3D000" -> "\nCheck the database's name, or create it first.";
                    case "42501" -> "\nConnect as a role that has the privilege, such as the one that ran fedb init.";
                    default -> "";
                };
        // pgjdbc's state for a login that lacks a password.
        if (state.equals("08004") && message.contains("no password was provided")) {
            return new Failure(Exit.DENIED, "PostgreSQL asks for a password; give it in PGPASSWORD");
        }
        if (state.equals("08004") && message.contains("run fedb init")) {
            return new Failure(Exit.FAILED, message);
        }
        boolean hasAdvice = message.contains("fedb init");
        return new Failure(Exit.of(state), hasAdvice ? message : message + advice);
    }

    /** Such an exception's message is often no more than the path. */
    private static Failure of(FileSystemException failure) {
        if (failure instanceof AccessDeniedException) {
            return new Failure(Exit.DENIED, "no permission for " + failure.getFile() + "; run this as its owner");
        }
        String problem = failure instanceof NoSuchFileException
                ? " does not exist; check the path"
                : failure instanceof FileAlreadyExistsException ? " already exists; choose another place" : "";
        return new Failure(Exit.FAILED, failure.getMessage() + problem);
    }
}
