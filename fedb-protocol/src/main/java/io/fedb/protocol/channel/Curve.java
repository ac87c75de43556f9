package io.fedb.protocol.channel;

import java.security.InvalidKeyException;
import java.security.SecureRandom;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.agreement.ECDHBasicAgreement;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.BigIntegers;

/** Key agreement on raw keys. */
public enum Curve {
    X25519 {
        @Override
        byte[] newPrivateKey() {
            return Keys.newIdentity();
        }

        @Override
        byte[] publicKey(byte[] privateKey) {
            return Keys.publicKey(privateKey);
        }

        @Override
        byte[] agree(byte[] privateKey, byte[] publicKey) throws InvalidKeyException {
            return Keys.agree(privateKey, publicKey);
        }
    },

    /** For SGX, whose SDK has no X25519. A public key is x and then y. */
    P256 {
        @Override
        byte[] newPrivateKey() {
            return BigIntegers.asUnsignedByteArray(
                    Keys.BYTES,
                    BigIntegers.createRandomInRange(
                            BigIntegers.ONE, domain().getN().subtract(BigIntegers.ONE), new SecureRandom()));
        }

        @Override
        byte[] publicKey(byte[] privateKey) {
            byte[] point = new FixedPointCombMultiplier()
                    .multiply(domain().getG(), BigIntegers.fromUnsignedByteArray(privateKey))
                    .getEncoded(false);
            return Arrays.copyOfRange(point, 1, point.length);
        }

        @Override
        byte[] agree(byte[] privateKey, byte[] publicKey) throws InvalidKeyException {
            ECDomainParameters domain = domain();
            ECDHBasicAgreement agreement = new ECDHBasicAgreement();
            agreement.init(new ECPrivateKeyParameters(BigIntegers.fromUnsignedByteArray(privateKey), domain));
            try {
                ECPublicKeyParameters theirs = new ECPublicKeyParameters(
                        domain.getCurve().decodePoint(Arrays.prepend(publicKey, UNCOMPRESSED)), domain);
                return BigIntegers.asUnsignedByteArray(Keys.BYTES, agreement.calculateAgreement(theirs));
            } catch (IllegalArgumentException e) {
                throw new InvalidKeyException(e);
            }
        }
    };

    private static final byte UNCOMPRESSED = 4;

    abstract byte[] newPrivateKey();

    abstract byte[] publicKey(byte[] privateKey);

    abstract byte[] agree(byte[] privateKey, byte[] publicKey) throws InvalidKeyException;

    private static ECDomainParameters domain() {
        X9ECParameters parameters = CustomNamedCurves.getByName("P-256");
        return new ECDomainParameters(parameters);
    }
}
