package io.fedb.attestation;

import io.fedb.protocol.FedbException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.jspecify.annotations.Nullable;

/** What the processor says of an enclave or a confidential VM. The offsets are those of Intel's quote formats. */
public abstract sealed class Report {
    static final int DATA_BYTES = 64;

    private final byte[] bytes;

    private Report(byte[] bytes) {
        this.bytes = bytes;
    }

    /** What a quote says, for display: nothing is verified. Null if it is malformed. */
    public static @Nullable Report claimedBy(byte[] quote) {
        try {
            return quote.length == Sgx.BYTES ? new Sgx(quote) : Quote.parse(quote).report;
        } catch (FedbException malformed) {
            return null;
        }
    }

    /** What FEDB has its reports carry: a digest of the enclave's public key, then the driver's nonce. */
    public static byte[] binding(byte[] publicKey, byte[] nonce) {
        return org.bouncycastle.util.Arrays.concatenate(sha256(publicKey), nonce);
    }

    /** 32 bytes that identify the software. */
    public abstract byte[] measurement();

    /** Whether the host can read the memory. */
    abstract boolean isDebug();

    /** The bytes that the software chose. */
    final byte[] data() {
        return field(bytes.length - DATA_BYTES, DATA_BYTES);
    }

    final byte[] bytes() {
        return bytes;
    }

    final byte[] field(int offset, int size) {
        return Arrays.copyOfRange(bytes, offset, offset + size);
    }

    final ByteBuffer numbers() {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] sha256(byte[]... parts) {
        SHA256Digest digest = new SHA256Digest();
        for (byte[] part : parts) {
            digest.update(part, 0, part.length);
        }
        byte[] result = new byte[digest.getDigestSize()];
        digest.doFinal(result, 0);
        return result;
    }

    static final class Sgx extends Report {
        static final int BYTES = 384;

        Sgx(byte[] bytes) {
            super(bytes);
        }

        @Override
        public byte[] measurement() {
            return field(64, 32);
        }

        @Override
        boolean isDebug() {
            return (attributes()[0] & 2) != 0;
        }

        /** In the order in which Intel's documents print it, which is big-endian. */
        byte[] miscSelect() {
            return org.bouncycastle.util.Arrays.reverse(field(16, 4));
        }

        byte[] attributes() {
            return field(48, 16);
        }

        byte[] signer() {
            return field(128, 32);
        }

        int product() {
            return numbers().getChar(256);
        }

        int version() {
            return numbers().getChar(258);
        }
    }

    static final class Tdx extends Report {
        static final int BYTES = 584;

        private static final long UNDER_DEBUG = 0xFF;
        private static final long SEPT_VE_DISABLE = 1L << 28;
        private static final long MIGRATABLE = 1L << 29;

        Tdx(byte[] bytes) {
            super(bytes);
        }

        /** MRTD covers only the firmware. The kernel and all above it are in the four RTMRs. */
        @Override
        public byte[] measurement() {
            return sha256(field(136, 48), field(328, 4 * 48));
        }

        @Override
        boolean isDebug() {
            return (attributes() & UNDER_DEBUG) != 0;
        }

        /** Whether the host can neither inject faults on private pages nor move the VM to a machine of its choice. */
        boolean isIsolated() {
            return (attributes() & (SEPT_VE_DISABLE | MIGRATABLE)) == SEPT_VE_DISABLE;
        }

        byte[] tcbVersions() {
            return field(0, 16);
        }

        byte[] moduleSigner() {
            return field(64, 48);
        }

        byte[] moduleAttributes() {
            return field(112, 8);
        }

        private long attributes() {
            return numbers().getLong(120);
        }
    }
}
