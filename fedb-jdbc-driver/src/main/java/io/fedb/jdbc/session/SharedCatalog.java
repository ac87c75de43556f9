package io.fedb.jdbc.session;

import static java.util.stream.Collectors.toSet;

import io.fedb.jdbc.metrics.Counter;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Message;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.CatalogFormat;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database's committed catalog, on lease from the server, for all of this process's connections to it. */
final class SharedCatalog {
    private static final Map<String, SharedCatalog> BY_DATABASE = new ConcurrentHashMap<>();

    private record Lease(Schema schema, SessionKeys.@Nullable Ring ring, long revision, long expiry) {}

    private final long driver = new SecureRandom().nextLong();
    private final History history = new History();
    private final Retirements retirements = new Retirements();
    private volatile Lease lease = new Lease(new Schema(Catalog.EMPTY, List.of()), null, 0, System.nanoTime());
    private Catalog newest = Catalog.EMPTY;
    private long revocations;

    private SharedCatalog() {}

    static SharedCatalog of(String database, byte[] ringId) {
        return BY_DATABASE.computeIfAbsent(database + HexFormat.of().formatHex(ringId), key -> new SharedCatalog());
    }

    Retirements retirements() {
        return retirements;
    }

    long driver() {
        return driver;
    }

    History.Witness witness(Channel.Recovered store) {
        return history.new Witness(store);
    }

    /** Also brings the connection's keys up to those that the catalog came with. */
    Schema schema(Wire wire, SessionKeys keys) {
        Lease current = lease;
        if (current.ring() == null || current.expiry() - System.nanoTime() <= 0) {
            return renew(wire, keys);
        }
        keys.follow(current.ring());
        return current.schema();
    }

    Schema renew(Wire wire, SessionKeys keys) {
        Lease known;
        Catalog required;
        long revocationsBefore;
        synchronized (this) {
            known = lease;
            required = newest;
            revocationsBefore = revocations;
        }
        Counter.CATALOG_RENEWALS.increment();
        long asked = System.nanoTime();
        new Extension.LeaseRequest(driver, known.revision()).write(wire.toServer());
        Extension.Lease granted = wire.answer(Extension.LEASE, Extension.Lease::read);
        byte[] sealed = granted.sealedCatalog();
        SessionKeys.Ring ring = sealed == null ? known.ring() : keys.open(granted.keyRing());
        if (ring == null) {
            throw Message.violation("the first lease has no catalog");
        }
        retirements.requireIn(ring.retirements(), asked);
        retirements.note(ring.retirements());
        keys.follow(ring);
        Schema schema = sealed == null ? known.schema() : schemaOf(ring.seal().open(sealed), granted);
        if (isBehind(schema.catalog(), required)) {
            throw History.older("the catalog of confidential columns is older than one");
        }
        wire.witness().sawCatalog(schema.catalog().era());
        synchronized (this) {
            if (revocations == revocationsBefore && schema.catalog().version() >= newest.version()) {
                newest = schema.catalog();
                lease = new Lease(
                        schema, ring, granted.revision(), asked + granted.term().toNanos());
            }
        }
        return schema;
    }

    /** Gives up the lease, and the plans, because one of this process's connections is changing tables. */
    synchronized void revoke() {
        revocations++;
        Schema old = lease.schema();
        lease = new Lease(
                new Schema(old.catalog(), old.dependents()), lease.ring(), lease.revision(), System.nanoTime());
    }

    /** Refuses from now on any catalog older than one that this process has committed. */
    synchronized void committed(Catalog catalog) {
        newest = catalog.version() > newest.version() ? catalog : newest;
    }

    /** A migration that rolled back, or one after a restore, leaves another catalog of the same version. */
    @SuppressWarnings("ReferenceEquality") // Most leases bring no catalog.
    private static boolean isBehind(Catalog given, Catalog seen) {
        return given.version() == seen.version()
                ? given != seen && !Arrays.equals(CatalogFormat.encode(given), CatalogFormat.encode(seen))
                : given.version() < seen.version();
    }

    private static Schema schemaOf(Catalog catalog, Extension.Lease granted) {
        Set<String> tables = catalog.tables().stream().map(Catalog.Table::name).collect(toSet());
        Set<String> views = catalog.views().stream().map(Catalog.View::name).collect(toSet());
        Stream<String> strays = granted.holding().stream().filter(name -> !tables.contains(name));
        return new Schema(
                catalog,
                Stream.concat(strays, granted.computing().stream())
                        .filter(name -> !views.contains(name))
                        .toList());
    }
}
