package io.fedb.protocol.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A parameter's value, in text or binary format. */
public final class Value {
    private final boolean binary;
    private final byte @Nullable [] bytes;

    public Value(boolean binary, byte @Nullable [] bytes) {
        this.binary = binary;
        this.bytes = bytes;
    }

    public static Value text(String text) {
        return new Value(false, text.getBytes(UTF_8));
    }

    public static Value binary(byte @Nullable [] bytes) {
        return new Value(true, bytes);
    }

    public static Value bigint(long value) {
        return binary(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    public boolean isBinary() {
        return binary;
    }

    /** Null for SQL's NULL. */
    public byte @Nullable [] bytes() {
        return bytes;
    }
}
