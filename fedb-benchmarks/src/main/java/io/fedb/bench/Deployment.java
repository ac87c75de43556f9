package io.fedb.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * A workload's data, once plain and once confidential, on the JVM's one PostgreSQL, which has durable commits and no TLS.
 *
 * <p>A database has one active server, so the embedded sides get a copy of the loaded database. Their baseline, the
 * direct side, works there too: where a side shares plain tables with another, it also shares the cost of first writing
 * each page, so the two that are compared must share alike.
 */
final class Deployment implements AutoCloseable {
    private static final Map<String, String> SETTINGS = Map.of(
            "shared_buffers", "6GB",
            "max_wal_size", "16GB",
            "checkpoint_timeout", "1h",
            "maintenance_work_mem", "1GB",
            "max_connections", "500",
            "wal_level", "minimal",
            "max_wal_senders", "0");
    private static final int COPY_CHARS = 1 << 16;

    private static @Nullable LocalPostgres postgres;
    private static volatile @Nullable Deployment current;
    private static int opened;

    /** Creates and fills the tables of a side. */
    interface Loader {
        void load(Connection connection, Side side) throws SQLException, IOException;
    }

    private record Seat(Side side, int client) {}

    private final List<Side> sides;
    private final LocalFedb served;
    private final String copy;
    private final @Nullable PgBouncer pgBouncer;
    private final Map<Seat, Connection> connections = new HashMap<>();
    private boolean copied;

    private Deployment(List<Side> sides, Loader loader) throws IOException, SQLException {
        this.sides = sides;
        served = LocalFedb.init(postgres(), "served" + ++opened).serve();
        copy = "embedded" + opened;
        pgBouncer = sides.contains(Side.PGBOUNCER) ? new PgBouncer(postgres()) : null;
        for (Side side : List.of(Side.DIRECT, Side.SERVER_CONFIDENTIAL)) {
            if (sides.stream().anyMatch(each -> each.isConfidential() == side.isConfidential())) {
                try (Connection connection = DriverManager.getConnection(url(side))) {
                    loader.load(connection, side);
                }
            }
        }
        administer(served.database(), "VACUUM ANALYZE");
        if (sides.stream().anyMatch(Side::isEmbedded)) {
            copied = true;
            served.kill();
            administer(
                    "postgres",
                    "CREATE DATABASE %s TEMPLATE %s OWNER %s".formatted(copy, served.database(), LocalPostgres.USER));
            served.serve();
        }
        administer("postgres", "CHECKPOINT");
    }

    /** Loads the data that these sides need. The deployment is {@link #current} until it is closed. */
    static synchronized Deployment open(List<Side> sides, Loader loader) throws IOException, SQLException {
        Deployment deployment = new Deployment(sides, loader);
        current = deployment;
        return deployment;
    }

    /** How a benchmark, which JMH constructs, finds its data. */
    static Deployment current() {
        return Objects.requireNonNull(current, "No deployment is open");
    }

    /** Starts on first use, and ends with the JVM. */
    static synchronized LocalPostgres postgres() throws IOException, SQLException {
        if (postgres == null) {
            postgres = LocalPostgres.start(SETTINGS);
        }
        return postgres;
    }

    List<Side> sides() {
        return sides;
    }

    LocalFedb served() {
        return served;
    }

    String url(Side side) throws IOException, SQLException {
        if (side.isEmbedded()) {
            return LocalFedb.embeddedUrl(postgres().url(copy), served.keyFile());
        }
        if (side == Side.PGBOUNCER) {
            return Objects.requireNonNull(pgBouncer).url(served.database());
        }
        if (side == Side.DIRECT || side == Side.CONVERTER) {
            return copied ? postgres().url(copy) : served.directUrl();
        }
        return served.url();
    }

    /** The connection of one of a side's clients, which stays open between turns. */
    synchronized Connection connection(Side side, int client) throws IOException, SQLException {
        Seat seat = new Seat(side, client);
        Connection connection = connections.get(seat);
        if (connection == null) {
            connection = DriverManager.getConnection(url(side));
            connections.put(seat, connection);
        }
        return connection;
    }

    /** Opens the connections of so many clients on each of these sides. */
    void connect(List<Side> some, int clients) throws IOException, SQLException {
        for (Side side : some) {
            for (int client = 0; client < clients; client++) {
                connection(side, client);
            }
        }
    }

    /** Fills a table from lines in COPY's text format, which lack their ends. */
    static void copy(Connection connection, String table, Stream<String> lines) throws SQLException {
        copyIn(connection, "COPY " + table + " FROM STDIN", lines);
    }

    static void copyIn(Connection connection, String sql, Stream<String> lines) throws SQLException {
        CopyIn in = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
        StringBuilder text = new StringBuilder();
        for (var each = lines.iterator(); each.hasNext(); ) {
            text.append(each.next()).append('\n');
            if (text.length() >= COPY_CHARS || !each.hasNext()) {
                byte[] bytes = text.toString().getBytes(UTF_8);
                in.writeToCopy(bytes, 0, bytes.length);
                text.setLength(0);
            }
        }
        in.endCopy();
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Drops the data, so that no vacuum or checkpoint of it disturbs the next workload. */
    @Override
    public synchronized void close() throws IOException, SQLException {
        current = null;
        for (Connection connection : connections.values()) {
            connection.close();
        }
        served.close();
        if (pgBouncer != null) {
            pgBouncer.close();
        }
        for (String database : List.of(served.database(), copy)) {
            administer("postgres", "DROP DATABASE IF EXISTS " + database + " WITH (FORCE)");
        }
    }

    static void administer(String database, String sql) throws IOException, SQLException {
        try (Connection superuser = DriverManager.getConnection(postgres().superuserUrl(database))) {
            execute(superuser, sql);
        }
    }
}
