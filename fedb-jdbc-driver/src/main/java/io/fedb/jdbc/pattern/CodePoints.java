package io.fedb.jdbc.pattern;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/** A set of characters, as ranges in order that do not touch. */
record CodePoints(List<Range> ranges) {
    static final CodePoints NONE = new CodePoints(List.of());

    record Range(int first, int last) {}

    /** Takes the first and the last character of each range. */
    static CodePoints between(int... bounds) {
        List<Range> ranges = new ArrayList<>();
        for (int i = 0; i < bounds.length; i += 2) {
            ranges.add(new Range(bounds[i], bounds[i + 1]));
        }
        return merged(ranges);
    }

    static CodePoints union(List<CodePoints> sets) {
        return merged(sets.stream().flatMap(set -> set.ranges.stream()).toList());
    }

    CodePoints plus(CodePoints other) {
        return union(List.of(this, other));
    }

    CodePoints where(IntPredicate test) {
        List<Range> kept = new ArrayList<>();
        for (Range range : ranges) {
            for (int c = range.first(); c <= range.last(); c++) {
                if (test.test(c)) {
                    append(kept, new Range(c, c));
                }
            }
        }
        return new CodePoints(kept);
    }

    CodePoints complement() {
        List<Range> gaps = new ArrayList<>();
        int next = 0;
        for (Range range : ranges) {
            gaps.add(new Range(next, range.first() - 1));
            next = range.last() + 1;
        }
        gaps.add(new Range(next, Character.MAX_CODE_POINT));
        gaps.removeIf(gap -> gap.first() > gap.last());
        return new CodePoints(gaps);
    }

    static CodePoints merged(List<Range> ranges) {
        List<Range> merged = new ArrayList<>();
        ranges.stream().sorted(Comparator.comparingInt(Range::first)).forEachOrdered(range -> append(merged, range));
        return new CodePoints(merged);
    }

    private static void append(List<Range> ranges, Range range) {
        int top = ranges.size() - 1;
        if (top >= 0 && range.first() <= ranges.get(top).last() + 1) {
            Range before = ranges.get(top);
            ranges.set(top, new Range(before.first(), Math.max(before.last(), range.last())));
        } else {
            ranges.add(range);
        }
    }
}
