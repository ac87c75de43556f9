package io.fedb.jdbc.key;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bouncycastle.crypto.digests.TupleHash;
import org.bouncycastle.util.Arrays;

/** Keeps what was unwrapped until a minute after its last use, so that a filling pool asks scrypt or a provider once. */
final class RecentKeys {
    private static final Cache<String, byte[]> KEYS = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(1))
            .scheduler(Scheduler.systemScheduler())
            .<String, byte[]>evictionListener((digest, key, cause) -> Arrays.clear(key))
            .build();

    private RecentKeys() {}

    /** Gives a copy of what was unwrapped from these wrappings with these credentials. */
    static byte[] get(List<byte[]> credentials, List<byte[]> wrappings, Supplier<byte[]> unwrap) {
        TupleHash hash = new TupleHash(256, null);
        Stream.concat(credentials.stream(), wrappings.stream()).forEach(part -> hash.update(part, 0, part.length));
        byte[] digest = new byte[hash.getDigestSize()];
        hash.doFinal(digest, 0);
        // The copy is made under the entry's lock, since eviction wipes it.
        AtomicReference<byte[]> copy = new AtomicReference<>();
        KEYS.asMap().compute(HexFormat.of().formatHex(digest), (same, known) -> {
            byte[] key = known == null ? unwrap.get() : known;
            copy.set(key.clone());
            return key;
        });
        return requireNonNull(copy.get());
    }
}
