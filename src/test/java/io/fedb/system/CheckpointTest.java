package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.server.CrashPoint;
import io.fedb.testkit.LocalFedb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Checkpoints bound the log and lose nothing. */
class CheckpointTest {
    private static final int LOG_SIZE = 64 << 10;
    private static final String LOG_BYTES = "SELECT coalesce(sum(octet_length(record)), 0) FROM fedb.log";

    private static LocalFedb fedb;

    private Connection direct;
    private Connection connection;

    @BeforeAll
    static void serve() throws Exception {
        fedb = LocalFedb.init(Shared.postgres(), "checkpointed")
                .set("logSize", (LOG_SIZE >> 10) + "kB")
                .serve(Shared.QUICK_START);
    }

    @AfterAll
    static void stop() {
        fedb.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        direct = Sql.connect(fedb.directUrl());
        connection = Sql.connect(fedb.url());
        execute(connection, "CREATE TABLE note (id int, body text CONFIDENTIAL)");
    }

    @AfterEach
    void disconnect() throws SQLException {
        execute(connection, "DROP TABLE note");
        connection.close();
        direct.close();
    }

    @Test
    void commitsSurviveACrashAtEachPointOfACheckpoint() throws Exception {
        Bank bank = new Bank(fedb.url());
        for (int round = 0; round < (Shared.LONG ? 10 : 1); round++) {
            for (CrashPoint point : CrashPoint.values()) {
                if (point.name().startsWith("CHECKPOINT")) {
                    fedb.serve(Shared.QUICK_START, "-Dfedb.crashAt=" + point, "-Dfedb.crashAfter=" + (2 + round));
                    bank.payUntil(
                            fedb.url(),
                            0,
                            () -> assertThat(fedb.server().awaitExit()).isEqualTo(137));
                }
            }
        }
        fedb.serve(Shared.QUICK_START);
        bank.audit(fedb.url());
        reconnect();
        execute(connection, "DROP TABLE account, payment");
    }

    @Test
    void theLogStaysWithinItsBoundAndItsTableSmall() throws Exception {
        for (int id = 0; id < 1000; id++) {
            insert(connection, id);
            assertThat(Long.parseLong(row(direct, LOG_BYTES))).isLessThan(LOG_SIZE + 2000);
        }
        // Whether VACUUM can reuse space at once depends on other sessions' snapshots.
        Sql.await("the log's space is reused", () -> {
            String before = row(direct, "SELECT pg_relation_size('fedb.log')");
            for (int id = 1000; id < 1100; id++) {
                insert(connection, id);
            }
            return row(direct, "SELECT pg_relation_size('fedb.log')").equals(before);
        });
        execute(connection, "DELETE FROM note WHERE id >= 1000");
        restartEnclave();
        assertNotes(1000);
    }

    @Test
    void transactionsMayEndInAnyOrderAroundCheckpoints() throws Exception {
        try (Connection early = Sql.connect(fedb.url());
                Connection undone = Sql.connect(fedb.url())) {
            early.setAutoCommit(false);
            undone.setAutoCommit(false);
            insert(early, 0);
            insert(undone, -1);
            insert(connection, 1);
            causeCheckpoint();
            insert(early, 2);
            undone.rollback();
            causeCheckpoint();
            early.commit();
        }
        restartEnclave();
        assertNotes(3);
        assertThat(rows(connection, "SELECT id FROM note WHERE body LIKE '2 %'"))
                .containsExactly("2");
    }

    @Test
    void aRecordThatAppearsAfterRecoveryIsNotLost() throws Exception {
        collect();
        // Like a prepared transaction's, this record is not one that the driver will miss.
        execute(connection, "SET synchronous_commit = off");
        insert(connection, 0);
        execute(direct, "CREATE TEMP TABLE hidden AS SELECT * FROM fedb.log; DELETE FROM fedb.log");
        restartEnclave();
        assertFails("XX001", () -> assertNotes(1));
        execute(direct, "INSERT INTO fedb.log SELECT * FROM hidden");
        causeCheckpoint();
        restartEnclave();
        assertNotes(1);
    }

    @Test
    void aSnapshotHoldsNoCheckpointUpAndRestoresWhole() throws Exception {
        List<String> tables = List.of("fedb.log", "fedb.page", "fedb.manifest", "note");
        insert(connection, 0);
        collect();
        insert(connection, 1);
        direct.setAutoCommit(false);
        direct.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        // As pg_dump begins.
        execute(direct, "LOCK " + String.join(", ", tables) + " IN ACCESS SHARE MODE; SELECT 1");
        insert(connection, 2);
        causeCheckpoint();
        for (int i = 0; i < tables.size(); i++) {
            execute(direct, "CREATE TEMP TABLE dump" + i + " AS SELECT * FROM " + tables.get(i));
        }
        direct.commit();
        fedb.kill();
        for (int i = 0; i < tables.size(); i++) {
            execute(direct, "TRUNCATE %s; INSERT INTO %1$s SELECT * FROM dump%d".formatted(tables.get(i), i));
        }
        direct.commit();
        fedb.serve(Shared.QUICK_START);
        String uri = Shared.postgres().uri(fedb.database());
        Ran.confirmRestore(uri, fedb);
        reconnect();
        assertNotes(2);
    }

