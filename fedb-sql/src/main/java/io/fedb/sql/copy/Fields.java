package io.fedb.sql.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.wire.CopyFormat;
import io.fedb.protocol.wire.Value;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits one line of COPY's text or CSV format. */
final class Fields {
    private final ByteBuffer line;
    private final CopyOptions options;
    private final ByteArrayOutputStream field = new ByteArrayOutputStream();

    private Fields(ByteBuffer line, CopyOptions options) {
        this.line = line;
        this.options = options;
    }

    static List<Value> ofRow(ByteBuffer line, CopyOptions options) {
        return new Fields(line, options).read();
    }

    static List<String> ofHeader(ByteBuffer line, CopyOptions options) {
        return ofRow(line, options).stream()
                .map(Value::bytes)
                .map(name -> name == null ? "" : new String(name, UTF_8))
                .toList();
    }

    private List<Value> read() {
        List<Value> values = new ArrayList<>(options.width());
        for (int column = 0; column < options.width(); column++) {
            if (column > 0 && !accept(options.delimiter)) {
                throw CopyReader.malformed("missing data for column \"" + options.columns.get(column) + '"');
            }
            values.add(new Value(false, readField(column)));
        }
        if (line.hasRemaining()) {
            throw CopyReader.malformed("extra data after the last expected column");
        }
        return values;
    }

    /** Most fields have no quote or escape, and are copied whole. */
    private byte @Nullable [] readField(int column) {
        byte special = options.csv ? options.quote : (byte) '\\';
        int end = line.position();
        for (; end < line.limit() && line.get(end) != options.delimiter; end++) {
            if (line.get(end) == special) {
                field.reset();
                boolean isNull = options.csv ? readCsv(column) : readText();
                return isNull ? null : field.toByteArray();
            }
        }
        byte[] bytes = new byte[end - line.position()];
        line.get(bytes);
        return Arrays.equals(bytes, options.nullText) && !(options.csv && options.forceNotNull[column]) ? null : bytes;
    }

    /** Like {@link #readCsv}, fills {@link #field} and returns whether it stands for NULL. */
    private boolean readText() {
        int start = line.position();
        while (inField()) {
            byte next = line.get();
            if (next != '\\') {
                field.write(next);
            } else if (line.hasRemaining()) {
                field.write(unescape());
            }
        }
        return line.slice(start, line.position() - start).equals(ByteBuffer.wrap(options.nullText));
    }

    private int unescape() {
        if (digit(8) >= 0) {
            return number(8, 3);
        }
        byte next = line.get();
        if (next == '.') {
            throw CopyReader.malformed("the end-of-copy marker is not alone on its line");
        }
        if (next == 'x' && digit(16) >= 0) {
            return number(16, 2);
        }
        int control = CopyFormat.ESCAPE_LETTERS.indexOf(next);
        return control < 0 ? next : CopyFormat.ESCAPED_CONTROLS.charAt(control);
    }

    private int number(int radix, int maxDigits) {
        int value = 0;
        for (int digits = 0; digits < maxDigits && digit(radix) >= 0; digits++) {
            value = value * radix + Character.digit(line.get(), radix);
        }
        return value;
    }

    private int digit(int radix) {
        int next = line.hasRemaining() ? line.get(line.position()) : -1;
        return next < 0 ? -1 : Character.digit(next, radix);
    }

    private boolean readCsv(int column) {
        boolean hadQuotes = false;
        while (inField()) {
            if (accept(options.quote)) {
                hadQuotes = true;
                readQuoted();
            } else {
                field.write(line.get());
            }
        }
        return field.size() == options.nullText.length
                && Arrays.equals(field.toByteArray(), options.nullText)
                && (hadQuotes ? options.forceNull[column] : !options.forceNotNull[column]);
    }

    private void readQuoted() {
        while (line.hasRemaining()) {
            byte next = line.get();
            if (next == options.escape && (at(options.escape) || at(options.quote))) {
                field.write(line.get());
            } else if (next == options.quote) {
                return;
            } else {
                field.write(next);
            }
        }
        throw CopyReader.malformed("unterminated CSV quoted field");
    }

    private boolean inField() {
        return line.hasRemaining() && !at(options.delimiter);
    }

    private boolean at(byte expected) {
        return line.hasRemaining() && line.get(line.position()) == expected;
    }

    private boolean accept(byte expected) {
        boolean found = at(expected);
        line.position(line.position() + (found ? 1 : 0));
        return found;
    }
}
