package io.fedb.sql.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Value;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** Cuts COPY's text and CSV formats into lines. As in PostgreSQL, the first line's end decides how all must end. */
final class LineReader implements CopyReader {
    private static final ByteBuffer BYTE_ORDER_MARK = ByteBuffer.wrap("\uFEFF".getBytes(UTF_8));

    private final CopyOptions options;
    private final Consumer<List<Value>> rows;
    private final Buffer current = new Buffer();
    private String lineEnd = "";
    private long line = 1;
    private long quotedLines;
    private boolean afterReturn;
    private boolean escaped;
    private boolean quoted;
    private boolean ended;

    LineReader(CopyOptions options, Consumer<List<Value>> rows) {
        this.options = options;
        this.rows = rows;
    }

    @Override
    public void read(ByteBuffer data) {
        while (data.hasRemaining() && !ended) {
            if (!afterReturn && takeOrdinary(data)) {
                continue;
            }
            byte next = data.get();
            if (afterReturn) {
                afterReturn = false;
                endLine(next == '\n' ? "\r\n" : "\r");
                if (next == '\n') {
                    continue;
                }
            }
            if (isData(next)) {
                current.int8(next);
                quotedLines += next == '\n' ? 1 : 0;
            } else if (next == '\r') {
                afterReturn = true;
            } else {
                endLine("\n");
            }
        }
    }

    @Override
    public void finish() {
        if (!ended && (afterReturn || !current.isEmpty())) {
            endLine(afterReturn ? "\r" : lineEnd);
        }
    }

    @Override
    public long line() {
        return line;
    }

    /** Takes the bytes that can neither end a line nor change how the next is read, if any come first. */
    private boolean takeOrdinary(ByteBuffer data) {
        byte escape = options.csv ? options.escape : (byte) '\\';
        byte quote = options.csv ? options.quote : escape;
        int start = data.position();
        int end = start;
        for (; end < data.limit(); end++) {
            byte next = data.get(end);
            if (next == '\n' || next == '\r' || next == escape || next == quote) {
                break;
            }
        }
        if (end == start) {
            return false;
        }
        current.raw(data.position(end).slice(start, end - start));
        escaped = false;
        return true;
    }

    private boolean isData(byte next) {
        boolean wasEscaped = escaped;
        if (options.csv) {
            escaped = quoted && !wasEscaped && next == options.escape && options.escape != options.quote;
            quoted ^= next == options.quote && !wasEscaped;
        } else {
            escaped = !wasEscaped && next == '\\';
        }
        return (options.csv ? quoted : wasEscaped) || (next != '\n' && next != '\r');
    }

    private void endLine(String end) {
        if (!lineEnd.isEmpty() && !lineEnd.equals(end)) {
            throw CopyReader.malformed("the lines do not all end alike; quote or escape a line end inside a value");
        }
        lineEnd = end;
        ByteBuffer text = options.encoding.toUtf8(current.view());
        if (line == 1 && text.limit() >= 3 && text.slice(0, 3).equals(BYTE_ORDER_MARK)) {
            text = text.position(3).slice();
        }
        if (text.equals(CopyWriter.END_MARKER)) {
            if (options.csv) {
                throw FedbException.unsupported("a CSV line of \\. means different things to PostgreSQL's versions");
            }
            ended = true;
        } else if (line > 1 || !options.header) {
            rows.accept(Fields.ofRow(text, options));
        } else if (options.matchHeader && !Fields.ofHeader(text, options).equals(options.columns)) {
            throw CopyReader.malformed("the header line does not match the columns " + options.columns);
        }
        current.clear();
        line += 1 + quotedLines;
        quotedLines = 0;
    }
}
