import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes a table as C++, in the layout that collation/table.h describes. Strings of bytes are held as Latin-1. */
final class TableWriter {
    static final int REFUSED = 1;
    static final int STARTS_CONTRACTION = 2;
    static final int BYTEWISE = 4;
    static final int BACKWARD = 8;
    static final int CASED = 16;
    static final int CASE_IGNORABLE = 32;

    private static final int BLOCK_SIZE = 128;
    private static final int MAX_CONTRACTION = 3;
    private static final int FIELDS = 4;

    record Entry(int flags, int leadClass, int trailClass, String... fields) {}

    private final int[] cells = new int[Character.MAX_CODE_POINT + 1];
    private final Map<int[], Integer> contractions = new TreeMap<>(Arrays::compare);
    private final Map<String, Integer> offsets = new HashMap<>();
    private final StringBuilder entries = new StringBuilder();

    TableWriter(Entry unlisted) {
        Arrays.fill(cells, intern(unlisted, unlisted.fields()) << 8);
    }

    static String utf8(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    void put(String text, Entry entry) {
        String[] fields = entry.fields().clone();
        int last = 0;
        if (!fields[0].isEmpty()) {
            last = fields[0].charAt(fields[0].length() - 1);
            fields[0] = fields[0].substring(0, fields[0].length() - 1);
        }
        int cell = intern(entry, fields) << 8 | last;
        int length = text.codePointCount(0, text.length());
        if (length == 1) {
            cells[text.codePointAt(0)] = cell;
        } else if (length <= MAX_CONTRACTION) {
            contractions.put(Arrays.copyOf(text.codePoints().toArray(), MAX_CONTRACTION), cell);
        } else {
            throw new IllegalArgumentException("a contraction has " + length + " characters");
        }
    }

    /** An initialiser of a Table. */
    String write() {
        Map<IntBuffer, Integer> blocks = new LinkedHashMap<>();
        int[] index = new int[cells.length / BLOCK_SIZE];
        Arrays.setAll(
                index,
                i -> blocks.computeIfAbsent(IntBuffer.wrap(cells, i * BLOCK_SIZE, BLOCK_SIZE), b -> blocks.size()));
        IntStream distinctCells =
                blocks.keySet().stream().flatMapToInt(block -> Arrays.stream(cells, block.position(), block.limit()));
        IntStream keys = contractions.keySet().stream().flatMapToInt(Arrays::stream);
        return String.join(
                ",\n",
                "{" + literal("u", Arrays.stream(index)),
                literal("U", distinctCells),
                literal("", entries.chars()),
                literal("U", keys),
                literal("U", contractions.values().stream().mapToInt(Integer::intValue)),
                contractions.size() + "}");
    }

    private int intern(Entry entry, String[] fields) {
        StringBuilder bytes = new StringBuilder();
        bytes.append((char) entry.flags()).append((char) entry.leadClass()).append((char) entry.trailClass());
        int end = 0;
        for (int i = 0; i < FIELDS; i++) {
            end += i < fields.length ? fields[i].length() : 0;
            bytes.append((char) end);
        }
        if (end > 255) {
            throw new IllegalArgumentException("an entry has " + end + " bytes");
        }
        return offsets.computeIfAbsent(bytes + String.join("", fields), added -> {
            entries.append(added);
            return entries.length() - added.length();
        });
    }

    // Compilers read a string far faster than a list of numbers.
    private static String literal(String prefix, IntStream values) {
        StringBuilder out = new StringBuilder(prefix).append('"');
        values.forEach(value -> out.append("\\x").append(Integer.toHexString(value)));
        return out.append('"').toString();
    }
}
