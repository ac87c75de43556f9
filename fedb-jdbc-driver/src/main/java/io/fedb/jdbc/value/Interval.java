package io.fedb.jdbc.value;

import java.nio.ByteBuffer;
import java.util.StringJoiner;

/** PostgreSQL's interval, whose time is in microseconds. */
record Interval(long time, int days, int months) {
    private static final int BYTES = 16;
    private static final String[] UNITS = {"year", "mon", "day"};

    /** PostgreSQL 17 and later mean the infinities by these. */
    private static final Interval HIGHEST = new Interval(Long.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);

    private static final Interval LOWEST = new Interval(Long.MIN_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE);

    static Interval of(ByteBuffer binary) {
        return new Interval(binary.getLong(), binary.getInt(), binary.getInt());
    }

    byte[] toBinary() {
        return ByteBuffer.allocate(BYTES)
                .putLong(time)
                .putInt(days)
                .putInt(months)
                .array();
    }

    /** As with IntervalStyle postgres, where a part that follows a negative one always shows its sign. */
    String toText() {
        if (equals(HIGHEST) || equals(LOWEST)) {
            return time < 0 ? "-infinity" : "infinity";
        }
        StringJoiner text = new StringJoiner(" ");
        int[] amounts = {months / 12, months % 12, days};
        String plus = "";
        for (int i = 0; i < amounts.length; i++) {
            int amount = amounts[i];
            if (amount != 0) {
                text.add((amount > 0 ? plus : "") + amount + " " + UNITS[i] + (amount == 1 ? "" : "s"));
                plus = amount < 0 ? "+" : "";
            }
        }
        if (time != 0 || text.length() == 0) {
            text.add((time < 0 ? "-" : plus) + MomentWriter.duration(time));
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return "an interval";
    }
}
