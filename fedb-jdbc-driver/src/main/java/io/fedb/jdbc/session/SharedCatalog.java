package io.fedb.jdbc.session;

import static java.util.stream.Collectors.toSet;

import io.fedb.jdbc.key.CatalogSeal;
import io.fedb.jdbc.metrics.Counter;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.wire.Extension;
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

/** A database's committed catalog, on lease from the server, for all of this process's connections to it. */
final class SharedCatalog {
    private static final Map<String, SharedCatalog> BY_DATABASE = new ConcurrentHashMap<>();

    private record Lease(Schema schema, long revision, long expiry) {}

    private final long driver = new SecureRandom().nextLong();
    private final History history = new History();
    private final CatalogSeal seal;
    private volatile Lease lease = new Lease(new Schema(Catalog.EMPTY, List.of()), 0, System.nanoTime());
    private Catalog newest = Catalog.EMPTY;
    private long revocations;

    private SharedCatalog(CatalogSeal seal) {
        this.seal = seal;
    }

    static SharedCatalog of(String database, byte[] dataKey) {
        return BY_DATABASE.computeIfAbsent(
                database + HexFormat.of().formatHex(Keys.check(dataKey)),
                key -> new SharedCatalog(new CatalogSeal(dataKey)));
    }

    long driver() {
        return driver;
    }

    History.Witness witness(Channel.Recovered store) {
        return history.new Witness(store);
    }

    Schema schema(Wire wire) {
        Lease current = lease;
        return current.expiry() - System.nanoTime() > 0 ? current.schema() : renew(wire);
    }

    Schema renew(Wire wire) {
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
        Schema schema = sealed == null ? known.schema() : schemaOf(seal.open(sealed), granted);
        if (isBehind(schema.catalog(), required)) {
            throw History.older("the catalog of confidential columns is older than one");
        }
        wire.witness().sawCatalog(schema.catalog().era());
        synchronized (this) {
            if (revocations == revocationsBefore && schema.catalog().version() >= newest.version()) {
                newest = schema.catalog();
                lease = new Lease(
                        schema, granted.revision(), asked + granted.term().toNanos());
            }
        }
        return schema;
    }

    /** Gives up the lease, and the plans, because one of this process's connections is changing tables. */
    synchronized void revoke() {
        revocations++;
        Schema old = lease.schema();
        lease = new Lease(new Schema(old.catalog(), old.dependents()), lease.revision(), System.nanoTime());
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
