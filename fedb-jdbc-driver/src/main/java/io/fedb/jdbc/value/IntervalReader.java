package io.fedb.jdbc.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the notations of intervals that PostgreSQL's versions agree on: numbers with units and a time of day, years
 * and months with a hyphen, and ISO 8601's durations.
 */
final class IntervalReader {
    private enum Unit {
        MICROSECOND(1, 0, "microsecond microseconds us usec usecs usecond useconds"),
        MILLISECOND(1000, 0, "millisecond milliseconds ms msec msecs msecond mseconds"),
        SECOND(Moments.SECOND, 0, "second seconds s sec secs"),
        MINUTE(60 * Moments.SECOND, 0, "minute minutes m min mins"),
        HOUR(3600 * Moments.SECOND, 0, "hour hours h hr hrs"),
        DAY(0, 1, "day days d"),
        WEEK(0, 7, "week weeks w"),
        MONTH(0, 1, "month months mon mons"),
        YEAR(0, 12, "year years y yr yrs"),
        DECADE(0, 120, "decade decades dec decs"),
        CENTURY(0, 1200, "century centuries c cent"),
        MILLENNIUM(0, 12_000, "millennium millennia mil mils");

        private final long micros;
        /** How many days, or months, a longer unit has. */
        private final int multiple;

        private final String names;

        Unit(long micros, int multiple, String names) {
            this.micros = micros;
            this.multiple = multiple;
            this.names = " " + names + " ";
        }
    }

    /** Well under the length at which PostgreSQL's own buffers give out. */
    private static final int MAX_LENGTH = 200;

    private static final String NUMBER = "([+-]?)([0-9]{1,18})(\\.[0-9]+)?";
    private static final Pattern AMOUNT = Pattern.compile(NUMBER + "(?:\\s*([a-z]+))?(?:\\s+|$)");
    private static final Pattern YEARS_AND_MONTHS = Pattern.compile("([+-]?)([0-9]{1,8})-([0-9]{1,2})(?:\\s+|$)");
    private static final Pattern CLOCK =
            Pattern.compile("([+-]?)([0-9]{1,9}):([0-9]{1,2})(?::([0-9]{1,2})(\\.[0-9]+)?)?(?:\\s+|$)");

    private static final List<Unit> ISO_UNITS =
            List.of(Unit.YEAR, Unit.MONTH, Unit.WEEK, Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND);
    private static final Pattern ISO = Pattern.compile("P(?=.)(?:#Y)?(?:#M)?(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?"
            .replace("#", "(-?)([0-9]{1,9})(\\.[0-9]+)?"));

    private final String fields;
    private final Unit lastField;
    private final Set<Unit> given = EnumSet.noneOf(Unit.class);
    private boolean hasClock;
    private long time;
    private long days;
    private long months;

    private IntervalReader(String fields) {
        this.fields = fields;
        this.lastField = fields.isEmpty() ? Unit.SECOND : unit(fields.substring(fields.lastIndexOf(' ') + 1));
    }

    /** The last of the fields is the unit of a bare number, and smaller units are dropped. */
    static Interval read(byte[] utf8, String fields) {
        require(utf8.length <= MAX_LENGTH);
        IntervalReader reader = new IntervalReader(fields);
        Matcher iso = ISO.matcher(new String(utf8, ISO_8859_1));
        try {
            if (iso.matches()) {
                reader.isoParts(iso);
            } else {
                reader.parts(new Scanner(utf8).rest());
            }
            return reader.interval();
        } catch (ArithmeticException e) {
            throw overflow();
        }
    }

    private void isoParts(Matcher iso) {
        for (int i = 0; i < ISO_UNITS.size(); i++) {
            if (iso.group(3 * i + 2) != null) {
                add(iso.group(3 * i + 1), iso.group(3 * i + 2), iso.group(3 * i + 3), ISO_UNITS.get(i));
            }
        }
    }

    private void parts(String written) {
        if (!written.contains("infinity") && written.chars().noneMatch(Scanner::isDigit)) {
            require(!written.startsWith("p"));
            throw Errors.syntax(Type.INTERVAL);
        }
        boolean ago = written.endsWith(" ago");
        String rest = written.substring(written.startsWith("@ ") ? 2 : 0, written.length() - (ago ? 3 : 0));
        while (!rest.isEmpty()) {
            rest = rest.substring(part(rest, ago));
        }
        if (ago) {
            time = Math.negateExact(time);
            days = -days;
            months = -months;
        }
    }

