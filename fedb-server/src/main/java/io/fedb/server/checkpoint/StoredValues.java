package io.fedb.server.checkpoint;

import io.fedb.enclave.Durability;
import io.fedb.enclave.Durability.VerifiedPage;
import io.fedb.enclave.Enclave;
import io.fedb.enclave.PageSource;
import io.fedb.enclave.Sweeper;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.Fid;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.postgresql.PGStatement;

/** Which FIDs have values in one snapshot of the schema fedb: what a server would recover from a dump of that moment. */
public final class StoredValues {
    private static final int RECORDS_PER_FETCH = 16;

    public enum State {
        PRESENT,
        MISSING,
        IN_DAMAGED_PAGE
    }

    private final Map<Integer, NavigableMap<Long, VerifiedPage>> pages = new HashMap<>();
    private long records;

    /**
     * Authenticates every record and page. It fails only if the manifest or a page table is damaged.
     *
     * @param snapshot in a transaction that keeps its snapshot; it is only read
     * @param enclave unlocked, unused, and with {@link #pagesOf} that connection
     */
    public StoredValues(Connection snapshot, Enclave enclave, Consumer<String> damage) throws SQLException {
        Durability store = enclave.durability();
        Checkpoint.load(snapshot, store);
        replay(snapshot, store, damage);
        for (Sweeper.Partition partition : enclave.sweeper().partitions()) {
            NavigableMap<Long, VerifiedPage> bySlot = new TreeMap<>();
            pages.put(partition.id(), bySlot);
            for (VerifiedPage page = store.verify(partition.id(), 0);
                    page != null;
                    page = store.verify(partition.id(), page.end())) {
                bySlot.put(page.first(), page);
                if (page.damage() != null) {
                    damage.accept(page.damage());
                }
            }
        }
    }

    public static PageSource pagesOf(Connection snapshot) {
        return ids -> {
            try {
                return PageReader.pack(ids, PageReader.select(snapshot, ids));
            } catch (SQLException e) {
                throw new FedbException(
                        Objects.requireNonNullElse(e.getSQLState(), "08006"),
                        "cannot read fedb.page: " + e.getMessage(),
                        e);
            }
        };
    }

    public long pages() {
        return pages.values().stream().mapToLong(Map::size).sum();
    }

    public long records() {
        return records;
    }

    /** Of a number in a column of this partition. */
    public State state(int partition, long fid) {
        NavigableMap<Long, VerifiedPage> bySlot = Fid.partition(fid) == partition ? pages.get(partition) : null;
        long slot = Fid.slot(fid);
        Map.Entry<Long, VerifiedPage> found = bySlot == null ? null : bySlot.floorEntry(slot);
        if (found == null || slot >= found.getValue().end()) {
            return State.MISSING;
        }
        if (found.getValue().damage() != null) {
            return State.IN_DAMAGED_PAGE;
        }
        return found.getValue().has(slot) ? State.PRESENT : State.MISSING;
    }

    /** By a cursor and not by COPY, since the enclave reads pages on the same connection meanwhile. */
    private void replay(Connection snapshot, Durability store, Consumer<String> damage) throws SQLException {
        try (PreparedStatement select = snapshot.prepareStatement("SELECT ctid::text, record FROM fedb.log")) {
            select.unwrap(PGStatement.class).setPrepareThreshold(-1);
            select.setFetchSize(RECORDS_PER_FETCH);
            for (ResultSet rows = select.executeQuery(); rows.next(); records++) {
                String row = "row " + rows.getString(1) + " of fedb.log";
                byte[] record = rows.getBytes(2);
                ByteBuffer sized = ByteBuffer.allocate(Integer.BYTES + record.length);
                try {
                    if (store.replay(sized.putInt(record.length).put(record).flip()) > 0) {
                        damage.accept(row + " is not authentic");
                    }
                } catch (FedbException e) {
                    if (!e.sqlState().equals("XX001")) {
                        throw e;
                    }
                    damage.accept(row + " cannot be replayed: " + e.getMessage());
                }
            }
        }
    }
}
