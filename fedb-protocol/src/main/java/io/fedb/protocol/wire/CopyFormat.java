package io.fedb.protocol.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/** The parts of COPY's formats that both the driver and the server write. */
public final class CopyFormat {
    public static final ByteBuffer SIGNATURE =
            ByteBuffer.wrap("PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1)).asReadOnlyBuffer();

    /** In the text format, a backslash and a letter stand for the control character at the same index. */
    public static final String ESCAPE_LETTERS = "bfnrtv";

    public static final String ESCAPED_CONTROLS = "\b\f\n\r\t\013";

    private CopyFormat() {}

    /** With no flags and no extension. */
    public static void writeBinaryHeader(Buffer out) {
        out.raw(SIGNATURE.duplicate()).int32(0).int32(0);
    }

    /** Writes a value in the text format. */
    public static void writeEscaped(ByteBuffer value, byte delimiter, Buffer out) {
        while (value.hasRemaining()) {
            byte next = value.get();
            int control = next < ' ' ? ESCAPED_CONTROLS.indexOf(next) : -1;
            if (control >= 0 || next == '\\' || next == delimiter) {
                out.int8('\\');
            }
            out.int8(control >= 0 ? ESCAPE_LETTERS.charAt(control) : next);
        }
    }
}
