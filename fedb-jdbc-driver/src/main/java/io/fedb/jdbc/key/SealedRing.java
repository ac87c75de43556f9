package io.fedb.jdbc.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.jdbc.key.KeyRing.Entry;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;
import org.bouncycastle.util.Arrays;

/**
 * A key ring as the database stores it. docs/formats.md has the layout.
 *
 * <p>Each master key wraps a seed of its own. The ring reaches the seed's holder by HPKE, so a key that is offline gets
 * every later ring, and a retired one none. HPKE's pre-shared key, which only rings hold, shows that a key holder sent it.
 */
final class SealedRing {
    private static final byte VERSION = 2;
    private static final int FORMAT_1_BYTES = Keys.BYTES + 8;
    private static final int MOST_SEATS = 100;
    private static final String PURPOSE = "key ring";
    private static final byte[] INFO = ("fedb " + PURPOSE).getBytes(UTF_8);
    private static final List<KeyRing.Kind> KINDS = List.of(KeyRing.Kind.MASTER, KeyRing.Kind.DATA, KeyRing.Kind.TAG);

    /** What one master key needs. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Seat(byte[] wrapped, byte[] encapsulation, byte[] sealedSecret) {}

    private final byte[] stored;
    private final List<Seat> seats = new ArrayList<>();
    private final byte[] body;

    SealedRing(byte[] stored) {
        this.stored = stored;
        if (isFormat1()) {
            body = new byte[0];
            return;
        }
        try {
            ByteBuffer in = ByteBuffer.wrap(stored);
            if (in.get() != VERSION) {
                throw damaged();
            }
            for (int left = Math.min(in.getInt(), MOST_SEATS); left > 0; left--) {
                seats.add(new Seat(sized(in), sized(in), sized(in)));
            }
            body = Arrays.copyOfRange(stored, in.position(), stored.length);
        } catch (BufferUnderflowException e) {
            throw damaged();
        }
    }

    /** What the master keys have wrapped. */
    List<byte[]> wrappings() {
        return isFormat1() ? List.of(stored) : seats.stream().map(Seat::wrapped).toList();
    }

    /** How many bytes each of those holds: format 1's data key, or else a seed and the ring's id. */
    int wrappedBytes() {
        return isFormat1() ? Keys.BYTES : 2 * Keys.BYTES;
    }

    KeyRing open(int seat, byte[] unwrapped) {
        if (isFormat1()) {
            return KeyRing.ofFormat1(unwrapped);
        }
        byte[] seed = Arrays.copyOf(unwrapped, Keys.BYTES);
        byte[] id = Arrays.copyOfRange(unwrapped, Keys.BYTES, unwrapped.length);
        Seat mine = seats.get(seat);
        byte[] plain = null;
        try {
            byte[] secret = hpke().open(
                            mine.encapsulation(),
                            keyPair(seed),
                            INFO,
                            id,
                            mine.sealedSecret(),
                            voucher(seed),
                            INFO,
                            null);
            plain = gcm(secret).open(body);
            if (plain == null) {
                throw damaged();
            }
            return decode(id, secret, ByteBuffer.wrap(plain), mine.wrapped());
        } catch (InvalidCipherTextException
                | GeneralSecurityException
                | IllegalArgumentException
                | IllegalStateException e) {
            throw damaged();
        } finally {
            Arrays.clear(seed);
            Arrays.clear(plain);
        }
    }

    /** The material of a master key's entry. */
    static byte[] masterMaterial(byte[] seed, byte[] wrapped) {
        return Arrays.concatenate(hpke().serializePublicKey(keyPair(seed).getPublic()), voucher(seed), wrapped);
    }

