package io.fedb.cli;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import io.fedb.server.store.StoredKeys;
import io.fedb.sql.catalog.Catalog;
import java.sql.Connection;
import java.sql.SQLException;

/** One transaction on a database's keys, beside which neither they nor the catalog can change. */
final class KeyChange implements AutoCloseable {
    private final Connection connection;
    private final StoredKeys stored;
    private final StoredKeys.Sealed sealed;
    private final KeyRing ring;
    private final Catalog catalog;

    private KeyChange(DatabaseOption database, ClientKey held, boolean locking) throws SQLException {
        connection = database.begin();
        try {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            stored = new StoredKeys(connection);
            sealed = locking ? stored.lock() : stored.read();
            ring = held.open(sealed.keyRing());
            catalog = ring.catalogSeal().open(sealed.catalog());
            ring.adopt(held);
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Waits for any transaction that has changed confidential tables. */
    static KeyChange begin(DatabaseOption database, ClientKey held) throws SQLException {
        return new KeyChange(database, held, true);
    }

    /** Waits for nothing, and must not be committed. */
    static KeyChange preview(DatabaseOption database, ClientKey held) throws SQLException {
        return new KeyChange(database, held, false);
    }

    StoredKeys stored() {
        return stored;
    }

    KeyRing ring() {
        return ring;
    }

    Catalog catalog() {
        return catalog;
    }

    /** Stores the ring. The catalog's new version fails any DDL that has yet to see it. */
    void commit() throws SQLException {
        commit(ring.seal(), new Catalog(catalog.version() + 1, catalog.tables(), catalog.views()));
    }

    /** Leaves the keys as they were. */
    void commit(Catalog renumbered) throws SQLException {
        commit(sealed.keyRing(), renumbered);
    }

    @Override
    public void close() throws SQLException {
        ring.close();
        connection.close();
    }

    private void commit(byte[] keyRing, Catalog next) throws SQLException {
        stored.store(
                next.version(),
                new StoredKeys.Sealed(keyRing, ring.catalogSeal().seal(next)));
        connection.commit();
    }
}
