package io.fedb.server.collection;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Outwaits everything that began before now and could hold a FID. It holds no lock or snapshot meanwhile. */
final class Barrier {
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    /** Autovacuum has no user. */
    private static final String OTHERS =
            "datname = current_database() AND usesysid IS NOT NULL AND pid <> pg_backend_pid()";

    private static final String TRANSACTIONS = "SELECT format('transaction %s of process %s', virtualxid, pid)"
            + " FROM pg_locks JOIN pg_stat_activity USING (pid)"
            + " WHERE locktype = 'virtualxid' AND virtualxid = virtualtransaction AND " + OTHERS;

    private static final String PREPARED = "SELECT format('prepared transaction %L (%s)', gid, transaction)"
            + " FROM pg_prepared_xacts WHERE database = current_database()";

    interface Observer {
        void waitingFor(String what) throws SQLException;
    }

    private interface Obstacles {
        Set<String> list() throws SQLException;
    }

    private final Queries database;
    private final Set<Activity> sessions;
    private final Observer observer;

    Barrier(Queries database, Set<Activity> sessions, Observer observer) {
        this.database = database;
        this.sessions = sessions;
        this.observer = observer;
    }

    void outwaitWork() throws SQLException, InterruptedException {
        outwaitRunning();
        outwaitPrepared();
    }

    /** Also waits for transactions that begin later but import a snapshot whose xmin is no newer than this. */
    void outwaitSnapshots(String xmin) throws SQLException, InterruptedException {
        // Uses up a transaction id, so that later snapshots get a newer xmin even if nobody writes.
        database.execute("SELECT pg_current_xact_id()");
        outwaitRunning();
        String importers = TRANSACTIONS + " AND age(backend_xmin) >= age(?::xid)";
        for (Set<String> found = list(importers, xmin); !found.isEmpty(); found = list(importers, xmin)) {
            outwait(found, () -> list(TRANSACTIONS));
        }
        outwaitPrepared();
    }

    /** Forgets the closed sessions whose PostgreSQL processes have gone. */
    void forgetEnded() throws SQLException {
        List<Activity> abandoned =
                sessions.stream().filter(Activity::isAbandoned).toList();
        if (!abandoned.isEmpty()) {
            Set<Integer> alive = new HashSet<>(database.list("SELECT pid FROM pg_stat_activity", row -> row.getInt(1)));
            abandoned.stream()
                    .filter(session -> !alive.contains(session.process()))
                    .forEach(sessions::remove);
        }
    }

    private void outwaitRunning() throws SQLException, InterruptedException {
        Obstacles running = () -> {
            forgetEnded();
            Set<String> all = list(TRANSACTIONS);
            for (Activity session : sessions) {
                long turn = session.turn();
                if (turn % 2 == 1) {
                    all.add("work " + turn + " of the FEDB session of process " + session.process());
                }
            }
            return all;
        };
        outwait(running.list(), running);
    }

    /** This comes last, because a transaction that stopped running may only have been prepared. */
    private void outwaitPrepared() throws SQLException, InterruptedException {
        outwait(list(PREPARED), () -> list(PREPARED));
    }

    private void outwait(Set<String> left, Obstacles current) throws SQLException, InterruptedException {
        for (long pause = 1; !left.isEmpty(); pause = Math.min(pause + pause / 4 + 1, LONGEST_PAUSE_MILLIS)) {
            Thread.sleep(pause);
            left.retainAll(current.list());
            if (!left.isEmpty()) {
                observer.waitingFor(left.iterator().next());
            }
        }
    }

    private Set<String> list(String sql, Object... parameters) throws SQLException {
        return new TreeSet<>(database.strings(sql, parameters));
    }
}
