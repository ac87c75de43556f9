package io.fedb.enclave;

import io.fedb.protocol.Type;
import java.nio.ByteBuffer;

/**
 * The enclave's mapping store on its own, for measuring it: it has no keys and no log, and shares no data with any
 * {@link Enclave}. Each method is one JNI call. Thread-safe.
 *
 * <p>Buffers are direct and are used from index 0 to their capacity. FIDs are longs in native byte order. Values are
 * packed: those of a fixed-size type as they are, and the others each after its length, an int in native byte order.
 */
public final class MappingStore implements AutoCloseable {
    private final long handle;

    public MappingStore() {
        NativeLibrary.load(Core.SOFTWARE);
        this.handle = open();
    }

    /** Stores {@code count} values and writes their fresh FIDs. A partition's first use fixes its type. */
    @SuppressWarnings("EnumOrdinal")
    public void put(int partition, Type type, ByteBuffer values, int count, ByteBuffer fidsOut) {
        put(handle, partition, type.ordinal(), values, count, fidsOut);
    }

    /**
     * Reads {@code count} values, or fails with SQLSTATE XX001 if the partition lacks one.
     *
     * @return how many bytes it wrote
     */
    @SuppressWarnings("EnumOrdinal")
    public int get(int partition, Type type, ByteBuffer fids, int count, ByteBuffer valuesOut) {
        return get(handle, partition, type.ordinal(), fids, count, valuesOut);
    }

    /** Frees the memory of {@code count} values. Their FIDs are never used again. */
    @SuppressWarnings("EnumOrdinal")
    public void delete(int partition, Type type, ByteBuffer fids, int count) {
        delete(handle, partition, type.ordinal(), fids, count);
    }

    @Override
    public void close() {
        close(handle);
    }

    private static native long open();

    private static native void put(long handle, int partition, int type, ByteBuffer values, int count, ByteBuffer fids);

    private static native int get(long handle, int partition, int type, ByteBuffer fids, int count, ByteBuffer values);

    private static native void delete(long handle, int partition, int type, ByteBuffer fids, int count);

    private static native void close(long handle);
}
