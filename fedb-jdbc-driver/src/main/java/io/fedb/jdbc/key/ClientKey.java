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
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.Wrapper;
import org.bouncycastle.crypto.engines.AESWrapEngine;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

/** The contents of client.key: the master key, and the public key of the one server that may be given the data key. */
public final class ClientKey {
    private static final String MASTER = "FEDB MASTER KEY";
    private static final String SERVER = "FEDB SERVER PUBLIC KEY";
    private static final String NOTICE =
            "FEDB client key. Whoever holds it can read the confidential columns. Without it, nobody can.\n";
    private static final long MAX_FILE_BYTES = 64 * 1024;

    private final byte[] master;
    private final byte[] enrolledServer;

    private ClientKey(byte[] master, byte[] enrolledServer) {
        this.master = master;
        this.enrolledServer = enrolledServer;
    }

    public static ClientKey generate(byte[] serverPublicKey) {
        return new ClientKey(randomKey(), serverPublicKey.clone());
    }

    public static ClientKey read(Path file) {
        Map<String, byte[]> blocks = new HashMap<>();
        try (PemReader reader = new PemReader(Files.newBufferedReader(file, ISO_8859_1))) {
            for (PemObject block; Files.size(file) <= MAX_FILE_BYTES && (block = reader.readPemObject()) != null; ) {
                blocks.put(block.getType(), block.getContent());
            }
        } catch (NoSuchFileException e) {
            throw new FedbException("08001", "the key file " + file + " does not exist");
        } catch (IOException | DecoderException e) {
            throw new FedbException("08001", "cannot read the key file " + file + ": " + e);
        }
        byte[] master = blocks.get(MASTER);
        byte[] server = blocks.get(SERVER);
        if (master == null || server == null || master.length != Keys.BYTES || server.length != Keys.BYTES) {
            throw new FedbException("08001", "the key file " + file + " is damaged, or is not a FEDB client.key");
        }
        return new ClientKey(master, server);
    }

    public String toPem() {
        StringWriter text = new StringWriter().append(NOTICE);
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(MASTER, master));
            writer.writeObject(new PemObject(SERVER, enrolledServer));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    public byte[] enrolledServer() {
        return enrolledServer.clone();
    }

    /** Makes a data key, and returns it wrapped as RFC 3394 says. */
    public byte[] newWrappedDataKey() {
        return wrapper(true).wrap(randomKey(), 0, Keys.BYTES);
    }

    public byte[] unwrap(byte[] wrappedDataKey) {
        try {
            return wrapper(false).unwrap(wrappedDataKey, 0, wrappedDataKey.length);
        } catch (InvalidCipherTextException e) {
            throw new FedbException("28000", "the key file does not belong to this database");
        }
    }

    private Wrapper wrapper(boolean forWrapping) {
        Wrapper wrapper = new AESWrapEngine();
        wrapper.init(forWrapping, new KeyParameter(master));
        return wrapper;
    }

    private static byte[] randomKey() {
        byte[] key = new byte[Keys.BYTES];
        new SecureRandom().nextBytes(key);
        return key;
    }
}
