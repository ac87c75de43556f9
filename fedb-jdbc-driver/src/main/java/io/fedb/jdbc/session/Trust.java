package io.fedb.jdbc.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.fedb.attestation.Policy;
import io.fedb.attestation.Verdict;
import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.metrics.Counter;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Curve;
import io.fedb.protocol.wire.Extension;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides whether the holder of a public key may have the data key: by a policy alone if there is one, else by enrolment. */
public final class Trust {
    private record Attested(Policy policy, String publicKey) {}

    /** A pool's connections share one quote, and get a new one each hour. */
    private static final Cache<Attested, Verdict> VERDICTS = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofHours(1))
            .maximumSize(1000)
            .build();

    private final byte[] enrolled;
    private final @Nullable Policy policy;
    private @Nullable Verdict verdict;

    public Trust(byte[] enrolled, @Nullable Policy policy) {
        this.enrolled = enrolled.clone();
        this.policy = policy;
    }

    /** What the trusted enclave proved; null if there is no policy. */
    public @Nullable Verdict verdict() {
        return verdict;
    }

    Curve curve() {
        return policy == null || policy.kind() == Policy.Kind.TDX ? Curve.X25519 : Curve.P256;
    }

    /** Gives back a key file that was read again, unless it has disowned the server, which must then get no new keys. */
    public ClientKey stillEnrolling(ClientKey key) {
        if (policy == null && !Arrays.equals(key.enrolledServer(), enrolled)) {
            key.close();
            throw new FedbException("08004", "the key file now enrols another server; connect again");
        }
        return key;
    }

    /** The function gets the server's evidence for a nonce. */
    void require(byte[] publicKey, Function<byte[], Extension.Evidence> server) {
        if (policy == null) {
            if (!Arrays.equals(publicKey, enrolled)) {
                throw new FedbException(
                        "08004",
                        "the server's enclave is not the one that this key file enrolled; use the client.key that was"
                                + " made with the server's directory, or for SGX or TDX set the property attestation");
            }
            return;
        }
        Attested attested = new Attested(policy, HexFormat.of().formatHex(publicKey));
        Verdict earlier = VERDICTS.getIfPresent(attested);
        if (earlier != null && !Instant.now().isBefore(earlier.expiry())) {
            VERDICTS.asMap().remove(attested, earlier);
        }
        verdict = VERDICTS.get(attested, same -> {
            byte[] nonce = new byte[Policy.NONCE_BYTES];
            new SecureRandom().nextBytes(nonce);
            Extension.Evidence evidence = server.apply(nonce);
            Verdict met =
                    attested.policy().verify(evidence.quote(), evidence.collateral(), publicKey, nonce, Instant.now());
            Counter.ATTESTATIONS.increment();
            return met;
        });
    }
}
