package io.fedb.attestation;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.cert.X509CertificateHolder;

/**
 * What a PCK certificate says of its processor.
 *
 * @param family the FMSPC, which names the TCB information that applies
 * @param components the security versions of the 16 parts of the processor's TCB
 * @param authority which of Intel's two issued the certificate: "processor" or "platform"
 */
record Platform(String family, String pce, List<Integer> components, int pceVersion, String authority) {
    static final String EXTENSION = "1.2.840.113741.1.13.1";

    static Platform of(X509CertificateHolder certificate) {
        return Rejection.decoding("the PCK certificate", () -> {
            Map<String, ASN1Encodable> fields = fields(certificate
                    .getExtension(new ASN1ObjectIdentifier(EXTENSION))
                    .getParsedValue());
            Map<String, ASN1Encodable> tcb = fields(requireNonNull(fields.get(EXTENSION + ".2")));
            List<Integer> versions = IntStream.rangeClosed(1, 17)
                    .mapToObj(i -> ASN1Integer.getInstance(tcb.get(EXTENSION + ".2." + i))
                            .intValueExact())
                    .toList();
            return new Platform(
                    hex(fields, ".4"),
                    hex(fields, ".3"),
                    versions.subList(0, 16),
                    versions.get(16),
                    certificate.getIssuer().toString().contains("Platform") ? "platform" : "processor");
        });
    }

    private static Map<String, ASN1Encodable> fields(ASN1Encodable pairs) {
        Map<String, ASN1Encodable> fields = new HashMap<>();
        for (ASN1Encodable item : ASN1Sequence.getInstance(pairs)) {
            ASN1Sequence pair = ASN1Sequence.getInstance(item);
            fields.put(ASN1ObjectIdentifier.getInstance(pair.getObjectAt(0)).getId(), pair.getObjectAt(1));
        }
        return fields;
    }

    private static String hex(Map<String, ASN1Encodable> fields, String arc) {
        return HexFormat.of()
                .withUpperCase()
                .formatHex(
                        ASN1OctetString.getInstance(fields.get(EXTENSION + arc)).getOctets());
    }
}
