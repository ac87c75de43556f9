package io.fedb.server.session;

import io.fedb.enclave.SlotValue;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.Fid;
import io.fedb.protocol.Type;
import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.Script;
import io.fedb.protocol.plan.StepSql;
import io.fedb.protocol.wire.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A step's SQL and parameters for one execution. How each probe is written depends on what the enclave found. */
final class BoundStep {
    private static final int MAX_PARAMETERS = 65_535;

    /** A generic plan searches a list from end to end for each row, so a longer one gets a plan of its own. */
    private static final int SHORT_LIST = 32;

    /** Up to here a list is cheap to plan, and lets PostgreSQL use an index and estimate the rows. */
    private static final int LONG_LIST = 2_000;

    /** Slots leap by far more after a restore or a crash of PostgreSQL. */
    private static final long WIDE_GAP = (1L << 26) * Fid.STRIDE;

    private static final int MAX_BITMAPS = 32;

    private static final int LIST_BYTES_PER_FID = Integer.BYTES + Long.BYTES;

    private final PreparedPlan plan;
    private final Slots slots;
    private final List<Value> values = new ArrayList<>();
    private final List<Integer> probeTypes = new ArrayList<>();
    private final List<Value> probeValues = new ArrayList<>();
    private final PreparedStatements.Sql sql;
    private boolean reusable = true;

    BoundStep(PreparedPlan plan, int step, List<Value> publicValues, List<SlotValue> slots) {
        this.plan = plan;
        this.slots = new Slots(slots);
        if (publicValues.size() < plan.script().parameterTypes().size()) {
            throw Slots.mismatch();
        }
        PreparedPlan.Rendering rendering = plan.fixedRendering(step);
        if (rendering == null) {
            Script script = plan.script();
            StepSql text = StepSql.of(script.steps().get(step).sql(), this::condition);
            List<Integer> types = new ArrayList<>(text.types(script.parameterTypes()));
            types.addAll(probeTypes);
            rendering = new PreparedPlan.Rendering(new PreparedStatements.Sql(text.text(), types), text.parameters());
        }
        sql = rendering.sql();
        for (Fragment parameter : rendering.parameters()) {
            values.add(
                    parameter instanceof Fragment.Slot slot
                            ? Value.binary(this.slots.value(slot.index()))
                            : publicValues.get(((Fragment.Parameter) parameter).index()));
        }
        values.addAll(probeValues);
        if (values.size() > MAX_PARAMETERS) {
            throw new FedbException("54000", "the statement needs more than 65,535 parameters in PostgreSQL");
        }
    }

    PreparedStatements.Sql sql() {
        return sql;
    }

    List<Value> values() {
        return values;
    }

    /** Whether one plan in PostgreSQL can serve later executions too. */
    boolean isReusable() {
        return reusable;
    }

    private String condition(Fragment.Probe probe, int otherParameters) {
        SlotValue.Matches matches = slots.matches(probe.index());
        long[] fids = matches.fids();
        boolean nearlyAll = fids.length > SHORT_LIST && fids.length > matches.liveValues() * 0.8;
        if ((nearlyAll && !probe.locking()) || !plan.mayProbe(Fid.partition(matches.horizon()))) {
            return " true ";
        }
        String column = "(" + probe.column() + ")";
        String horizon = parameter(otherParameters, Type.BIGINT.oid(), Value.bigint(matches.horizon()));
        List<long[]> runs = bitmapRuns(matches);
        if (runs.isEmpty()) {
            reusable &= fids.length <= SHORT_LIST;
            String list = parameter(otherParameters, Type.BIGINT.arrayOid(), Value.binary(array(fids)));
            // The upper bound makes PostgreSQL estimate a narrow range, and not a third of the table.
            return " (" + column + " = ANY (" + list + ") OR " + column + " BETWEEN " + horizon + " AND "
                    + Long.MAX_VALUE + ") ";
        }
        StringBuilder test = new StringBuilder(" (CASE");
        for (long[] run : runs) {
            String first = parameter(otherParameters, Type.BIGINT.oid(), Value.bigint(run[0]));
            String last = parameter(otherParameters, Type.BIGINT.oid(), Value.bigint(run[run.length - 1]));
            String bitmap = parameter(otherParameters, Type.BYTEA.oid(), Value.binary(bitmap(run)));
            test.append(" WHEN " + column + " BETWEEN " + first + " AND " + last + " THEN pg_catalog.get_bit(" + bitmap
                    + ", (" + column + " - " + first + ") / " + Fid.STRIDE + ") = 1");
        }
        return test + " ELSE " + column + " >= " + horizon + " END) ";
    }

    /** The matches, cut at wide gaps, for a bitmap each. None if a list suits them better. */
    private static List<long[]> bitmapRuns(SlotValue.Matches matches) {
        long[] fids = matches.fids();
        if (fids.length <= Math.max(LONG_LIST, matches.liveValues() / 50)) {
            return List.of();
        }
        List<long[]> runs = new ArrayList<>();
        long bits = 0;
        for (int start = 0, end = 1; end <= fids.length; end++) {
            if (end == fids.length || fids[end] - fids[end - 1] > WIDE_GAP) {
                runs.add(Arrays.copyOfRange(fids, start, end));
                bits += bit(fids, end - 1) - bit(fids, start);
                start = end;
            }
        }
        return runs.size() <= MAX_BITMAPS && bits / Byte.SIZE < 8L * LIST_BYTES_PER_FID * fids.length
                ? runs
                : List.of();
    }

    private String parameter(int otherParameters, int type, Value value) {
        probeTypes.add(type);
        probeValues.add(value);
        return "$" + (otherParameters + probeValues.size());
    }

    private static byte[] array(long[] fids) {
        ByteBuffer array = ByteBuffer.allocate(5 * Integer.BYTES + fids.length * LIST_BYTES_PER_FID);
        // One dimension, no NULLs, the element type, the length and the lower bound.
        array.putInt(1).putInt(0).putInt(Type.BIGINT.oid()).putInt(fids.length).putInt(1);
        for (long fid : fids) {
            array.putInt(Long.BYTES).putLong(fid);
        }
        return array.array();
    }

    private static byte[] bitmap(long[] fids) {
        byte[] bitmap = new byte[Math.toIntExact(bit(fids, fids.length - 1) / Byte.SIZE + 1)];
        for (int i = 0; i < fids.length; i++) {
            long bit = bit(fids, i);
            bitmap[(int) (bit / Byte.SIZE)] |= (byte) (1 << (bit % Byte.SIZE));
        }
        return bitmap;
    }

    private static long bit(long[] fids, int index) {
        return (fids[index] - fids[0]) / Fid.STRIDE;
    }
}
