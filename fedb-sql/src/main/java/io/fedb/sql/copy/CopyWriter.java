package io.fedb.sql.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.CopyFormat;
import io.fedb.protocol.wire.Message;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes rows as CopyData messages, one for each. */
public final class CopyWriter {
    static final ByteBuffer END_MARKER = ByteBuffer.wrap("\\.".getBytes(UTF_8)).asReadOnlyBuffer();

    private final CopyOptions options;
    private final Buffer out;
    private boolean signed;

    public CopyWriter(CopyOptions options, Buffer out) {
        this.options = options;
        this.out = out;
    }

    public void start() {
        if (options.header) {
            line(column -> ByteBuffer.wrap(options.columns.get(column).getBytes(UTF_8)), false);
        }
    }

    /** Takes a DataRow whose values are all in text, or all in binary. */
    public void row(Message row) {
        if (options.isBinary()) {
            beginBinary().raw(row.rest()).end();
        } else {
            row.int16();
            line(column -> row.view(), true);
        }
    }

    public void finish() {
        if (options.isBinary()) {
            beginBinary().int16(-1).end();
        }
    }

    private Buffer beginBinary() {
        out.begin(Backend.COPY_DATA);
        if (!signed) {
            signed = true;
            CopyFormat.writeBinaryHeader(out);
        }
        return out;
    }

    private void line(IntFunction<@Nullable ByteBuffer> values, boolean mayForceQuotes) {
        out.begin(Backend.COPY_DATA);
        for (int column = 0; column < options.width(); column++) {
            ByteBuffer value = values.apply(column);
            if (column > 0) {
                out.int8(options.delimiter);
            }
            if (value == null) {
                out.raw(options.nullText, 0, options.nullText.length);
            } else if (!options.csv) {
                CopyFormat.writeEscaped(value, options.delimiter, out);
            } else if ((mayForceQuotes && options.forceQuote[column]) || needsQuotes(value)) {
                writeQuoted(value);
            } else {
                out.raw(value);
            }
        }
        out.int8('\n').end();
    }

    private boolean needsQuotes(ByteBuffer value) {
        for (int i = 0; i < value.limit(); i++) {
            byte next = value.get(i);
            if (next == options.delimiter || next == options.quote || next == '\n' || next == '\r') {
                return true;
            }
        }
        return value.equals(ByteBuffer.wrap(options.nullText)) || (options.width() == 1 && value.equals(END_MARKER));
    }

    private void writeQuoted(ByteBuffer value) {
        out.int8(options.quote);
        while (value.hasRemaining()) {
            byte next = value.get();
            if (next == options.quote || next == options.escape) {
                out.int8(options.escape);
            }
            out.int8(next);
        }
        out.int8(options.quote);
    }
}
