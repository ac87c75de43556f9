package io.fedb.cli;

import io.fedb.jdbc.key.KeyRing;
import io.fedb.server.store.StoredKeys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says what keeps a key from being retired. */
record KeyNeeds(KeyChange keys) {
    /** Gives null if nothing does. */
    @Nullable
    String of(KeyRing.Key key, boolean ignoreConnections) {
        if (key.kind() == KeyRing.Kind.MASTER) {
            return ofMaster(key, ignoreConnections);
        }
        if (key.equals(keys.ring().newest(key.kind()))) {
            return "it is the newest " + key.kind().word() + " key";
        }
        return key.kind() == KeyRing.Kind.DATA ? ofData(key) : ofTags(key);
    }

    /** The unique keys under other tag keys than the newest. Partitions go with their parents. */
    List<TagRotation.Stale> staleKeys() {
        KeyRing.Key newest = keys.ring().newest(KeyRing.Kind.TAG);
        return keys.catalog().tables().stream()
                .filter(table -> table.parent() == null)
                .flatMap(table -> table.keys().stream()
                        .filter(unique -> !unique.awaitsIndex()
                                && !keys.ring().tagKeyOf(unique.id()).equals(newest))
                        .map(unique -> new TagRotation.Stale(table, unique)))
                .toList();
    }

    private @Nullable String ofMaster(KeyRing.Key key, boolean ignoreConnections) {
        if (key.number() == keys.ring().holder()) {
            return "this command was run with it";
        }
        return !ignoreConnections && keys.stored().isInUse(key.number()) ? "open connections were made with it" : null;
    }

    private @Nullable String ofData(KeyRing.Key key) {
        StoredKeys.Resealing progress = keys.stored().resealing();
        if (progress.finished() <= key.number()) {
            return progress.waitingFor() == null
                    ? "the store is not yet sealed anew; fedb keys rotate data finishes that"
                    : "sealing the store anew waits for " + progress.waitingFor();
        }
        KeyRing.Key oldest = keys.ring().inForce(KeyRing.Kind.DATA).get(0);
        return key.equals(oldest) ? null : oldest.name() + " must be retired first";
    }

    private @Nullable String ofTags(KeyRing.Key key) {
        List<String> users = keys.catalog().tables().stream()
                .flatMap(table -> table.keys().stream()
                        .filter(unique -> keys.ring().tagKeyOf(unique.id()).equals(key))
                        .map(unique -> table.schema() + "." + table.name()))
                .distinct()
                .toList();
        return users.isEmpty()
                ? null
                : "it made the tags of " + String.join(", ", users) + "; fedb keys rotate tag replaces them";
    }
}
