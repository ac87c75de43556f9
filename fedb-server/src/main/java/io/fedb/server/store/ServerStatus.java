package io.fedb.server.store;

import io.fedb.server.checkpoint.Checkpointer;
import io.fedb.server.collection.Collector;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a server says of itself. It passes through PostgreSQL, so of values it holds only what the database could count for
 * itself. The memory in use is not here: it would give away the lengths that padding hides.
 *
 * @param attestation what a driver's property of that name must be, or {@code none}
 * @param measurement of the last quote, unverified
 * @param starts how many enclaves this server has started
 * @param store null unless the server is {@link State#SERVING}
 */
public record ServerStatus(
        State state,
        boolean embedded,
        String mode,
        String attestation,
        @Nullable String measurement,
        long memory,
        long logSize,
        long starts,
        @Nullable Store store) {

    public enum State {
        WAITING("waiting for PostgreSQL, or taking over; the log says more"),
        STANDBY("standing by, since another server is the active one"),
        AWAITING_KEY("active, and without a key until an application connects"),
        RECOVERING("active, and loading the last checkpoint and the log"),
        SERVING("active"),
        DRAINING("shutting down, once open transactions have ended");

        private final String meaning;

        State(String meaning) {
            this.meaning = meaning;
        }

        /** A server without a key is, since only a client can bring it one. */
        public boolean isReady() {
            return this == AWAITING_KEY || this == RECOVERING || this == SERVING;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        public String meaning() {
            return meaning;
        }
    }

    /** The values are counted by partition, with those that await collection. */
    public record Store(Map<Integer, Long> values, Checkpointer.Counts checkpoints, Collector.Counts collections) {}

    public ServerStatus draining() {
        return new ServerStatus(
                State.DRAINING, embedded, mode, attestation, measurement, memory, logSize, starts, store);
    }
}
