package io.fedb.protocol.wire;

import io.fedb.protocol.plan.Script;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The messages between the driver and the server, under type codes that PostgreSQL does not use.
 *
 * <p>HELLO, UNLOCK and LEASE are answered at once under the same code, or by a fatal error. PREPARE and FORGET are not
 * answered. RUN, LOAD and STORE_CATALOG take their turn among PostgreSQL's messages, and are answered like an Execute.
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are written and read, never compared.
public final class Extension {
    public static final int VERSION = 2;

    public static final char HELLO = 'h';
    /** Holds a nonce, and is answered by {@link Evidence}. */
    public static final char ATTEST = 'a';
    /** Comes again after each change to the keys. The answer comes once the enclave has recovered, and says, sealed, how much. */
    public static final char UNLOCK = 'u';

    public static final char LEASE = 'l';
    public static final char PREPARE = 'm';
    /** Holds a plan's number. */
    public static final char FORGET = 'o';

    public static final char RUN = 'r';
    public static final char LOAD = 'k';
    public static final char STORE_CATALOG = 'w';
    /** From the server, in place of DataRows: a sealed batch of them. */
    public static final char ROWS = 'x';

    /** From the server, at any time: the height of a log record that has committed durably. */
    public static final char HEIGHT = 'y';

    /** The most plans that a connection may have prepared. */
    public static final int MAX_PLANS = 512;

    private Extension() {}

    /** Whether only the server, and never PostgreSQL, sends messages of this type. */
    public static boolean isFromServer(char type) {
        return type == HELLO || type == ATTEST || type == UNLOCK || type == LEASE || type == ROWS || type == HEIGHT;
    }

    public record Hello(int version, byte[] handshake) {
        public static Hello read(Message in) {
            return new Hello(in.int32(), in.bytes());
        }

        public void write(Buffer out) {
            out.begin(HELLO).int32(version).value(handshake).end();
        }
    }

    public record Welcome(byte[] publicKey, byte[] handshake, byte[] keyRing) {
        public static Welcome read(Message in) {
            return new Welcome(in.bytes(), in.bytes(), in.bytes());
        }

        public void write(Buffer out) {
            out.begin(HELLO).value(publicKey).value(handshake).value(keyRing).end();
        }
    }

    /** The keys for the enclave, with the number of the master key that the driver opened their ring with. */
    public record Unlock(int masterKey, byte[] sealedKeys) {
        public static Unlock read(Message in) {
            return new Unlock(in.int32(), in.bytes());
        }

        public void write(Buffer out) {
            out.begin(UNLOCK).int32(masterKey).value(sealedKeys).end();
        }
    }

    public record Evidence(byte[] quote, String collateral) {
        public static Evidence read(Message in) {
            return new Evidence(in.bytes(), in.string());
        }

        public void write(Buffer out) {
            out.begin(ATTEST).value(quote).string(collateral).end();
        }
    }

    /**
     * Asks for the committed catalog.
     *
     * @param driver names the application process, whose connections share one lease
     * @param revision that of the catalog which it already has
     */
    public record LeaseRequest(long driver, long revision) {
        public static LeaseRequest read(Message in) {
            return new LeaseRequest(in.int64(), in.int64());
        }

        public void write(Buffer out) {
            out.begin(LEASE).int64(driver).int64(revision).end();
        }
    }

    /**
     * The committed catalog, and a promise that no other will commit within the term.
     *
     * @param sealedCatalog null if the driver has this revision
     * @param keyRing the one that opens the catalog; empty without that
     * @param holding the relations in PostgreSQL that hold FIDs, by name
     * @param computing the relations and routines whose use would have PostgreSQL compute on FIDs
     */
    public record Lease(
            Duration term,
            long revision,
            byte @Nullable [] sealedCatalog,
            byte[] keyRing,
            List<String> holding,
            List<String> computing) {
        public static Lease read(Message in) {
            return new Lease(
                    Duration.ofNanos(in.int64()),
                    in.int64(),
                    in.value(),
                    in.bytes(),
                    in.longList(in::string),
                    in.longList(in::string));
        }

        public void write(Buffer out) {
            out.begin(LEASE)
                    .int64(term.toNanos())
                    .int64(revision)
                    .value(sealedCatalog)
                    .value(keyRing);
            out.longList(holding, out::string).longList(computing, out::string).end();
        }
    }

    public record Prepare(int plan, Script script, ByteBuffer sealedProgram) {
        public static Prepare read(Message in) {
            return new Prepare(in.int32(), ScriptFormat.read(in), in.rest());
        }

        public void write(Buffer out) {
            ScriptFormat.write(out.begin(PREPARE).int32(plan), script);
            out.raw(sealedProgram).end();
        }
    }

    /**
     * Binds and executes a plan. Further rows are fetched with an ordinary Execute.
     *
     * @param bind the portal, the public parameters and the result formats
     */
    public record Run(int plan, Frontend.Bind bind, int maxRows, ByteBuffer sealedRequest) implements Frontend.Request {
        public static Run read(Message in) {
            return new Run(in.int32(), Frontend.Bind.read(in), in.int32(), in.rest());
        }

        /** Without a request, the plan's slots are all NULL and it returns no rows. */
        public boolean needsEnclave() {
            return sealedRequest.hasRemaining();
        }

        /** A copy that outlives the buffer which this was read from. */
        public Run detached() {
            ByteBuffer copy = ByteBuffer.allocate(sealedRequest.remaining());
            return new Run(
                    plan, bind, maxRows, copy.put(sealedRequest.duplicate()).flip());
        }

        @Override
        public char type() {
            return RUN;
        }

        @Override
        public void writeFields(Buffer out) {
            bind.writeFields(out.int32(plan));
            out.int32(maxRows).raw(sealedRequest);
        }
    }

    /**
     * Replaces the catalog in the user's transaction. It is answered when the other drivers' leases have run out.
     *
     * @param changed the partitions of the tables whose older plans must no longer run
     */
    public record StoreCatalog(long driver, long version, byte[] sealed, List<Integer> changed)
            implements Frontend.Request {
        public static StoreCatalog read(Message in) {
            return new StoreCatalog(in.int64(), in.int64(), in.bytes(), in.longList(in::int32));
        }

        @Override
        public char type() {
            return STORE_CATALOG;
        }

        @Override
        public void writeFields(Buffer out) {
            out.int64(driver).int64(version).value(sealed).longList(changed, out::int32);
        }
    }
}
