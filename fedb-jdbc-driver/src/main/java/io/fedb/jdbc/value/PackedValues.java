package io.fedb.jdbc.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The results of types that the enclave lacks. One is either a record of a plain value in binary and as text, or an
 * array that the enclave has gathered: its elements' OID, then each element after its length.
 */
public final class PackedValues {
    /** What such a record starts with. No type has it as its OID. */
    private static final int RECORD_FIELDS = 2;

    private static final Pattern NEEDS_QUOTES = Pattern.compile("^\\z|^(?i:null)\\z|[{},\"\\\\\\s]");

    private PackedValues() {}

    /** Gives the value as PostgreSQL would send it in a column of that type. */
    public static byte[] unpack(ByteBuffer packed, int typeOid, boolean binary, ZoneId zone) {
        try {
            return read(packed.slice(), typeOid, binary, zone);
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            // The enclave passes a plain value on unread, so PostgreSQL may have sent any bytes.
            throw malformed();
        }
    }

    private static byte[] read(ByteBuffer in, int typeOid, boolean binary, ZoneId zone) {
        int first = in.getInt();
        if (first == RECORD_FIELDS) {
            byte[] inBinary = recordField(in);
            return binary ? inBinary : recordField(in);
        }
        Type gathered = Type.ofOid(first);
        Type type = Type.ofArrayOid(typeOid);
        if (type == null || gathered == null || (type != gathered && !(type.isText() && gathered.isText()))) {
            throw FedbException.unsupported("an array of this type is not supported with confidential values");
        }
        List<byte @Nullable []> elements = new ArrayList<>();
        while (in.hasRemaining()) {
            int length = in.getInt();
            elements.add(length < 0 ? null : take(in, length));
        }
        return binary
                ? ArrayValues.write(type, new int[] {elements.size()}, new int[] {1}, elements)
                : text(type, elements, zone);
    }

    private static byte[] recordField(ByteBuffer in) {
        in.getInt(); // Its type.
        return take(in, in.getInt());
    }

    private static byte[] take(ByteBuffer in, int length) {
        if (length < 0 || length > in.remaining()) {
            throw malformed();
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static FedbException malformed() {
        return new FedbException("08P01", "a value in a result is malformed");
    }

    /** Only ASCII needs quoting, so each byte of UTF-8 can pass as a character. */
    private static byte[] text(Type type, List<byte @Nullable []> elements, ZoneId zone) {
        StringJoiner array = new StringJoiner(",", "{", "}");
        for (byte[] element : elements) {
            array.add(
                    element == null
                            ? "NULL"
                            : quoted(new String(Values.toText(type, ByteBuffer.wrap(element), zone), ISO_8859_1)));
        }
        return array.toString().getBytes(ISO_8859_1);
    }

    private static String quoted(String element) {
        return NEEDS_QUOTES.matcher(element).find()
                ? '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"'
                : element;
    }
}
