package io.fedb.jdbc.session;

import io.fedb.protocol.FedbException;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The retirements of a database's keys that this process has seen. No confirmation undoes one, since the holder of the
 * retired key could forge that. Thread-safe.
 */
final class Retirements {
    private final Map<String, Long> seenAt = new ConcurrentHashMap<>();

    void note(Set<String> fingerprints) {
        fingerprints.forEach(fingerprint -> seenAt.putIfAbsent(fingerprint, System.nanoTime()));
    }

    /** An answer cannot be expected to have those that were seen after it was asked for. */
    void requireIn(Set<String> ring, long asked) {
        requireIn(
                ring,
                seenAt.entrySet().stream()
                        .filter(seen -> asked - seen.getValue() > 0)
                        .map(Map.Entry::getKey)
                        .toList());
    }

    static void requireIn(Set<String> ring, Collection<String> known) {
        if (!ring.containsAll(known)) {
            throw new FedbException(
                    "XX001",
                    "the database offers a key that this application has seen retired; if it was restored on purpose,"
                            + " restart the application");
        }
    }
}
