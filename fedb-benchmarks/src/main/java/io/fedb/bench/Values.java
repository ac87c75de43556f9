package io.fedb.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;

/** The values that the mapping store and the cipher both work on. */
public enum Values {
    BIGINT(Type.BIGINT),
    /** Names of 11 to 23 bytes. */
    TEXT(Type.TEXT);

    static final int BATCH = 1024;
    static final int BATCHES = 128;

    private final Type type;

    Values(Type type) {
        this.type = type;
    }

    Type type() {
        return type;
    }

    List<byte[]> all() {
        return IntStream.range(0, BATCHES * BATCH).mapToObj(this::value).toList();
    }

    /** In the layout that the mapping store reads and writes. */
    ByteBuffer pack(List<byte[]> values) {
        int prefix = type.isText() ? Integer.BYTES : 0;
        ByteBuffer packed =
                direct(values.stream().mapToInt(value -> prefix + value.length).sum());
        for (byte[] value : values) {
            if (type.isText()) {
                packed.putInt(value.length);
            }
            packed.put(value);
        }
        return packed.flip();
    }

    static ByteBuffer direct(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }

    private byte[] value(int i) {
        return type.isText()
                ? Patients.name(i).getBytes(UTF_8)
                : ByteBuffer.allocate(Long.BYTES)
                        .putLong(i * 0x9E3779B97F4A7C15L)
                        .array();
    }
}
