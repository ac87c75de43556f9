package io.fedb.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.channel.Keys;
import java.nio.ByteBuffer;

/**
 * One start of the trusted core, with its mapping store. Thread-safe.
 *
 * <p>Here and in {@link EnclaveSession}, failures are {@link io.fedb.protocol.FedbException}s.
 */
public final class Enclave implements AutoCloseable {
    private final long handle;
    private final byte[] publicKey;

    private Enclave(long handle) {
        this.handle = handle;
        ByteBuffer key = Boundary.call(Boundary.IDENTITY, handle, 0, Boundary.NO_INPUT);
        this.publicKey = Boundary.bytes(key, key.remaining());
    }

    /**
     * Starts an enclave with an empty store.
     *
     * @param identity the X25519 private key that drivers have enrolled; in SGX the enclave makes its own instead
     * @param keyCheck {@link Keys#check} of the newest data key
     * @param slotFloor above every slot that an earlier start may have used
     */
    public static Enclave start(Core core, byte[] identity, byte[] keyCheck, long slotFloor, Storage storage) {
        NativeLibrary.load(core);
        byte[] keys = ByteBuffer.allocate(identity.length + keyCheck.length)
                .put(identity)
                .put(keyCheck)
                .array();
        byte[] directory = storage.cacheDirectory().toString().getBytes(UTF_8);
        return new Enclave(ByteBuffer.wrap(Boundary.start(
                        slotFloor, Math.min(storage.memory(), core.mostMemory()), keys, directory, storage.pages()))
                .getLong());
    }

    /** How many calls this process has made into its enclaves. */
    public static long crossings() {
        return Boundary.CROSSINGS.sum();
    }

    public byte[] publicKey() {
        return publicKey.clone();
    }

    /** An SGX quote that binds the public key and the nonce. It fails in software mode. */
    public byte[] quote(byte[] nonce) {
        ByteBuffer quote = Boundary.call(Boundary.QUOTE, handle, 0, ByteBuffer.wrap(nonce));
        return Boundary.bytes(quote, quote.remaining());
    }

    /** Answers a driver's hello. */
    public EnclaveSession accept(byte[] hello) {
        ByteBuffer out = Boundary.call(Boundary.ACCEPT, handle, 0, ByteBuffer.wrap(hello));
        return new EnclaveSession(out.getLong(), Boundary.bytes(out, out.remaining()));
    }

    /** Takes {@link Keys#check} of the database's newest data key, and tells whether a driver has brought that key. */
    public boolean expectKey(byte[] keyCheck) {
        return Boundary.call(Boundary.EXPECT_KEY, handle, 0, ByteBuffer.wrap(keyCheck))
                        .get()
                != 0;
    }

    public Durability durability() {
        return new Durability(handle);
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
