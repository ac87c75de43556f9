package io.fedb.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Date;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Stands in for a processor and for Intel, under a root of its own. It makes the quotes that no sample shows. */
@SuppressWarnings({"JavaUtilDate", "ByteBufferBackingArray", "ArrayRecordComponent", "TimeInStaticInitializer"})
final class MockPlatform {
    static final String FAMILY = "00AA00000000";

    private static final String SGX_FIELDS = "1.2.840.113741.1.13.1";
    private static final Instant FROM = Instant.now().minus(Duration.ofDays(1));
    private static final Instant UNTIL = Instant.now().plus(Duration.ofDays(1));

    private record Holder(String name, KeyPair keys, byte[] certificate, String chain) {}

    /** What the collateral says; tests change these. */
    String status = "UpToDate";

    String quotingEnclaveStatus = "UpToDate";
    int leastComponentVersion = 5;
    String revoked = "nobody";

    private final Holder root = issue("root", null);
    private final Holder authority = issue("authority", root);
    private final Holder processor = issue("processor", authority);
    private final Holder signer = issue("signer", root);
    private final KeyPair attestationKey = newKeys();

    MockPlatform() throws Exception {}

    String root() throws Exception {
        return HexFormat.of().formatHex(sha256(root.certificate()));
    }

    /** A report of an acceptable enclave, whose measurement and signer are zeros. */
    static ByteBuffer sgxReport(byte[] data) {
        return little(384).putChar(256, (char) 0xFEDB).putChar(258, (char) 3).put(320, data);
    }

    /** A report of an acceptable VM, whose registers are zeros. */
    static ByteBuffer tdxReport(byte[] data) {
        byte[] versions = new byte[16];
        Arrays.fill(versions, 2, 16, (byte) 5);
        versions[0] = 4;
        versions[1] = 1;
        return little(584).put(0, versions).putLong(120, 1 << 28).put(520, data);
    }

    byte[] quote(ByteBuffer report) throws Exception {
        ByteBuffer quote = little(8192).putChar((char) 4).putChar((char) 2);
        quote.putInt(report.capacity() == 384 ? 0 : 0x81).putInt(0);
        quote.put(HexFormat.of().parseHex("939a7233f79c4ca9940a0db3957f0607"))
                .position(48)
                .put(report.array());
        byte[] signature = sign(attestationKey, Arrays.copyOf(quote.array(), quote.position()));
        byte[] encoded = attestationKey.getPublic().getEncoded();
        byte[] point = Arrays.copyOfRange(encoded, encoded.length - 64, encoded.length);
        byte[] quotingEnclave = sgxReport(sha256(point)).array();
        byte[] chain = processor.chain().getBytes(UTF_8);
        int certification = 384 + 64 + 2 + 6 + chain.length;
        quote.putInt(128 + 6 + certification)
                .put(signature)
                .put(point)
                .putChar((char) 6)
                .putInt(certification);
        quote.put(quotingEnclave).put(sign(processor.keys(), quotingEnclave)).putChar((char) 0);
        quote.putChar((char) 5).putInt(chain.length).put(chain);
        return Arrays.copyOf(quote.array(), quote.position());
    }

