package io.fedb.protocol.channel;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.ProgramEncoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The driver's end of a channel to the enclave.
 *
 * <p>Sealed messages must reach the enclave in the order they were sealed in, though some may be left out. Every
 * message from the enclave must be opened, in order. One thread may seal while another opens.
 */
public final class Channel {
    private static final byte KEY = 'K';
    private static final byte PROGRAM = 'P';
    private static final byte REQUEST = 'Q';
    private static final byte BATCH = 'B';
    private static final byte ROWS = 'R';
    private static final byte HISTORY = 'H';
    private static final int MAX_REQUEST_BYTES = 900 << 20;

    private final Direction toEnclave;
    private final Direction fromEnclave;
    private long unlocks;

    /** A sealed request, and the number by which its results name it. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Request(long number, byte[] sealed) {}

    /**
     * A part of a request's result.
     *
     * @param dataRows whole DataRow messages, each with its type byte and length
     */
    public record Rows(long request, boolean last, ByteBuffer dataRows) {}

    /**
     * The enclave's word on the store that it recovered.
     *
     * @param start differs for each start of an enclave
     * @param height the highest number of a log record that the store had
     */
    public record Recovered(UUID start, long height) {}

    Channel(byte[] toEnclaveKey, byte[] fromEnclaveKey) {
        this.toEnclave = new Direction(toEnclaveKey);
        this.fromEnclave = new Direction(fromEnclaveKey);
    }

    /**
     * Seals the keys that are not retired.
     *
     * @param dataKeys oldest first
     * @param tagKeys each after the number of the first unique key that it is for (4)
     */
    public byte[] sealKeys(List<byte[]> dataKeys, List<byte[]> tagKeys) {
        ByteBuffer message = Direction.message(
                        Integer.BYTES + dataKeys.size() * Keys.BYTES + tagKeys.size() * (Integer.BYTES + Keys.BYTES))
                .putInt(dataKeys.size());
        dataKeys.forEach(message::put);
        tagKeys.forEach(message::put);
        unlocks++;
        return toEnclave.seal(KEY, message);
    }

    /** An id must never stand for two programs on one channel: the host could keep the first by dropping the second. */
    public byte[] sealProgram(int planId, Program program) {
        byte[] encoded = ProgramEncoder.encode(program);
        ByteBuffer message = Direction.message(Integer.BYTES + encoded.length);
        return toEnclave.seal(PROGRAM, message.putInt(planId).put(encoded));
    }

    /** Seals one run of a plan. The arguments, arrays included, are in PostgreSQL's binary formats. */
    public Request sealRequest(int planId, List<byte @Nullable []> arguments) {
        return seal(planId, arguments, null, 0);
    }

    /** Seals one run of a plan that stores these DataRow messages, which stand in for its first stage's. */
    public byte[] sealBatch(int planId, List<byte @Nullable []> arguments, ByteBuffer dataRows, int padding) {
        return seal(planId, arguments, dataRows, padding).sealed();
    }

    private Request seal(int planId, List<byte @Nullable []> arguments, @Nullable ByteBuffer dataRows, int padding) {
        long length = 2 * Integer.BYTES + (dataRows == null ? 0L : Integer.BYTES + dataRows.remaining());
        for (byte[] argument : arguments) {
            length += Integer.BYTES + (argument == null ? 0L : argument.length);
        }
        if (length + padding > MAX_REQUEST_BYTES) {
            throw new FedbException("54000", "the confidential values of one statement exceed 900 MB");
        }
        ByteBuffer message = Direction.message((int) length, padding);
        if (dataRows != null) {
            message.putInt(dataRows.remaining()).put(dataRows);
        }
        message.putInt(planId).putInt(arguments.size());
        for (byte[] argument : arguments) {
            if (argument == null) {
                message.putInt(-1);
            } else {
                message.putInt(argument.length).put(argument);
            }
        }
        byte[] sealed = toEnclave.seal(dataRows == null ? REQUEST : BATCH, message);
        return new Request(toEnclave.counter(), sealed);
    }

    /** Fails unless the enclave has had all the keys, since a session that lacks new ones would go on under the old. */
    public Recovered openRecovered(ByteBuffer sealed) {
        ByteBuffer payload = fromEnclave.open(HISTORY, sealed);
        Recovered store = new Recovered(new UUID(payload.getLong(), payload.getLong()), payload.getLong());
        if (payload.getLong() != unlocks) {
            throw new FedbException("08P01", "the keys for the enclave were not delivered");
        }
        return store;
    }

    /** Opens the enclave's next message from a heap buffer, or fails with SQLSTATE 08P01. */
    public Rows openRows(ByteBuffer sealed) {
        ByteBuffer payload = fromEnclave.open(ROWS, sealed);
        return new Rows(payload.getLong(), payload.get() != 0, payload.slice());
    }
}
