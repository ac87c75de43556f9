package io.fedb.server.store;

import io.fedb.protocol.FedbSchema;
import java.sql.Connection;
import java.sql.SQLException;

/** The connection over which the active server reads and changes the schema fedb. */
final class ControlConnection extends OwnConnection {
    private final Tenure tenure;

    ControlConnection(Tenure tenure) {
        super(tenure.connect());
        this.tenure = tenure;
    }

    Tenure tenure() {
        return tenure;
    }

    /** A further connection to the same PostgreSQL, as the same role. The end of the tenure closes it, if nothing has. */
    Connection openAnother() {
        return tenure.connect();
    }

    /** Afterwards nothing that an earlier server began can commit, unless it is prepared. */
    void takeOver(long epoch) {
        one("SELECT setval('fedb.epoch', ?)", row -> true, epoch);
        new Takeover(this, tenure).run();
    }

    /** A dump of this very epoch restores it too, but not the stamp. */
    boolean isStoreOf(long epoch) {
        return one(
                "SELECT EXISTS (SELECT FROM fedb.origin"
                        + " WHERE stamp = fedb.stamp(xmin) AND pg_sequence_last_value('fedb.epoch') = ?)",
                row -> row.getBoolean(1),
                epoch);
    }

    /** Brings an earlier format up to date. Only the active server may, since an earlier one cannot run on the result. */
    synchronized void upgrade() {
        if (readFormat() < FedbSchema.FORMAT) {
            try {
                connection.setAutoCommit(false);
                FedbSchema.define(connection);
                connection.commit();
                connection.setAutoCommit(true);
            } catch (SQLException e) {
                throw failure("cannot upgrade the schema fedb, which is left as it was", e);
            }
        }
    }

    /** Durably raises the ceiling on slots, and returns the new one. */
    long leaseSlots(long count) {
        return one(
                "UPDATE fedb.store SET slot_ceiling = slot_ceiling + ? RETURNING slot_ceiling",
                row -> row.getLong(1),
                count);
    }

    /** Whether no open transaction has changed the catalog. */
    boolean isCatalogSettled() {
        return one("SELECT pg_try_advisory_xact_lock_shared" + Locks.CATALOG.arguments(), row -> row.getBoolean(1));
    }
}
