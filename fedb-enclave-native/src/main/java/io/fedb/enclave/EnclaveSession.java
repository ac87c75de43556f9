package io.fedb.enclave;

import static io.fedb.enclave.Boundary.NO_INPUT;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The enclave's end of one driver's channel. One thread at a time may use it.
 *
 * <p>Buffers are writable heap buffers, read from position to limit and left as they are.
 */
public final class EnclaveSession implements AutoCloseable {
    private static final Progress.State[] STATES = Progress.State.values();

    private final long handle;
    private final byte[] handshakeReply;
    private long committed;

    EnclaveSession(long handle, byte[] handshakeReply) {
        this.handle = handle;
        this.handshakeReply = handshakeReply;
    }

    public byte[] handshakeReply() {
        return handshakeReply.clone();
    }

    /** Takes the data and tag keys, or fails with SQLSTATE 28000. Nothing else works before. */
    public void unlock(ByteBuffer sealedKey) {
        Boundary.call(Boundary.UNLOCK, handle, 0, sealedKey);
    }

    /** Seals for the driver how far the log went that this enclave recovered. */
    public ByteBuffer vouch() {
        return Boundary.call(Boundary.VOUCH, handle, 0, NO_INPUT);
    }

    /** Keeps a program, in place of any other with this id. */
    public void prepare(int planId, ByteBuffer sealedProgram) {
        Boundary.call(Boundary.PREPARE, handle, planId, sealedProgram);
    }

    /** Drops a program. Open requests keep running it. */
    public void forget(int planId) {
        Boundary.call(Boundary.FORGET, handle, planId, NO_INPUT);
    }

    /**
     * Opens a request and works out its first stage's slots. A failure leaves none of their Puts behind.
     *
     * @param request a number that the host picks, which no open request of this session has
     */
    public Stage begin(int request, ByteBuffer sealedRequest) {
        return begin(request, sealedRequest, false);
    }

    /** Likewise, and if asked then does {@link #flushLog} in the same crossing. */
    public Stage begin(int request, ByteBuffer sealedRequest, boolean flush) {
        return Stage.read(Boundary.call(Boundary.BEGIN, handle, request, committed, flush, sealedRequest));
    }

    /**
     * Feeds zero or more whole DataRow messages to the stage's tail, and takes out about 256 KB of result at most.
     * Rows beyond that are kept for later calls. A request that fails, or whose last stage is done, is dropped.
     *
     * @param maxRows the most result rows to take out, or 0 for no limit
     */
    public Progress advance(int request, ByteBuffer dataRows, boolean endOfInput, int maxRows) {
        ByteBuffer out = Boundary.call(Boundary.ADVANCE, handle, request, maxRows, endOfInput, dataRows);
        Progress.State state = STATES[out.get()];
        int rowCount = out.getInt();
        long wantedRows = out.getLong();
        byte[] sealedRows = out.hasRemaining() ? Boundary.bytes(out, out.remaining()) : null;
        return new Progress(sealedRows, rowCount, state, wantedRows);
    }

    /** Works out the next stage's slots, once the current stage is done. A failure leaves none of their Puts behind. */
    public Stage nextStage(int request, boolean flush) {
        return Stage.read(Boundary.call(Boundary.NEXT_STAGE, handle, request, 0, flush, NO_INPUT));
    }

    /** Drops a request, if it is still open. */
    public void end(int request) {
        Boundary.call(Boundary.END, handle, request, NO_INPUT);
    }

    /** Seals this session's Puts since the last flush, or gives null if there were none. */
    public @Nullable LogRecord flushLog() {
        return LogRecord.read(Boundary.call(Boundary.FLUSH_LOG, handle, 0, NO_INPUT));
    }

    /** Seals again some unsettled records from this ticket on, as one under the last one's ticket; null if none is left. */
    public @Nullable LogRecord reseal(long firstTicket) {
        return LogRecord.read(Boundary.call(Boundary.RESEAL, handle, Math.max(firstTicket, committed + 1), NO_INPUT));
    }

    /** While this is set, requests fail with SQLSTATE 57014, even in the middle of a call. Any thread may call. */
    public void interrupt(boolean interrupted) {
        Boundary.call(Boundary.INTERRUPT, handle, 0, 0, interrupted, NO_INPUT);
    }

    /**
     * Tells the outcome of a range of records, both ends included. The values of aborted records are deleted, so an
     * unknown outcome must count as committed, as it does for tickets that are unsettled when the session closes.
     */
    public void settle(long firstTicket, long lastTicket, boolean aborted) {
        Boundary.call(Boundary.SETTLE, handle, firstTicket, lastTicket, aborted, NO_INPUT);
    }

    /** Counts all unsettled records up to this one as committed. The enclave is told with the next request. */
    public void committed(long lastTicket) {
        committed = lastTicket;
    }

    @Override
    public void close() {
        Boundary.call(Boundary.CLOSE, handle, 0, NO_INPUT);
    }
}
