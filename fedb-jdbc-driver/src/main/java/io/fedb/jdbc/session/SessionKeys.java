package io.fedb.jdbc.session;

import io.fedb.jdbc.key.CatalogSeal;
import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.wire.Extension;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Supplier;

/** Keeps a connection's part of the enclave supplied with the database's newest keys, and holds none of them itself. */
final class SessionKeys {
    /** What is kept of a key ring that has been opened. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Ring(byte[] stored, int revision, CatalogSeal seal, Set<String> retirements) {
        Ring(byte[] stored, KeyRing opened) {
            this(stored, opened.revision(), opened.catalogSeal(), opened.retirements());
        }
    }

    private final Supplier<ClientKey> keyFile;
    private final Wire wire;
    private final Channel channel;
    private final Retirements retirements;
    private final byte[] id;
    private final Channel.Recovered store;
    private Ring given;

    /** Unlocks the session. The ring is the answer to a request made at the {@link System#nanoTime} {@code asked}. */
    SessionKeys(
            Supplier<ClientKey> keyFile,
            Wire wire,
            Channel channel,
            Retirements retirements,
            byte[] stored,
            KeyRing opened,
            long asked) {
        this.keyFile = keyFile;
        this.wire = wire;
        this.channel = channel;
        this.retirements = retirements;
        this.id = opened.id();
        retirements.requireIn(opened.retirements(), asked);
        retirements.note(opened.retirements());
        this.store = unlock(opened);
        this.given = new Ring(stored, opened);
    }

    Channel.Recovered store() {
        return store;
    }

    /** Catches up with a ring that another connection has opened. */
    void follow(Ring known) {
        if (known.revision() > given.revision()) {
            open(known.stored());
        }
    }

    /** Reads the key file again if the ring is not the last one, and gives the enclave a newer ring's keys. */
    Ring open(byte[] stored) {
        if (Arrays.equals(stored, given.stored())) {
            return given;
        }
        try (ClientKey key = keyFile.get();
                KeyRing opened = key.open(stored)) {
            if (!Arrays.equals(opened.id(), id)) {
                throw new FedbException("28000", "the key file now belongs to another database");
            }
            Ring ring = new Ring(stored, opened);
            if (ring.revision() > given.revision()) {
                Retirements.requireIn(ring.retirements(), given.retirements());
                unlock(opened);
                given = ring;
            }
            return ring;
        }
    }

    /** Fails if the ring lacks a retirement that this process knew of when it asked. */
    void requireCurrent(Ring ring, long asked) {
        retirements.requireIn(ring.retirements(), asked);
    }

    private Channel.Recovered unlock(KeyRing ring) {
        new Extension.Unlock(ring.holder(), channel.sealKeys(ring.dataKeys(), ring.tagKeys())).write(wire.toServer());
        return wire.answer(Extension.UNLOCK, answer -> channel.openRecovered(answer.rest()));
    }
}
