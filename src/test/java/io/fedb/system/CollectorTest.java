package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.Fid;
import io.fedb.server.CrashPoint;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Collection over a server's life: unasked, across crashes, and without end. */
class CollectorTest {
    private final LocalPostgres postgres = CollectionBase.POSTGRES.get();

    @Test
    void runsByItselfAndLeavesUnchangedTablesAlone() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "unasked");
        try (Connection superuser = Sql.connect(postgres.superuserUrl("postgres"))) {
            execute(superuser, "ALTER DATABASE unasked SET log_statement = 'all'");
        }
        try (Connection app = Sql.connect(fedb.embeddedUrl() + "&server.collectionInterval=20ms");
                Connection direct = Sql.connect(fedb.directUrl())) {
            execute(app, "CREATE TABLE scan (id int, image text CONFIDENTIAL)");
            execute(app, "INSERT INTO scan VALUES (1, 'small'), (2, ?)", "large".repeat(100_000));
            Sql.await("three collections in a row read no table", () -> {
                String log = Files.readString(postgres.logFile());
                int lastScan = log.lastIndexOf("FROM ONLY public.scan");
                return lastScan >= 0 && log.substring(lastScan).split("pg_stat_get_tuples_deleted", -1).length > 3;
            });
            assertThat(storedBytes(direct)).isGreaterThan(500_000);

            // The end of a session publishes its statistics.
            try (Connection deleting = Sql.connect(fedb.directUrl())) {
                execute(deleting, "DELETE FROM scan WHERE id = 2");
            }
            Sql.await("the large value is gone", () -> storedBytes(direct) < 50_000);
            assertThat(row(app, "SELECT image FROM scan")).isEqualTo("small");
        }
    }

    @Test
    void serversThatLiveBrieflyCollectAndUseFewIdentifiers() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "brief");
        try (Connection direct = Sql.connect(fedb.directUrl())) {
            try (Connection app = Sql.connect(fedb.embeddedUrl())) {
                execute(app, "CREATE TABLE scan (id int, image text CONFIDENTIAL)");
                execute(app, "INSERT INTO scan SELECT 1, 'small' FROM generate_series(1, 5000)");
                execute(app, "INSERT INTO scan VALUES (2, ?)", "large".repeat(200_000));
                execute(app, "DELETE FROM scan WHERE id = 2");
                execute(direct, "UPDATE fedb.collection SET finished = finished - interval '1 hour'");
                // As if another server had come and gone.
                rows(direct, "SELECT setval('fedb.epoch', 1)");
                Sql.await("the enclave has stopped", () -> !app.isValid(5));
            }
            try (Connection app = Sql.connect(fedb.embeddedUrl())) {
                Sql.await("the large value is gone", () -> storedBytes(direct) < 500_000);
                execute(app, "INSERT INTO scan VALUES (3, 'later')");
                assertThat(row(app, "SELECT count(*), count(DISTINCT image) FROM scan"))
                        .isEqualTo("5001|2");
            }
            assertThat(Long.parseLong(row(direct, "SELECT slot_ceiling FROM fedb.store")))
                    .isBetween(5002L, 50_000L);
        }
    }

    @Test
    void aPublicationAndAReadOnlyApplicationStopNoCheckpoint() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "published");
        try (Connection superuser = Sql.connect(postgres.superuserUrl("published"));
                Connection reader = Sql.connect(fedb.embeddedUrl() + "&readOnly=true");
                Connection writer = Sql.connect(fedb.embeddedUrl())) {
            execute(superuser, "CREATE PUBLICATION everything FOR ALL TABLES");
            execute(writer, "CREATE TABLE note (id int PRIMARY KEY, word text CONFIDENTIAL)");
            execute(writer, "INSERT INTO note VALUES (1, 'old')");
            execute(writer, "UPDATE note SET word = 'new'");

            assertThat(new Store(fedb.directUrl()).collect()).isOne();
            assertThat(rows(superuser, "SELECT 1 FROM fedb.log")).isEmpty();
            assertThat(row(reader, "SELECT word FROM note")).isEqualTo("new");
        }
    }

    @Test
    void aLateCommitOfAnEarlierServerBringsNoErasedValueBack() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "late");
        Store store = new Store(fedb.directUrl());
        try (Connection direct = store.connectDirectly();
                Connection eraser = store.connectDirectly();
                Connection earlier = Sql.connect(fedb.embeddedUrl())) {
            execute(earlier, "CREATE TABLE note (word text CONFIDENTIAL)");
            execute(earlier, "BEGIN; INSERT INTO note VALUES ('erased'); PREPARE TRANSACTION 'late'");
            rows(direct, "SELECT setval('fedb.epoch', 1)");
            try (Connection later = Sql.connect(fedb.embeddedUrl())) {
                Store.Collecting collecting = store.startCollecting().awaitWaitFor("prepared");
                Background<Integer> erasing =
                        new Background<>(() -> execute(eraser, "BEGIN; LOCK note; DELETE FROM note; COMMIT"));
                erasing.awaitWaitEvent(direct, "relation");
                execute(direct, "COMMIT PREPARED 'late'");
                erasing.join();

                assertThat(collecting.freed() + store.collect()).isOne();
                assertThat(storedBytes(direct)).isZero();
                assertThat(rows(later, "SELECT word FROM note")).isEmpty();
            }
        }
    }

    @Test
    void crashesWithoutEndLeaveHalfOfTheIdentifiers() throws Exception {
        try (Connection direct =
                Sql.connect(LocalFedb.init(postgres, "crashing").directUrl())) {
            execute(direct, """
                    DO $$ BEGIN FOR crash IN 1..1000 LOOP
                        DELETE FROM fedb.unbroken;
                        PERFORM fedb.notice_restore();
                    END LOOP; END $$""");

            assertThat(Long.parseLong(row(direct, "SELECT slot_ceiling FROM fedb.store")))
                    .isBetween(Fid.SLOTS / 4, Fid.SLOTS / 2);
        }
    }

    @Test
    void aCrashAtAnyPointLosesNothingAndTheErasureStillHappens() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "interrupted").set("collectionInterval", "1h");
                Connection direct = Sql.connect(fedb.directUrl())) {
            String erased = null;
            for (CrashPoint point : List.of(
                    CrashPoint.COLLECTION_MARKED, CrashPoint.COLLECTION_SWEEPING, CrashPoint.COLLECTION_SWEPT)) {
                fedb.serve(Shared.QUICK_START, "-Dfedb.crashAt=" + point);
                try (Connection app = Sql.connect(fedb.url())) {
                    if (erased == null) {
                        Ledger.create(app);
                        erased = row(direct, "SELECT amount FROM ledger WHERE id = 1");
                    }
                    Ledger.updateAll(app);
                    Ledger.audit(app);
                }
                execute(direct, "SELECT fedb.request_collection()");
                assertThat(fedb.server().awaitExit()).as("status at %s", point).isEqualTo(137);
                execute(direct, "UPDATE fedb.collection SET served = requested");
            }
            try (Connection app = Sql.connect(fedb.serve(Shared.QUICK_START).url())) {
                assertThat(new Store(fedb.directUrl()).collect()).isEqualTo(3 * 2 * Ledger.ROWS);
                assertThat(Ledger.audit(app)).isEqualTo(3 * Ledger.ROWS);
            }
            fedb.kill();
            execute(direct, "UPDATE ledger SET amount = " + erased + " WHERE id = 1");
            try (Connection app = Sql.connect(fedb.embeddedUrl())) {
                assertFails("XX001", () -> rows(app, "SELECT amount FROM ledger"));
            }
        }
    }

    @Test
    void theStoreLevelsOffUnderEndlessUpdates() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "endless");
        Store store = new Store(fedb.directUrl());
        try (Connection app = Sql.connect(fedb.embeddedUrl() + "&server.collectionInterval=1h");
                Connection direct = store.connectDirectly()) {
            Ledger.create(app);
            store.collect();
            long atFirst = storedBytes(direct);
            for (int round = 1; round <= (Shared.LONG ? Ledger.ROWS - 1 : 8); round++) {
                // Each round leaves one more row behind, which pins a page.
                for (int i = 0; i < 10; i++) {
                    Ledger.update(app, round, Ledger.ROWS);
                }
                Ledger.audit(app);

                assertThat(store.collect()).isEqualTo(2L * 10 * (Ledger.ROWS - round + 1));
                assertThat(storedBytes(direct)).isLessThan(2 * atFirst + 2048L * round);
            }
        }
    }

    private static long storedBytes(Connection direct) throws SQLException {
        return Long.parseLong(row(direct, """
                SELECT coalesce(sum(length(sealed)), 0)
                FROM (SELECT sealed FROM fedb.page UNION ALL SELECT record FROM fedb.log) stored"""));
    }
}
