package io.fedb.server.session;

import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script, with what its executions can share. */
final class PreparedPlan {
    private final Script script;
    private final IntPredicate damaged;
    private final List<PreparedStep> steps = new ArrayList<>();
    private @Nullable PreparedPlan forOneRow;
    private final Map<Fragment.Probe, Floor> floors = new HashMap<>();

    PreparedPlan(Script script, IntPredicate damaged) {
        this.damaged = damaged;
        this.script = script;
        for (Script.Step step : script.steps()) {
            steps.add(new PreparedStep(step.sql(), script.parameterTypes()));
        }
    }

    Script script() {
        return script;
    }

    /** A probe would hide the rows whose values are missing, where reading them gives an error. */
    boolean mayProbe(int partition) {
        return !damaged.test(partition);
    }

    Floor floor(Fragment.Probe probe) {
        return floors.computeIfAbsent(probe, key -> new Floor());
    }

    PreparedStep step(int index) {
        return steps.get(index);
    }

    /**
     * The plan to take a step's SQL from. PostgreSQL's generic plan expects ten elements in an array, and so looks
     * dearer than planning anew for each single row. If there is just one, the SQL therefore shows it.
     */
    PreparedPlan suiting(int step, Slots slots) {
        if (step == 0) {
            return this;
        }
        for (Fragment fragment : script.steps().get(step).sql()) {
            if (fragment instanceof Fragment.Slot slot && !slots.isArrayOfOne(slot.index())) {
                return this;
            }
        }
        if (forOneRow == null) {
            List<Script.Step> single =
                    script.steps().stream().map(PreparedPlan::forOneRow).toList();
            forOneRow = new PreparedPlan(
                    new Script(script.parameterTypes(), single, script.pipelined(), script.onlyReads()), damaged);
        }
        return forOneRow;
    }

    private static Script.Step forOneRow(Script.Step step) {
        List<Fragment> sql = step.sql().stream()
                .flatMap(fragment -> fragment instanceof Fragment.Slot
                        ? Stream.of(new Fragment.Text(" ARRAY[("), fragment, new Fragment.Text(")[1]] "))
                        : Stream.of(fragment))
                .toList();
        return new Script.Step(sql, step.columns(), step.locking(), step.reporting());
    }
}
