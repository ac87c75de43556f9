package io.fedb.jdbc.value;

import static io.fedb.jdbc.value.Moments.DAY;
import static io.fedb.jdbc.value.Moments.SECOND;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the notations of dates and times that mean the same under every DateStyle: a date with the year first, a time
 * of day, then a zone and an era in either order.
 */
final class MomentReader {
    /** Just under the length at which PostgreSQL's own buffers give out. */
    private static final int MAX_LENGTH = 120;

    /** All of PostgreSQL's notations are ASCII, and hold one of these words or enough digits. */
    private static final Pattern MIGHT_BE_TIME = Pattern.compile("now|allballs|[0-9]:|[0-9]{4}");

    private static final Pattern MIGHT_BE_DATE =
            Pattern.compile("now|today|tomorrow|yesterday|epoch|infinity|\\bj[^a-z]*[0-9]|[0-9]{5}|[0-9][^0-9:]+[0-9]");

    private final Type type;
    private final byte[] utf8;
    private final Scanner text;

    private boolean hasDate;
    private long year;
    private int month;
    private int dayOfMonth;
    private boolean hasEra;
    private boolean beforeChrist;
    private boolean hasTime;
    private long time;
    private @Nullable ZoneId statedZone;

    private MomentReader(Type type, byte[] utf8) {
        this.type = type;
        this.utf8 = utf8;
        this.text = new Scanner(utf8);
    }

    static long read(Type type, byte[] utf8, ZoneId zone) {
        MomentReader reader = new MomentReader(type, utf8);
        return Scanner.isDigit(reader.text.peek()) ? reader.fields(zone) : reader.word();
    }

    private long word() {
        if (type == Type.TIME) {
            throw unread();
        }
        return switch (text.rest()) {
            case "infinity" -> Moments.infinity(type, false);
            case "-infinity" -> Moments.infinity(type, true);
            case "epoch" -> Moments.day(LocalDate.EPOCH) * (type == Type.DATE ? 1 : DAY);
            default -> throw unread();
        };
    }

    private long fields(ZoneId sessionZone) {
        int start = text.position();
        if (text.peek(text.digitsAhead()) == ':') {
            time();
        } else {
            date();
            boolean letterT = type != Type.TIME && (text.accept('T') || text.accept('t'));
            if (letterT || (text.skipSpace() && Scanner.isDigit(text.peek()))) {
                time();
            }
        }
        while (!text.atEnd()) {
            text.skipSpace();
            zoneOrEra(sessionZone);
        }
        if (text.position() - start > MAX_LENGTH) {
            throw unread();
        }
        if (type == Type.TIME) {
            return timeOfDay();
        }
        if (!hasDate) {
            throw Errors.syntax(type);
        }
        if (type == Type.DATE) {
            return Moments.inRange(type, day());
        }
        long local = Moments.local(type, day(), time);
        ZoneId zone = statedZone == null ? sessionZone : statedZone;
        return Moments.inRange(type, type == Type.TIMESTAMP ? local : Moments.instant(local, zone));
    }

    private long timeOfDay() {
        if (!hasTime) {
            throw Errors.syntax(type);
        }
        if (hasDate) {
            day();
        } else if (hasEra || !(statedZone == null || statedZone instanceof ZoneOffset)) {
            throw unread();
        }
        return time;
    }

    private void date() {
        hasDate = true;
        int digits = text.digitsAhead();
        if (digits == 8 && text.peek(digits) != '-') {
            // Without a date, PostgreSQL reads the digits of a time in other ways.
            require(type != Type.TIME);
            year = text.number(4);
            month = (int) text.number(2);
            dayOfMonth = (int) text.number(2);
        } else {
            // A year of one or two digits could be a month or a day.
            require(digits > 2);
            year = text.number(digits);
            require(text.accept('-'));
            month = smallNumber();
            require(text.accept('-'));
            dayOfMonth = smallNumber();
        }
        require(text.peek() != '-');
    }

