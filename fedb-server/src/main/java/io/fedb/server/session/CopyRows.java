package io.fedb.server.session;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fedb.protocol.plan.CopyScript;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.CopyFormat;
import io.fedb.protocol.wire.Load;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The data of one COPY, made from a batch's public values and the arrays of FIDs and tags that the enclave gave. */
final class CopyRows {
    private final boolean binary;
    private final ByteBuffer publicValues;
    private final Buffer data = new Buffer();
    private final BitSet written = new BitSet();
    private final byte[] digits = new byte[19];

    /** Each field's values, like the filter's, are read in turn from a run of them. */
    CopyRows(Load load, Slots slots) {
        CopyScript script = load.script();
        binary = script.binary();
        publicValues = load.publicValues();
        @Nullable
        ByteBuffer[] fields = script.fields().stream()
                .map(field -> field == CopyScript.PUBLIC ? publicValues : elements(slots, field))
                .toArray(ByteBuffer[]::new);
        ByteBuffer filter = elements(slots, script.filter());
        // The count is not sealed, but each row uses up something that has arrived.
        if (script.fields().stream().allMatch(field -> field == CopyScript.NULL)
                && load.rows() > load.sealedBatch().remaining()) {
            throw Slots.mismatch();
        }
        if (binary) {
            CopyFormat.writeBinaryHeader(data);
        }
        for (int row = 0; row < load.rows(); row++) {
            if (filter == null || next(filter) != null) {
                write(fields);
                written.set(row);
            } else {
                skip(fields);
            }
        }
    }

    void moveTo(Buffer out) {
        out.raw(data.view());
        data.clear();
    }

    /** Which of the batch's rows a line of the COPY is; -1 if there is no such line. */
    int rowAt(int line) {
        return line < 1 ? -1 : written.stream().skip(line - 1L).findFirst().orElse(-1);
    }

    @SuppressWarnings("ReferenceEquality") // All public fields share one run.
    private void write(@Nullable ByteBuffer[] fields) {
        if (binary) {
            data.int16(fields.length);
        }
        for (int column = 0; column < fields.length; column++) {
            ByteBuffer value = next(fields[column]);
            if (binary) {
                writeBinary(value);
            } else {
                writeText(value, fields[column] == publicValues);
                data.int8(column + 1 < fields.length ? '\t' : '\n');
            }
        }
    }

    private void writeBinary(@Nullable ByteBuffer value) {
        if (value == null) {
            data.value(null);
        } else {
            data.int32(value.remaining()).raw(value);
        }
    }

    private void writeText(@Nullable ByteBuffer value, boolean isPublic) {
        if (value == null) {
            data.int8('\\').int8('N');
        } else if (isPublic) {
            CopyFormat.writeEscaped(value, (byte) '\t', data);
        } else if (value.remaining() == Long.BYTES) {
            writeFid(value.getLong());
        } else {
            byte[] tag = new byte[value.remaining()];
            value.get(tag);
            byte[] hex = HexFormat.of().formatHex(tag).getBytes(US_ASCII);
            data.raw(hex, 0, hex.length);
        }
    }

    private void writeFid(long fid) {
        int first = digits.length;
        for (long rest = fid; rest > 0; rest /= 10) {
            digits[--first] = (byte) ('0' + rest % 10);
        }
        data.raw(digits, first, digits.length - first);
    }

    private static void skip(@Nullable ByteBuffer[] fields) {
        for (ByteBuffer field : fields) {
            next(field);
        }
    }

    private static @Nullable ByteBuffer elements(Slots slots, int index) {
        if (index == CopyScript.NULL) {
            return null;
        }
        byte[] array = slots.value(index);
        if (array == null || array.length < Slots.ARRAY_HEADER) {
            throw Slots.mismatch();
        }
        return ByteBuffer.wrap(array).position(Slots.ARRAY_HEADER);
    }

    /** Takes a length and that many bytes off the run. Where there is no run, all values are NULL. */
    private static @Nullable ByteBuffer next(@Nullable ByteBuffer run) {
        if (run == null) {
            return null;
        }
        int length = run.remaining() < Integer.BYTES ? Integer.MIN_VALUE : run.getInt();
        if (length == -1) {
            return null;
        } else if (length < 0 || length > run.remaining()) {
            throw Slots.mismatch();
        }
        int start = run.position();
        return run.position(start + length).slice(start, length);
    }
}
