package io.fedb.server.store;

import io.fedb.enclave.Enclave;
import io.fedb.enclave.Storage;
import io.fedb.protocol.FedbException;
import io.fedb.server.Settings;
import io.fedb.server.checkpoint.Checkpointer;
import io.fedb.server.checkpoint.PageReader;
import io.fedb.server.collection.Collector;
import io.fedb.server.store.ServerStatus.State;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One start of the enclave. It lasts as long as the server's own connection to PostgreSQL does. */
public final class Instance {
    /** What is left of a lease is lost, so a start that fails or writes little must not take much. */
    private static final long FIRST_LEASE = 1 << 12;

    private static final long LARGEST_LEASE = 1 << 20;

    private final ControlConnection control;
    private final long epoch = new SecureRandom().nextLong(1, Long.MAX_VALUE);
    private final CatalogLeases catalog;
    private final int vectorSize;
    private final Attester attester;
    private final SideLog sideLog;
    private final Enclave enclave;
    private final Checkpointer checkpointer;
    private final Collector collector;
    private final Resealer resealer;
    private final MasterKeyUsers masterKeyUsers;
    private final boolean restored;
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();
    private final AtomicLong committedHeight = new AtomicLong();

    private volatile long slotCeiling;
    private long lease = FIRST_LEASE;
    private volatile boolean lost;
    private volatile byte[] keyRing;
    private volatile @Nullable CompletableFuture<Void> recovery;

    Instance(ControlConnection control, byte[] identity, Settings settings, Executor worker) {
        Path cache = settings.get(Settings.CACHE_DIRECTORY);
        if (!Files.isDirectory(cache)) {
            throw new FedbException("F0000", "the FEDB server's cacheDirectory " + cache + " is not a directory");
        }
        this.control = control;
        this.vectorSize = settings.get(Settings.VECTOR_SIZE);
        this.attester = new Attester(settings);
        this.sideLog = new SideLog(control::openAnother, epoch);
        control.takeOver(epoch);
        control.upgrade();
        this.restored = control.one("SELECT fedb.notice_restore()", row -> row.getBoolean(1));
        this.slotCeiling = control.leaseSlots(FIRST_LEASE);
        StoredKeys.Newest keys = StoredKeys.newest(control);
        this.keyRing = keys.ring();
        this.catalog = new CatalogLeases(control, worker);
        PageReader pages = new PageReader(control::openAnother, epoch);
        Storage storage = new Storage(settings.get(Settings.MEMORY), cache, pages);
        this.enclave = Enclave.start(
                settings.core(), attester.identity(identity), keys.check(), slotCeiling - FIRST_LEASE, storage);
        this.checkpointer = new Checkpointer(
                enclave.durability(),
                pages,
                control::openAnother,
                epoch,
                settings.get(Settings.LOG_SIZE),
                () -> lost = true);
        this.collector = new Collector(
                enclave.sweeper(),
                control::openAnother,
                settings.get(Settings.COLLECTION_INTERVAL),
                checkpointer::runAndWait);
        this.resealer = new Resealer(
                enclave.durability(),
                control::openAnother,
                checkpointer::runAndWait,
                collector,
                epoch,
                settings.get(Settings.LOG_SIZE));
        this.masterKeyUsers = new MasterKeyUsers(control);
    }

    public Checkpointer checkpointer() {
        return checkpointer;
    }

    public Collector collector() {
        return collector;
    }

    public Tenure tenure() {
        return control.tenure();
    }

    public SideLog sideLog() {
        return sideLog;
    }

    public int vectorSize() {
        return vectorSize;
    }

    public Attester attester() {
        return attester;
    }

    public Enclave enclave() {
        return enclave;
    }

    public CatalogLeases catalog() {
        return catalog;
    }

    public long epoch() {
        return epoch;
    }

    public MasterKeyUsers masterKeyUsers() {
        return masterKeyUsers;
    }

    /** Fails if the schema fedb has been replaced under the enclave, as by a restore in one transaction. */
    void checkStore() {
        if (!control.isStoreOf(epoch)) {
            throw new FedbException("08006", "the schema fedb has been restored, or another server has taken over");
        }
    }

    State state() {
        CompletableFuture<Void> begun = recovery;
        if (begun == null) {
            return State.AWAITING_KEY;
        }
        return begun.isDone() && !begun.isCompletedExceptionally() ? State.SERVING : State.RECOVERING;
    }

    /** Null if the instance has just ended. */
    ServerStatus.@Nullable Store store() {
        Map<Integer, Long> values = new TreeMap<>();
        try {
            enclave.sweeper().partitions().forEach(partition -> values.put(partition.id(), partition.values()));
        } catch (FedbException stopped) {
            return null;
        }
        return new ServerStatus.Store(values, checkpointer.counts(), collector.counts());
    }

    void answerInquiries(Supplier<ServerStatus> status) {
        Inquiry.answer(control, status);
    }

    /** As it is stored. The enclave expects its newest data key, and no later lease has an older ring. */
    public byte[] keyRing() {
        return keyRing;
    }

    /** Reads the catalog and the keys again. Once a driver has brought a new data key, it seals the store under it. */
    void refresh() {
        StoredKeys.Newest keys = StoredKeys.newest(control);
        catalog.refresh();
        boolean brought = enclave.expectKey(keys.check());
        keyRing = keys.ring();
        if (brought && keys.unfinished() && state() == State.SERVING) {
            resealer.start(keys.dataKey());
        }
        masterKeyUsers.refresh();
    }

    /** Loads the last checkpoint and replays the log, once. A driver must have given the enclave its key. */
    public synchronized CompletableFuture<Void> recover() {
        if (recovery == null) {
            recovery = checkpointer.recover().thenRun(() -> collector.start(restored));
        }
        return recovery;
    }

    /** Gives the highest of the heights of the log records that have committed. */
    public long noteCommit(long height) {
        return committedHeight.accumulateAndGet(height, Math::max);
    }

    /** Makes sure that no later enclave issues a slot below this one. Call it before FIDs leave the server. */
    public void leaseUpTo(long slot) {
        if (slot > slotCeiling) {
            synchronized (control) {
                if (slot > slotCeiling) {
                    lease = Math.min(2 * lease, LARGEST_LEASE);
                    slotCeiling = control.leaseSlots(slot - slotCeiling + lease);
                }
            }
        }
    }

    /** Whether the instance has ended. The database may since have been restored, so its sessions must end too. */
    public boolean isLost() {
        return lost || tenure().isLost();
    }

    /** Has the watcher run, on any thread, when the instance ends. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    public void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }

    void close() {
        lost = true;
        watchers.forEach(Runnable::run);
        resealer.close();
        collector.close();
        checkpointer.close();
        enclave.close();
        control.close();
    }
}
