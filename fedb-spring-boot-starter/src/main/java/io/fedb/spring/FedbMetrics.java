package io.fedb.spring;

import io.fedb.jdbc.metrics.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.TimeUnit;

/** The driver's counters as meters. Every name and tag is a constant, so none can hold a value or a statement. */
public final class FedbMetrics implements MeterBinder {
    @Override
    public void bindTo(MeterRegistry registry) {
        String statements = "Statements, by what the driver did with them";
        counter("fedb.statements", statements, Counter.RELAYED)
                .tag("route", "relayed")
                .register(registry);
        counter("fedb.statements", statements, Counter.PLANNED)
                .tag("route", "planned")
                .register(registry);
        counter("fedb.statements", statements, Counter.DEFINITIONS)
                .tag("route", "ddl")
                .register(registry);
        counter("fedb.statements", statements, Counter.REFUSED)
                .tag("route", "refused")
                .register(registry);

        String connections = "Attempts to open a connection";
        counter("fedb.connections", connections, Counter.CONNECTIONS)
                .tag("outcome", "opened")
                .register(registry);
        counter("fedb.connections", connections, Counter.FAILED_CONNECTIONS)
                .tag("outcome", "failed")
                .register(registry);

        counter("fedb.catalog.renewals", "Round trips that renewed the catalog", Counter.CATALOG_RENEWALS)
                .register(registry);
        counter("fedb.attestations", "Quotes that met the policy", Counter.ATTESTATIONS)
                .register(registry);
        FunctionTimer.builder(
                        "fedb.planning",
                        Counter.PREPARATIONS,
                        Counter::total,
                        preparations -> (double) Counter.PREPARATION_NANOS.total(),
                        TimeUnit.NANOSECONDS)
                .description("Preparing statements on confidential columns, from the cache of plans or anew")
                .register(registry);
    }

    private static FunctionCounter.Builder<Counter> counter(String name, String description, Counter counter) {
        return FunctionCounter.builder(name, counter, total -> (double) total.total())
                .description(description);
    }
}
