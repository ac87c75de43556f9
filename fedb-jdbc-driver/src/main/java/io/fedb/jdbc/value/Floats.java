package io.fedb.jdbc.value;

import io.fedb.protocol.Type;
import java.math.BigInteger;
import java.util.stream.Stream;

/** Reads and writes real and double precision. */
final class Floats {
    /** Enough to scale the smallest double to 18 digits. */
    private static final BigInteger[] POWERS_OF_TEN =
            Stream.iterate(BigInteger.ONE, BigInteger.TEN::multiply).limit(343).toArray(BigInteger[]::new);

    private Floats() {}

    /** For REAL, the result is exactly a float. */
    static double read(Type type, byte[] utf8) {
        Scanner text = new Scanner(utf8);
        int start = text.position();
        boolean negative = text.minus();
        if (Scanner.isLetter(text.peek())) {
            return switch (text.rest()) {
                case "nan" -> Double.NaN;
                case "inf", "infinity" -> negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
                default -> throw text.rest().startsWith("nan(") ? Errors.notation(type) : Errors.syntax(type);
            };
        }
        int digits = text.skipDigits() + (text.accept('.') ? text.skipDigits() : 0);
        if (digits == 0) {
            throw Errors.syntax(type);
        }
        int mantissaEnd = text.position();
        int signs = text.peek(1) == '+' || text.peek(1) == '-' ? 1 : 0;
        if (Scanner.isDigit(text.peek(1 + signs)) && (text.accept('e') || text.accept('E'))) {
            text.minus();
            text.skipDigits();
        }
        String number = text.since(start);
        double value = type == Type.REAL ? Float.parseFloat(number) : Double.parseDouble(number);
        if (Double.isInfinite(value) || (value == 0 && hasNonzeroDigit(utf8, start, mantissaEnd))) {
            throw Errors.range(type);
        }
        if (!text.atEnd()) {
            throw Integers.notANumber(type, utf8);
        }
        return value;
    }

    static String write(float value) {
        return write(value, Math.ulp(value), Math.abs(value) - Math.nextDown(Math.abs(value)), 6);
    }

    static String write(double value) {
        return write(value, Math.ulp(value), Math.abs(value) - Math.nextDown(Math.abs(value)), 15);
    }

    /**
     * Writes the shortest decimal that is strictly nearer to the value than to its neighbours, and of those the nearest.
     * The JDK's digits differ: they are not always shortest, and may lie exactly halfway to a neighbour.
     */
    private static String write(double value, double gapAbove, double gapBelow, int plainDigits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        String sign = Double.doubleToRawLongBits(value) < 0 ? "-" : "";
        double magnitude = Math.abs(value);
        if (magnitude == 0) {
            return sign + "0";
        }
        // In quarters of the gap above, the value and both halfway points are integers.
        long quarters = 4 * (long) (magnitude / gapAbove);
        int twos = Math.getExponent(gapAbove < 1 ? gapAbove * 0x1p64 : gapAbove) - (gapAbove < 1 ? 66 : 2);
        int tens = 17 - (int) Math.floor(Math.log10(magnitude));
        long below = scale(quarters - (gapBelow < gapAbove ? 1 : 2), twos, tens) >> 1;
        long highest = (scale(quarters + 2, twos, tens) - 1) >> 1;
        long doubled = scale(quarters, twos, tens);

        long unit = 1;
        while (highest / 10 > below / 10) {
            highest /= 10;
            below /= 10;
            unit *= 10;
            tens--;
        }
        long digits = doubled / (2 * unit);
        long remainder = doubled % (2 * unit);
        if (digits == below || remainder > unit || (remainder == unit && digits % 2 == 1)) {
            digits++;
        }
        return sign + layOut(Long.toString(digits), tens, plainDigits);
    }

    /** Twice the whole part of n * 2^twos * 10^tens, plus one if there is a fraction. */
    private static long scale(long n, int twos, int tens) {
        BigInteger scaled = BigInteger.valueOf(n).shiftLeft(Math.max(twos, 0));
        if (tens < 0) {
            BigInteger[] division = scaled.divideAndRemainder(POWERS_OF_TEN[-tens].shiftLeft(Math.max(-twos, 0)));
            return 2 * division[0].longValueExact() + division[1].signum();
        }
        scaled = scaled.multiply(POWERS_OF_TEN[tens]);
        int shift = Math.max(-twos, 0);
        return 2 * scaled.shiftRight(shift).longValueExact() + (scaled.getLowestSetBit() < shift ? 1 : 0);
    }

    private static String layOut(String digits, int scale, int plainDigits) {
        int exponent = digits.length() - 1 - scale;
        if (exponent < -4 || exponent >= plainDigits) {
            return digits.charAt(0)
                    + (digits.length() > 1 ? "." + digits.substring(1) : "")
                    + (exponent < 0 ? "e-" : "e+")
                    + (Math.abs(exponent) < 10 ? "0" : "")
                    + Math.abs(exponent);
        }
        if (exponent < 0) {
            return "0." + "0".repeat(-exponent - 1) + digits;
        }
        return scale <= 0
                ? digits + "0".repeat(-scale)
                : digits.substring(0, exponent + 1) + "." + digits.substring(exponent + 1);
    }

    private static boolean hasNonzeroDigit(byte[] text, int from, int to) {
        for (int i = from; i < to; i++) {
            if (text[i] >= '1' && text[i] <= '9') {
                return true;
            }
        }
        return false;
    }
}
