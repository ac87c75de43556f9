package io.fedb.sql.copy;

import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.CopyFormat;
import io.fedb.protocol.wire.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads COPY's binary format. */
final class BinaryReader implements CopyReader {
    private static final int FIXED_HEADER = CopyFormat.SIGNATURE.limit() + 2 * Integer.BYTES;
    private static final int CRITICAL_FLAGS = 0xFFFF0000;

    private final int width;
    private final Consumer<List<Value>> rows;
    private final Buffer pending = new Buffer();
    private boolean started;
    private boolean ended;
    private long line = 1;

    BinaryReader(int width, Consumer<List<Value>> rows) {
        this.width = width;
        this.rows = rows;
    }

    @Override
    public void read(ByteBuffer data) {
        pending.raw(data);
        while (!pending.isEmpty()) {
            if (ended) {
                throw CopyReader.malformed("data follows the end marker");
            }
            int used = started ? row(pending.view()) : header(pending.view());
            if (used == 0) {
                return;
            }
            pending.discard(used);
        }
    }

    @Override
    public void finish() {
        if (!started || !pending.isEmpty()) {
            throw CopyReader.malformed("the data is cut short");
        }
    }

    @Override
    public long line() {
        return line;
    }

    /** Like {@link #row}, returns the bytes used, or 0 if more are needed. */
    private int header(ByteBuffer in) {
        int signature = CopyFormat.SIGNATURE.limit();
        if (in.limit() < FIXED_HEADER) {
            return 0;
        }
        int extension = in.getInt(signature + Integer.BYTES);
        if (!in.slice(0, signature).equals(CopyFormat.SIGNATURE)
                || (in.getInt(signature) & CRITICAL_FLAGS) != 0
                || extension < 0) {
            throw CopyReader.malformed("the data does not start with COPY's binary header");
        }
        started = in.limit() - FIXED_HEADER >= extension;
        return started ? FIXED_HEADER + extension : 0;
    }

    private int row(ByteBuffer in) {
        if (in.remaining() < Short.BYTES) {
            return 0;
        }
        int count = in.getShort();
        ended = count == -1;
        if (ended) {
            return Short.BYTES;
        }
        if (count != width) {
            throw CopyReader.malformed("a row has " + count + " fields, and not " + width);
        }
        if (!isWhole(in.slice())) {
            return 0;
        }
        List<Value> values = new ArrayList<>(width);
        for (int i = 0; i < width; i++) {
            int length = in.getInt();
            byte[] bytes = length < 0 ? null : new byte[length];
            if (bytes != null) {
                in.get(bytes);
            }
            values.add(Value.binary(bytes));
        }
        rows.accept(values);
        line++;
        return in.position();
    }

    private boolean isWhole(ByteBuffer fields) {
        for (int i = 0; i < width; i++) {
            int length = fields.remaining() < Integer.BYTES ? Integer.MAX_VALUE : fields.getInt();
            if (length < -1) {
                throw CopyReader.malformed("a field has an invalid size");
            }
            if (length > fields.remaining()) {
                return false;
            }
            fields.position(fields.position() + Math.max(length, 0));
        }
        return true;
    }
}
