package io.fedb.jdbc.key;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

/** The PEM blocks of a key file. docs/formats.md has the layout. */
final class KeyFile {
    static final int SALT_BYTES = 16;

    private static final String NOTICE =
            "FEDB client key. Whoever holds it can read the confidential columns. Without it, nobody can.\n";
    private static final long MAX_BYTES = 64 * 1024;

    enum Block {
        MASTER_KEY(Keys.BYTES),
        ENCRYPTED_MASTER_KEY(SALT_BYTES + Keys.BYTES + 8),
        MASTER_KEY_LOCATION(0),
        /** Wrapped with the data key, so that one provider's key can serve databases that must not be mistaken. */
        DATABASE_MARK(16),
        SERVER_PUBLIC_KEY(Keys.BYTES);

        /** Or 0 for any. */
        final int size;

        Block(int size) {
            this.size = size;
        }

        String label() {
            return "FEDB " + name().replace('_', ' ');
        }
    }

    private KeyFile() {}

    static Map<Block, byte[]> read(Path file) {
        Map<Block, byte[]> blocks = new EnumMap<>(Block.class);
        try (PemReader reader = new PemReader(Files.newBufferedReader(file, ISO_8859_1))) {
            for (PemObject found; Files.size(file) <= MAX_BYTES && (found = reader.readPemObject()) != null; ) {
                for (Block block : Block.values()) {
                    if (block.label().equals(found.getType())) {
                        blocks.put(block, found.getContent());
                    }
                }
            }
        } catch (NoSuchFileException e) {
            throw new FedbException("08001", "the key file " + file.toAbsolutePath() + " does not exist");
        } catch (IOException | DecoderException e) {
            throw new FedbException("08001", "cannot read the key file " + file + ": " + e);
        }
        if (!isComplete(blocks)) {
            throw new FedbException("08001", "the key file " + file + " is damaged, or is not a FEDB client.key");
        }
        return blocks;
    }

    static String text(Map<Block, byte[]> blocks) {
        StringWriter text = new StringWriter().append(NOTICE);
        try (PemWriter writer = new PemWriter(text)) {
            for (Map.Entry<Block, byte[]> block : blocks.entrySet()) {
                writer.writeObject(new PemObject(block.getKey().label(), block.getValue()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static boolean isComplete(Map<Block, byte[]> blocks) {
        long masters = Stream.of(Block.MASTER_KEY, Block.ENCRYPTED_MASTER_KEY, Block.MASTER_KEY_LOCATION)
                .filter(blocks::containsKey)
                .count();
        return masters == 1
                && blocks.containsKey(Block.SERVER_PUBLIC_KEY)
                && blocks.entrySet().stream()
                        .allMatch(block -> block.getKey().size == 0 || block.getKey().size == block.getValue().length);
    }
}
