package io.fedb.jdbc.value;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;

/** PostgreSQL's errors for bad values. They take no text, so they cannot repeat a value. */
final class Errors {
    private Errors() {}

    static FedbException syntax(Type type) {
        return new FedbException(
                isTemporal(type) ? "22007" : "22P02", "invalid input syntax for type " + type.sqlName());
    }

    static FedbException range(Type type) {
        return new FedbException(
                isTemporal(type) ? "22008" : "22003", "value is out of range for type " + type.sqlName());
    }

    static FedbException notation(Type type) {
        String advice = type == Type.INTERVAL
                ? "numbers and units, as in 1 year 2 days 04:05:06"
                : Moments.isMoment(type) ? "ISO 8601, as in 1999-01-08 04:05:06+01" : "plain decimal digits";
        return FedbException.unsupported("this notation is not supported for a confidential value of type "
                + type.sqlName() + "; use " + advice);
    }

    static FedbException binaryFormat(Type type) {
        return new FedbException("22P03", "incorrect binary data format for type " + type.sqlName());
    }

    static void checkAvailable(Type type, long available, long needed) {
        if (available < needed) {
            throw new FedbException("08P01", "insufficient binary data for type " + type.sqlName());
        }
    }

    static void checkLength(Type type, int actual, int expected) {
        checkAvailable(type, actual, expected);
        if (actual > expected) {
            throw binaryFormat(type);
        }
    }

    private static boolean isTemporal(Type type) {
        return type == Type.INTERVAL || Moments.isMoment(type);
    }
}
