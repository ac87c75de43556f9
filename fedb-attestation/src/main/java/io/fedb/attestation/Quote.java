package io.fedb.attestation;

import static io.fedb.attestation.Rejection.require;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** The parts of an ECDSA P-256 quote, SGX's of version 3 or 4 or TDX's of version 4. Nothing in it is verified yet. */
final class Quote {
    static final int MAX_BYTES = 32 * 1024;

    private static final int HEADER_BYTES = 48;
    private static final int ECDSA_P256 = 2;
    private static final int TEE_SGX = 0;
    private static final int TEE_TDX = 0x81;
    private static final int PCK_CHAIN = 5;
    private static final int QUOTING_ENCLAVE_DATA = 6;
    private static final byte[] INTEL = HexFormat.of().parseHex("939a7233f79c4ca9940a0db3957f0607");

    final Report report;
    /** The header and the report. */
    final byte[] signed;

    final byte[] signature;
    final byte[] attestationKey;
    final Report.Sgx quotingEnclave;
    final byte[] quotingEnclaveSignature;
    final byte[] authenticationData;
    final Chain pckChain;

    private Quote(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int version = in.getChar();
        int keyType = in.getChar();
        int tee = in.getInt();
        require(
                keyType == ECDSA_P256
                        && (version == 4 ? tee == TEE_SGX || tee == TEE_TDX : version == 3 && tee == TEE_SGX),
                "the quote is not an ECDSA P-256 one of version 3 or 4");
        require(Arrays.equals(take(in.position(12), 16), INTEL), "the quoting enclave is not Intel's");
        in.position(HEADER_BYTES);
        report = tee == TEE_TDX
                ? new Report.Tdx(take(in, Report.Tdx.BYTES))
                : new Report.Sgx(take(in, Report.Sgx.BYTES));
        signed = Arrays.copyOf(bytes, in.position());

        // A TDX guest's driver may add zeros after this.
        int length = in.getInt();
        in.limit(Math.addExact(in.position(), length));
        signature = take(in, 64);
        attestationKey = take(in, 64);
        if (version == 4) {
            lastSection(in, QUOTING_ENCLAVE_DATA);
        }
        quotingEnclave = new Report.Sgx(take(in, Report.Sgx.BYTES));
        quotingEnclaveSignature = take(in, 64);
        authenticationData = take(in, in.getChar());
        lastSection(in, PCK_CHAIN);
        pckChain = new Chain("the PCK certificate", new String(take(in, in.remaining()), US_ASCII), 3);
    }

    static Quote parse(byte[] bytes) {
        require(bytes.length <= MAX_BYTES, "the quote is too long");
        return Rejection.decoding("the quote", () -> new Quote(bytes));
    }

    /** "sgx" or "tdx". */
    String technology() {
        return report instanceof Report.Tdx ? "tdx" : "sgx";
    }

    Platform platform() {
        return Platform.of(pckChain.leaf());
    }

    private static void lastSection(ByteBuffer in, int type) {
        require(
                in.getChar() == type && in.getInt() == in.remaining(),
                "the quote does not carry its PCK certificate chain");
    }

    private static byte[] take(ByteBuffer in, int size) {
        byte[] part = new byte[size];
        in.get(part);
        return part;
    }
}
