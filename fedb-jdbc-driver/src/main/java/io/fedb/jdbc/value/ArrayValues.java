package io.fedb.jdbc.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads arrays. */
final class ArrayValues {
    private static final int MAX_DIMENSIONS = 6;
    private static final int MAX_ELEMENTS = (1 << 27) - 1;

    private final Scanner text;
    private final List<byte @Nullable []> elements = new ArrayList<>();
    private final int[] lengths = new int[MAX_DIMENSIONS];
    private int dimensions;

    private ArrayValues(byte[] utf8) {
        this.text = new Scanner(utf8);
    }

    static byte[] read(Type type, byte[] utf8, ZoneId zone) {
        ArrayValues array = new ArrayValues(utf8);
        if (array.text.peek() == '[') {
            throw FedbException.unsupported("explicit bounds are not supported in an array of confidential values");
        }
        require(array.text.accept('{'));
        array.list(0);
        require(array.text.atEnd());
        array.elements.replaceAll(element -> element == null ? null : Values.fromText(type, element, zone));
        int[] lowerBounds = new int[array.dimensions];
        Arrays.fill(lowerBounds, 1);
        return write(type, array.lengths, lowerBounds, array.elements);
    }

    static byte[] receive(Type type, byte[] binary) {
        ByteBuffer array = ByteBuffer.wrap(binary);
        int dimensions = nextInt(type, array);
        if (dimensions > MAX_DIMENSIONS) {
            throw tooLarge();
        }
        if (dimensions < 0 || (nextInt(type, array) & ~1) != 0) {
            throw Errors.binaryFormat(type);
        }
        if (nextInt(type, array) != type.oid()) {
            throw new FedbException("42804", "binary data is not an array of " + type.sqlName());
        }
        int[] lengths = new int[dimensions];
        int[] lowerBounds = new int[dimensions];
        long count = dimensions == 0 ? 0 : 1;
        for (int i = 0; i < dimensions; i++) {
            lengths[i] = nextInt(type, array);
            lowerBounds[i] = nextInt(type, array);
            count *= lengths[i];
            if (lengths[i] < 0 || count > MAX_ELEMENTS || (long) lowerBounds[i] + lengths[i] > Integer.MAX_VALUE) {
                throw tooLarge();
            }
        }
        List<byte @Nullable []> elements = new ArrayList<>();
        while (elements.size() < count) {
            elements.add(nextElement(type, array));
        }
        Errors.checkLength(type, array.remaining(), 0);
        return write(type, lengths, lowerBounds, elements);
    }

    private static byte @Nullable [] nextElement(Type type, ByteBuffer array) {
        int length = nextInt(type, array);
        if (length == -1) {
            return null;
        }
        if (length < 0 || length > array.remaining()) {
            throw Errors.binaryFormat(type);
        }
        byte[] element = new byte[length];
        array.get(element);
        return Values.fromBinary(type, element);
    }

    private static int nextInt(Type type, ByteBuffer array) {
        Errors.checkAvailable(type, array.remaining(), Integer.BYTES);
        return array.getInt();
    }

    static byte[] write(Type type, int[] lengths, int[] lowerBounds, List<byte @Nullable []> elements) {
        int dimensions = elements.isEmpty() ? 0 : lowerBounds.length;
        int size = 12 + 8 * dimensions;
        for (byte[] element : elements) {
            size = Math.addExact(size, 4 + (element == null ? 0 : element.length));
        }
        ByteBuffer array = ByteBuffer.allocate(size);
        array.putInt(dimensions).putInt(elements.contains(null) ? 1 : 0).putInt(type.oid());
        for (int i = 0; i < dimensions; i++) {
            array.putInt(lengths[i]).putInt(lowerBounds[i]);
        }
        for (byte[] element : elements) {
            if (element == null) {
                array.putInt(-1);
            } else {
                array.putInt(element.length).put(element);
            }
        }
        return array.array();
    }

    /** Reads from after an opening brace to after its closing one. */
    private void list(int depth) {
        if (depth == MAX_DIMENSIONS) {
            throw tooLarge();
        }
        text.skipSpace();
        if (text.accept('}')) {
            if (depth > 0) {
                throw FedbException.unsupported(
                        "empty sub-arrays are not supported in an array of confidential values");
            }
            return;
        }
        int length = 0;
        do {
            text.skipSpace();
            if (text.accept('{')) {
                list(depth + 1);
            } else {
                require(dimensions == 0 || dimensions == depth + 1);
                dimensions = depth + 1;
                elements.add(text.accept('"') ? quoted() : unquoted());
            }
            text.skipSpace();
            length++;
        } while (text.accept(','));
        require(text.accept('}') && (lengths[depth] == 0 || lengths[depth] == length));
        lengths[depth] = length;
    }

    private byte[] quoted() {
        ByteArrayOutputStream element = new ByteArrayOutputStream();
        while (!text.accept('"')) {
            text.accept('\\');
            require(!text.atEnd());
            element.write(text.next());
        }
        return element.toByteArray();
    }

    private byte @Nullable [] unquoted() {
        ByteArrayOutputStream element = new ByteArrayOutputStream();
        int length = 0;
        boolean anyEscaped = false;
        while (text.peek() != ',' && text.peek() != '}') {
            boolean escaped = text.accept('\\');
            int next = text.next();
            require(next != Scanner.END && (escaped || (next != '"' && next != '{')));
            element.write(next);
            anyEscaped |= escaped;
            if (escaped || !Scanner.isSpace(next)) {
                length = element.size();
            }
        }
        require(length > 0);
        byte[] value = Arrays.copyOf(element.toByteArray(), length);
        return !anyEscaped && length == 4 && new String(value, ISO_8859_1).equalsIgnoreCase("null") ? null : value;
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new FedbException("22P02", "malformed array literal");
        }
    }

    private static FedbException tooLarge() {
        return new FedbException("54000", "array exceeds the maximum size or number of dimensions");
    }
}
