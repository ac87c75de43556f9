package io.fedb.bench;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One PostgreSQL with durable commits and no TLS, and a loaded table and a connection for each side. Ends with the JVM. */
final class Deployment {
    private static final Map<String, String> SETTINGS = Map.of("shared_buffers", "512MB", "max_wal_size", "4GB");
    private static final int LOAD_BATCH = 1000;

    private static @Nullable Deployment instance;

    private final Map<Side, Connection> connections = new EnumMap<>(Side.class);
    private int nextId = Patients.ROWS;

    private Deployment() throws IOException, SQLException {
        LocalPostgres postgres = LocalPostgres.start(SETTINGS);
        LocalFedb served = LocalFedb.init(postgres, "served").serve();
        LocalFedb embedded = LocalFedb.init(postgres, "embedded");
        for (Side side : Side.values()) {
            String url =
                    switch (side) {
                        case DIRECT -> served.directUrl();
                        case SERVER_PLAIN, SERVER_CONFIDENTIAL -> served.url();
                        case EMBEDDED_PLAIN, EMBEDDED_CONFIDENTIAL -> embedded.embeddedUrl();
                    };
            Connection connection = DriverManager.getConnection(url);
            connections.put(side, connection);
            load(connection, side);
        }
        for (LocalFedb fedb : new LocalFedb[] {served, embedded}) {
            try (Connection superuser = DriverManager.getConnection(postgres.superuserUrl(fedb.database()))) {
                execute(superuser, "VACUUM ANALYZE");
                execute(superuser, "CHECKPOINT");
            }
        }
    }

    static synchronized Deployment get() throws IOException, SQLException {
        if (instance == null) {
            instance = new Deployment();
        }
        return instance;
    }

    Connection connection(Side side) {
        return Objects.requireNonNull(connections.get(side));
    }

    /** An id that no table has yet. */
    int newId() {
        return nextId++;
    }

    private static void load(Connection connection, Side side) throws SQLException {
        execute(connection, Patients.definition(side.table(), side.isConfidential()));
        try (PreparedStatement insert = connection.prepareStatement(Patients.insert(side.table()))) {
            for (int first = 0; first < Patients.ROWS; first += LOAD_BATCH) {
                for (int id = first; id < first + LOAD_BATCH; id++) {
                    Patients.bind(insert, id);
                    insert.addBatch();
                }
                insert.executeBatch();
            }
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
