package io.fedb.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where PostgreSQL is and how to reach it, from a URI as libpq writes it. It has no toString, as it holds a password. */
public final class DatabaseAddress {
    private static final String FORM = "postgresql://USER[:PASSWORD]@HOST[:PORT][,HOST[:PORT]...]/DATABASE";
    private static final List<String> SSL_MODES = List.of("disable", "prefer", "require", "verify-ca", "verify-full");
    private static final int DEFAULT_PORT = 5432;

    private static final Pattern HOST = Pattern.compile("(\\[.+]|[^:@\\[\\]]+)(?::(\\d{1,5}))?");

    private final List<String> hosts;
    private final String database;
    private final Properties properties = new Properties();

    /** Throws IllegalArgumentException with a message for the user. Without a password, PGPASSWORD is used. */
    public DatabaseAddress(String text) {
        // URI takes neither several hosts nor the underscores that container hosts have.
        Matcher parts = Pattern.compile("postgres(?:ql)?://([^:@/\\s]+)(?::([^@/\\s]*))?@([^@/?\\s]+)(/[^?].*)")
                .matcher(text);
        if (!parts.matches()) {
            throw malformed();
        }
        URI uri = parse("postgresql://host" + parts.group(4));
        hosts = Stream.of(parts.group(3).split(",", -1))
                .map(DatabaseAddress::withPort)
                .toList();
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

    /** It leads to the primary. */
    public String jdbcUrl() {
        return "jdbc:postgresql://" + String.join(",", hosts) + "/" + URLEncoder.encode(database, UTF_8)
                + (hosts.size() > 1 ? "?targetServerType=primary" : "");
    }

    public Properties jdbcProperties() {
        return (Properties) properties.clone();
    }

    /** Each as HOST:PORT. */
    public List<String> hosts() {
        return hosts;
    }

    static InetSocketAddress socketAddress(String host) {
        int colon = host.lastIndexOf(':');
        return InetSocketAddress.createUnresolved(
                host.substring(0, colon).replaceAll("[\\[\\]]", ""), Integer.parseInt(host.substring(colon + 1)));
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

    private static String withPort(String host) {
        Matcher parts = HOST.matcher(host);
        if (!parts.matches()) {
            throw malformed();
        }
        return parts.group(2) == null ? host + ":" + DEFAULT_PORT : host;
    }

    private static URI parse(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw malformed();
        }
    }

    private static String decode(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    /** It has no cause, whose message would repeat the password. */
    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException(
                "the database must be given as " + FORM + ", with special characters percent-encoded");
    }
}
