package io.fedb.jdbc.session;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Channel;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How far this process has seen a database's log go. An enclave that recovered less is refused. Thread-safe. */
final class History {
    private final Set<UUID> admitted = new HashSet<>();
    private @Nullable UUID latest;
    private long era;
    private long height;
    private boolean rolledBack;

    /** What one connection learns. */
    final class Witness {
        private final Channel.Recovered store;
        private long committed;

        Witness(Channel.Recovered store) {
            this.store = store;
            this.committed = store.height();
        }

        void sawCommit(long newHeight) {
            synchronized (History.this) {
                committed = Math.max(committed, newHeight);
                if (store.start().equals(latest)) {
                    height = Math.max(height, committed);
                }
            }
        }

        /** Fails if the database has gone back in time, unless its catalog shows that an operator has since confirmed that. */
        void sawCatalog(long catalogEra) {
            synchronized (History.this) {
                boolean confirmed = catalogEra > era;
                era = Math.max(era, catalogEra);
                rolledBack &= !confirmed;
                if (!admitted.contains(store.start())) {
                    height = confirmed ? 0 : height;
                    // It stays so, since other applications' writes would make up the height.
                    rolledBack |= store.height() < height;
                    if (rolledBack) {
                        throw older("the database's confidential values are older than those");
                    }
                    latest = store.start();
                    admitted.add(latest);
                }
                sawCommit(0);
            }
        }
    }

    static FedbException older(String what) {
        return new FedbException(
                "XX001",
                what + " that this application has seen; if the database was restored or failed over on purpose, run"
                        + " fedb confirm-restore");
    }
}