    static byte[] seal(byte[] id, int revision, byte[] secret, List<Entry> entries, List<Entry> masters) {
        byte[] plain = encode(revision, entries);
        try {
            List<byte[]> parts = new ArrayList<>();
            parts.add(ByteBuffer.allocate(5).put(VERSION).putInt(masters.size()).array());
            for (Entry master : masters) {
                HPKE hpke = hpke();
                byte[] publicKey = Arrays.copyOf(master.material(), Keys.BYTES);
                byte[] voucher = Arrays.copyOfRange(master.material(), Keys.BYTES, 2 * Keys.BYTES);
                byte[][] sent = hpke.seal(hpke.deserializePublicKey(publicKey), INFO, id, secret, voucher, INFO, null);
                parts.addAll(List.of(sized(wrappingOf(master)), sized(sent[1]), sized(sent[0])));
            }
            parts.add(gcm(secret).seal(plain));
            return Arrays.concatenate(parts.toArray(byte[][]::new));
        } catch (InvalidCipherTextException | GeneralSecurityException e) {
            throw new IllegalStateException("cannot seal the key ring", e);
        } finally {
            Arrays.clear(plain);
        }
    }

    private boolean isFormat1() {
        return stored.length == FORMAT_1_BYTES;
    }

    private static byte[] encode(int revision, List<Entry> entries) {
        int size = entries.stream()
                .mapToInt(entry -> 29 + entry.key().note().getBytes(UTF_8).length + entry.material().length)
                .sum();
        ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + size).putInt(revision);
        for (Entry entry : entries) {
            KeyRing.Key key = entry.key();
            out.put((byte) KINDS.indexOf(key.kind()))
                    .putInt(key.number())
                    .put(sized(key.note().getBytes(UTF_8)))
                    .putLong(key.made().toEpochMilli())
                    .putLong(key.retired() == null ? 0 : key.retired().toEpochMilli())
                    .putInt(entry.material().length)
                    .put(entry.material());
        }
        return out.array();
    }

    private static KeyRing decode(byte[] id, byte[] secret, ByteBuffer in, byte[] wrapped) {
        int revision = in.getInt();
        List<Entry> entries = new ArrayList<>();
        while (in.hasRemaining()) {
            KeyRing.Key key = new KeyRing.Key(
                    KINDS.get(in.get()),
                    in.getInt(),
                    new String(sized(in), UTF_8),
                    Instant.ofEpochMilli(in.getLong()),
                    in.getLong(in.position()) == 0 ? null : Instant.ofEpochMilli(in.getLong(in.position())));
            entries.add(new Entry(key, sized(in.position(in.position() + Long.BYTES))));
        }
        Entry holder = entries.stream()
                .filter(entry -> entry.key().kind() == KeyRing.Kind.MASTER
                        && entry.key().retired() == null
                        && Arrays.areEqual(wrappingOf(entry), wrapped))
                .findAny()
                .orElseThrow(SealedRing::damaged);
        return new KeyRing(id, revision, secret, entries, holder.key().number());
    }

    private static byte[] wrappingOf(Entry master) {
        return Arrays.copyOfRange(master.material(), 2 * Keys.BYTES, master.material().length);
    }

    private static HPKE hpke() {
        return new HPKE(HPKE.mode_psk, HPKE.kem_X25519_SHA256, HPKE.kdf_HKDF_SHA256, HPKE.aead_AES_GCM256);
    }

    private static AsymmetricCipherKeyPair keyPair(byte[] seed) {
        return hpke().deriveKeyPair(Keys.derive(seed, "recipient"));
    }

    private static byte[] voucher(byte[] seed) {
        return Keys.derive(seed, "voucher");
    }

    private static Gcm gcm(byte[] secret) {
        return new Gcm(new SecretKeySpec(Keys.derive(secret, PURPOSE), "AES"), PURPOSE, null);
    }

    private static byte[] sized(byte[] bytes) {
        return ByteBuffer.allocate(Integer.BYTES + bytes.length)
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }

    private static byte[] sized(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw damaged();
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static FedbException damaged() {
        return new FedbException("XX001", "the database's key ring is not authentic; restore it from a backup");
    }
}
