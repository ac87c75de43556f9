package io.fedb.protocol.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One whole message, with a cursor over its fields. Reading past its end is a protocol violation. */
public final class Message {
    /** The type and the length. */
    public static final int HEADER = 5;

    private final ByteBuffer frame;
    private int position = HEADER;

    Message(ByteBuffer frame) {
        this.frame = frame;
    }

    /** Takes the next message off a run of whole messages. */
    public static Message next(ByteBuffer messages) {
        int size = messages.getInt(messages.position() + 1) + 1;
        Message message = new Message(messages.slice(messages.position(), size));
        messages.position(messages.position() + size);
        return message;
    }

    public static FedbException violation(String what) {
        return new FedbException("08P01", "protocol violation: " + what);
    }

    public FedbException unexpected() {
        return violation("unexpected message of type " + (int) type());
    }

    public char type() {
        return (char) frame.get(0);
    }

    public int size() {
        return frame.limit();
    }

    ByteBuffer frame() {
        return frame;
    }

    /** Whether the bytes hold this word, which is in lower-case ASCII. */
    public boolean holdsIgnoringCase(String word) {
        for (int start = HEADER; start + word.length() <= size(); start++) {
            int matched = 0;
            while (matched < word.length() && (frame.get(start + matched) | 0x20) == (word.charAt(matched) | 0x20)) {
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
        position = HEADER;
        return this;
    }

    public int int8() {
        return frame.get(take(Byte.BYTES));
    }

    public int int16() {
        return frame.getShort(take(Short.BYTES));
    }

    public int int32() {
        return frame.getInt(take(Integer.BYTES));
    }

    public long int64() {
        return frame.getLong(take(Long.BYTES));
    }

    public boolean flag() {
        return int8() != 0;
    }

    public String string() {
        int end = position;
        while (end < size() && frame.get(end) != 0) {
            end++;
        }
        int length = end - position;
        int at = take(length + 1);
        return length == 0 ? "" : new String(frame.array(), frame.arrayOffset() + at, length, UTF_8);
    }

    /** Reads a length and that many bytes, without copying them; null for a length of -1. */
    public @Nullable ByteBuffer view() {
        int length = int32();
        return length == -1 ? null : frame.slice(take(length), length);
    }

    public byte @Nullable [] value() {
        int length = int32();
        return length == -1 ? null : copy(length);
    }

    public byte[] bytes() {
        return copy(int32());
    }

    public ByteBuffer rest() {
        int length = size() - position;
        return frame.slice(take(length), length);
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
        byte[] bytes = new byte[length];
        frame.get(at, bytes);
        return bytes;
    }

    private int take(int length) {
        if (length < 0 || length > size() - position) {
            throw violation("a message of type " + (int) type() + " is cut short");
        }
        position += length;
        return position - length;
    }
}
