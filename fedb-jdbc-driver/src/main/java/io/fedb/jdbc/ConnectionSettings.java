package io.fedb.jdbc;

import io.fedb.attestation.Policy;
import io.fedb.jdbc.key.ClientKey;
import io.fedb.protocol.FedbException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** A FEDB URL and its properties, split into FEDB's settings and pgjdbc's. */
final class ConnectionSettings {
    static final String PREFIX = "jdbc:fedb:";
    private static final String EMBEDDED_PREFIX = PREFIX + "postgresql:";
    private static final String PGJDBC_PREFIX = "jdbc:postgresql:";

    enum Property {
        KEY_FILE("keyFile", "The path of the client.key that fedb init wrote."),
        KEY_PASSPHRASE("keyPassphrase", "The key file's passphrase, or the password or PIN of its key's provider."),
        LARGE_OBJECTS("largeObjects", "Whether large objects may be written. PostgreSQL stores them in clear.");

        private final String key;
        private final String description;

        Property(String key, String description) {
            this.key = key;
            this.description = description;
        }

        DriverPropertyInfo info(Properties properties) {
            DriverPropertyInfo info = new DriverPropertyInfo(key, properties.getProperty(key));
            info.description = description;
            info.required = this == KEY_FILE;
            return info;
        }
    }

    private final boolean embedded;
    private final String pgjdbcUrl;
    private final Properties properties;
    private final @Nullable Policy policy;

    ConnectionSettings(String url, Properties given) {
        embedded = url.startsWith(EMBEDDED_PREFIX);
        pgjdbcUrl = PGJDBC_PREFIX + url.substring((embedded ? EMBEDDED_PREFIX : PREFIX).length());
        Properties parsed = pgjdbcUrl.startsWith(PGJDBC_PREFIX + "//") ? Driver.parseURL(pgjdbcUrl, given) : null;
        if (parsed == null) {
            throw new FedbException(
                    "08001",
                    "a FEDB URL is jdbc:fedb://HOST:PORT/DB?keyFile=FILE, or jdbc:fedb:postgresql://HOST:PORT/DB"
                            + "?keyFile=FILE to run the server inside the application");
        }
        if (pgjdbcUrl.matches("(?s).*[?&]" + Property.KEY_PASSPHRASE.key + "=.*")) {
            throw new FedbException(
                    "08001",
                    "URLs end up in logs, so give keyPassphrase as a property or in " + ClientKey.PASSPHRASE_VARIABLE);
        }
        properties = parsed;
        policy = Policy.of(properties);
        // Otherwise a BatchUpdateException prints the parameters, and ends up in the application's log.
        properties.putIfAbsent(PGProperty.LOG_SERVER_ERROR_DETAIL.getName(), "false");
        // GSS encryption would wrap the socket above FEDB.
        require(PGProperty.GSS_ENC_MODE, "GSS encryption; use TLS");
        if (!embedded) {
            require(PGProperty.CHANNEL_BINDING, "SCRAM channel binding through fedb-server; use sslmode=verify-full");
        }
    }

    boolean isEmbedded() {
        return embedded;
    }

    String pgjdbcUrl() {
        return pgjdbcUrl;
    }

    Properties properties() {
        return properties;
    }

    Path keyFile() {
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

    char[] keyPassphrase() {
        String fallback = System.getenv().getOrDefault(ClientKey.PASSPHRASE_VARIABLE, "");
        return properties.getProperty(Property.KEY_PASSPHRASE.key, fallback).toCharArray();
    }

    boolean allowsLargeObjects() {
        return Boolean.parseBoolean(properties.getProperty(Property.LARGE_OBJECTS.key));
    }

    private void require(PGProperty feature, String name) {
        if ("require".equalsIgnoreCase(properties.getProperty(feature.getName()))) {
            throw FedbException.unsupported("FEDB does not support " + name);
        }
        feature.set(properties, "disable");
    }
}
