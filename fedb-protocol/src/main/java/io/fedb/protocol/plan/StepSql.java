package io.fedb.protocol.plan;

import io.fedb.protocol.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * A step's SQL as text, with its parameters numbered.
 *
 * @param parameters the fragments that {@code $1}, {@code $2} and so on stand for; a probe's own parameters follow
 */
public record StepSql(String text, List<Fragment> parameters) {
    public static final int TID_ARRAY_OID = 1010;

    /**
     * Joins the fragments.
     *
     * @param probes writes a probe's condition, given the number of the last parameter that is not a probe's
     */
    public static StepSql of(List<Fragment> fragments, BiFunction<Fragment.Probe, Integer, String> probes) {
        List<Fragment> parameters = new ArrayList<>();
        Map<Fragment, Integer> numbers = new HashMap<>();
        for (Fragment fragment : fragments) {
            boolean bound = fragment instanceof Fragment.Parameter || fragment instanceof Fragment.Slot;
            if (bound && numbers.putIfAbsent(fragment, parameters.size() + 1) == null) {
                parameters.add(fragment);
            }
        }
        StringBuilder text = new StringBuilder();
        for (Fragment fragment : fragments) {
            if (fragment instanceof Fragment.Text sql) {
                text.append(sql.sql());
            } else if (fragment instanceof Fragment.Probe probe) {
                text.append(probes.apply(probe, parameters.size()));
            } else {
                text.append(" $")
                        .append(numbers.get(fragment))
                        .append(cast(fragment))
                        .append(' ');
            }
        }
        return new StepSql(text.toString(), parameters);
    }

    /** The type OID of each of {@link #parameters}, given those of the script's public parameters. */
    public List<Integer> types(List<Integer> publicTypes) {
        return parameters.stream()
                .map(parameter -> parameter instanceof Fragment.Slot slot
                        ? slot.typeOid()
                        : publicTypes.get(((Fragment.Parameter) parameter).index()))
                .toList();
    }

    /** PostgreSQL's log omits the parameters' types, and whoever replays it could not have an array's inferred. */
    private static String cast(Fragment parameter) {
        if (!(parameter instanceof Fragment.Slot slot)) {
            return "";
        }
        Type element = Type.ofArrayOid(slot.typeOid());
        if (element != null) {
            return "::" + element.castName() + "[]";
        }
        return slot.typeOid() == TID_ARRAY_OID ? "::pg_catalog.tid[]" : "";
    }
}
