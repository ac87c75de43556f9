package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The schema fedb is edited, or put back as it was, between two starts of the enclave. */
class AlteredStoreTest {
    private static final Secret SECRET = Secret.word("storedsecret");
    private static final String WORD = SECRET.text();
    private static final String READ = "SELECT upper(word), upper(other) FROM kept";
    private static final List<String> TABLES = List.of("log", "page", "manifest", "catalog");
    private static final List<Tap> TAPS = new ArrayList<>();

    private static LocalFedb fedb;
    private static Connection direct;

    private Tap tap;
    private String url;

    /** Leaves copies of the store: with one checkpoint, and with a later one and a log. */
    @BeforeAll
    static void fill() throws Exception {
        fedb = LocalFedb.init(Shared.postgres(), "altered").serve(Shared.QUICK_START);
        direct = Sql.connect(fedb.directUrl());
        Store store = new Store(fedb.directUrl());
        try (Connection connection = Sql.connect(fedb.url())) {
            execute(
                    connection,
                    "CREATE TABLE kept (word text CONFIDENTIAL, other text); CREATE TABLE more (word text CONFIDENTIAL)");
            execute(connection, "INSERT INTO kept VALUES (?)", WORD);
            store.collect();
            save("older");
            execute(connection, "ALTER TABLE kept ALTER other SET CONFIDENTIAL");
            execute(connection, "INSERT INTO kept VALUES (?, ?)", WORD, WORD);
            store.collect();
            execute(connection, "INSERT INTO kept VALUES (?, ?)", WORD, WORD);
            save("newer");
        }
    }

    @AfterAll
    static void stop() throws Exception {
        for (Tap open : TAPS) {
            open.close();
        }
        direct.close();
        fedb.close();
    }

    @BeforeEach
    void listen() throws Exception {
        tap = newDriver();
        url = tap.divert(fedb.url());
    }

