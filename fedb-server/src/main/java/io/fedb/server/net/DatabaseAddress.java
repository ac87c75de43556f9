package io.fedb.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where PostgreSQL is and how to reach it, from a URI as libpq writes it. It has no toString, as it holds a password. */
public final class DatabaseAddress {
    private static final String FORM = "postgresql://USER[:PASSWORD]@HOST[:PORT]/DATABASE";
    private static final List<String> SSL_MODES = List.of("disable", "prefer", "require", "verify-ca", "verify-full");
    private static final int DEFAULT_PORT = 5432;

    private final String host;
    private final int port;
    private final String database;
    private final Properties properties = new Properties();

    /** Throws IllegalArgumentException with a message for the user. Without a password, PGPASSWORD is used. */
    public DatabaseAddress(String text) {
        URI uri = parse(text);
        // URI.getHost() gives up on the underscores that container hosts have.
        var parts = Pattern.compile("([^:@]+)(?::([^@]*))?@(\\[.+]|[^:@]+)(?::(\\d{1,5}))?")
                .matcher(String.valueOf(uri.getRawAuthority()));
        if (!List.of("postgresql", "postgres").contains(String.valueOf(uri.getScheme()))
                || !parts.matches()
                || uri.getPath().length() < 2) {
            throw new IllegalArgumentException("the database must be given as " + FORM);
        }
        host = parts.group(3);
        port = parts.group(4) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(4));
        database = uri.getPath().substring(1);
        properties.setProperty("user", decode(parts.group(1)));
        String password = parts.group(2) == null ? System.getenv("PGPASSWORD") : decode(parts.group(2));
        if (password != null) {
            properties.setProperty("password", password);
        }
        if (uri.getRawQuery() != null) {
            Pattern.compile("&").splitAsStream(uri.getRawQuery()).forEach(this::addOption);
        }
        if (!SSL_MODES.contains(sslMode())) {
            throw new IllegalArgumentException("sslmode must be one of " + SSL_MODES);
        }
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + host + ":" + port + "/" + URLEncoder.encode(database, UTF_8);
    }

    public Properties jdbcProperties() {
        return (Properties) properties.clone();
    }

    public String host() {
        return host.replaceAll("[\\[\\]]", "");
    }

    public int port() {
        return port;
    }

    public String database() {
        return database;
    }

    String sslMode() {
        return properties.getProperty("sslmode", "prefer");
    }

    @Nullable
    String sslRootCertificate() {
        return properties.getProperty("sslrootcert");
    }

    private void addOption(String option) {
        String[] pair = option.split("=", 2);
        if (pair.length < 2 || !List.of("sslmode", "sslrootcert").contains(pair[0])) {
            throw new IllegalArgumentException("the database's URI takes only the options sslmode and sslrootcert");
        }
        properties.setProperty(pair[0], decode(pair[1]));
    }

    private static URI parse(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            // The exception's own message would repeat the password.
            throw new IllegalArgumentException(
                    "the database must be given as " + FORM + ", with special characters percent-encoded");
        }
    }

    private static String decode(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
