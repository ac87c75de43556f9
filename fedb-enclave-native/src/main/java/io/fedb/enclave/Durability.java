package io.fedb.enclave;

import static io.fedb.enclave.Boundary.NO_INPUT;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The enclave's part in recovery and checkpoints, which docs/storage.md describes. A session must have unlocked it. */
public final class Durability {
    private final long handle;

    Durability(long handle) {
        this.handle = handle;
    }

    /** Takes over the last checkpoint, before anything else. Its pages are read when they are needed. */
    public void load(byte[] manifest) {
        Boundary.call(Boundary.LOAD, handle, 0, ByteBuffer.wrap(manifest));
    }

    /**
     * Replays log records, each after its length, in any order and at any time. One that this enclave wrote or has had
     * before is passed over.
     *
     * @return how many were not authentic
     */
    public int replay(ByteBuffer records) {
        return Boundary.call(Boundary.RECOVER, handle, 0, records).getInt();
    }

    /** What this enclave's log records start with. */
    public byte[] logSalt() {
        ByteBuffer out = Boundary.call(Boundary.LOG_SALT, handle, 0, NO_INPUT);
        return Boundary.bytes(out, out.remaining());
    }

    /** Reads a few more of the last checkpoint's pages, and tells whether any may be left. It can go on after a failure. */
    public boolean warm() {
        return Boundary.call(Boundary.WARM, handle, 0, NO_INPUT).get() != 0;
    }

    /**
     * Some pages that the next checkpoint will seal again.
     *
     * @param next the FID to go on from, or 0 after the last page
     */
    public record Renewed(long next, int pages) {}

    /** Has the next checkpoint seal the manifest, and up to 2 MB of pages from this FID on, under the newest data key. */
    public Renewed renew(long from) {
        ByteBuffer out = Boundary.call(Boundary.RENEW, handle, from, NO_INPUT);
        return new Renewed(out.getLong(), out.getInt());
    }

    /**
     * The slots from {@code first} up to {@code end}.
     *
     * @param filled those that have values, counted from the first
     * @param damage why the page cannot be read
     */
    public record VerifiedPage(
            long first, long end, BitSet filled, @Nullable String damage) {
        public boolean has(long slot) {
            return filled.get((int) (slot - first));
        }
    }

    /** Reads a partition's first page from this slot on, unless it is in memory. Gives null after the last. */
    public @Nullable VerifiedPage verify(int partition, long from) {
        ByteBuffer out = Boundary.call(Boundary.VERIFY, handle, partition, from, false, NO_INPUT);
        if (!out.hasRemaining()) {
            return null;
        }
        long first = out.getLong();
        long end = out.getLong();
        String damage = new String(Boundary.bytes(out, out.getInt()), UTF_8);
        BitSet filled = new BitSet();
        while (out.hasRemaining()) {
            filled.set(out.getShort());
        }
        return new VerifiedPage(first, end, filled, damage.isEmpty() ? null : damage);
    }

    /**
     * Begins a checkpoint of at least all values stored so far, and tells whether anything has changed. An earlier one
     * that has not been confirmed may have committed or not: this one makes up for it either way.
     */
    public boolean beginCheckpoint() {
        return Boundary.call(Boundary.BEGIN_CHECKPOINT, handle, 0, NO_INPUT).get() != 0;
    }

    public CheckpointStep nextStep() {
        return CheckpointStep.read(Boundary.call(Boundary.STEP_CHECKPOINT, handle, 0, NO_INPUT));
    }

    /** Says that all the steps have committed. */
    public void confirmCheckpoint() {
        Boundary.call(Boundary.CONFIRM_CHECKPOINT, handle, 0, NO_INPUT);
    }
}
