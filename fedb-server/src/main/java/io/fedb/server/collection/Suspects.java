package io.fedb.server.collection;

import io.fedb.enclave.Sweeper;
import io.fedb.server.CrashPoint;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The values in a range of one partition's slots that no mark has found yet, as bits in groups of 64 slots. */
final class Suspects {
    private static final int GROUPS_PER_SWEEP = 1024;

    enum Found {
        SUSPECT,
        NO_VALUE,
        OTHER
    }

    private final int partition;
    private final long from;
    private final long end;
    private final long[] firstSlots;
    private final long[] live;
    private final long[] unmarked;
    private long count;
    private int lastGroup;

    /** Takes the values from this slot on, until there are about so many groups, and suspects those not spared. */
    Suspects(Sweeper sweeper, Survey survey, long from, int maxGroups) {
        this.partition = survey.partition();
        long limit = survey.nextSlot();
        LongStream.Builder firsts = LongStream.builder();
        LongStream.Builder bits = LongStream.builder();
        long next = from;
        for (int groups = 0; next < limit && groups < maxGroups; ) {
            long[] listed = sweeper.liveSlots(partition, next);
            for (int i = 0; i < listed.length && listed[i] < limit; i += 2, groups++) {
                firsts.add(listed[i]);
                bits.add(listed[i + 1] & bitsBelow(limit, listed[i]));
            }
            next = listed.length == 0 ? limit : listed[listed.length - 2] + Long.SIZE;
        }
        this.from = from;
        this.end = Math.min(next, limit);
        this.firstSlots = firsts.build().toArray();
        this.live = bits.build().toArray();
        this.unmarked = new long[live.length];
        Arrays.setAll(unmarked, group -> live[group] & ~bitsBelow(survey.sparedBelow(), firstSlots[group]));
        this.count = Arrays.stream(unmarked).map(Long::bitCount).sum();
    }

    private static long bitsBelow(long slot, long firstSlot) {
        return slot - firstSlot >= Long.SIZE ? -1 : (1L << Math.max(0, slot - firstSlot)) - 1;
    }

    int partition() {
        return partition;
    }

    long end() {
        return end;
    }

    int groups() {
        return firstSlots.length;
    }

    long count() {
        return count;
    }

    /** Clears a slot of suspicion. */
    Found mark(long slot) {
        if (slot < from || slot >= end) {
            return Found.OTHER;
        }
        long first = slot & -Long.SIZE;
        boolean same = lastGroup < firstSlots.length && firstSlots[lastGroup] == first;
        int group = same ? lastGroup : Arrays.binarySearch(firstSlots, first);
        long bit = 1L << (slot - first);
        if (group < 0 || (live[group] & bit) == 0) {
            return Found.NO_VALUE;
        }
        lastGroup = group;
        if ((unmarked[group] & bit) == 0) {
            return Found.OTHER;
        }
        unmarked[group] &= ~bit;
        count--;
        return Found.SUSPECT;
    }

    void free(Sweeper sweeper) {
        for (int group = 0; group < groups(); ) {
            long[] batch = new long[2 * GROUPS_PER_SWEEP];
            int size = 0;
            for (; group < groups() && size < batch.length; group++) {
                if (unmarked[group] != 0) {
                    batch[size++] = firstSlots[group];
                    batch[size++] = unmarked[group];
                }
            }
            sweeper.free(partition, Arrays.copyOf(batch, size));
            CrashPoint.COLLECTION_SWEEPING.reach();
        }
    }
}