    @Test
    void writersWaitForAFullLogAndALostCheckpointIsMadeUpFor() throws Exception {
        collect();
        try (Connection blocker = Sql.connect(fedb.directUrl())) {
            blocker.setAutoCommit(false);
            execute(blocker, "LOCK fedb.page IN SHARE MODE");
            Background<Boolean> writer = new Background<>(() -> {
                for (int id = 0; id < 200; id++) {
                    insert(connection, id);
                }
                return true;
            });
            writer.awaitWaitEvent(direct, "relation");
            Sql.await("the log is full", () -> Long.parseLong(row(direct, LOG_BYTES)) > LOG_SIZE * 0.9);
            assertThat(writer.endsWithin(300)).isFalse();
            assertThat(rows(
                            direct,
                            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                                    + " WHERE datname = current_database() AND wait_event = 'relation'"))
                    .containsExactly("t");
            blocker.rollback();
            writer.join();
        }
        collect();
        assertThat(row(direct, LOG_BYTES)).isEqualTo("0");
        restartEnclave();
        assertNotes(200);
    }

    @Test
    void anErasedValueLeavesNoRow() throws Exception {
        insert(connection, 0);
        execute(connection, "INSERT INTO note VALUES (1, ?)", "long".repeat(1 << 20));
        collect();
        assertThat(rows(direct, "SELECT id FROM fedb.page WHERE length(sealed) > 4e6"))
                .hasSize(1);
        execute(connection, "DELETE FROM note");
        collect();
        assertThat(rows(direct, "SELECT 1 FROM fedb.page UNION ALL SELECT 1 FROM fedb.log"))
                .isEmpty();
    }

    @Test
    void aDamagedPageFailsOnlyTheStatementsThatNeedIt() throws Exception {
        insert(connection, 0);
        execute(connection, "INSERT INTO note VALUES (1, ?)", "long".repeat(1 << 17));
        collect();
        String flip =
                "UPDATE fedb.page SET sealed = set_bit(sealed, 999, 1 - get_bit(sealed, 999)) WHERE length(sealed) > 5e5";
        assertThat(execute(direct, flip)).isOne();
        restartEnclave();
        assertThat(row(connection, "SELECT body FROM note WHERE id = 0")).isEqualTo(body(0));
        assertThat(assertFails("XX001", () -> rows(connection, "SELECT length(body) FROM note WHERE id = 1"))
                        .getMessage())
                .contains("of fedb.page is not authentic");
        assertFails("XX001", () -> rows(connection, "SELECT id FROM note WHERE body LIKE 'long%'"));
        execute(direct, flip);
        assertThat(row(connection, "SELECT length(body) FROM note WHERE id = 1"))
                .isEqualTo("" + (4 << 17));
    }

    @Test
    void recoveryRefusesAMissingOrOlderManifest() throws Exception {
        insert(connection, 0);
        collect();
        execute(direct, "CREATE TEMP TABLE older AS SELECT sealed FROM fedb.manifest");
        insert(connection, 1);
        collect();
        execute(direct, "CREATE TEMP TABLE newest AS SELECT sealed FROM fedb.manifest");
        stopEnclave();
        for (String sealed : List.of("NULL", "(TABLE older)")) {
            execute(direct, "UPDATE fedb.manifest SET sealed = " + sealed);
            assertThat(assertFails("XX001", () -> Sql.connect(fedb.url())).getMessage())
                    .contains("is missing");
        }
        execute(direct, "UPDATE fedb.manifest SET sealed = (TABLE newest)");
        reconnect();
        assertNotes(2);
    }

    private static String body(int id) {
        return id + " " + "x".repeat(800);
    }

    private static void insert(Connection into, int id) throws SQLException {
        execute(into, "INSERT INTO note VALUES (?, ?)", id, body(id));
    }

    private void assertNotes(int count) throws SQLException {
        assertThat(rows(connection, "SELECT body FROM note ORDER BY id"))
                .isEqualTo(
                        IntStream.range(0, count).mapToObj(CheckpointTest::body).toList());
    }

    /** Ends with a checkpoint, but waits for open transactions. */
    private static void collect() throws Exception {
        new Store(fedb.directUrl()).collect();
    }

    /** Overfills the log, so that the statement waits for one. */
    private void causeCheckpoint() throws SQLException {
        try (Connection observer = Sql.connect(fedb.directUrl())) {
            String before = row(observer, "SELECT id FROM fedb.manifest");
            execute(connection, "INSERT INTO note VALUES (-2, ?)", "f".repeat(LOG_SIZE));
            execute(connection, "DELETE FROM note WHERE id = -2");
            assertThat(row(observer, "SELECT id FROM fedb.manifest")).isNotEqualTo(before);
        }
    }

    /** A server that loses its own connections drops all that it knew. */
    private void stopEnclave() throws Exception {
        rows(
                direct,
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND application_name = 'fedb-server'");
        Sql.await("the server has noticed", () -> !connection.isValid(5));
    }

    private void restartEnclave() throws Exception {
        stopEnclave();
        reconnect();
    }

    private void reconnect() throws SQLException {
        connection.close();
        connection = Sql.connect(fedb.url());
    }
}