    @AfterEach
    void nothingLeaked() throws Exception {
        assertThat(Secret.foundIn(tap.drain(), List.of(SECRET))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            not authentic  | UPDATE fedb.log SET record = set_bit(record, 400, 1 - get_bit(record, 400))
            not authentic  | INSERT INTO fedb.log SELECT sealed FROM fedb.page
            names no value | DELETE FROM fedb.log
            not authentic  | UPDATE fedb.page SET sealed = set_bit(sealed, 400, 1 - get_bit(sealed, 400))
            is missing     | DELETE FROM fedb.page WHERE id = (SELECT min(id) FROM fedb.page)
            is not the one | UPDATE fedb.page p SET sealed = (SELECT sealed FROM fedb.page WHERE id <> p.id LIMIT 1)
            is not the one | UPDATE fedb.page SET sealed = (SELECT sealed FROM older_page ORDER BY id LIMIT 1)
            not authentic  | UPDATE fedb.manifest SET sealed = set_bit(sealed, 400, 1 - get_bit(sealed, 400))
            not authentic  | UPDATE fedb.manifest SET sealed = (SELECT sealed FROM fedb.page LIMIT 1)
            is missing     | DELETE FROM fedb.manifest
            is missing     | UPDATE fedb.manifest SET sealed = (SELECT sealed FROM older_manifest)
            not authentic  | UPDATE fedb.catalog SET sealed = set_bit(sealed, 400, 1 - get_bit(sealed, 400))
            not authentic  | UPDATE fedb.catalog SET sealed = key_ring
            is missing     | DELETE FROM fedb.catalog
            """)
    void damageIsAnError(String reason, String damage) throws Exception {
        restore("newer", damage);
        assertThat((Throwable) assertFails("XX001", () -> run(READ))).hasMessageContaining(reason);
    }

    @Test
    void aPinOutweighsAnOlderCatalogThatANewDriverCannotTell() throws Exception {
        restore("older", "");
        url += "&confidentialColumns=public.kept.other";
        assertThat((Throwable)
                        assertFails("0A000", () -> run("INSERT INTO kept (other) VALUES (" + SECRET.literal() + ")")))
                .hasMessageContaining("confidentialColumns");
    }

    @Test
    void aRollbackIsReportedUntilEachIsConfirmed() throws Exception {
        restore("newer", "");
        for (String lost : List.of("INSERT INTO more VALUES ('lost')", "ALTER TABLE more ADD n int")) {
            save("backup");
            run(lost);
            restore("backup", "DELETE FROM more");
            assertReported();
            try (Connection newcomer = Sql.connect(newDriver().divert(fedb.url()))) {
                execute(newcomer, "INSERT INTO more VALUES ('other')");
                execute(newcomer, "INSERT INTO more VALUES ('writes')");
            }
            restart("");
            assertReported();

            String uri = Shared.postgres().uri(fedb.database());
            Ran.confirmRestore(uri, fedb);
            Sql.awaitService(url);
            assertThat(run(READ)).hasSize(3);
        }
    }

    @Test
    void anotherCatalogOfTheSameVersionIsReported() throws Exception {
        restore("newer", "");
        run("ALTER TABLE more ADD seen int");
        restore("newer", "ALTER TABLE more DROP seen");
        try (Connection other = Sql.connect(newDriver().divert(fedb.url()))) {
            execute(other, "ALTER TABLE more ADD unseen int");
        }
        assertReported();
    }

    @Test
    void aDriverThatOnlyReadNoticesALostCheckpoint() throws Exception {
        restore("newer", "");
        run(READ);
        try (Connection other = Sql.connect(newDriver().divert(fedb.url()))) {
            execute(other, "INSERT INTO more VALUES ('lost')");
        }
        run(READ);
        new Store(fedb.directUrl()).collect();
        restart("");
        assertThat(run(READ)).hasSize(3);
        restore("newer", "DELETE FROM more");
        assertReported();
    }

    @Test
    void whatWasNeverPromisedIsNotMissed() throws Exception {
        restore("newer", "");
        try (Connection connection = Sql.connect(url)) {
            execute(connection, "BEGIN; SAVEPOINT s; INSERT INTO more VALUES ('undone'); ROLLBACK TO s; COMMIT");
            assertFails("22012", () -> execute(connection, "INSERT INTO more VALUES ('failed'); SELECT 1 / 0"));
            execute(connection, "SET synchronous_commit = off");
            execute(connection, "INSERT INTO more VALUES ('not flushed')");
        }
        restore("newer", "DELETE FROM more");
        assertThat(run(READ)).hasSize(3);
    }

    /** A driver knows a database by its address, so behind a new tap it has seen nothing. */
    private static Tap newDriver() throws IOException {
        TAPS.add(Tap.recording(fedb.port()));
        return TAPS.get(TAPS.size() - 1);
    }

    private void assertReported() {
        assertThat((Throwable) assertFails("XX001", () -> run(READ)))
                .hasMessageContainingAll("older", "confirm-restore");
    }

    private List<String> run(String sql) throws SQLException {
        try (Connection connection = Sql.connect(url)) {
            if (sql.startsWith("SELECT")) {
                return rows(connection, sql);
            }
            execute(connection, sql);
            return List.of();
        }
    }

    private static void save(String name) throws SQLException {
        for (String table : TABLES) {
            execute(
                    direct,
                    "DROP TABLE IF EXISTS %s_%s; CREATE TEMP TABLE %1$s_%2$s AS TABLE fedb.%2$s"
                            .formatted(name, table));
        }
    }

    private static void restore(String name, String then) throws Exception {
        StringBuilder sql = new StringBuilder();
        for (String table : TABLES) {
            sql.append("DELETE FROM fedb.%s; INSERT INTO fedb.%1$s TABLE %s_%1$s;".formatted(table, name));
        }
        sql.append("DELETE FROM fedb.catalog_change; SELECT fedb.note_change(version, '{}') FROM fedb.catalog;");
        restart(sql + then);
    }

    /** Ends the enclave, by ending the server's connections, and makes a change before another can start. */
    private static void restart(String change) throws Exception {
        execute(direct, "BEGIN; LOCK fedb.store");
        execute(direct, """
                SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
                WHERE datname = current_database() AND application_name = 'fedb-server'""");
        execute(direct, change + "; COMMIT");
        Sql.await("the server has noticed", () -> {
            try (Connection connection = Sql.connect(fedb.url())) {
                return connection.isValid(30);
            } catch (SQLException e) {
                return e.getSQLState().equals("XX001");
            }
        });
    }
}
