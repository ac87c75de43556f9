package io.fedb.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** PostgreSQL's binary formats and DataRow messages. */
final class Values {
    private Values() {}

    static byte[] text(String value) {
        return value.getBytes(UTF_8);
    }

    static byte[] integer(int value) {
        return ByteBuffer.allocate(4).putInt(value).array();
    }

    static byte[] bigint(long value) {
        return ByteBuffer.allocate(8).putLong(value).array();
    }

    static byte[] array(Type type, byte[]... elements) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int word : new int[] {1, 1, type.oid(), elements.length, 1}) {
            out.writeBytes(integer(word));
        }
        out.writeBytes(fields(elements));
        return out.toByteArray();
    }

    static List<byte[][]> bigintRows(long... values) {
        return Arrays.stream(values)
                .mapToObj(value -> new byte[][] {bigint(value)})
                .toList();
    }

    static long[] bigints(List<byte[][]> rows) {
        return rows.stream().mapToLong(row -> ByteBuffer.wrap(row[0]).getLong()).toArray();
    }

    static ByteBuffer dataRows(List<byte[][]> rows) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        // A leading byte to skip shows that offsets are honoured.
        out.write(0);
        for (byte[][] row : rows) {
            byte[] fields = fields(row);
            out.write('D');
            out.writeBytes(integer(6 + fields.length));
            out.write(integer(row.length), 2, 2);
            out.writeBytes(fields);
        }
        return ByteBuffer.wrap(out.toByteArray()).position(1).slice();
    }

    static List<byte[][]> parseRows(ByteBuffer in) {
        List<byte[][]> rows = new ArrayList<>();
        while (in.hasRemaining()) {
            in.position(in.position() + 5);
            byte[][] row = new byte[in.getShort()][];
            for (int i = 0; i < row.length; i++) {
                int length = in.getInt();
                row[i] = length < 0 ? null : Boundary.bytes(in, length);
            }
            rows.add(row);
        }
        return rows;
    }

    static void assertFails(String sqlState, ThrowingCallable action) {
        assertThatExceptionOfType(FedbException.class)
                .isThrownBy(action)
                .extracting(FedbException::sqlState)
                .isEqualTo(sqlState);
    }

    private static byte[] fields(byte[][] values) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte[] value : values) {
            out.writeBytes(integer(value == null ? -1 : value.length));
            out.writeBytes(value == null ? new byte[0] : value);
        }
        return out.toByteArray();
    }
}
