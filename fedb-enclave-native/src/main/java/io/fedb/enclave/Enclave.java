package io.fedb.enclave;

import io.fedb.protocol.channel.Keys;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * One start of the trusted core, with its mapping store. Thread-safe.
 *
 * <p>Here and in {@link EnclaveSession}, failures are {@link io.fedb.protocol.FedbException}s.
 */
public final class Enclave implements AutoCloseable {
    /** How many bytes one request may retain by default, before it fails with SQLSTATE 53200. */
    public static final long DEFAULT_REQUEST_MEMORY = 2L << 30;

    private final long handle;

    private Enclave(long handle) {
        this.handle = handle;
    }

    /**
     * Starts an enclave with an empty store.
     *
     * @param identity the X25519 private key that drivers have enrolled
     * @param keyCheck {@link Keys#check} of the only data key to accept
     * @param slotFloor above every slot that an earlier start may have used
     */
    public static Enclave start(byte[] identity, byte[] keyCheck, long slotFloor) {
        return start(identity, keyCheck, slotFloor, DEFAULT_REQUEST_MEMORY);
    }

    public static Enclave start(byte[] identity, byte[] keyCheck, long slotFloor, long requestMemory) {
        NativeLibrary.load();
        ByteBuffer keys = ByteBuffer.allocate(identity.length + keyCheck.length)
                .put(identity)
                .put(keyCheck)
                .flip();
        return new Enclave(Boundary.call(Boundary.START, 0, slotFloor, requestMemory, false, keys)
                .getLong());
    }

    public static String mode() {
        return "software";
    }

    /** Answers a driver's hello. */
    public EnclaveSession accept(byte[] hello) {
        ByteBuffer out = Boundary.call(Boundary.ACCEPT, handle, 0, ByteBuffer.wrap(hello));
        return new EnclaveSession(out.getLong(), Boundary.bytes(out, out.remaining()));
    }

    /**
     * Replays log records, in any order and over any number of calls: after some session has unlocked, and before any
     * request runs. A repeated record is harmless.
     *
     * @return how many were not authentic
     */
    public int recover(List<byte[]> records) {
        int rejected = 0;
        for (byte[] record : records) {
            if (Boundary.call(Boundary.RECOVER, handle, 0, ByteBuffer.wrap(record))
                            .get()
                    == 0) {
                rejected++;
            }
        }
        return rejected;
    }

    public Sweeper sweeper() {
        return new EnclaveSweeper(handle);
    }

    /** Drops the store and the keys. Sessions that are still open fail from now on. */
    @Override
    public void close() {
        Boundary.call(Boundary.STOP, handle, 0, Boundary.NO_INPUT);
    }
}
