package io.fedb.jdbc.value;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Arithmetic on dates and times as PostgreSQL holds them: a date counts days from 2000-01-01, a timestamp microseconds
 * from its start, and a time microseconds from midnight. The extreme integers stand for the infinities.
 */
final class Moments {
    static final long SECOND = 1_000_000;
    static final long DAY = 86_400 * SECOND;

    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
    private static final long FIRST_DAY = day(LocalDate.of(-4713, 11, 24));
    private static final long LAST_DAY = day(LocalDate.of(5_874_897, 12, 31));
    private static final long LAST_TIMESTAMP_DAY = day(LocalDate.of(294_276, 12, 31));

    private Moments() {}

    static boolean isMoment(Type type) {
        return type == Type.TIME || hasDate(type);
    }

    static boolean hasDate(Type type) {
        return type == Type.DATE || type == Type.TIMESTAMP || type == Type.TIMESTAMPTZ;
    }

    static long day(LocalDate date) {
        return date.toEpochDay() - EPOCH_DAY;
    }

    static LocalDate date(long day) {
        return LocalDate.ofEpochDay(day + EPOCH_DAY);
    }

    static long infinity(Type type, boolean negative) {
        if (type == Type.DATE) {
            return negative ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        }
        return negative ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    static boolean isInfinite(Type type, long value) {
        return value == infinity(type, value < 0);
    }

    /** Gives back a finite value if the type can hold it. */
    static long inRange(Type type, long value) {
        boolean valid =
                switch (type) {
                    case DATE -> value >= FIRST_DAY && value <= LAST_DAY;
                    case TIME -> value >= 0 && value <= DAY;
                    default -> value >= FIRST_DAY * DAY && value < (LAST_TIMESTAMP_DAY + 1) * DAY;
                };
        if (!valid) {
            throw Errors.range(type);
        }
        return value;
    }

    /** The reading of a clock, which may lie just outside the type's range until its offset is applied. */
    static long local(Type type, long day, long time) {
        if (day < FIRST_DAY - 1 || day > LAST_TIMESTAMP_DAY + 1) {
            throw Errors.range(type);
        }
        return day * DAY + time;
    }

    /** The zone's offset at an instant, in seconds east of UTC. */
    static int offsetAt(long instant, ZoneId zone) {
        return zone.getRules()
                .getOffset(Instant.ofEpochSecond(Math.floorDiv(instant, SECOND) + EPOCH_SECOND))
                .getTotalSeconds();
    }

    /** The instant at which the zone's clocks show this. In a gap or an overlap, PostgreSQL takes the later one. */
    static long instant(long local, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        LocalDateTime clock =
                LocalDateTime.ofEpochSecond(Math.floorDiv(local, SECOND) + EPOCH_SECOND, 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(clock);
        ZoneOffset offset = change == null
                ? rules.getOffset(clock)
                : change.isGap() ? change.getOffsetBefore() : change.getOffsetAfter();
        return local - offset.getTotalSeconds() * SECOND;
    }

    static long cast(Type from, Type to, long value, ZoneId zone) {
        if (isInfinite(from, value)) {
            if (to == Type.TIME) {
                throw FedbException.unsupported("cannot cast an infinite confidential timestamp to time");
            }
            return infinity(to, value < 0);
        }
        long local =
                switch (from) {
                    case DATE -> inRange(to, local(to, value, 0));
                    case TIMESTAMPTZ -> value + offsetAt(value, zone) * SECOND;
                    default -> value;
                };
        return switch (to) {
            case DATE -> inRange(to, Math.floorDiv(local, DAY));
            case TIME -> Math.floorMod(local, DAY);
            case TIMESTAMPTZ -> inRange(to, instant(local, zone));
            default -> inRange(to, local);
        };
    }
}
