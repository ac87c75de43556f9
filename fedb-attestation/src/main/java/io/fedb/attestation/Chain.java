package io.fedb.attestation;

import static io.fedb.attestation.Rejection.decoding;
import static io.fedb.attestation.Rejection.require;

import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.cert.X509CRLHolder;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.bouncycastle.operator.ContentVerifierProvider;
import org.bouncycastle.operator.DefaultDigestAlgorithmIdentifierFinder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.bc.BcECContentVerifierProviderBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Certificates from a leaf up to the root. Intel's chains have fixed lengths, which keeps a leaf to its own role. */
final class Chain {
    private final String name;
    private final List<X509CertificateHolder> certificates = new ArrayList<>();

    Chain(String name, String pem, int length) {
        this.name = name;
        try (PemReader reader = new PemReader(new StringReader(pem))) {
            for (PemObject block; (block = decoding(name, reader::readPemObject)) != null; ) {
                byte[] der = block.getContent();
                certificates.add(decoding(name, () -> new X509CertificateHolder(canonical(der))));
            }
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        require(certificates.size() == length, name + " does not have a chain of " + length);
    }

    X509CertificateHolder leaf() {
        return certificates.get(0);
    }

    /** Takes the revocation lists of the issuers, from the leaf's up to the root's. */
    void verify(String rootFingerprint, List<String> hexLists, Validity validity) throws Exception {
        X509CertificateHolder root = certificates.get(certificates.size() - 1);
        require(
                HexFormat.of().formatHex(Report.sha256(root.getEncoded())).equals(rootFingerprint),
                name + " does not lead to the trusted root");
        for (int i = certificates.size() - 2; i >= 0; i--) {
            X509CertificateHolder subject = certificates.get(i);
            X509CertificateHolder issuer = certificates.get(i + 1);
            require(
                    isAuthority(issuer)
                            && isAuthority(subject) == i > 0
                            && subject.isSignatureValid(verifierOf(issuer)),
                    name + " has a broken chain");
            X509CRLHolder revoked = new X509CRLHolder(canonical(HexFormat.of().parseHex(hexLists.get(i))));
            require(
                    revoked.isSignatureValid(verifierOf(issuer)),
                    "a revocation list is not from the issuer of " + name);
            validity.check(
                    "a revocation list",
                    revoked.getThisUpdate().toInstant(),
                    revoked.getNextUpdate().toInstant());
            require(revoked.getRevokedCertificate(subject.getSerialNumber()) == null, name + " is revoked");
        }
        for (X509CertificateHolder certificate : certificates) {
            validity.check(
                    name,
                    certificate.getNotBefore().toInstant(),
                    certificate.getNotAfter().toInstant());
        }
    }

    boolean signed(byte[] message, byte[] signature) throws IOException {
        return signed(PublicKeyFactory.createKey(leaf().getSubjectPublicKeyInfo()), message, signature);
    }

    /** ECDSA with SHA-256, the signature being r and s in 32 bytes each. */
    static boolean signed(AsymmetricKeyParameter key, byte[] message, byte[] signature) {
        ECDSASigner verifier = new ECDSASigner();
        verifier.init(false, key);
        return signature.length == 64
                && verifier.verifySignature(
                        Report.sha256(message),
                        new BigInteger(1, signature, 0, 32),
                        new BigInteger(1, signature, 32, 32));
    }

    /** Bouncy Castle checks signatures on its own encoding, which would hide a change to the bytes. */
    private byte[] canonical(byte[] der) throws IOException {
        require(
                Arrays.equals(der, ASN1Primitive.fromByteArray(der).getEncoded(ASN1Encoding.DER)),
                name + " is not in DER");
        return der;
    }

    private static boolean isAuthority(X509CertificateHolder certificate) {
        BasicConstraints constraints = BasicConstraints.fromExtensions(certificate.getExtensions());
        return constraints != null && constraints.isCA();
    }

    private static ContentVerifierProvider verifierOf(X509CertificateHolder issuer) throws OperatorCreationException {
        return new BcECContentVerifierProviderBuilder(new DefaultDigestAlgorithmIdentifierFinder()).build(issuer);
    }
}
