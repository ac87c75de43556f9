package io.fedb.jdbc.value;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** The check that PostgreSQL makes of all text from a client. */
final class Utf8 {
    private static final int CHUNK = 1024;

    private Utf8() {}

    /** Gives back the text if it is well-formed and has no NUL. */
    static byte[] check(byte[] text) {
        int highBits = 0;
        for (byte unit : text) {
            if (unit == 0) {
                throw invalid();
            }
            highBits |= unit;
        }
        if (highBits < 0) {
            CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
            ByteBuffer input = ByteBuffer.wrap(text);
            CharBuffer discarded = CharBuffer.allocate(Math.min(text.length + 1, CHUNK));
            CoderResult result;
            do {
                result = decoder.decode(input, discarded.clear(), true);
            } while (result.isOverflow());
            if (result.isError()) {
                throw invalid();
            }
        }
        return text;
    }

    private static FedbException invalid() {
        return new FedbException("22021", "invalid byte sequence for encoding \"UTF8\"");
    }
}
