package io.fedb.server.session;

import io.fedb.enclave.SlotValue;
import io.fedb.protocol.Fid;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Writes a probe's many matches as a test of bits. */
final class Bitmaps {
    /** Slots leap by far more after a restore or a crash of PostgreSQL. */
    private static final long WIDE_GAP = (1L << 26) * Fid.STRIDE;

    private static final int MAX_BITMAPS = 32;

    /** Beyond this, a list is much smaller. */
    private static final long MAX_BITS_PER_MATCH = 768;

    private static final long MAX_BITS_PER_VALUE = 8;

    private static final int LARGE_BYTES = 16 << 10;

    private Bitmaps() {}

    /**
     * Gives a condition that is true of just the matches, of which there are some, among the FIDs below the horizon; or null if they are too
     * scattered. The function makes a parameter of a type OID and a value, and gives its SQL.
     */
    static @Nullable String test(
            SlotValue.Matches matches, String column, BiFunction<Integer, Value, String> parameters) {
        long slots = (matches.horizon() - matches.lowest()) / Fid.STRIDE;
        long affordable = Math.max(MAX_BITS_PER_MATCH * matches.count(), MAX_BITS_PER_VALUE * matches.liveValues());
        String bit = slots <= Math.min(affordable, Integer.MAX_VALUE)
                ? masked(matches, Long.highestOneBit(slots + Byte.SIZE) * 2 - 1, column, parameters)
                : byRuns(matches.fids(), column, parameters);
        double share = Math.min(1, matches.count() / (matches.liveValues() + 1.0));
        return bit == null ? null : bit + " <> 0 AND " + expectedOf(share, share / 8, column);
    }

    /**
     * PostgreSQL cannot see into a bitmap, and expects nearly all rows to pass. This condition is true of every FID and
     * costs next to nothing, but PostgreSQL expects just this share of rows to pass it: it takes each term for the toss
     * of a coin, and the terms spell the share in binary. IS TRUE keeps it from merging them.
     */
    private static String expectedOf(double share, double tolerance, String column) {
        String coin = "COALESCE(" + column + " IS NOT NULL)";
        if (Math.abs(share - 0.5) <= tolerance) {
            return coin;
        }
        String rest = expectedOf(share < 0.5 ? 2 * share : 2 * share - 1, 2 * tolerance, column);
        return "(" + coin + (share < 0.5 ? " AND " : " OR ") + rest + ") IS TRUE";
    }

    /** The stride is odd, so the low bits of a FID tell apart as many consecutive slots as they can count. */
    private static String masked(
            SlotValue.Matches matches, long mask, String column, BiFunction<Integer, Value, String> parameters) {
        byte[] bitmap = new byte[Math.toIntExact(mask / Byte.SIZE + 1)];
        matches.forEach(fid -> set(bitmap, fid & mask));
        return bitOf(bitmap, column + " & " + mask + "::pg_catalog.int8", parameters);
    }

    /** Cuts the matches at wide gaps, for a bitmap each. */
    private static @Nullable String byRuns(long[] fids, String column, BiFunction<Integer, Value, String> parameters) {
        List<long[]> runs = new ArrayList<>();
        long bits = 0;
        for (int start = 0, end = 1; end <= fids.length; end++) {
            if (end == fids.length || fids[end] - fids[end - 1] > WIDE_GAP) {
                runs.add(Arrays.copyOfRange(fids, start, end));
                bits += (fids[end - 1] - fids[start]) / Fid.STRIDE;
                start = end;
            }
        }
        if (runs.size() > MAX_BITMAPS || bits >= MAX_BITS_PER_MATCH * fids.length) {
            return null;
        }
        StringBuilder sql = new StringBuilder("CASE");
        for (long[] run : runs) {
            long last = run[run.length - 1];
            byte[] bitmap = new byte[Math.toIntExact((last - run[0]) / Fid.STRIDE / Byte.SIZE + 1)];
            Arrays.stream(run).forEach(fid -> set(bitmap, (fid - run[0]) / Fid.STRIDE));
            String first = parameters.apply(Type.BIGINT.oid(), Value.bigint(run[0]));
            sql.append(" WHEN " + column + " BETWEEN " + first + " AND "
                    + parameters.apply(Type.BIGINT.oid(), Value.bigint(last)) + " THEN "
                    + bitOf(bitmap, "(" + column + " - " + first + ") / " + Fid.STRIDE, parameters));
        }
        return sql + " END";
    }

    private static String bitOf(byte[] bitmap, String index, BiFunction<Integer, Value, String> parameters) {
        String bits = parameters.apply(Type.BYTEA.oid(), Value.binary(bitmap)) + "::pg_catalog.bytea";
        return "pg_catalog.get_bit(" + (bitmap.length < LARGE_BYTES ? bits : outOfPlan(bits)) + ", " + index + ")";
    }

    /**
     * A parameter becomes a constant of the plan, which parallel workers get as text, at some 70 ms for a megabyte. A
     * subquery that only the leader may run is left out of that text, and its result is copied as it is.
     */
    private static String outOfPlan(String value) {
        return "(SELECT " + value + " WHERE pg_catalog.pg_backend_pid() IS NOT NULL)";
    }

    private static void set(byte[] bitmap, long bit) {
        bitmap[(int) (bit >>> 3)] |= (byte) (1 << (bit & 7));
    }
}
