package io.fedb.server.checkpoint;

import io.fedb.enclave.Durability;
import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Streams log records from PostgreSQL to the enclave. COPY hands over one at a time, however large they are. */
final class LogReplay {
    private static final int COPY_HEADER = 19;
    private static final int BATCH_BYTES = 256 << 10;

    /** How many rows there were, and the bytes of those that were not NULL. */
    record Totals(long rows, long bytes) {}

    private LogReplay() {}

    /** Replays the records that a query gives, other than NULLs. */
    static Totals run(Connection connection, String query, Durability enclave) throws SQLException {
        CopyOut copy =
                connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + query + ") TO STDOUT BINARY");
        ByteBuffer batch = ByteBuffer.allocate(BATCH_BYTES);
        long rows = 0;
        long bytes = 0;
        int header = COPY_HEADER;
        for (byte[] data; (data = copy.readFromCopy()) != null; header = 0) {
            ByteBuffer row = ByteBuffer.wrap(data).position(header);
            boolean trailer = row.getShort() < 0;
            rows += trailer ? 0 : 1;
            if (trailer || row.getInt(row.position()) < 0) {
                continue;
            }
            bytes += row.remaining();
            if (row.remaining() > BATCH_BYTES / 4) {
                replay(row, enclave);
            } else if (batch.put(row).remaining() < BATCH_BYTES / 4) {
                replay(batch.flip(), enclave);
                batch.clear();
            }
        }
        replay(batch.flip(), enclave);
        return new Totals(rows, bytes);
    }

    private static void replay(ByteBuffer records, Durability enclave) {
        // Going on would make searches miss the lost values without a word.
        if (enclave.replay(records) > 0) {
            throw new FedbException(
                    "XX001", "fedb.log holds a record that is not authentic; restore the database from a backup");
        }
    }
}
