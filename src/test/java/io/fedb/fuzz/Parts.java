package io.fedb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.fedb.protocol.wire.Buffer;
import java.util.List;
import java.util.stream.Stream;

/** An input's parts lie between marks, not after lengths, so that a mutation may change one's size. */
final class Parts {
    private static final String MARK = "þ<>ý";

    private Parts() {}

    static byte[] join(byte[]... parts) {
        return Stream.of(parts)
                .map(part -> new String(part, ISO_8859_1))
                .collect(joining(MARK))
                .getBytes(ISO_8859_1);
    }

    static List<byte[]> split(byte[] input) {
        return Stream.of(new String(input, ISO_8859_1).split(MARK, -1))
                .map(part -> part.getBytes(ISO_8859_1))
                .toList();
    }

    static byte[] drain(Buffer buffer) {
        byte[] bytes = new byte[buffer.size()];
        buffer.moveTo(bytes, 0, bytes.length);
        return bytes;
    }
}
