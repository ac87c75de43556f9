package io.fedb.server.collection;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides when to collect, and which partitions. */
final class Schedule {
    /** Scans take no more than about a twentieth of the time. */
    private static final int REST_PER_SCAN = 20;

    /** PostgreSQL's counts can be off, lost, or held back by an idle session, so all is read now and then. */
    private static final int REST_PER_FULL_SCAN = 200;

    private final long interval;
    private Set<Survey> clean = Set.of();
    private long due;
    private long fullScanDue = System.nanoTime();

    Schedule(Duration interval) {
        this.interval = interval.toNanos();
    }

    /** Counts from an earlier server's last collection, since no server may live as long as the interval. */
    void resume(Duration sinceLast) {
        due = System.nanoTime() + Math.max(0, interval - Math.max(0, sinceLast.toNanos()));
    }

    Duration untilDue() {
        return Duration.ofNanos(due - System.nanoTime());
    }

    /** Also keeps a collection that fails from being tried again at once. */
    void postpone() {
        due = System.nanoTime() + interval;
    }

    List<Survey> choose(List<Survey> all) {
        return System.nanoTime() - fullScanDue >= 0
                ? all
                : all.stream().filter(survey -> !clean.contains(survey)).toList();
    }

    void finished(List<Survey> all, List<Survey> chosen, Pass pass) {
        long now = System.nanoTime();
        long scanning = pass.scanning().toNanos();
        clean = all.stream().filter(survey -> !pass.isInDoubt(survey)).collect(Collectors.toSet());
        due = now + Math.max(interval, scanning * REST_PER_SCAN);
        if (chosen.size() == all.size()) {
            fullScanDue = now + scanning * REST_PER_FULL_SCAN;
        }
    }
}
