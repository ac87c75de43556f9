package io.fedb.jdbc.value;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/** The text formats of bytea and uuid. */
final class ByteStrings {
    private static final HexFormat HEX = HexFormat.of();

    private ByteStrings() {}

    static byte[] readBytea(byte[] text) {
        return text.length >= 2 && text[0] == '\\' && text[1] == 'x' ? readHex(text) : readEscaped(text);
    }

    static byte[] writeBytea(ByteBuffer value) {
        byte[] text = new byte[2 + 2 * value.remaining()];
        text[0] = '\\';
        text[1] = 'x';
        for (int i = 2; i < text.length; i += 2) {
            byte next = value.get();
            text[i] = (byte) HEX.toHighHexDigit(next);
            text[i + 1] = (byte) HEX.toLowHexDigit(next);
        }
        return text;
    }

    /** Takes braces around the digits, and a hyphen after any group of four. */
    static byte[] readUuid(byte[] text) {
        boolean braces = text.length > 1 && text[0] == '{' && text[text.length - 1] == '}';
        int position = braces ? 1 : 0;
        byte[] value = new byte[16];
        for (int i = 0; i < value.length; i++) {
            if (i > 0 && i % 2 == 0 && position < text.length && text[position] == '-') {
                position++;
            }
            int pair = hexPair(text, position);
            if (pair < 0) {
                throw Errors.syntax(Type.UUID);
            }
            value[i] = (byte) pair;
            position += 2;
        }
        if (position != text.length - (braces ? 1 : 0)) {
            throw Errors.syntax(Type.UUID);
        }
        return value;
    }

    private static byte[] readHex(byte[] text) {
        byte[] value = new byte[text.length / 2 - 1];
        int length = 0;
        int position = 2;
        while (position < text.length) {
            byte next = text[position];
            if (next == ' ' || next == '\n' || next == '\t' || next == '\r') {
                position++;
                continue;
            }
            int pair = hexPair(text, position);
            if (pair < 0) {
                throw new FedbException("22023", "invalid hexadecimal data for type bytea");
            }
            value[length++] = (byte) pair;
            position += 2;
        }
        return length == value.length ? value : Arrays.copyOf(value, length);
    }

    private static byte[] readEscaped(byte[] text) {
        byte[] value = new byte[text.length];
        int length = 0;
        int position = 0;
        while (position < text.length) {
            byte next = text[position++];
            if (next != '\\') {
                value[length++] = next;
            } else if (position < text.length && text[position] == '\\') {
                value[length++] = text[position++];
            } else {
                int octal = 0;
                for (int end = position + 3; position < end; position++) {
                    if (position == text.length || text[position] < '0' || text[position] > '7' || octal > 0x1f) {
                        throw Errors.syntax(Type.BYTEA);
                    }
                    octal = octal * 8 + text[position] - '0';
                }
                value[length++] = (byte) octal;
            }
        }
        return Arrays.copyOf(value, length);
    }

    /** The byte that two hexadecimal digits there stand for, or -1. */
    private static int hexPair(byte[] text, int position) {
        if (position + 1 >= text.length
                || !HexFormat.isHexDigit(text[position])
                || !HexFormat.isHexDigit(text[position + 1])) {
            return -1;
        }
        return HexFormat.fromHexDigit(text[position]) * 16 + HexFormat.fromHexDigit(text[position + 1]);
    }
}
