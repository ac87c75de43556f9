package io.fedb.cli;

import io.fedb.enclave.Enclave;
import io.fedb.server.Settings;
import io.fedb.server.net.Server;
import io.fedb.server.store.ServerStatus;
import io.fedb.server.store.ServerStatus.State;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot.InfoDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** One scrape. It has only what the server's host sees in every mode: counts, and the sizes of sealed data. */
final class Metrics {
    private final MetricSnapshots.Builder all = MetricSnapshots.builder();

    private Metrics() {}

    static MetricSnapshots of(Server server, Settings settings) {
        Metrics metrics = new Metrics();
        ServerStatus status = server.status();
        metrics.addServer(status);
        metrics.gauge("connections", "Open connections of clients", server.connections());
        metrics.gauge("connections_limit", "The setting maxConnections", settings.get(Settings.MAX_CONNECTIONS));
        if (status.store() != null) {
            metrics.addStore(status.store());
        }
        return metrics.all.build();
    }

    private void addServer(ServerStatus status) {
        all.metricSnapshot(InfoSnapshot.builder()
                .name("fedb_server")
                .help("What is running")
                .dataPoint(new InfoDataPointSnapshot(
                        Labels.of("mode", status.mode(), "attestation", status.attestation())))
                .build());
        gauges(
                "state",
                "1 for the state that the server is in",
                "state",
                Arrays.stream(State.values())
                        .collect(Collectors.toMap(State::label, state -> state == status.state() ? 1L : 0L)));
        counter("enclave_starts", "Enclaves started by this server", status.starts());
        counter("enclave_calls", "Calls into the enclave", Enclave.crossings());
        gauge("memory_limit_bytes", "The enclave's memory budget", status.memory());
        gauge("log_limit_bytes", "The setting logSize", status.logSize());
        Runtime jvm = Runtime.getRuntime();
        gauge("heap_used_bytes", "Java heap in use", jvm.totalMemory() - jvm.freeMemory());
        gauge("heap_limit_bytes", "The Java heap's limit", jvm.maxMemory());
    }

    private void addStore(ServerStatus.Store store) {
        gauges("values", "Stored values, live and dead", "partition", store.values());
        gauge(
                "log_bytes",
                "Sealed records that await a checkpoint",
                store.checkpoints().logBytes());
        counter("checkpoints", "Checkpoints that succeeded", store.checkpoints().succeeded());
        counter(
                "checkpoint_failures",
                "Checkpoints that failed",
                store.checkpoints().failed());
        counter("collections", "Collections that finished", store.collections().finished());
        counter(
                "values_freed",
                "Values that collections freed",
                store.collections().freed());
        gauge(
                "collection_doubts",
                "Reasons why collection keeps dead values",
                store.collections().doubts().size());
        gauge(
                "damaged_columns",
                "Columns found to hold a FID without a value",
                store.collections().damagedColumns());
    }

    private void counter(String name, String help, long value) {
        all.metricSnapshot(CounterSnapshot.builder()
                .name("fedb_" + name)
                .help(help)
                .dataPoint(
                        CounterDataPointSnapshot.builder().value((double) value).build())
                .build());
    }

    private void gauge(String name, String help, long value) {
        all.metricSnapshot(GaugeSnapshot.builder()
                .name("fedb_" + name)
                .help(help)
                .dataPoint(point(Labels.EMPTY, value))
                .build());
    }

    private void gauges(String name, String help, String label, Map<?, Long> values) {
        GaugeSnapshot.Builder gauges =
                GaugeSnapshot.builder().name("fedb_" + name).help(help);
        values.forEach((key, value) -> gauges.dataPoint(point(Labels.of(label, key.toString()), value)));
        all.metricSnapshot(gauges.build());
    }

    private static GaugeDataPointSnapshot point(Labels labels, long value) {
        return GaugeDataPointSnapshot.builder()
                .labels(labels)
                .value((double) value)
                .build();
    }
}
