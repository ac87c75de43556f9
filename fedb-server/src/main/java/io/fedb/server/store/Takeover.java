package io.fedb.server.store;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.FedbSchema;
import io.fedb.protocol.wire.Hosts;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Clears away an earlier server's sessions, once the epoch has changed. Afterwards none of them can give an answer, and
 * none can commit a value that the log does not show yet.
 *
 * <p>Prepared transactions stay, since their values were logged outside them ({@link SideLog}).
 */
final class Takeover {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private static final String PREPARED = "SELECT gid FROM " + Locks.HELD
            + " JOIN pg_locks own ON own.virtualtransaction = held.virtualtransaction AND own.pid IS NULL"
            + " JOIN pg_prepared_xacts ON transaction = own.transactionid"
            + " WHERE held.pid IS NULL AND " + Locks.COMMIT.condition();

    private record Leftover(int pid, boolean writing) {}

    private final OwnConnection control;
    private final String leftovers;
    private final Set<Integer> ending = new HashSet<>();
    private final Set<Integer> untouchable = new HashSet<>();

    Takeover(OwnConnection control, Tenure tenure) {
        this.control = control;
        this.leftovers = "SELECT pid, bool_or(%1$s) FROM %2$s WHERE pid <> pg_backend_pid()"
                .concat(" AND (%1$s OR classid = %3$s AND NOT %4$s) GROUP BY pid")
                .formatted(
                        Locks.COMMIT.condition(),
                        Locks.HELD,
                        Locks.TENURE_CLASS,
                        tenure.presence().condition());
    }

    void run() {
        long start = System.nanoTime();
        for (List<Integer> left = sweep(Duration.ZERO); !left.isEmpty(); ) {
            LockSupport.parkNanos(PAUSE.toNanos());
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(PATIENCE) > 0) {
                throw new FedbException(
                        Hosts.NOT_NOW,
                        "transactions of an earlier FEDB server are still open in the PostgreSQL processes " + left
                                + "; end them, or grant pg_signal_backend to the role of the FEDB server");
            }
            left = sweep(waited);
        }
        List<String> prepared =
                control.readFormat() < FedbSchema.FORMAT ? control.query(PREPARED, row -> row.getString(1)) : List.of();
        if (!prepared.isEmpty()) {
            throw new FedbException(
                    Hosts.NOT_NOW,
                    "an earlier version of FEDB prepared the transactions " + prepared
                            + "; commit or roll them back on a direct connection to PostgreSQL");
        }
    }

    /** Ends the sessions that it may, and gives those that must still be waited for. */
    private List<Integer> sweep(Duration waited) {
        boolean termIsOver = waited.compareTo(Tenure.TERM) > 0;
        List<Leftover> found = control.query(leftovers, row -> new Leftover(row.getInt(1), row.getBoolean(2)));
        found.forEach(session -> end(session.pid()));
        return found.stream()
                .filter(session -> !termIsOver || session.writing() || !untouchable.contains(session.pid()))
                .map(Leftover::pid)
                .toList();
    }

    private void end(int pid) {
        try {
            if (ending.add(pid)) {
                control.one("SELECT pg_terminate_backend(?)", row -> true, pid);
            }
        } catch (FedbException e) {
            if (!e.sqlState().equals(OwnConnection.INSUFFICIENT_PRIVILEGE)) {
                throw e;
            }
            untouchable.add(pid);
        }
    }
}
