package io.fedb.server.session;

import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.StepSql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step's SQL, which is put together again only when its probes' conditions change. */
final class PreparedStep {
    private record Rendering(List<String> conditions, List<Integer> probeTypes, PreparedStatements.Sql sql) {}

    private final List<Fragment> fragments;
    private final List<Fragment.Probe> probes;
    private final List<Fragment> parameters;
    private final List<Integer> types;
    private @Nullable Rendering last;

    PreparedStep(List<Fragment> fragments, List<Integer> publicTypes) {
        this.fragments = fragments;
        this.probes = fragments.stream()
                .filter(Fragment.Probe.class::isInstance)
                .map(Fragment.Probe.class::cast)
                .distinct()
                .toList();
        StepSql withoutProbes = StepSql.of(fragments, (probe, others) -> "");
        this.parameters = withoutProbes.parameters();
        this.types = withoutProbes.types(publicTypes);
    }

    List<Fragment.Probe> probes() {
        return probes;
    }

    /** Those that come before the probes' own. */
    List<Fragment> parameters() {
        return parameters;
    }

    /** Takes a condition for each of the {@link #probes}, and the types of the parameters that they add. */
    PreparedStatements.Sql sql(List<String> conditions, List<Integer> probeTypes) {
        if (last == null
                || !last.conditions().equals(conditions)
                || !last.probeTypes().equals(probeTypes)) {
            String text = StepSql.of(fragments, (probe, others) -> conditions.get(probes.indexOf(probe)))
                    .text();
            List<Integer> all = new ArrayList<>(types);
            all.addAll(probeTypes);
            last = new Rendering(conditions, probeTypes, new PreparedStatements.Sql(text, all));
        }
        return last.sql();
    }
}