    private long day() {
        if (year == 0 || year > Year.MAX_VALUE || month < 1 || month > 12 || dayOfMonth < 1) {
            throw Errors.range(type);
        }
        int isoYear = (int) (beforeChrist ? 1 - year : year);
        if (dayOfMonth > Month.of(month).length(Year.isLeap(isoYear))) {
            throw Errors.range(type);
        }
        return Moments.day(LocalDate.of(isoYear, month, dayOfMonth));
    }

    private void time() {
        hasTime = true;
        int hour = smallNumber();
        require(text.accept(':'));
        int minute = smallNumber();
        int second = 0;
        long fraction = 0;
        if (text.accept(':')) {
            second = smallNumber();
            fraction = text.peek() == '.' ? fraction() : 0;
        }
        // With a fraction, two fields would be minutes and seconds.
        require(text.peek() != '.' && text.peek() != ':');
        time = (hour * 3600L + minute * 60L + second) * SECOND + fraction;
        if (minute > 59 || second > 60 || time > DAY) {
            throw Errors.range(type);
        }
    }

    private long fraction() {
        int start = text.position();
        text.next();
        int digits = text.digitsAhead();
        require(digits > 0);
        if (digits > 6) {
            // PostgreSQL rounds through a double, which decides the near ties.
            text.skipDigits();
            return (long) Math.rint(Double.parseDouble(text.since(start)) * SECOND);
        }
        long micros = text.number(digits);
        for (int i = digits; i < 6; i++) {
            micros *= 10;
        }
        return micros;
    }

    private void zoneOrEra(ZoneId sessionZone) {
        if (text.peek() == '+' || text.peek() == '-') {
            zone(offset());
            return;
        }
        int start = text.position();
        while (!text.atEnd() && !Scanner.isSpace(text.peek())) {
            text.next();
        }
        String word = text.since(start);
        if (word.equals("bc") || word.equals("ad")) {
            require(!hasEra);
            hasEra = true;
            beforeChrist = word.equals("bc");
        } else if (Zones.UTC.contains(word)) {
            // Under a setting such as UTC+3, only PostgreSQL 18 takes the label to mean that offset.
            boolean mayBeLabel = sessionZone instanceof ZoneOffset offset && offset.getTotalSeconds() != 0;
            require(type != Type.TIMESTAMPTZ || word.equals("z") || !mayBeLabel);
            zone(ZoneOffset.UTC);
        } else {
            // Without a slash it may be an abbreviation, whose meaning is a setting of the server.
            zone(word.contains("/") ? Zones.named(word) : null);
        }
    }

    private void zone(@Nullable ZoneId zone) {
        require(zone != null && statedZone == null);
        statedZone = zone;
    }

    private ZoneOffset offset() {
        int sign = text.minus() ? -1 : 1;
        int hours;
        int minutes = 0;
        int seconds = 0;
        if (text.digitsAhead() == 4) {
            hours = (int) text.number(2);
            minutes = (int) text.number(2);
        } else {
            hours = smallNumber();
            if (text.accept(':')) {
                minutes = smallNumber();
                seconds = text.accept(':') ? smallNumber() : 0;
            }
        }
        if (hours > 15 || minutes > 59 || seconds > 59) {
            throw new FedbException("22009", "time zone displacement out of range");
        }
        return ZoneOffset.ofTotalSeconds(sign * (hours * 3600 + minutes * 60 + seconds));
    }

    private int smallNumber() {
        int digits = text.digitsAhead();
        require(digits == 1 || digits == 2);
        return (int) text.number(digits);
    }

    private void require(boolean understood) {
        if (!understood) {
            throw unread();
        }
    }

    private FedbException unread() {
        String whole = new Scanner(utf8).rest();
        boolean possible = whole.length() > MAX_LENGTH
                || (whole.chars().allMatch(c -> c < 0x80)
                        && (type == Type.TIME ? MIGHT_BE_TIME : MIGHT_BE_DATE)
                                .matcher(whole)
                                .find());
        return possible ? Errors.notation(type) : Errors.syntax(type);
    }
}
