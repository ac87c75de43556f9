package io.fedb.jdbc.value;

import io.fedb.protocol.Type;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Reads and writes numeric. Its binary form is four 16-bit fields (the count of groups, the weight of the first, the
 * sign and the display scale), then groups of four decimal digits.
 */
final class Numerics {
    private static final int HEADER = 8;
    private static final int POSITIVE = 0;
    private static final int NEGATIVE = 0x4000;
    private static final int NAN = 0xC000;
    private static final int INFINITY = 0xD000;
    private static final int NEGATIVE_INFINITY = 0xF000;
    private static final int MAX_SCALE = 0x3FFF;
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000, 10_000};

    private Numerics() {}

    static byte[] read(byte[] utf8) {
        Scanner text = new Scanner(utf8);
        boolean signed = text.peek() == '+' || text.peek() == '-';
        boolean negative = text.minus();
        if (Scanner.isLetter(text.peek())) {
            String word = text.rest();
            if (word.equals("inf") || word.equals("infinity")) {
                return special(negative ? NEGATIVE_INFINITY : INFINITY);
            }
            if (word.equals("nan") && !signed) {
                return special(NAN);
            }
            throw Errors.syntax(Type.NUMERIC);
        }
        int start = text.position();
        int whole = text.skipDigits();
        int fraction = text.accept('.') ? text.skipDigits() : 0;
        int end = text.position();
        long exponent = 0;
        if (text.accept('e') || text.accept('E')) {
            if (text.skipSpace()) {
                // Only some versions of PostgreSQL allow it.
                throw Errors.notation(Type.NUMERIC);
            }
            boolean down = text.minus();
            if (text.digitsAhead() == 0) {
                throw Integers.notANumber(Type.NUMERIC, utf8);
            }
            exponent = text.number(text.digitsAhead()) * (down ? -1 : 1);
        }
        if (whole + fraction == 0 || !text.atEnd()) {
            throw Integers.notANumber(Type.NUMERIC, utf8);
        }
        long scale = Math.max(fraction - exponent, 0);
        if (scale > MAX_SCALE || exponent >= Integer.MAX_VALUE / 2) {
            throw Errors.range(Type.NUMERIC);
        }
        int power = (int) (whole - 1 + exponent);
        int weight = power >> 2;
        short[] groups = new short[(whole + fraction) / 4 + 2];
        for (int i = start; i < end; i++) {
            if (utf8[i] != '.') {
                int group = weight - (power >> 2);
                groups[group] = (short) (groups[group] + (utf8[i] - '0') * POWERS_OF_TEN[power & 3]);
                power--;
            }
        }
        return pack(groups, weight, negative ? NEGATIVE : POSITIVE, (int) scale);
    }

    /** Like PostgreSQL, drops the digits that the display scale would hide. */
    static byte[] receive(byte[] binary) {
        Errors.checkAvailable(Type.NUMERIC, binary.length, HEADER);
        ByteBuffer value = ByteBuffer.wrap(binary);
        int count = value.getChar();
        int weight = value.getShort();
        int sign = value.getChar();
        int scale = value.getChar();
        boolean special = sign == NAN || sign == INFINITY || sign == NEGATIVE_INFINITY;
        if (!(special || sign == POSITIVE || sign == NEGATIVE) || scale > MAX_SCALE) {
            throw Errors.binaryFormat(Type.NUMERIC);
        }
        Errors.checkLength(Type.NUMERIC, value.remaining(), 2 * count);
        short[] groups = new short[count];
        for (int i = 0; i < count; i++) {
            int group = value.getChar();
            if (group > 9999) {
                throw Errors.binaryFormat(Type.NUMERIC);
            }
            int hidden = Math.min(Math.max(4 * (i - weight) - scale, 0), 4);
            groups[i] = (short) (group - group % POWERS_OF_TEN[hidden]);
        }
        return special ? special(sign) : pack(groups, weight, sign, scale);
    }

    static String write(ByteBuffer value) {
        int count = value.getChar(0);
        int weight = value.getShort(2);
        int sign = value.getChar(4);
        int scale = value.getChar(6);
        if (sign != POSITIVE && sign != NEGATIVE) {
            return sign == NAN ? "NaN" : sign == INFINITY ? "Infinity" : "-Infinity";
        }
        StringBuilder text = new StringBuilder(sign == NEGATIVE ? "-" : "");
        boolean leading = true;
        for (int power = Math.max(4 * weight + 3, 0); power >= -scale; power--) {
            int group = weight - (power >> 2);
            int digits = group >= 0 && group < count ? value.getShort(HEADER + 2 * group) : 0;
            int digit = digits / POWERS_OF_TEN[power & 3] % 10;
            leading &= digit == 0 && power > 0;
            if (power == -1) {
                text.append('.');
            }
            if (!leading) {
                text.append((char) ('0' + digit));
            }
        }
        return text.toString();
    }

    /** The canonical form, which has no zero group at either end. */
    private static byte[] pack(short[] groups, int weight, int sign, int scale) {
        int first = 0;
        int end = groups.length;
        while (first < end && groups[first] == 0) {
            first++;
        }
        while (first < end && groups[end - 1] == 0) {
            end--;
        }
        if (first == end) {
            return encode(0, POSITIVE, scale);
        }
        if (weight - first > Short.MAX_VALUE) {
            throw Errors.range(Type.NUMERIC);
        }
        return encode(weight - first, sign, scale, Arrays.copyOfRange(groups, first, end));
    }

    private static byte[] special(int sign) {
        return encode(0, sign, 0);
    }

    private static byte[] encode(int weight, int sign, int scale, short... groups) {
        ByteBuffer value = ByteBuffer.allocate(HEADER + 2 * groups.length);
        value.putShort((short) groups.length).putShort((short) weight);
        value.putShort((short) sign).putShort((short) scale);
        for (short group : groups) {
            value.putShort(group);
        }
        return value.array();
    }
}
