package io.fedb.jdbc.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fedb.jdbc.key.KeyFile.Block;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidParameterException;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.Strings;
import org.jspecify.annotations.Nullable;

/** A key file: the way to a master key, and the public key of the one server that may be given the data keys. */
public final class ClientKey implements AutoCloseable {
    /** The environment variable that holds the passphrase, unless it is given another way. */
    public static final String PASSPHRASE_VARIABLE = "FEDB_KEY_PASSPHRASE";

    private final Map<Block, byte[]> blocks;
    private final char[] passphrase;

    private ClientKey(Map<Block, byte[]> blocks, char[] passphrase) {
        this.blocks = blocks;
        this.passphrase = passphrase.clone();
    }

    /**
     * Makes a key file's contents.
     *
     * @param location of a provider's key; without it, a new master key is kept in the file
     * @param passphrase for the provider, or else to encrypt the new key unless it is empty
     */
    public static ClientKey generate(byte[] serverPublicKey, @Nullable String location, char[] passphrase) {
        Map<Block, byte[]> blocks = new EnumMap<>(Map.of(Block.SERVER_PUBLIC_KEY, serverPublicKey.clone()));
        if (location != null) {
            blocks.put(Block.MASTER_KEY_LOCATION, location.getBytes(UTF_8));
            blocks.put(Block.DATABASE_MARK, random(Block.DATABASE_MARK.size));
        } else if (passphrase.length == 0) {
            blocks.put(Block.MASTER_KEY, random(Keys.BYTES));
        } else {
            byte[] salt = random(KeyFile.SALT_BYTES);
            byte[] master = Keys.random();
            try (LocalMasterKey lock = LocalMasterKey.of(passphrase, salt)) {
                blocks.put(Block.ENCRYPTED_MASTER_KEY, Arrays.concatenate(salt, lock.wrap(master)));
            } finally {
                Arrays.clear(master);
            }
        }
        return new ClientKey(blocks, passphrase);
    }

    /** The passphrase is empty if none was given. It is not tried until the master key is needed. */
    public static ClientKey read(Path file, char[] passphrase) {
        return new ClientKey(KeyFile.read(file), passphrase);
    }

    public String toPem() {
        return KeyFile.text(blocks);
    }

    public byte[] enrolledServer() {
        return requireNonNull(blocks.get(Block.SERVER_PUBLIC_KEY)).clone();
    }

    public boolean needsPassphrase() {
        return !blocks.containsKey(Block.MASTER_KEY);
    }

    /** Opens a database's stored key ring. The caller closes the result. */
    public KeyRing open(byte[] stored) {
        SealedRing ring = new SealedRing(stored);
        Supplier<byte[]> unwrap = () -> withMaster(master -> unwrap(master, ring));
        byte[] found = needsPassphrase()
                ? RecentKeys.get(
                        List.of(toPem().getBytes(UTF_8), Strings.toUTF8ByteArray(passphrase), new byte[] {
                            (byte) ring.wrappedBytes()
                        }),
                        ring.wrappings(),
                        unwrap)
                : unwrap.get();
        byte[] unwrapped = Arrays.copyOfRange(found, 1, found.length);
        try {
            return ring.open(found[0], unwrapped);
        } finally {
            Arrays.clear(found);
            Arrays.clear(unwrapped);
        }
    }

    /** Makes this key's entry for the ring with this id. */
    byte[] enrol(byte[] ringId) {
        byte[] seed = Keys.random();
        byte[] marked = Arrays.concatenate(seed, ringId, mark());
        try {
            return SealedRing.masterMaterial(seed, withMaster(master -> wrapProvably(master, marked)));
        } finally {
            Arrays.clear(seed);
            Arrays.clear(marked);
        }
    }

    @Override
    public void close() {
        blocks.values().forEach(Arrays::clear);
        Arrays.fill(passphrase, ' ');
    }

    /** A recovery key that can only wrap would go unnoticed until the day that it is needed. */
    private static byte[] wrapProvably(MasterKey master, byte[] secret) throws GeneralSecurityException {
        byte[] wrapped = master.wrap(secret);
        byte[] unwrapped = master.unwrap(wrapped);
        boolean same = Arrays.areEqual(secret, unwrapped);
        Arrays.clear(unwrapped);
        if (!same) {
            throw new GeneralSecurityException("it does not unwrap what it has wrapped");
        }
        return wrapped;
    }

    /** Gives the index of this master key's wrapping, in one byte, and then what that holds. */
    private byte[] unwrap(MasterKey master, SealedRing ring) throws GeneralSecurityException {
        List<byte[]> wrappings = ring.wrappings();
        int size = ring.wrappedBytes();
        for (int seat = 0; seat < wrappings.size(); seat++) {
            byte[] marked = master.unwrap(wrappings.get(seat));
            try {
                if (marked != null
                        && marked.length >= size
                        && Arrays.areEqual(mark(), Arrays.copyOfRange(marked, size, marked.length))) {
                    return ByteBuffer.allocate(1 + size)
                            .put((byte) seat)
                            .put(marked, 0, size)
                            .array();
                }
            } finally {
                Arrays.clear(marked);
            }
        }
        throw new FedbException("28000", "the key file does not belong to this database, or its key has been retired");
    }

    private byte[] mark() {
        return blocks.getOrDefault(Block.DATABASE_MARK, new byte[0]);
    }

    private interface Use {
        byte[] apply(MasterKey master) throws GeneralSecurityException;
    }

    private byte[] withMaster(Use use) {
        byte[] stored = blocks.get(Block.MASTER_KEY_LOCATION);
        String location = stored == null ? "" : new String(stored, UTF_8);
        try (MasterKey master = stored == null ? masterInFile() : masterAt(location)) {
            return use.apply(master);
        } catch (IOException | GeneralSecurityException | ProviderException | InvalidParameterException e) {
            throw new FedbException("28000", "cannot use the master key " + location + ": " + e.getMessage(), e);
        }
    }

    private MasterKey masterInFile() {
        byte[] encrypted = blocks.get(Block.ENCRYPTED_MASTER_KEY);
        if (encrypted == null) {
            return new LocalMasterKey(requireNonNull(blocks.get(Block.MASTER_KEY)));
        }
        if (passphrase.length == 0) {
            throw new FedbException(
                    "28000",
                    "the key file needs its passphrase, in the property keyPassphrase or in " + PASSPHRASE_VARIABLE);
        }
        try (LocalMasterKey lock = LocalMasterKey.of(passphrase, Arrays.copyOf(encrypted, KeyFile.SALT_BYTES))) {
            byte[] master = lock.unwrap(Arrays.copyOfRange(encrypted, KeyFile.SALT_BYTES, encrypted.length));
            if (master == null) {
                throw new FedbException("28000", "the key file's passphrase is wrong");
            }
            MasterKey opened = new LocalMasterKey(master);
            Arrays.clear(master);
            return opened;
        }
    }

    private MasterKey masterAt(String location) throws IOException, GeneralSecurityException {
        for (MasterKeyProvider provider :
                ServiceLoader.load(MasterKeyProvider.class, ClientKey.class.getClassLoader())) {
            if (location.startsWith(provider.scheme() + ":")) {
                return provider.open(location.substring(provider.scheme().length() + 1), passphrase);
            }
        }
        throw new IOException("no MasterKeyProvider on the class path has its scheme");
    }

    private static byte[] random(int size) {
        byte[] bytes = new byte[size];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }
}
