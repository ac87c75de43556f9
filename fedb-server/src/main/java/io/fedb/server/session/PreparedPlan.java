package io.fedb.server.session;

import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.Script;
import io.fedb.protocol.plan.StepSql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A script, with the SQL of those steps that read the same at every execution. */
final class PreparedPlan {
    record Rendering(PreparedStatements.Sql sql, List<Fragment> parameters) {}

    private final Script script;
    private final IntPredicate damaged;
    private final List<@Nullable Rendering> renderings = new ArrayList<>();

    PreparedPlan(Script script, IntPredicate damaged) {
        this.damaged = damaged;
        this.script = script;
        for (Script.Step step : script.steps()) {
            renderings.add(step.sql().stream().anyMatch(Fragment.Probe.class::isInstance) ? null : render(step));
        }
    }

    Script script() {
        return script;
    }

    /** A probe would hide the rows whose values are missing, where reading them gives an error. */
    boolean mayProbe(int partition) {
        return !damaged.test(partition);
    }

    /** Null for a step with a probe. */
    @Nullable
    Rendering fixedRendering(int step) {
        return renderings.get(step);
    }

    private Rendering render(Script.Step step) {
        StepSql sql = StepSql.of(step.sql(), (probe, parameters) -> "");
        return new Rendering(
                new PreparedStatements.Sql(sql.text(), sql.types(script.parameterTypes())), sql.parameters());
    }
}
