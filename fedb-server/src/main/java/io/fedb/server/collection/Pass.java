package io.fedb.server.collection;

import io.fedb.enclave.Sweeper;
import io.fedb.server.CrashPoint;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * One mark and sweep.
 *
 * <pre>
 * suspect every value -> outwait -> mark -> outwait -> mark -> outwait -> mark -> outwait -> free the unmarked
 * </pre>
 */
final class Pass {
    /** An old snapshot can copy a deleted FID back, and a snapshot of that copy can do so again. */
    private static final int MARKS = 3;

    private static final int TRIES = 5;

    private interface Round {
        void run(Map<String, List<Suspects>> groups) throws SQLException, InterruptedException;
    }

    private final Queries database;
    private final Sweeper sweeper;
    private final Barrier barrier;
    private final Set<Integer> damaged;
    private final Runnable beforeSweep;

    /** By {@link Survey#tables}. */
    private final Map<String, String> doubts = new TreeMap<>();

    private long freed;
    private Duration scanning = Duration.ZERO;

    /** Keeps {@code damaged} up to date: the partitions that have a FID without a value. */
    Pass(Queries database, Sweeper sweeper, Barrier barrier, Set<Integer> damaged, Runnable beforeSweep) {
        this.beforeSweep = beforeSweep;
        this.damaged = damaged;
        this.database = database;
        this.sweeper = sweeper;
        this.barrier = barrier;
    }

    void collect(List<Survey> partitions, int maxGroups) throws SQLException, InterruptedException {
        inRounds(partitions, maxGroups, this::markAndSweep);
        partitions.stream().filter(each -> !isInDoubt(each)).forEach(each -> damaged.remove(each.partition()));
    }

    /** Only looks for damage, and waits for nobody. */
    void inspect(List<Survey> partitions, int maxGroups) throws SQLException, InterruptedException {
        inRounds(partitions, maxGroups, round -> {
            for (Map.Entry<String, List<Suspects>> group : round.entrySet()) {
                try {
                    new Mark(database, group.getValue(), damaged).run();
                } catch (Doubt doubt) {
                    doubts.put(group.getKey(), doubt.reason());
                }
            }
        });
    }

    /** Suspects take about {@code maxGroups} at a time, and more values than fit take more than one round. */
    private void inRounds(List<Survey> partitions, int maxGroups, Round work)
            throws SQLException, InterruptedException {
        Map<String, List<Suspects>> round = new LinkedHashMap<>();
        int room = maxGroups;
        for (Survey partition : partitions) {
            for (long from = 0; from < partition.nextSlot() && !isInDoubt(partition); ) {
                Suspects suspects = new Suspects(sweeper, partition, from, room);
                round.computeIfAbsent(partition.tables(), tables -> new ArrayList<>())
                        .add(suspects);
                from = suspects.end();
                room -= suspects.groups();
                if (room <= 0) {
                    work.run(round);
                    round.clear();
                    room = maxGroups;
                }
            }
        }
        work.run(round);
    }

    boolean isInDoubt(Survey partition) {
        return doubts.containsKey(partition.tables());
    }

    List<String> doubts() {
        return doubts.values().stream().distinct().toList();
    }

    long freed() {
        return freed;
    }

    Duration scanning() {
        return scanning;
    }

    private void markAndSweep(Map<String, List<Suspects>> round) throws SQLException, InterruptedException {
        if (round.isEmpty()) {
            return;
        }
        barrier.outwaitWork();
        for (int number = 1; number <= MARKS; number++) {
            String xmin = "";
            for (Map.Entry<String, List<Suspects>> group : round.entrySet()) {
                try {
                    xmin = mark(group.getValue(), number == MARKS);
                } catch (Doubt doubt) {
                    doubts.put(group.getKey(), doubt.reason());
                }
            }
            CrashPoint.COLLECTION_MARKED.reach();
            if (!prune(round)) {
                return;
            }
            barrier.outwaitSnapshots(xmin);
        }
        beforeSweep.run();
        for (List<Suspects> group : round.values()) {
            for (Suspects suspects : group) {
                suspects.free(sweeper);
                freed += suspects.count();
            }
        }
    }

    /** Says whether any suspect is left. */
    private boolean prune(Map<String, List<Suspects>> round) {
        round.keySet().removeAll(doubts.keySet());
        round.values().forEach(group -> group.removeIf(suspects -> suspects.count() == 0));
        round.values().removeIf(List::isEmpty);
        return !round.isEmpty();
    }

    private String mark(List<Suspects> group, boolean last) throws SQLException, InterruptedException, Doubt {
        for (int tries = 1; ; tries++) {
            Mark mark = new Mark(database, group, damaged);
            long start = System.nanoTime();
            try {
                String xmin = mark.run();
                if (last && mark.foundIn() != null) {
                    throw Doubt.lasting("identifiers of deleted values keep appearing in " + mark.foundIn());
                }
                return xmin;
            } catch (Doubt doubt) {
                if (!doubt.isPassing() || tries == TRIES) {
                    throw doubt;
                }
            } finally {
                scanning = scanning.plusNanos(System.nanoTime() - start);
            }
            barrier.outwaitWork();
        }
    }
}
