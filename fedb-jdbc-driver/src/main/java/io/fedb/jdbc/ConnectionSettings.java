package io.fedb.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.attestation.Policy;
import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.session.Pins;
import io.fedb.protocol.FedbException;
import java.net.URLEncoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** A FEDB URL and its properties, split into FEDB's settings and pgjdbc's. */
final class ConnectionSettings {
    static final String PREFIX = "jdbc:fedb:";
    private static final String EMBEDDED_PREFIX = PREFIX + "postgresql:";
    private static final String PGJDBC_PREFIX = "jdbc:postgresql:";

    static final String URL_FORMS =
            "a FEDB URL is jdbc:fedb://HOST:PORT/DB?keyFile=FILE, or jdbc:fedb:postgresql://HOST:PORT/DB"
                    + "?keyFile=FILE to run the server inside the application";

    /** What FEDB decides, and pgjdbc would take from a URL before it looked at the properties. */
    private static final Pattern OVERRULED =
            Pattern.compile("(?<=[?&])(targetServerType|gssEncMode|channelBinding)=[^&]*&?");

    /** As in PostgreSQL's own URIs. pgjdbc would take it, with any password, for a part of the host's name. */
    private static final Pattern USER_BEFORE_HOST = Pattern.compile("[^/]*//[^/?]*@");

    enum Property {
        KEY_FILE("keyFile", "The path of the client.key that fedb init wrote."),
        KEY_PASSPHRASE("keyPassphrase", "The key file's passphrase, or the password or PIN of its key's provider."),
        KEY_PASSPHRASE_HANDLE(PassphraseHandle.PROPERTY, "The id of a PassphraseHandle, in place of keyPassphrase."),
        CONFIDENTIAL_COLUMNS(Pins.PROPERTY, "Columns that must be confidential, as SCHEMA.TABLE.COLUMN with commas."),
        LARGE_OBJECTS("largeObjects", "Whether large objects may be written. PostgreSQL stores them in clear.");

        private final String key;
        private final String description;

        Property(String key, String description) {
            this.key = key;
            this.description = description;
        }

        String key() {
            return key;
        }

        DriverPropertyInfo info(Properties properties) {
            return info(key, description, properties);
        }

        static DriverPropertyInfo info(String key, String description, Properties properties) {
            DriverPropertyInfo info = new DriverPropertyInfo(key, properties.getProperty(key));
            info.description = description;
            info.required = key.equals(KEY_FILE.key);
            return info;
        }
    }

    private final boolean embedded;
    private final String pgjdbcUrl;
    private final Properties properties;
    private final HostList hosts;
    private final @Nullable Policy policy;

    ConnectionSettings(String url, Properties given) {
        if (USER_BEFORE_HOST.matcher(url).lookingAt()) {
            throw new FedbException(
                    "08001", "a JDBC URL has no USER@ before its host; give the properties user and password");
        }
        Properties parsed = parse(url, given);
        if (parsed == null) {
            throw new FedbException("08001", URL_FORMS);
        }
        embedded = isEmbedded(url);
        pgjdbcUrl = toPgjdbc(url);
        if (pgjdbcUrl.matches("(?s).*[?&]" + Property.KEY_PASSPHRASE.key + "=.*")) {
            throw new FedbException(
                    "08001",
                    "URLs end up in logs, so give keyPassphrase as a property or in " + ClientKey.PASSPHRASE_VARIABLE);
        }
        properties = parsed;
        hosts = new HostList(parsed);
        Object wanted = properties.remove(PGProperty.TARGET_SERVER_TYPE.getName());
        if ("secondary".equals(wanted) || "slave".equals(wanted)) {
            throw FedbException.unsupported(
                    "FEDB does not support targetServerType=" + wanted + "; it needs the primary");
        }
        policy = Policy.of(properties);
        // Otherwise a BatchUpdateException prints the parameters, and ends up in the application's log.
        properties.putIfAbsent(PGProperty.LOG_SERVER_ERROR_DETAIL.getName(), "false");
        // GSS encryption would wrap the socket above FEDB.
        require(PGProperty.GSS_ENC_MODE, "GSS encryption; use TLS");
        if (!embedded) {
            require(PGProperty.CHANNEL_BINDING, "SCRAM channel binding through fedb-server; use sslmode=verify-full");
        }
    }

    /** Gives null unless the URL has one of FEDB's forms. */
    static @Nullable Properties parse(String url, Properties given) {
        boolean known = url.startsWith(PREFIX + "//") || url.startsWith(EMBEDDED_PREFIX + "//");
        return known ? Driver.parseURL(toPgjdbc(url), given) : null;
    }

    static boolean isEmbedded(String url) {
        return url.startsWith(EMBEDDED_PREFIX);
    }

    static String fedbUrl(String pgjdbcUrl, boolean embedded) {
        return (embedded ? EMBEDDED_PREFIX : PREFIX) + pgjdbcUrl.substring(PGJDBC_PREFIX.length());
    }

    boolean isEmbedded() {
        return embedded;
    }

    String pgjdbcUrl() {
        return pgjdbcUrl;
    }

    HostList hosts() {
        return hosts;
    }

    /** For one of the hosts. With several, the query is left to {@link #properties}, where it can be overridden. */
    String pgjdbcUrl(String host) {
        return hosts.hasSeveral()
                ? PGJDBC_PREFIX + "//" + host + "/"
                        + URLEncoder.encode(String.valueOf(PGProperty.PG_DBNAME.getOrDefault(properties)), UTF_8)
                : OVERRULED.matcher(pgjdbcUrl).replaceAll("");
    }

    Properties properties() {
        return properties;
    }

    ClientKey readKey() {
        return ClientKey.read(keyFile(), keyPassphrase());
    }

    private Path keyFile() {
        String path = properties.getProperty(Property.KEY_FILE.key);
        if (path == null) {
            throw new FedbException("08001", "the URL needs keyFile=, the path of the client.key that fedb init wrote");
        }
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw new FedbException("08001", "keyFile is not a valid path", e);
        }
    }

    @Nullable
    Policy policy() {
        return policy;
    }

    private char[] keyPassphrase() {
        String handle = properties.getProperty(PassphraseHandle.PROPERTY);
        String fallback = handle == null
                ? System.getenv().getOrDefault(ClientKey.PASSPHRASE_VARIABLE, "")
                : PassphraseHandle.passphraseOf(handle);
        return properties.getProperty(Property.KEY_PASSPHRASE.key, fallback).toCharArray();
    }

    boolean allowsLargeObjects() {
        return Boolean.parseBoolean(properties.getProperty(Property.LARGE_OBJECTS.key));
    }

    private static String toPgjdbc(String url) {
        return PGJDBC_PREFIX + url.substring((isEmbedded(url) ? EMBEDDED_PREFIX : PREFIX).length());
    }

    private void require(PGProperty feature, String name) {
        if ("require".equalsIgnoreCase(properties.getProperty(feature.getName()))) {
            throw FedbException.unsupported("FEDB does not support " + name);
        }
        feature.set(properties, "disable");
    }
}