    /** Reads the text's first part, and gives its length. */
    private int part(String text, boolean ago) {
        Matcher part = CLOCK.matcher(text);
        if (part.lookingAt()) {
            clock(part);
        } else if (part.usePattern(YEARS_AND_MONTHS).lookingAt()) {
            int spare = Integer.parseInt(part.group(3));
            require(spare < 12);
            add(part.group(1), Long.toString(12 * Long.parseLong(part.group(2)) + spare), null, Unit.MONTH);
        } else {
            require(part.usePattern(AMOUNT).lookingAt());
            String rest = text.substring(part.end());
            String word = part.group(4);
            require(word != null || (rest.isEmpty() ? !ago : CLOCK.matcher(rest).lookingAt()));
            Unit unit = word != null ? unit(word) : rest.isEmpty() ? lastField : Unit.DAY;
            // PostgreSQL loses part of a fraction that stands after a time of day.
            require(part.group(3) == null || !hasClock);
            add(part.group(1), part.group(2), part.group(3), unit);
            if (unit == Unit.SECOND && part.group(3) != null && Double.parseDouble(part.group(3)) != 0) {
                claim(Unit.MILLISECOND);
                claim(Unit.MICROSECOND);
            }
        }
        return part.end();
    }

    private void clock(Matcher clock) {
        hasClock = true;
        String seconds = clock.group(4);
        require(seconds != null || !fields.equals("minute to second"));
        require(Integer.parseInt(clock.group(3)) < 60 && (seconds == null || Integer.parseInt(seconds) < 60));
        add(clock.group(1), clock.group(2), null, Unit.HOUR);
        add(clock.group(1), clock.group(3), null, Unit.MINUTE);
        add(clock.group(1), seconds == null ? "0" : seconds, clock.group(5), Unit.SECOND);
        claim(Unit.MILLISECOND);
        claim(Unit.MICROSECOND);
    }

    /** Fractions spill into smaller units through doubles, as in PostgreSQL. */
    private void add(String signText, String digits, @Nullable String fractionText, Unit unit) {
        claim(unit);
        int sign = signText.equals("-") ? -1 : 1;
        long whole = sign * Long.parseLong(digits);
        double fraction = fractionText == null ? 0 : sign * Double.parseDouble(fractionText);
        if (unit.micros != 0) {
            time = Math.addExact(time, Math.multiplyExact(whole, unit.micros));
            addMicros(fraction * (double) unit.micros);
        } else if (unit == Unit.DAY || unit == Unit.WEEK) {
            days += Math.multiplyExact(Math.toIntExact(whole), unit.multiple);
            addDays(fraction * unit.multiple);
        } else if (unit == Unit.MONTH) {
            months += Math.toIntExact(whole);
            addDays(fraction * 30);
        } else {
            // PostgreSQL 14 drops part of a month, and later versions round it.
            double spare = fraction * unit.multiple;
            require((int) spare == (int) Math.rint(spare));
            months += Math.toIntExact(whole) * (long) unit.multiple + (int) spare;
        }
    }

    private void addDays(double amount) {
        days += (int) amount;
        addMicros((amount - (int) amount) * Moments.DAY);
    }

    private void addMicros(double amount) {
        // PostgreSQL's versions round a half differently.
        require(Math.abs(Math.abs(amount % 1) - 0.5) > 0.001);
        time = Math.addExact(time, (long) Math.rint(amount));
    }

    private void claim(Unit unit) {
        if (!given.add(unit)) {
            throw Errors.syntax(Type.INTERVAL);
        }
    }

    private Interval interval() {
        if (months != (int) months) {
            throw Errors.range(Type.INTERVAL);
        }
        return switch (lastField) {
            case YEAR -> new Interval(0, 0, (int) (months - months % 12));
            case MONTH -> new Interval(0, 0, (int) months);
            case DAY -> new Interval(0, Math.toIntExact(days), (int) months);
            case HOUR, MINUTE -> new Interval(time - time % lastField.micros, Math.toIntExact(days), (int) months);
            default -> new Interval(time, Math.toIntExact(days), (int) months);
        };
    }

    private static Unit unit(String word) {
        for (Unit unit : Unit.values()) {
            if (unit.names.contains(" " + word + " ")) {
                return unit;
            }
        }
        throw Errors.notation(Type.INTERVAL);
    }

    private static void require(boolean understood) {
        if (!understood) {
            throw Errors.notation(Type.INTERVAL);
        }
    }

    private static FedbException overflow() {
        return new FedbException("22015", "interval field value out of range");
    }
}
