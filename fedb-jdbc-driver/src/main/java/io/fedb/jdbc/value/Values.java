package io.fedb.jdbc.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Arrays;

/**
 * PostgreSQL's input, output and receive functions, for values that PostgreSQL must not see.
 *
 * <p>Bad input gets PostgreSQL's SQLSTATE. A form that PostgreSQL might accept, but whose meaning depends on its clock,
 * settings or version, gets 0A000. No message holds the value. A result may be the very array that was passed in.
 */
public final class Values {
    private Values() {}

    /** Reads text as the type's input function does with no type modifier. */
    public static byte[] fromText(Type type, byte[] utf8, ZoneId zone) {
        Utf8.check(utf8);
        return switch (type) {
            case BOOLEAN -> new byte[] {(byte) (readBoolean(new Scanner(utf8)) ? 1 : 0)};
            case SMALLINT -> bigEndian(Integers.read(type, utf8, Short.MIN_VALUE), Short.BYTES);
            case INTEGER -> bigEndian(Integers.read(type, utf8, Integer.MIN_VALUE), Integer.BYTES);
            case BIGINT -> bigEndian(Integers.read(type, utf8, Long.MIN_VALUE), Long.BYTES);
            case REAL -> bigEndian(Float.floatToIntBits((float) Floats.read(type, utf8)), Float.BYTES);
            case DOUBLE -> bigEndian(Double.doubleToLongBits(Floats.read(type, utf8)), Double.BYTES);
            case NUMERIC -> Numerics.read(utf8);
            case CHAR, VARCHAR, TEXT -> utf8;
            case BYTEA -> ByteStrings.readBytea(utf8);
            case UUID -> ByteStrings.readUuid(utf8);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> moment(type, MomentReader.read(type, utf8, zone));
            case INTERVAL -> IntervalReader.read(utf8, "").toBinary();
            case OPAQUE -> throw opaque();
        };
    }

    /** Reads the text of an interval that is followed by fields, such as {@code day} or {@code hour to minute}. */
    public static byte[] intervalFromText(byte[] utf8, String fields) {
        return IntervalReader.read(Utf8.check(utf8), fields).toBinary();
    }

    /** Validates a value as the type's receive function does, and gives it as PostgreSQL would send it back. */
    public static byte[] fromBinary(Type type, byte[] binary) {
        return switch (type) {
            case BOOLEAN -> new byte[] {(byte) (sized(type, binary, 1)[0] == 0 ? 0 : 1)};
            case SMALLINT -> sized(type, binary, 2);
            case INTEGER, REAL -> sized(type, binary, 4);
            case BIGINT, DOUBLE -> sized(type, binary, 8);
            case NUMERIC -> Numerics.receive(binary);
            case CHAR, VARCHAR, TEXT -> Utf8.check(binary);
            case BYTEA -> binary;
            case UUID, INTERVAL -> sized(type, binary, 16);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> {
                long value = moment(type, ByteBuffer.wrap(sized(type, binary, type == Type.DATE ? 4 : 8)));
                if (type == Type.TIME || !Moments.isInfinite(type, value)) {
                    Moments.inRange(type, value);
                }
                yield binary;
            }
            case OPAQUE -> throw opaque();
        };
    }

    /** Reads an array literal into PostgreSQL's binary array format. */
    public static byte[] arrayFromText(Type element, byte[] utf8, ZoneId zone) {
        return ArrayValues.read(element, Utf8.check(utf8), zone);
    }

    /** Validates a binary array, and each element as {@link #fromBinary} does. */
    public static byte[] arrayFromBinary(Type element, byte[] binary) {
        return ArrayValues.receive(element, binary);
    }

