package io.fedb.server.session;

import io.fedb.enclave.SlotValue;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.Fid;
import io.fedb.protocol.Type;
import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.wire.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/** A step's SQL and parameters for one execution. How each probe is written depends on what the enclave found. */
final class BoundStep {
    private static final int MAX_PARAMETERS = 65_535;

    /** A generic plan searches a list from end to end for each row, so a longer one gets a plan of its own. */
    private static final int SHORT_LIST = 32;

    private static final int ASSUMED_LIST = 10;
    private static final int LOOKUP_LIST = 1_024;

    /** Up to here a list is cheap to plan, and lets PostgreSQL use an index and estimate the rows. */
    private static final int LONG_LIST = 2_000;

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
        PreparedStep prepared = plan.step(step);
        List<String> conditions = new ArrayList<>();
        for (Fragment.Probe probe : prepared.probes()) {
            conditions.add(condition(probe, prepared.parameters().size()));
        }
        sql = prepared.sql(conditions, probeTypes);
        for (Fragment parameter : prepared.parameters()) {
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
        boolean nearlyAll = matches.count() > SHORT_LIST && matches.count() > matches.liveValues() * 0.8;
        if ((nearlyAll && !probe.locking()) || !plan.mayProbe(Fid.partition(matches.horizon()))) {
            return " true ";
        }
        String column = "(" + probe.column() + ")";
        String test = Fid.slot(matches.horizon()) == 0
                ? column + " IS NOT NULL"
                : test(probe, column, matches, otherParameters);
        return " (" + test + (probe.orNull() && !matches.beforeNulls() ? " OR " + column + " IS NULL) " : ") ");
    }

    private String test(Fragment.Probe probe, String column, SlotValue.Matches matches, int otherParameters) {
        String horizon = parameter(otherParameters, Type.BIGINT.oid(), Value.bigint(matches.horizon()));
        // Only an index makes a long list quicker to test than a bitmap.
        long longest = probe.access() == Fragment.Probe.Access.SCAN
                ? SHORT_LIST
                : Math.max(LONG_LIST, matches.liveValues() / 50);
        String bitmaps = matches.count() <= longest
                ? null
                : Bitmaps.test(matches, column, (type, value) -> parameter(otherParameters, type, value));
        if (bitmaps != null) {
            reusable = false;
            return bitmaps + " OR " + column + " >= " + horizon;
        }
        long[] fids = matches.fids();
        OptionalLong floor = fids.length <= longestSharedList(probe.access(), matches)
                ? plan.floor(probe).under(matches.horizon(), matches.liveValues())
                : OptionalLong.empty();
        reusable &= floor.isPresent() || fids.length <= SHORT_LIST;
        byte[] array = array(floor.isPresent() ? padded(fids, matches.horizon()) : fids);
        String listed = column + " = ANY (" + parameter(otherParameters, Type.BIGINT.arrayOid(), Value.binary(array));
        // The subquery hides the horizon, so that a plan for these very values looks no better than the generic one.
        String above = floor.isPresent() ? column + " >= (SELECT " + horizon + ") AND " : "";
        // The upper bound makes PostgreSQL estimate a narrow range, and not a third of the table.
        return listed + ") OR " + above + column + " BETWEEN "
                + (floor.isPresent() ? Long.toString(floor.getAsLong()) : horizon) + " AND " + Long.MAX_VALUE;
    }

    /** Up to here one generic plan, which looks each FID up, is to serve all executions. */
    private static long longestSharedList(Fragment.Probe.Access access, SlotValue.Matches matches) {
        return switch (access) {
            case SCAN -> -1;
            case INDEX -> Math.max(SHORT_LIST, Math.min(LOOKUP_LIST, matches.liveValues() / 64));
            case INDEX_IN_JOIN -> SHORT_LIST;
        };
    }

    /** PostgreSQL keeps planning while lists are shorter than a generic plan assumes. An index ignores repeats. */
    private static long[] padded(long[] fids, long horizon) {
        if (fids.length >= ASSUMED_LIST) {
            return fids;
        }
        long[] padded = Arrays.copyOf(fids, ASSUMED_LIST);
        Arrays.fill(padded, fids.length, ASSUMED_LIST, fids.length == 0 ? horizon : fids[fids.length - 1]);
        return padded;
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
}
