package io.fedb.cli;

import static io.fedb.cli.PrivateFiles.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.protocol.channel.Keys;
import io.fedb.server.Settings;
import io.fedb.server.net.DatabaseAddress;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.bouncycastle.util.encoders.DecoderException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** The files that {@code fedb init} writes. Each starts with a line of text, so that a byte order mark does no harm. */
final class ServerDirectory {
    private static final String DATABASE = "database";

    private final Path directory;

    ServerDirectory(Path directory) {
        this.directory = directory;
    }

    Path clientKey() {
        return directory.resolve("client.key");
    }

    Path certificate() {
        return directory.resolve("tls.crt");
    }

    Path tlsKey() {
        return directory.resolve("tls.key");
    }

    void requireUnused() throws IOException {
        for (Path file : List.of(clientKey(), identityFile(), settingsFile(), certificate(), tlsKey())) {
            PrivateFiles.requireAbsent(file);
        }
    }

    /** An attested server's host must not hold a key that drivers would trust without a quote. */
    static boolean isEnrolled(String mode) {
        return mode.equals(Settings.MODE.fallback());
    }

    void create(ClientKey key, String mode, byte[] identity, String database, SelfSigned tls) throws IOException {
        Files.createDirectories(directory);
        write(clientKey(), key.toPem());
        if (isEnrolled(mode)) {
            write(identityFile(), "The enclave's identity. Keep it secret.\n" + Pem.of("FEDB SERVER KEY", identity));
        }
        write(tlsKey(), "The server's TLS key. Keep it secret.\n" + tls.key());
        write(certificate(), "The server's TLS certificate: clients' sslrootcert.\n" + tls.certificate());
        Files.setPosixFilePermissions(certificate(), PosixFilePermissions.fromString("rw-r--r--"));
        // A valid URI holds nothing that a properties file would read as an escape.
        write(
                settingsFile(),
                "# Settings of fedb-server.\n" + DATABASE + "=" + database + "\n"
                        + (isEnrolled(mode) ? "" : "mode=" + mode + "\n"));
    }

    /** The file comes first, since an operator's shell has the variable for other commands, perhaps on another copy. */
    DatabaseAddress database() throws IOException {
        String database = properties().getOrDefault(DATABASE, System.getenv("FEDB_DATABASE"));
        if (database == null) {
            throw new IOException(settingsFile() + " needs the line " + DATABASE + "=postgresql://USER@HOST:PORT/DB");
        }
        return new DatabaseAddress(database.strip());
    }

    Settings settings() throws IOException {
        Map<String, String> given = properties();
        given.remove(DATABASE);
        return Settings.DEFAULTS.with(given, settingsFile().toString());
    }

    byte[] identity(Settings settings) throws IOException {
        if (!isEnrolled(settings.get(Settings.MODE))) {
            return Keys.newIdentity();
        }
        try (PemReader reader = new PemReader(Files.newBufferedReader(identityFile(), ISO_8859_1))) {
            PemObject key = reader.readPemObject();
            if (key != null && key.getContent().length == Keys.BYTES) {
                return key.getContent();
            }
            throw new IOException(identityFile() + " is damaged");
        } catch (DecoderException e) {
            throw new IOException(identityFile() + " is damaged", e);
        }
    }

    private Path identityFile() {
        return directory.resolve("server.key");
    }

    private Map<String, String> properties() throws IOException {
        if (!Files.exists(settingsFile())) {
            throw new IOException(settingsFile() + " does not exist; run fedb init first");
        }
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Files.readString(settingsFile()).replace("\uFEFF", "")));
        } catch (CharacterCodingException e) {
            throw new Failure(Exit.USAGE, settingsFile() + " is not UTF-8 text; convert it, as with iconv");
        }
        Map<String, String> all = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> all.put(name, properties.getProperty(name)));
        return all;
    }

    private Path settingsFile() {
        return directory.resolve("server.properties");
    }
}
