package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Each test starts with the table {@code kept}, three values in it, and no others in the store. */
abstract class CollectionBase {
    /** Its own PostgreSQL, since any open transaction holds a collection up. */
    static final Lazy<LocalPostgres> POSTGRES =
            new Lazy<>(() -> LocalPostgres.start(Map.of("max_prepared_transactions", "2", "fsync", "off")));

    /** Between the server and PostgreSQL. */
    static final Lazy<Tap> TAP = new Lazy<>(() -> Tap.forgetful(POSTGRES.get().port()));

    private static final Lazy<LocalFedb> FEDB = new Lazy<>(() -> LocalFedb.init(
                    POSTGRES.get(), "collected", TAP.get().divert(POSTGRES.get().uri("collected")))
            .set("collectionInterval", "1h")
            .serve(Shared.QUICK_START));

    final LocalFedb fedb = FEDB.get();
    final Store store = new Store(fedb.directUrl());

    /** Through FEDB, and past it. */
    Connection app;

    Connection direct;

    private final List<Connection> connections = new ArrayList<>();

    @BeforeEach
    void fill() throws Exception {
        app = connect();
        direct = connectDirectly();
        execute(app, "CREATE TABLE kept (id int PRIMARY KEY, word text CONFIDENTIAL)");
        execute(app, "INSERT INTO kept VALUES (1, 'one'), (2, 'two'), (3, 'three')");
        store.collect();
    }

    @AfterEach
    void empty() throws Exception {
        for (Connection connection : connections) {
            connection.close();
        }
        try (Connection superuser = connectAsSuperuser();
                Connection last = connect()) {
            execute(superuser, "DROP SCHEMA IF EXISTS past CASCADE");
            execute(last, "DROP TABLE IF EXISTS kept");
        }
    }

    Connection connect() throws SQLException {
        return open(fedb.url());
    }

    /** Whatever it creates goes into the schema {@code past}. */
    Connection connectDirectly() throws SQLException {
        Connection connection = open(fedb.directUrl() + "&currentSchema=past,public");
        execute(connection, "CREATE SCHEMA IF NOT EXISTS past");
        return connection;
    }

    Connection connectAsSuperuser() throws SQLException {
        return open(POSTGRES.get().superuserUrl(fedb.database()));
    }

    Connection open(String url) throws SQLException {
        Connection connection = Sql.connect(url);
        connections.add(connection);
        return connection;
    }

    List<String> words() throws SQLException {
        return rows(app, "SELECT word FROM kept ORDER BY id");
    }

    /** Begins a transaction and takes its snapshot, without locking a table. */
    static Connection withSnapshot(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        rows(connection, "SELECT 1");
        return connection;
    }
}
