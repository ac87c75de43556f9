package io.fedb.bench;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database with one table, whose values follow from their ids, and an embedded server. Ends with the JVM. */
final class Notes {
    /** What a row's values take in the enclave. */
    static final int ROW_BYTES = 128;

    private static final Map<String, Notes> LOADED = new HashMap<>();
    private static @Nullable LocalPostgres postgres;

    private final LocalFedb fedb;
    private final String url;
    private Connection connection;

    private Notes(LocalFedb fedb, String settings) throws SQLException {
        this.fedb = fedb;
        this.url = fedb.embeddedUrl() + "&server.collectionInterval=100h&" + settings;
        this.connection = DriverManager.getConnection(url);
    }

    /** Loads it on first use, in transactions of one batch. */
    static synchronized Notes get(String name, String settings, int rows, int batch) throws IOException, SQLException {
        if (postgres == null) {
            postgres = LocalPostgres.start(Map.of("shared_buffers", "1GB", "max_wal_size", "4GB"));
        }
        Notes notes = LOADED.get(name);
        if (notes == null) {
            notes = new Notes(LocalFedb.init(postgres, name), settings);
            notes.load(rows, batch);
            LOADED.put(name, notes);
        }
        return notes;
    }

    static String body(int id) {
        return ("note " + id + " " + "lorem ipsum ".repeat(10)).substring(0, 112);
    }

    static long amount(int id) {
        return id % 1000;
    }

    /** The first value of the result. */
    String query(String sql, Object... parameters) throws SQLException {
        return query(connection, sql, parameters);
    }

    String queryDirectly(String sql) throws SQLException {
        try (Connection direct = DriverManager.getConnection(fedb.directUrl())) {
            return query(direct, sql);
        }
    }

    /** Cuts the server's own connections, which makes it drop the enclave. */
    void stopEnclave() throws SQLException, InterruptedException {
        queryDirectly("SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
                + " WHERE datname = current_database() AND application_name = 'fedb-server'");
        while (connection.isValid(10)) {
            Thread.sleep(20);
        }
        connection.close();
    }

    void connect() throws SQLException {
        connection = DriverManager.getConnection(url);
    }

    private void load(int rows, int batch) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET synchronous_commit = off");
            statement.execute(
                    "CREATE TABLE note (id int PRIMARY KEY, body text CONFIDENTIAL, amount bigint CONFIDENTIAL)");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO note VALUES (?, ?, ?)")) {
                for (int id = 0; id < rows; id++) {
                    insert.setInt(1, id);
                    insert.setString(2, body(id));
                    insert.setLong(3, amount(id));
                    insert.addBatch();
                    if ((id + 1) % batch == 0 || id + 1 == rows) {
                        insert.executeBatch();
                    }
                }
            }
            statement.execute("VACUUM ANALYZE");
        }
    }

    private static String query(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            try (ResultSet result = statement.executeQuery()) {
                Answers.check(result.next());
                return result.getString(1);
            }
        }
    }
}
