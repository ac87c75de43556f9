package io.fedb.testkit;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A self-signed certificate whose only name is 127.0.0.1. */
final class LoopbackCertificate {
    private LoopbackCertificate() {}

    static void write(Path certificateFile, Path keyFile) throws IOException {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            KeyPair keys = generator.generateKeyPair();
            X500Name name = new X500Name("CN=" + LocalPostgres.HOST);
            Instant now = Instant.now();
            Date from = Date.from(now.minus(Duration.ofDays(1)));
            Date until = Date.from(now.plus(Duration.ofDays(365)));
            GeneralNames address = new GeneralNames(new GeneralName(GeneralName.iPAddress, LocalPostgres.HOST));
            writePem(
                    certificateFile,
                    new JcaX509v3CertificateBuilder(name, BigInteger.ONE, from, until, name, keys.getPublic())
                            .addExtension(Extension.subjectAlternativeName, false, address)
                            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
            writePem(keyFile, new JcaPKCS8Generator(keys.getPrivate(), null));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IOException("Cannot make a certificate", e);
        }
    }

    private static void writePem(Path file, Object content) throws IOException {
        try (JcaPEMWriter writer = new JcaPEMWriter(Files.newBufferedWriter(file))) {
            writer.writeObject(content);
        }
    }
}
