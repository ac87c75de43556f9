package io.fedb.protocol.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A queue of bytes, written and read as wire messages. What it hands out is valid until the next write to it. */
public final class Buffer {
    /** PostgreSQL's own limit on a message. */
    public static final int MAX_MESSAGE = (1 << 30) - 2;

    private static final int INITIAL_CAPACITY = 256;
    private static final int IDLE_CAPACITY = 1024 * 1024;
    private static final int READ_SIZE = 32 * 1024;

    private byte[] bytes = new byte[INITIAL_CAPACITY];
    private int start;
    private int end;
    /** Where the message being written starts, counted from {@link #start}; -1 between messages. */
    private int open = -1;

    public int size() {
        return end - start;
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    public ByteBuffer view() {
        return ByteBuffer.wrap(bytes, start, size()).slice();
    }

    public void discard(int count) {
        start += count;
        if (isEmpty()) {
            start = 0;
            end = 0;
            if (bytes.length > IDLE_CAPACITY) {
                bytes = new byte[INITIAL_CAPACITY];
            }
        }
    }

    public void clear() {
        discard(size());
    }

    /** Whether it has grown enough for {@link #trim} to be worth while. */
    public boolean isRoomy() {
        return bytes.length > READ_SIZE;
    }

    /** Gives back the memory of an empty buffer. */
    public void trim() {
        if (isEmpty() && isRoomy()) {
            bytes = new byte[INITIAL_CAPACITY];
            start = 0;
            end = 0;
        }
    }

    /** The length that the first message declares, or 0 until that has arrived. */
    public int declaredLength() {
        return size() < Message.HEADER ? 0 : (int) BigEndian.INT.get(bytes, start + 1);
    }

    /** The first message, if all of it has arrived. */
    public @Nullable Message peek() {
        if (size() < Message.HEADER) {
            return null;
        }
        int length = declaredLength();
        if (length < Integer.BYTES || length > MAX_MESSAGE) {
            throw Message.violation("a message has an invalid length");
        }
        return length < size() ? new Message(bytes, start, length + 1) : null;
    }

    public @Nullable Message poll() {
        Message message = peek();
        if (message != null) {
            discard(message.size());
        }
        return message;
    }

    /** Moves as many bytes as fit, and returns their number. */
    public int moveTo(byte[] target, int offset, int length) {
        int count = Math.min(length, size());
        System.arraycopy(bytes, start, target, offset, count);
        discard(count);
        return count;
    }

    public void moveTo(OutputStream out) throws IOException {
        if (!isEmpty()) {
            out.write(bytes, start, size());
            clear();
        }
    }

    /** Blocks for some bytes; false at the end of the stream. */
    public boolean readFrom(InputStream in) throws IOException {
        makeRoom(READ_SIZE);
        int count = in.read(bytes, end, bytes.length - end);
        end += Math.max(count, 0);
        return count >= 0;
    }

    public Buffer begin(char type) {
        open = size();
        return int8(type).int32(0);
    }

    public void end() {
        BigEndian.INT.set(bytes, start + open + 1, size() - open - 1);
        open = -1;
    }

    /** Takes back a message that was begun and not ended. */
    public void dropUnfinished() {
        if (open >= 0) {
            end = start + open;
            open = -1;
        }
    }

    public void relay(Message message) {
        message.copyTo(this);
    }

    public Buffer int8(int value) {
        int at = extend(Byte.BYTES);
        bytes[at] = (byte) value;
        return this;
    }

    public Buffer int16(int value) {
        int at = extend(Short.BYTES);
        BigEndian.SHORT.set(bytes, at, (short) value);
        return this;
    }

    public Buffer int32(int value) {
        int at = extend(Integer.BYTES);
        BigEndian.INT.set(bytes, at, value);
        return this;
    }

    public Buffer int64(long value) {
        int at = extend(Long.BYTES);
        BigEndian.LONG.set(bytes, at, value);
        return this;
    }

    public Buffer flag(boolean value) {
        return int8(value ? 1 : 0);
    }

    public Buffer string(String value) {
        byte[] utf8 = value.getBytes(UTF_8);
        return raw(utf8, 0, utf8.length).int8(0);
    }

    /** Writes a length, then the bytes; -1 for null. */
    public Buffer value(byte @Nullable [] value) {
        return value == null ? int32(-1) : int32(value.length).raw(value, 0, value.length);
    }

    /** Writes a 16-bit count, then each item. */
    public <T> Buffer list(List<T> items, Consumer<T> writer) {
        int16(items.size());
        items.forEach(writer);
        return this;
    }

    /** Writes a 32-bit count, then each item. */
    public <T> Buffer longList(List<T> items, Consumer<T> writer) {
        int32(items.size());
        items.forEach(writer);
        return this;
    }

    public Buffer raw(byte[] source, int offset, int length) {
        int at = extend(length);
        System.arraycopy(source, offset, bytes, at, length);
        return this;
    }

    public Buffer raw(ByteBuffer source) {
        int at = extend(source.remaining());
        source.get(source.position(), bytes, at, source.remaining());
        return this;
    }

    /** Adds this many bytes at the end, and gives their place. It may replace the array. */
    private int extend(int length) {
        makeRoom(length);
        end += length;
        return end - length;
    }

    private void makeRoom(int length) {
        if (bytes.length - end < length) {
            grow(length);
        }
    }

    private void grow(int length) {
        long needed = (long) size() + length;
        long capacity = Math.min(needed + Math.max(size(), INITIAL_CAPACITY), Integer.MAX_VALUE - 8L);
        if (needed > capacity) {
            throw new FedbException("54000", "a message is larger than 1 GB");
        }
        byte[] target = capacity <= bytes.length ? bytes : new byte[(int) capacity];
        System.arraycopy(bytes, start, target, 0, size());
        bytes = target;
        end -= start;
        start = 0;
    }
}
