package io.fedb.protocol.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One whole message, with a cursor over its fields. Reading past its end is a protocol violation. */
public final class Message {
    /** The type and the length. */
    public static final int HEADER = 5;

    private final byte[] bytes;
    private final int start;
    private final int end;
    private int position;

    Message(byte[] bytes, int start, int size) {
        this.bytes = bytes;
        this.start = start;
        this.end = start + size;
        this.position = start + HEADER;
    }

    /** Takes the next message off a run of whole messages in a heap buffer. */
    @SuppressWarnings("ByteBufferBackingArray")
    public static Message next(ByteBuffer messages) {
        int at = messages.position();
        int size = messages.getInt(at + 1) + 1;
        Objects.checkFromIndexSize(at, size, messages.limit());
        messages.position(at + size);
        return new Message(messages.array(), messages.arrayOffset() + at, size);
    }

    public static FedbException violation(String what) {
        return new FedbException("08P01", "protocol violation: " + what);
    }

    public FedbException unexpected() {
        return violation("unexpected message of type " + (int) type());
    }

    public char type() {
        return (char) bytes[start];
    }

    public int size() {
        return end - start;
    }

    void copyTo(Buffer out) {
        out.raw(bytes, start, size());
    }

    /** Whether the first field starts with this ASCII text. */
    public boolean startsWith(String text) {
        if (text.length() > size() - HEADER) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (bytes[start + HEADER + i] != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the only field is this ASCII string. */
    public boolean is(String text) {
        return size() == HEADER + text.length() + 1 && startsWith(text) && bytes[end - 1] == 0;
    }

    /** Whether the bytes hold this word, which is in lower-case ASCII. */
    public boolean holdsIgnoringCase(String word) {
        for (int at = start + HEADER; at + word.length() <= end; at++) {
            int matched = 0;
            while (matched < word.length() && (bytes[at + matched] | 0x20) == (word.charAt(matched) | 0x20)) {
                matched++;
            }
            if (matched == word.length()) {
                return true;
            }
        }
        return false;
    }

    /** Goes back to the first field. */
    public Message rewind() {
        position = start + HEADER;
        return this;
    }

    public int int8() {
        return bytes[take(Byte.BYTES)];
    }

    public int int16() {
        return (short) BigEndian.SHORT.get(bytes, take(Short.BYTES));
    }

    public int int32() {
        return (int) BigEndian.INT.get(bytes, take(Integer.BYTES));
    }

    public long int64() {
        return (long) BigEndian.LONG.get(bytes, take(Long.BYTES));
    }

    public boolean flag() {
        return int8() != 0;
    }

    public String string() {
        int length = 0;
        while (position + length < end && bytes[position + length] != 0) {
            length++;
        }
        int at = take(length + 1);
        return length == 0 ? "" : new String(bytes, at, length, UTF_8);
    }

    /** Reads a length and that many bytes, without copying them; null for a length of -1. */
    public @Nullable ByteBuffer view() {
        int length = int32();
        return length == -1 ? null : slice(length);
    }

    public byte @Nullable [] value() {
        int length = int32();
        return length == -1 ? null : copy(length);
    }

    public byte[] bytes() {
        return copy(int32());
    }

    public ByteBuffer rest() {
        return slice(end - position);
    }

    public <T> List<T> list(Supplier<T> reader) {
        return items(int16() & 0xFFFF, reader);
    }

    public <T> List<T> longList(Supplier<T> reader) {
        return items(int32(), reader);
    }

    private static <T> List<T> items(int count, Supplier<T> reader) {
        // The count is not trusted, so the list grows only with what is really there.
        List<T> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            items.add(reader.get());
        }
        return items;
    }

    private byte[] copy(int length) {
        int at = take(length);
        return Arrays.copyOfRange(bytes, at, at + length);
    }

    private ByteBuffer slice(int length) {
        return ByteBuffer.wrap(bytes, take(length), length).slice();
    }

    private int take(int length) {
        if (length < 0 || length > end - position) {
            throw violation("a message of type " + (int) type() + " is cut short");
        }
        position += length;
        return position - length;
    }
}
