package io.fedb.jdbc.key;

import static java.util.stream.Collectors.toSet;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.bouncycastle.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A database's keys, in clear. Only a master key opens them, and closing wipes them. Not thread-safe. */
public final class KeyRing implements AutoCloseable {
    public enum Kind {
        MASTER(100),
        DATA(8),
        TAG(8);

        /** How many may be in force at once. */
        private final int limit;

        Kind(int limit) {
            this.limit = limit;
        }

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One key, without its secret. Those of format 1 were made at the epoch, for all that is known. */
    public record Key(
            Kind kind,
            int number,
            String note,
            Instant made,
            @Nullable Instant retired) {
        public String name() {
            return kind.word() + "-" + number;
        }
    }

    /**
     * A key with its material. That of a retired key is a random witness, which shows whoever has seen it that a later
     * ring comes from someone who was still trusted afterwards.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Entry(Key key, byte[] material) {}

    private static final int FINGERPRINT_BYTES = 12;

    private final byte[] id;
    private final List<Entry> entries;
    private final int holder;
    private byte[] secret;
    private int revision;

    KeyRing(byte[] id, int revision, byte[] secret, List<Entry> entries, int holder) {
        this.id = id;
        this.revision = revision;
        this.secret = secret;
        this.entries = new ArrayList<>(entries);
        this.holder = holder;
    }

    /** For a new database. It needs a master key before it is sealed. */
    public static KeyRing generate() {
        KeyRing ring = new KeyRing(Keys.random(), 0, Keys.random(), List.of(), 1);
        ring.addDataKey();
        ring.addTagKey(0, -1);
        return ring;
    }

    /** Format 1 has one key, from which all others are derived. */
    static KeyRing ofFormat1(byte[] dataKey) {
        KeyRing ring = new KeyRing(Keys.check(dataKey), 0, dataKey.clone(), List.of(), 1);
        ring.add(Kind.DATA, "", Instant.EPOCH, dataKey.clone());
        ring.add(Kind.TAG, "", Instant.EPOCH, tagMaterial(0, Keys.derive(dataKey, "tag")));
        return ring;
    }

    /** Public, and the same for as long as the database lives. */
    public byte[] id() {
        return id.clone();
    }

    /** Rises with each change. It is 0 for a database of format 1, whose master key has no entry yet. */
    public int revision() {
        return revision;
    }

    /** The number of the master key that opened this. */
    public int holder() {
        return holder;
    }

    /** By kind and number. */
    public List<Key> keys() {
        return entries.stream()
                .map(Entry::key)
                .sorted(Comparator.comparing(Key::kind).thenComparing(Key::number))
                .toList();
    }

    /** Those that are not retired, oldest first. */
    public List<Key> inForce(Kind kind) {
        return live(kind).stream().map(Entry::key).toList();
    }

    public Key newest(Kind kind) {
        List<Key> keys = inForce(kind);
        return keys.get(keys.size() - 1);
    }

    /** Oldest first. They are wiped with the ring. */
    public List<byte[]> dataKeys() {
        return live(Kind.DATA).stream().map(Entry::material).toList();
    }

    /** Each is the number of the first unique key that it is for (4), and a secret. They are wiped with the ring. */
    public List<byte[]> tagKeys() {
        return live(Kind.TAG).stream().map(Entry::material).toList();
    }

    /** The key that the enclave uses for this unique key's tags. */
    public Key tagKeyOf(int uniqueKey) {
        NavigableMap<Integer, Key> byFirst = new TreeMap<>();
        live(Kind.TAG)
                .forEach(tag -> byFirst.put(ByteBuffer.wrap(tag.material()).getInt(), tag.key()));
        Map.Entry<Integer, Key> found = byFirst.floorEntry(uniqueKey);
        return (found == null ? byFirst.firstEntry() : found).getValue();
    }

    /** The public check value of the newest data key. */
    public byte[] keyCheck() {
        List<byte[]> keys = dataKeys();
        return Keys.check(keys.get(keys.size() - 1));
    }

    /** Each revision has its own, which no enclave is given. */
    public CatalogSeal catalogSeal() {
        return new CatalogSeal(secret);
    }

    /** The fingerprints of all retirements. */
    public Set<String> retirements() {
        return keys().stream()
                .filter(key -> key.retired() != null)
                .map(this::fingerprint)
                .collect(toSet());
    }

    /** Of a retired key's retirement. */
    public String fingerprint(Key retired) {
        byte[] digest = Keys.derive(entries.get(indexOf(retired)).material(), "retirement");
        return HexFormat.of().formatHex(digest, 0, FINGERPRINT_BYTES);
    }

    public Key addMasterKey(ClientKey master, String note) {
        return add(Kind.MASTER, note, Instant.now(), master.enrol(id));
    }

    /** Gives the master key of a database of format 1 its entry, which the ring needs before it is sealed. */
    public void adopt(ClientKey opener) {
        if (inForce(Kind.MASTER).isEmpty()) {
            add(Kind.MASTER, "", Instant.EPOCH, opener.enrol(id));
        }
    }

    public Key addDataKey() {
        return add(Kind.DATA, "", Instant.now(), Keys.random());
    }

    /** It is for the unique keys from this number on. One that exists would no longer find its own tags. */
    public Key addTagKey(int firstUniqueKey, int highestInUse) {
        int highest = tagKeys().stream()
                .mapToInt(older -> ByteBuffer.wrap(older).getInt())
                .reduce(highestInUse, Math::max);
        if (firstUniqueKey <= highest) {
            throw new FedbException("XX001", "the sequence fedb.key_id has gone back; set it above " + highest);
        }
        return add(Kind.TAG, "", Instant.now(), tagMaterial(firstUniqueKey, Keys.random()));
    }

    /** Forgets the key's secret. The caller has made sure that nothing needs it. */
    public Key retire(Key key) {
        Key retired = new Key(key.kind(), key.number(), key.note(), key.made(), Instant.now());
        Arrays.clear(
                entries.set(indexOf(key), new Entry(retired, Keys.random())).material());
        return retired;
    }

    /** Makes this the next revision, and gives it sealed for each master key in force. */
    public byte[] seal() {
        Arrays.clear(secret);
        secret = Keys.random();
        revision++;
        return SealedRing.seal(id, revision, secret, entries, live(Kind.MASTER));
    }

    @Override
    public void close() {
        Arrays.clear(secret);
        entries.forEach(entry -> Arrays.clear(entry.material()));
    }

    private Key add(Kind kind, String note, Instant made, byte[] material) {
        if (live(kind).size() >= kind.limit) {
            throw new FedbException(
                    "54000", "a database can have at most " + kind.limit + " " + kind.word() + " keys; retire one");
        }
        long earlier = keys().stream().filter(key -> key.kind() == kind).count();
        Key key = new Key(kind, (int) earlier + 1, note, made, null);
        entries.add(new Entry(key, material));
        return key;
    }

    private List<Entry> live(Kind kind) {
        return entries.stream()
                .filter(entry -> entry.key().kind() == kind && entry.key().retired() == null)
                .toList();
    }

    private int indexOf(Key key) {
        return entries.stream().map(Entry::key).toList().indexOf(key);
    }

    private static byte[] tagMaterial(int firstUniqueKey, byte[] key) {
        byte[] material = ByteBuffer.allocate(Integer.BYTES + key.length)
                .putInt(firstUniqueKey)
                .put(key)
                .array();
        Arrays.clear(key);
        return material;
    }
}
