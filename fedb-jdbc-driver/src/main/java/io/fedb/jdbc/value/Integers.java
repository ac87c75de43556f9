package io.fedb.jdbc.value;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.util.regex.Pattern;

/** Reads integers. */
final class Integers {
    /** Underscores and other bases, which only some versions of PostgreSQL read. */
    private static final Pattern OTHER_NOTATION = Pattern.compile("[+-]?(0[xob][0-9a-f_.]|[0-9.e+-]*[0-9]_[0-9])");

    private Integers() {}

    static long read(Type type, byte[] utf8, long minimum) {
        Scanner text = new Scanner(utf8);
        boolean negative = text.minus();
        if (!Scanner.isDigit(text.peek())) {
            throw notANumber(type, utf8);
        }
        // Counting downwards reaches the minimum, which has no positive twin.
        long value = 0;
        while (Scanner.isDigit(text.peek())) {
            int digit = text.next() - '0';
            if (value < minimum / 10 || value * 10 < minimum + digit) {
                throw Errors.range(type);
            }
            value = value * 10 - digit;
        }
        if (!text.atEnd()) {
            throw notANumber(type, utf8);
        }
        if (!negative && value == minimum) {
            throw Errors.range(type);
        }
        return negative ? value : -value;
    }

    /** The error for text that is not in the decimal notation of a number type. */
    static FedbException notANumber(Type type, byte[] utf8) {
        return OTHER_NOTATION.matcher(new Scanner(utf8).rest()).lookingAt()
                ? Errors.notation(type)
                : Errors.syntax(type);
    }
}