    /**
     * Writes a valid value as PostgreSQL does with DateStyle ISO, IntervalStyle postgres, hex bytea and shortest floats.
     *
     * @param binary holds the value from its position to its limit, neither of which moves
     */
    public static byte[] toText(Type type, ByteBuffer binary, ZoneId zone) {
        ByteBuffer value = binary.slice();
        return switch (type) {
            case BOOLEAN -> new byte[] {(byte) (value.get() == 0 ? 'f' : 't')};
            case SMALLINT -> ascii(Short.toString(value.getShort()));
            case INTEGER -> ascii(Integer.toString(value.getInt()));
            case BIGINT -> ascii(Long.toString(value.getLong()));
            case REAL -> ascii(Floats.write(value.getFloat()));
            case DOUBLE -> ascii(Floats.write(value.getDouble()));
            case NUMERIC -> ascii(Numerics.write(value));
            case CHAR, VARCHAR, TEXT -> {
                byte[] text = new byte[value.remaining()];
                value.get(text);
                yield text;
            }
            case BYTEA -> ByteStrings.writeBytea(value);
            case UUID -> ascii(new java.util.UUID(value.getLong(), value.getLong()).toString());
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> ascii(MomentWriter.write(type, moment(type, value), zone));
            case INTERVAL -> ascii(Interval.of(value).toText());
            case OPAQUE -> throw opaque();
        };
    }

    /** Whether the type's text and binary formats are the same bytes. */
    public static boolean sameInText(Type type) {
        return type.isText();
    }

    /** Casts a valid value among DATE, TIMESTAMP and TIMESTAMPTZ, from a timestamp to TIME, or to or from text. */
    public static byte[] cast(Type from, Type to, byte[] binary, ZoneId zone) {
        if (from == to) {
            return binary;
        }
        if (!to.isText()) {
            return from.isText()
                    ? fromText(to, binary, zone)
                    : moment(to, Moments.cast(from, to, castableMoment(from, to, binary), zone));
        }
        return switch (from) {
            case BOOLEAN -> ascii(binary[0] == 0 ? "false" : "true");
            case CHAR -> withoutPadding(binary);
            default -> toText(from, ByteBuffer.wrap(binary), zone);
        };
    }

    /** The zone that PostgreSQL means by a value of its TimeZone setting. */
    public static ZoneId zone(String timeZoneSetting) {
        return Zones.ofSetting(timeZoneSetting);
    }

    /** The zone that PostgreSQL means by a name after AT TIME ZONE. */
    public static ZoneId statedZone(byte[] utf8, String timeZoneSetting) {
        return Zones.stated(new String(utf8, US_ASCII), timeZoneSetting);
    }

    /** A zone's rules as the enclave reads them. The array is shared, and must not be changed. */
    public static byte[] zoneRules(ZoneId zone) {
        return ZoneEncoder.rulesOf(zone);
    }

    private static long castableMoment(Type from, Type to, byte[] binary) {
        if (!Moments.hasDate(from) || !(Moments.hasDate(to) || (to == Type.TIME && from != Type.DATE))) {
            throw FedbException.unsupported(
                    "cannot cast a confidential value from " + from.sqlName() + " to " + to.sqlName());
        }
        return moment(from, ByteBuffer.wrap(binary));
    }

    private static boolean readBoolean(Scanner text) {
        String word = text.rest();
        if (!word.isEmpty()) {
            if ("true".startsWith(word) || "yes".startsWith(word) || word.equals("on") || word.equals("1")) {
                return true;
            }
            boolean off = word.length() > 1 && "off".startsWith(word);
            if ("false".startsWith(word) || "no".startsWith(word) || off || word.equals("0")) {
                return false;
            }
        }
        throw Errors.syntax(Type.BOOLEAN);
    }

    private static byte[] withoutPadding(byte[] text) {
        int length = text.length;
        while (length > 0 && text[length - 1] == ' ') {
            length--;
        }
        return Arrays.copyOf(text, length);
    }

    private static byte[] sized(Type type, byte[] binary, int length) {
        Errors.checkLength(type, binary.length, length);
        return binary;
    }

    private static long moment(Type type, ByteBuffer binary) {
        return type == Type.DATE ? binary.getInt() : binary.getLong();
    }

    private static byte[] moment(Type type, long value) {
        return bigEndian(value, type == Type.DATE ? Integer.BYTES : Long.BYTES);
    }

    private static byte[] bigEndian(long value, int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) (value >> (8 * (length - 1 - i)));
        }
        return bytes;
    }

    private static byte[] ascii(String text) {
        return text.getBytes(US_ASCII);
    }

    private static IllegalArgumentException opaque() {
        return new IllegalArgumentException("opaque values are never converted");
    }
}
