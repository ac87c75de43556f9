package io.fedb.server.store;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Holds an advisory lock for each master key that an open session came with, so that it is not retired. Thread-safe. */
public final class MasterKeyUsers {
    private final OwnConnection control;
    private final Map<Integer, Integer> sessions = new HashMap<>();
    private final Set<Integer> locked = new HashSet<>();

    MasterKeyUsers(OwnConnection control) {
        this.control = control;
    }

    public synchronized void add(int masterKey) {
        sessions.merge(masterKey, 1, Integer::sum);
        lock(masterKey);
    }

    public synchronized void remove(int masterKey) {
        sessions.computeIfPresent(masterKey, (same, count) -> count == 1 ? null : count - 1);
    }

    /** Locks are given up only here, so that connections which come and go cost no round trip. */
    synchronized void refresh() {
        sessions.keySet().forEach(this::lock);
        locked.removeIf(masterKey -> !sessions.containsKey(masterKey) && call("pg_advisory_unlock_shared", masterKey));
    }

    private void lock(int masterKey) {
        if (!locked.contains(masterKey) && call("pg_try_advisory_lock_shared", masterKey)) {
            locked.add(masterKey);
        }
    }

    private boolean call(String function, int masterKey) {
        return control.one("SELECT " + function + Locks.masterKey(masterKey).arguments(), row -> row.getBoolean(1));
    }
}