    String collateral(boolean tdx) throws Exception {
        String components =
                Collections.nCopies(16, "{'svn':" + leastComponentVersion + "}").toString();
        JsonObject collateral = new JsonObject();
        collateral.addProperty("root_ca_crl", revocationList(root));
        collateral.addProperty("pck_crl", revocationList(authority));
        addDocument(collateral, "tcb_info", """
                'id':'%s', 'version':3, 'tcbType':0, 'fmspc':'%s', 'pceId':'0000',
                'tdxModuleIdentities':[{'id':'TDX_01', 'mrsigner':'%s', 'attributes':'%s', 'attributesMask':'%s',
                    'tcbLevels':[{'tcb':{'isvsvn':4}, 'tcbStatus':'UpToDate'}, {'tcb':{'isvsvn':3}, 'tcbStatus':'OutOfDate'}]}],
                'tcbLevels':[{'tcb':{'sgxtcbcomponents':%s, 'tdxtcbcomponents':%s, 'pcesvn':5}, 'tcbStatus':'%s'}]
                """.formatted(
                        tdx ? "TDX" : "SGX",
                        FAMILY,
                        "00".repeat(48),
                        "00".repeat(8),
                        "FF".repeat(8),
                        components,
                        components,
                        status));
        addDocument(collateral, "qe_identity", """
                'id':'%s', 'version':2, 'mrsigner':'%s', 'isvprodid':65243, 'miscselect':'00000000', 'miscselectMask':'FFFFFFFF',
                'attributes':'%s', 'attributesMask':'%s', 'tcbLevels':[{'tcb':{'isvsvn':3}, 'tcbStatus':'%s'}]
                """.formatted(
                        tdx ? "TD_QE" : "QE", "00".repeat(32), "00".repeat(16), "FF".repeat(16), quotingEnclaveStatus));
        return collateral.toString();
    }

    static byte[] sha256(byte[] bytes) throws Exception {
        return MessageDigest.getInstance("SHA-256").digest(bytes);
    }

    private void addDocument(JsonObject collateral, String member, String fields) throws Exception {
        String text = "{'issueDate':'%s', 'nextUpdate':'%s', %s}"
                .formatted(FROM, UNTIL, fields)
                .replace('\'', '"');
        collateral.addProperty(member, text);
        collateral.addProperty(
                member + "_signature", HexFormat.of().formatHex(sign(signer.keys(), text.getBytes(UTF_8))));
        collateral.addProperty(member + "_issuer_chain", signer.chain());
    }

    private String revocationList(Holder issuer) throws Exception {
        X509v2CRLBuilder list = new X509v2CRLBuilder(new X500Name("CN=" + issuer.name()), Date.from(FROM))
                .setNextUpdate(Date.from(UNTIL))
                .addCRLEntry(serial(revoked), Date.from(FROM), 0);
        return HexFormat.of().formatHex(list.build(contentSigner(issuer.keys())).getEncoded());
    }

    private static Holder issue(String name, Holder issuer) throws Exception {
        KeyPair keys = newKeys();
        X509v3CertificateBuilder builder = new JcaX509v3CertificateBuilder(
                new X500Name("CN=" + (issuer == null ? name : issuer.name())),
                serial(name),
                Date.from(FROM),
                Date.from(UNTIL),
                new X500Name("CN=" + name),
                keys.getPublic());
        builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(name.matches("root|authority")));
        builder.addExtension(new ASN1ObjectIdentifier(SGX_FIELDS), false, new DERSequence(new ASN1Encodable[] {
            field(
                    ".2",
                    new DERSequence(IntStream.rangeClosed(1, 17)
                            .mapToObj(i -> field(".2." + i, new ASN1Integer(5)))
                            .toArray(ASN1Encodable[]::new))),
            field(".3", new DEROctetString(new byte[2])),
            field(".4", new DEROctetString(HexFormat.of().parseHex(FAMILY)))
        }));
        byte[] der = builder.build(contentSigner(issuer == null ? keys : issuer.keys()))
                .getEncoded();
        String pem = "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(der)
                + "\n-----END CERTIFICATE-----\n";
        return new Holder(name, keys, der, issuer == null ? pem : pem + issuer.chain());
    }

    private static ASN1Encodable field(String arc, ASN1Encodable value) {
        return new DERSequence(new ASN1Encodable[] {new ASN1ObjectIdentifier(SGX_FIELDS + arc), value});
    }

    private static BigInteger serial(String name) {
        return new BigInteger(name.getBytes(UTF_8));
    }

    private static KeyPair newKeys() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        return generator.generateKeyPair();
    }

    private static ContentSigner contentSigner(KeyPair keys) throws Exception {
        return new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate());
    }

    private static byte[] sign(KeyPair keys, byte[] message) throws Exception {
        Signature signature = Signature.getInstance("SHA256withECDSAinP1363Format");
        signature.initSign(keys.getPrivate());
        signature.update(message);
        return signature.sign();
    }

    private static ByteBuffer little(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
