package io.fedb.cli;

import static java.util.Objects.requireNonNull;

import io.fedb.jdbc.FedbDriver;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import picocli.CommandLine.Option;

/** How a command connects as an application does: through the driver, with a key. */
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class ConnectOptions {
    @Option(
            names = "--url",
            required = true,
            defaultValue = "${env:FEDB_URL}",
            paramLabel = "URL",
            description = "The application's URL: jdbc:fedb://HOST:PORT/DB?keyFile=FILE, or jdbc:fedb:postgresql://..."
                    + " while no other server is active. Default: FEDB_URL.")
    private String url;

    @Option(
            names = "--user",
            defaultValue = "${env:PGUSER}",
            paramLabel = "ROLE",
            description = "The role, unless the URL has one. Default: PGUSER. The password comes from the URL,"
                    + " PGPASSWORD or ~/.pgpass.")
    private @Nullable String user;

    @Option(names = "--key", paramLabel = "FILE", description = "The key file, unless the URL has one.")
    private @Nullable Path keyFile;

    private @Nullable Properties properties;

    /** For a command that has options of its own for these. */
    static ConnectOptions of(String url, @Nullable Path keyFile) {
        ConnectOptions options = new ConnectOptions();
        options.url = url;
        options.user = System.getenv("PGUSER");
        options.keyFile = keyFile;
        return options;
    }

    /** Opens a connection in autocommit. Any thread may call it, any number of times; a passphrase is asked for once. */
    Connection connect() throws SQLException {
        return connect(new Properties());
    }

    /** Likewise, with defaults for the driver's properties. */
    Connection connect(Properties defaults) throws SQLException {
        Properties all = new Properties();
        all.putAll(defaults);
        all.putAll(properties());
        return requireNonNull(new FedbDriver().connect(url, all));
    }

    private synchronized Properties properties() {
        if (properties == null) {
            properties = readProperties();
        }
        return properties;
    }

    private Properties readProperties() {
        Properties given = new Properties();
        given.setProperty("ApplicationName", "fedb");
        putIfGiven(given, "user", user);
        putIfGiven(given, "password", System.getenv("PGPASSWORD"));
        putIfGiven(given, "keyFile", keyFile);
        Properties parsed = url.startsWith("jdbc:fedb:")
                ? Driver.parseURL(url.replaceFirst("fedb:(postgresql:)?", "postgresql:"), given)
                : null;
        if (parsed == null) {
            throw new Failure(
                    Exit.USAGE, "--url must be jdbc:fedb://HOST:PORT/DB or jdbc:fedb:postgresql://HOST:PORT/DB");
        }
        String named = parsed.getProperty("keyFile");
        if (named == null) {
            throw new Failure(Exit.USAGE, "give the key that fedb init wrote, as --key FILE or as keyFile= in the URL");
        }
        if (keyFile != null && !keyFile.equals(Path.of(named))) {
            throw new Failure(Exit.USAGE, "--key and the URL name different key files; give one");
        }
        given.setProperty("keyPassphrase", new String(Passphrases.of(Path.of(named))));
        return given;
    }

    private static void putIfGiven(Properties properties, String name, @Nullable Object value) {
        if (value != null) {
            properties.setProperty(name, value.toString());
        }
    }
}
