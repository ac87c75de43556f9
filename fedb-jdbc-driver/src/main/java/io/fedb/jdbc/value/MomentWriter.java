package io.fedb.jdbc.value;

import static io.fedb.jdbc.value.Moments.DAY;
import static io.fedb.jdbc.value.Moments.SECOND;

import io.fedb.protocol.Type;
import java.time.LocalDate;
import java.time.ZoneId;

/** Writes dates and times as PostgreSQL does with DateStyle ISO. */
final class MomentWriter {
    private final StringBuilder text = new StringBuilder(40);

    private MomentWriter() {}

    static String write(Type type, long value, ZoneId zone) {
        if (Moments.isInfinite(type, value)) {
            return value < 0 ? "-infinity" : "infinity";
        }
        MomentWriter writer = new MomentWriter();
        if (type == Type.TIME) {
            writer.time(value);
        } else {
            writer.dated(type, value, zone);
        }
        return writer.text.toString();
    }

    /** Hours, minutes and seconds, without a sign. */
    static String duration(long micros) {
        MomentWriter writer = new MomentWriter();
        writer.time(micros);
        return writer.text.toString();
    }

    private void dated(Type type, long value, ZoneId zone) {
        int offset = type == Type.TIMESTAMPTZ ? Moments.offsetAt(value, zone) : 0;
        long local = value + offset * SECOND;
        LocalDate date = Moments.date(type == Type.DATE ? value : Math.floorDiv(local, DAY));
        int year = date.getYear();
        padded(year > 0 ? year : 1 - year, 1000).append('-');
        padded(date.getMonthValue(), 10).append('-');
        padded(date.getDayOfMonth(), 10);
        if (type != Type.DATE) {
            text.append(' ');
            time(Math.floorMod(local, DAY));
        }
        if (type == Type.TIMESTAMPTZ) {
            offset(offset);
        }
        if (year <= 0) {
            text.append(" BC");
        }
    }

    private void time(long micros) {
        long seconds = Math.abs(micros / SECOND);
        padded(seconds / 3600, 10).append(':');
        padded(seconds / 60 % 60, 10).append(':');
        padded(seconds % 60, 10);
        int fraction = (int) Math.abs(micros % SECOND);
        if (fraction != 0) {
            int firstPlace = 100_000;
            for (; fraction % 10 == 0; fraction /= 10) {
                firstPlace /= 10;
            }
            text.append('.');
            padded(fraction, firstPlace);
        }
    }

    private void offset(int offset) {
        int seconds = Math.abs(offset);
        text.append(offset < 0 ? '-' : '+');
        padded(seconds / 3600, 10);
        if (seconds % 3600 != 0) {
            text.append(':');
            padded(seconds / 60 % 60, 10);
        }
        if (seconds % 60 != 0) {
            text.append(':');
            padded(seconds % 60, 10);
        }
    }

    /** Writes a number with zeros from the given decimal place down. */
    private StringBuilder padded(long number, int firstPlace) {
        for (int place = firstPlace; place > 1 && place > number; place /= 10) {
            text.append('0');
        }
        return text.append(number);
    }
}
