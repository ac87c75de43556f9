package io.fedb.protocol.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.SecureRandom;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.security.spec.XECPublicKeySpec;
import javax.crypto.KeyAgreement;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.bouncycastle.util.Arrays;

/** Key derivation and raw X25519 keys, as the enclave computes them. */
public final class Keys {
    /** The length of every key, secret or public. */
    public static final int BYTES = 32;

    private static final SecureRandom RANDOM = new SecureRandom();

    private Keys() {}

    /** Derives a key for one purpose. The enclave uses the purposes "check", "log" and "page". */
    public static byte[] derive(byte[] dataKey, String purpose) {
        return hkdf(dataKey, new byte[0], purpose, BYTES);
    }

    /** A public value by which an enclave recognises the data key. */
    public static byte[] check(byte[] dataKey) {
        return derive(dataKey, "check");
    }

    /** A fresh X25519 private key. */
    public static byte[] newIdentity() {
        return random();
    }

    public static byte[] random() {
        byte[] key = new byte[BYTES];
        RANDOM.nextBytes(key);
        return key;
    }

    public static byte[] publicKey(byte[] identity) {
        byte[] basePoint = new byte[BYTES];
        basePoint[0] = 9;
        try {
            return agree(identity, basePoint);
        } catch (InvalidKeyException e) {
            throw new IllegalArgumentException("not an X25519 private key", e);
        }
    }

    static byte[] hkdf(byte[] secret, byte[] salt, String purpose, int length) {
        HKDFBytesGenerator generator = new HKDFBytesGenerator(new SHA256Digest());
        generator.init(new HKDFParameters(secret, salt, ("fedb " + purpose).getBytes(UTF_8)));
        byte[] key = new byte[length];
        generator.generateBytes(key, 0, length);
        return key;
    }

    /** X25519, which refuses a public key of small order. */
    static byte[] agree(byte[] privateKey, byte[] publicKey) throws InvalidKeyException {
        if (privateKey.length != BYTES || publicKey.length != BYTES) {
            throw new InvalidKeyException("an X25519 key has " + BYTES + " bytes");
        }
        BigInteger u = new BigInteger(1, Arrays.reverse(publicKey)).clearBit(255);
        try {
            KeyFactory factory = KeyFactory.getInstance("X25519");
            KeyAgreement agreement = KeyAgreement.getInstance("X25519");
            agreement.init(factory.generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, privateKey)));
            agreement.doPhase(factory.generatePublic(new XECPublicKeySpec(NamedParameterSpec.X25519, u)), true);
            return agreement.generateSecret();
        } catch (InvalidKeyException e) {
            throw e;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no X25519", e);
        }
    }
}
