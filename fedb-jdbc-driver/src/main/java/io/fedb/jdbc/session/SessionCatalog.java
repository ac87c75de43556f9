package io.fedb.jdbc.session;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fedb.jdbc.key.CatalogSeal;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Message;
import io.fedb.sql.catalog.Catalog;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog as one connection sees it: the committed one, or its own while its transaction is changing tables. */
final class SessionCatalog {
    private final SharedCatalog shared;
    private final SessionKeys keys;
    private final Wire wire;
    private final SideQueries database;

    /** What the open transaction has done to tables; null if nothing. */
    private @Nullable Changes changes;

    /** That by which the last statement was sent. */
    private Catalog relied = Catalog.EMPTY;

    private static final class Changes {
        /** The newest catalog under the lock. */
        Catalog locked = Catalog.EMPTY;

        /** That of the key ring under the lock. */
        @Nullable
        CatalogSeal seal;
        /** The catalog that the transaction stored, if it did. */
        @Nullable
        Catalog stored;
        /** It has confidential columns, keys or checks that {@link #refuseReach} has not looked at. */
        boolean addedRules;
        /** A rollback to a savepoint may have undone the storing. */
        boolean stale;
        /** Something was seen that may have kept the stored catalog from committing. */
        boolean inDoubt;

        @Nullable
        Schema base;

        @Nullable
        Schema own;
    }

    SessionCatalog(SharedCatalog shared, SessionKeys keys, Wire wire, SideQueries database) {
        this.shared = shared;
        this.keys = keys;
        this.wire = wire;
        this.database = database;
    }

    @SuppressWarnings("ReferenceEquality") // A schema stands for its cache of plans.
    Schema schema() {
        Schema committed = shared.schema(wire, keys);
        Changes open = changes;
        if (open == null) {
            relied = committed.catalog();
            return committed;
        }
        Catalog stored = stored(open);
        if (open.own == null || open.base != committed) {
            Catalog newest =
                    stored != null && stored.version() > committed.catalog().version() ? stored : committed.catalog();
            open.base = committed;
            open.own = committed.changedTo(newest);
        }
        relied = open.own.catalog();
        return open.own;
    }

    /** Whether another transaction has made a column confidential or plain since the last statement was sent. */
    boolean wasOvertaken() {
        if (changes != null) {
            return false;
        }
        Catalog now = shared.schema(wire, keys).catalog();
        return now.version() > relied.version() && !columns(now).equals(columns(relied));
    }

    /** Notes a statement that may change tables. Plans made from now on are this connection's alone. */
    void noteSchemaChange() {
        open().own = null;
    }

    void notePossibleRollback() {
        if (changes != null) {
            changes.stale = true;
            changes.own = null;
        }
    }

    /** Keeps other transactions from changing the catalog, and returns the newest. */
    Catalog lock() {
        database.query("SELECT fedb.lock_catalog()");
        long asked = System.nanoTime();
        Read read = read();
        Catalog newest = read.catalog();
        if (newest.version() < schema().catalog().version()) {
            throw new FedbException("40001", "confidential tables or keys have changed since this transaction began");
        }
        keys.requireCurrent(read.ring(), asked);
        open().locked = newest;
        open().seal = read.ring().seal();
        return newest;
    }

    void store(Catalog next) {
        Changes open = open();
        byte[] sealed = requireNonNull(open.seal).seal(next);
        Set<Catalog.Table> kept = Set.copyOf(next.tables());
        List<Integer> changed = open.locked.tables().stream()
                .filter(table -> !kept.contains(table))
                .flatMap(table -> table.columns().stream().map(Catalog.Column::partition))
                .distinct()
                .toList();
        wire.conversation()
                .send(
                        new Extension.StoreCatalog(shared.driver(), next.version(), sealed, changed),
                        Conversation.SILENT);
        wire.awaitReplies();
        shared.revoke();
        open.addedRules |= !rules(open.locked).containsAll(rules(next));
        open.locked = next;
        open.stored = next;
        open.stale = false;
        open.own = null;
    }

    /** Fails DDL whose new or renamed columns, keys or checks would be in reach of views, routines or triggers that already exist. */
    void refuseReach() {
        if (changes == null || !changes.addedRules) {
            return;
        }
        changes.addedRules = false;
        List<String> known = schema().dependents();
        Set<String> views =
                schema().catalog().views().stream().map(Catalog.View::name).collect(toSet());
        List<String> reaching = database.query("SELECT * FROM fedb.computing()").stream()
                .map(row -> String.valueOf(row.get(0)))
                .filter(name -> !known.contains(name) && !views.contains(name))
                .toList();
        if (!reaching.isEmpty()) {
            throw FedbException.unsupported(
                    "a new or renamed confidential column, key or CHECK is not supported while these name its table, or have"
                            + " a trigger, policy or default that does: " + String.join(", ", reaching));
        }
    }

    void observe(Message message) {
        if (message.type() == Backend.ERROR && ErrorResponse.read(message).meansStalePlan()) {
            shared.revoke();
        }
        Changes open = changes;
        if (open == null) {
            return;
        }
        if (message.type() == Backend.ERROR) {
            open.inDoubt = true;
        } else if (message.type() == Backend.COMMAND_COMPLETE) {
            String tag = message.rewind().string();
            open.inDoubt |= tag.equals("ROLLBACK") || tag.equals("PREPARE TRANSACTION");
        } else if (message.type() == Backend.READY
                && Backend.isIdle(message)
                && wire.conversation().isQuiet()) {
            changes = null;
            if (open.stored != null && !open.inDoubt) {
                shared.committed(open.stored);
            }
            shared.revoke();
        }
    }

    /** What code inside PostgreSQL must keep away from, by table. */
    private static Set<List<Object>> rules(Catalog catalog) {
        return catalog.tables().stream()
                .flatMap(table -> Stream.<Stream<?>>of(
                                table.columns().stream().map(Catalog.Column::name),
                                table.keys().stream().map(Catalog.Key::columns),
                                table.checks().stream())
                        .flatMap(rules -> rules.map(rule -> List.<Object>of(table.qualifiedName(), rule))))
                .collect(toSet());
    }

    private static Set<List<Object>> columns(Catalog catalog) {
        return catalog.tables().stream()
                .flatMap(table ->
                        table.columns().stream().map(column -> List.<Object>of(table.qualifiedName(), column.name())))
                .collect(toSet());
    }

    private Changes open() {
        if (changes == null) {
            changes = new Changes();
        }
        return changes;
    }

    private @Nullable Catalog stored(Changes open) {
        if (open.stale && open.stored != null) {
            long asked = System.nanoTime();
            Read read = read();
            keys.requireCurrent(read.ring(), asked);
            open.stored = read.catalog();
            open.own = null;
            open.stale = false;
        }
        return open.stored;
    }

    private record Read(SessionKeys.Ring ring, Catalog catalog) {}

    private Read read() {
        List<@Nullable String> row = database
                .query(
                        "SELECT pg_catalog.encode(fedb.read_key_ring(), 'hex'), pg_catalog.encode(fedb.read_catalog(), 'hex')")
                .stream()
                .filter(found -> found.size() == 2 && found.get(0) != null && found.get(1) != null)
                .findAny()
                .orElseThrow(() -> new FedbException("XX001", "the catalog of confidential columns is missing"));
        SessionKeys.Ring ring = keys.open(HexFormat.of().parseHex(String.valueOf(row.get(0))));
        return new Read(ring, ring.seal().open(HexFormat.of().parseHex(String.valueOf(row.get(1)))));
    }
}
