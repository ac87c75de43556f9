package io.fedb.server.checkpoint;

import io.fedb.enclave.PageSource;
import io.fedb.protocol.FedbException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.postgresql.PGStatement;

/**
 * Reads fedb.page for the enclave, on a connection of its own, so that no statement waits for a checkpoint. The enclave
 * asks only for pages that have not changed since they were stored, and no checkpoint removes those.
 */
public final class PageReader implements PageSource {
    private static final System.Logger LOG = System.getLogger(PageReader.class.getName());
    private static final byte[] MISSING = {};

    private final LazyConnection connection;
    private final long epoch;

    public PageReader(Supplier<Connection> connector, long epoch) {
        this.connection = new LazyConnection(connector);
        this.epoch = epoch;
    }

    @Override
    public byte[] read(long[] ids) {
        Map<Long, byte[]> blocks;
        try {
            blocks = connection.use("read fedb.page", open -> {
                Map<Long, byte[]> found = select(open, ids);
                if (found.size() < ids.length) {
                    // It is no sign of damage if a later server has replaced them.
                    Checkpoint.fence(open, epoch);
                }
                return found;
            });
        } catch (FedbException e) {
            LOG.log(Level.WARNING, e.getMessage());
            throw e;
        }
        return pack(ids, blocks);
    }

    static byte[] pack(long[] ids, Map<Long, byte[]> blocks) {
        ByteBuffer all = ByteBuffer.allocate(Math.toIntExact(Arrays.stream(ids)
                .map(id -> (long) Integer.BYTES + blocks.getOrDefault(id, MISSING).length)
                .sum()));
        for (long id : ids) {
            byte[] block = blocks.getOrDefault(id, MISSING);
            all.putInt(block.length).put(block);
        }
        return all.array();
    }

    void release() {
        connection.release();
    }

    void close() {
        connection.close();
    }

    static Map<Long, byte[]> select(Connection open, long[] ids) throws SQLException {
        Map<Long, byte[]> blocks = new HashMap<>();
        try (PreparedStatement select = open.prepareStatement("SELECT id, sealed FROM fedb.page WHERE id = ANY (?)")) {
            // Asks for binary results from the first time on.
            select.unwrap(PGStatement.class).setPrepareThreshold(-1);
            select.setObject(1, ids);
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    blocks.put(rows.getLong(1), rows.getBytes(2));
                }
            }
        }
        return blocks;
    }
}
