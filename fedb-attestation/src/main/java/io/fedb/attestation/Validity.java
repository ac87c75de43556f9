package io.fedb.attestation;

import static io.fedb.attestation.Rejection.require;

import java.time.Instant;

/** Checks periods against one moment, and keeps the earliest end. */
final class Validity {
    private final Instant now;
    private Instant end = Instant.MAX;

    Validity(Instant now) {
        this.now = now;
    }

    void check(String what, Instant from, Instant until) {
        require(!now.isBefore(from), what + " is not valid until " + from);
        require(now.isBefore(until), what + " expired at " + until);
        end = until.isBefore(end) ? until : end;
    }

    Instant end() {
        return end;
    }
}
