package io.fedb.attestation;

import static io.fedb.attestation.Rejection.require;

import java.time.Instant;
import java.util.List;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.crypto.params.ECNamedDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.util.Arrays;

/** Decides whether a quote comes from a real processor, and how current that is. */
final class QuoteVerifier {
    /** The SHA-256 of the certificate of Intel's SGX root authority. */
    static final String INTEL_ROOT = "44a0196b2b99f889b8e149e95b807a350e7424964399e885a7cbb8ccfab674d3";

    private static final ECNamedDomainParameters P256 = ECNamedDomainParameters.lookup(SECObjectIdentifiers.secp256r1);
    private static final byte UNCOMPRESSED_POINT = 4;

    private QuoteVerifier() {}

    /** Trust runs from the root to the processor's PCK, the quoting enclave, its attestation key and the report. */
    static Verdict verify(byte[] quoteBytes, String collateralJson, String root, Instant now) {
        Quote quote = Quote.parse(quoteBytes);
        return Rejection.decoding("the quote or its collateral", () -> {
            Collateral collateral = new Collateral(collateralJson);
            Validity validity = new Validity(now);
            quote.pckChain.verify(
                    root, List.of(collateral.text(Collateral.PCK_CRL), collateral.text(Collateral.ROOT_CRL)), validity);
            require(
                    quote.pckChain.signed(quote.quotingEnclave.bytes(), quote.quotingEnclaveSignature),
                    "the processor did not sign the quoting enclave's report");
            require(
                    Arrays.areEqual(
                            quote.quotingEnclave.data(),
                            Arrays.copyOf(
                                    Report.sha256(quote.attestationKey, quote.authenticationData), Report.DATA_BYTES)),
                    "the attestation key is not the quoting enclave's");
            ECPublicKeyParameters key = new ECPublicKeyParameters(
                    P256.getCurve().decodePoint(Arrays.prepend(quote.attestationKey, UNCOMPRESSED_POINT)), P256);
            require(Chain.signed(key, quote.signed, quote.signature), "the quote's signature is wrong");

            TcbStatus tcb = new TcbStatus(
                    quote,
                    collateral.document(Collateral.TCB_INFO, root, validity),
                    collateral.document(Collateral.QE_IDENTITY, root, validity));
            return new Verdict(quote.report, tcb.status(), tcb.advisories(), validity.end());
        });
    }
}
