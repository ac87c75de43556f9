package io.fedb.server.checkpoint;

import io.fedb.protocol.FedbException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection that is opened when it is needed, and dropped after any failure. Uses take turns. */
final class LazyConnection {
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    private final Supplier<Connection> connector;
    private volatile @Nullable Connection connection;
    private volatile boolean closed;

    LazyConnection(Supplier<Connection> connector) {
        this.connector = connector;
    }

    /** The work must be safe to repeat: a connection that has lain idle may turn out to be dead. */
    synchronized <T> T use(String purpose, Work<T> work) {
        Connection current = connection;
        boolean reused = current != null;
        boolean succeeded = false;
        try {
            if (current == null && !closed) {
                current = connector.get();
                connection = current;
            }
            if (current == null || closed) {
                throw stopped();
            }
            T result = work.run(current);
            succeeded = true;
            return result;
        } catch (SQLException e) {
            String sqlState = e.getSQLState() == null ? "08006" : e.getSQLState();
            if (!reused || !(sqlState.startsWith("08") || sqlState.startsWith("57P"))) {
                // A batch's own message spells out its parameters.
                SQLException cause = e.getNextException() == null ? e : e.getNextException();
                throw new FedbException(sqlState, "cannot " + purpose + ": " + cause.getMessage(), cause);
            }
        } finally {
            if (!succeeded) {
                abort();
            }
        }
        return use(purpose, work);
    }

    /** Gives the connection up until the next use. */
    synchronized void release() {
        Connection current = connection;
        connection = null;
        if (current != null) {
            try {
                current.close();
            } catch (SQLException e) {
                // It is gone either way.
            }
        }
    }

    /** Also fails a use that is under way. */
    void close() {
        closed = true;
        abort();
    }

    static FedbException stopped() {
        return new FedbException("08006", "the FEDB server has stopped its enclave; connect again");
    }

    private void abort() {
        Connection current = connection;
        connection = null;
        if (current != null) {
            try {
                current.abort(Runnable::run);
            } catch (SQLException e) {
                // It is gone either way.
            }
        }
    }
}
