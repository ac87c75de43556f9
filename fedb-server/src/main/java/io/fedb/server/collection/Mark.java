package io.fedb.server.collection;

import static java.util.stream.Collectors.joining;

import io.fedb.protocol.Fid;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads, in one snapshot, every column that can hold some partitions' FIDs, and clears those of suspicion. */
final class Mark {
    /** Bounds what one statement returns, and how long DDL waits. */
    private static final int BLOCKS_PER_READ = 1024;

    private static final long COURTESY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A lock that is not available, and a table, column or schema that has gone. */
    private static final Set<String> CHANGING = Set.of("55P03", "40P01", "42P01", "42703", "3F000");

    /** The short timeout also makes this the loser of a deadlock with DDL. */
    private static final String BEGIN = """
            BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL lock_timeout = '100ms';
            SET LOCAL row_security = off; SET LOCAL enable_seqscan = off; SET LOCAL max_parallel_workers_per_gather = 0
            """;

    private static final String DOUBTS = """
            SELECT sign FROM fedb.restore_sign() sign WHERE sign IS NOT NULL
            UNION ALL
            SELECT format('the domain fedb.%s is missing, though fedb.partition_type lists it', domain_name)
            FROM fedb.partition_type WHERE domain_name = ANY (?::name[])
                AND NOT EXISTS (SELECT FROM pg_type WHERE typname = domain_name AND typnamespace = 'fedb'::regnamespace)
            """;

    private static final String BLOCKED =
            "SELECT pid FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))";

    /** Every number in the value's text. Unlike a cast, concat runs no code that the type's owner wrote. */
    private static final String NUMBERS_IN = """
            (SELECT string_agg(int8send(fedb_match[1]::bigint), '')
             FROM regexp_matches(concat(%s), '[[:<:]][0-9]{15,19}[[:>:]]', 'g') fedb_match
             WHERE fedb_match[1]::numeric <= 9223372036854775807)""";

    private final Queries database;
    private final Map<Integer, Suspects> suspects = new HashMap<>();
    private final Set<Integer> damaged;
    private long lastCourtesy = System.nanoTime();
    private @Nullable String foundIn;
    private @Nullable String danglingIn;

    /** Adds to {@code damaged} each partition of which it finds a FID without a value. */
    Mark(Queries database, Collection<Suspects> partitions, Set<Integer> damaged) {
        this.damaged = damaged;
        this.database = database;
        partitions.forEach(each -> suspects.put(each.partition(), each));
    }

    /** Gives the snapshot's xmin. */
    String run() throws SQLException, Doubt {
        database.execute(BEGIN);
        try {
            String xmin = database.one("SELECT pg_snapshot_xmin(pg_current_snapshot())::xid", row -> row.getString(1));
            readTables();
            return xmin;
        } catch (SQLException e) {
            String reason = "a table could not be read: " + e.getMessage();
            throw CHANGING.contains(String.valueOf(e.getSQLState())) ? Doubt.passing(reason) : Doubt.lasting(reason);
        } finally {
            database.execute("ROLLBACK");
        }
    }

    /** A table in which a suspect was found, if there is any. */
    @Nullable
    String foundIn() {
        return foundIn;
    }

    private void readTables() throws SQLException, Doubt {
        String[] domains = suspects.keySet().stream().map(id -> "p" + id).toArray(String[]::new);
        List<String> doubts = database.strings(DOUBTS, (Object) domains);
        if (!doubts.isEmpty()) {
            throw Doubt.lasting(doubts.get(0));
        }
        List<Holder> holders = Holder.of(database, domains);
        for (Holder holder : holders) {
            if (holder.obstacle() != null) {
                throw Doubt.lasting(holder.table() + " " + holder.obstacle());
            }
        }
        for (List<Holder> columns : Holder.byTable(holders)) {
            read(columns.get(0).relation(), columns.get(0).table(), columns);
        }
        if (danglingIn != null) {
            throw Doubt.lasting(danglingIn + " holds an identifier that has no value;"
                    + " the table and the schema fedb may come from different backups");
        }
    }

    private void read(long relation, String table, List<Holder> columns) throws SQLException, Doubt {
        Doubt changed = Doubt.passing(table + " was being altered");
        long blocks = columns.get(0).lock(database).orElseThrow(() -> changed);
        // The table's lock does not keep its schema from being renamed.
        String sql = "SELECT to_regclass(?)::oid, "
                + columns.stream().map(Mark::fids).collect(joining(", ")) + " FROM ONLY " + table
                + " held WHERE ctid >= ?::tid AND ctid < ?::tid";
        for (long block = 0; block < blocks; block += BLOCKS_PER_READ) {
            Object[] range = {table, "(" + block + ",0)", "(" + Math.min(blocks, block + BLOCKS_PER_READ) + ",0)"};
            if (database.one(sql, row -> take(row, columns), range) != relation) {
                throw changed;
            }
            giveWay(table);
        }
    }

    private static String fids(Holder holder) {
        String cell = "held." + holder.column();
        return "string_agg(" + (holder.bare() ? "int8send(" + cell + ")" : NUMBERS_IN.formatted(cell)) + ", '')";
    }

    private long take(ResultSet row, List<Holder> columns) throws SQLException {
        for (int i = 0; i < columns.size(); i++) {
            byte[] fids = row.getBytes(i + 2);
            if (fids != null) {
                take(ByteBuffer.wrap(fids), columns.get(i));
            }
        }
        return row.getLong(1);
    }

    private void take(ByteBuffer fids, Holder holder) {
        Suspects partition = null;
        while (fids.hasRemaining()) {
            long fid = fids.getLong();
            if (partition == null || partition.partition() != Fid.partition(fid)) {
                partition = suspects.get(Fid.partition(fid));
            }
            Suspects.Found found =
                    partition == null || Fid.isPublicMark(fid) ? Suspects.Found.OTHER : partition.mark(Fid.slot(fid));
            if (found == Suspects.Found.SUSPECT) {
                foundIn = holder.table();
            } else if (found == Suspects.Found.NO_VALUE && holder.bare()) {
                danglingIn = holder.table();
                damaged.add(Fid.partition(fid));
            }
        }
    }

    /** DDL that waits for our lock makes every later statement on its table wait too. */
    private void giveWay(String table) throws SQLException, Doubt {
        if (System.nanoTime() - lastCourtesy > COURTESY_NANOS) {
            if (!database.strings(BLOCKED).isEmpty()) {
                throw Doubt.passing("DDL kept interrupting the scan of " + table);
            }
            lastCourtesy = System.nanoTime();
        }
    }
}
