package io.fedb.server.store;

import io.fedb.protocol.FedbSchema;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** The connection over which the active server reads and changes the schema fedb. */
final class ControlConnection extends OwnConnection {
    private static final int COPY_HEADER = 19;
    private static final int RECOVERY_BATCH_BYTES = 4 << 20;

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

    byte[] readKeyCheck() {
        return one("SELECT key_check FROM fedb.store", row -> row.getBytes(1));
    }

    /** Afterwards nothing that an earlier server began can commit, unless it is prepared. */
    void takeOver(long epoch) {
        one("SELECT setval('fedb.epoch', ?)", row -> true, epoch);
        new Takeover(this, tenure).run();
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

    /** Streams the log in batches. COPY hands over one record at a time, however large they are. */
    synchronized void readLog(Consumer<List<byte[]>> batches) {
        try {
            CopyOut copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY fedb.log TO STDOUT BINARY");
            List<byte[]> batch = new ArrayList<>();
            long batchBytes = 0;
            int header = COPY_HEADER;
            for (byte[] data; (data = copy.readFromCopy()) != null; header = 0) {
                ByteBuffer row = ByteBuffer.wrap(data).position(header);
                boolean trailer = row.getShort() < 0;
                if (!trailer) {
                    byte[] record = new byte[row.getInt()];
                    row.get(record);
                    batch.add(record);
                    batchBytes += record.length;
                }
                if (trailer || batchBytes >= RECOVERY_BATCH_BYTES) {
                    batches.accept(batch);
                    batch = new ArrayList<>();
                    batchBytes = 0;
                }
            }
        } catch (SQLException e) {
            throw failure("cannot read fedb.log", e);
        }
    }
}
