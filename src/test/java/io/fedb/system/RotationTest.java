package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys change under running applications. */
class RotationTest {
    private static LocalPostgres postgres;

    @TempDir
    Path home;

    @BeforeAll
    static void start() throws Exception {
        postgres = LocalPostgres.start(Map.of("max_prepared_transactions", "2", "fsync", "off"));
    }

    @AfterAll
    static void stop() {
        postgres.close();
    }

    @Test
    void noStatementFailsWhileEveryKeyIsReplaced() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "replaced");
        KeyHolder keys = holderOf(fedb);
        Path recovery = home.resolve("recovery.key");
        keys.run("add --out " + recovery);
        String recovered = fedb.embeddedUrl() + "&keyFile=" + recovery;
        Registrations load = new Registrations(fedb.embeddedUrl(), false);
        try (load;
                Connection idle = Sql.connect(fedb.embeddedUrl())) {
            load.awaitProgress();
            keys.assertRefused("retire data-1", "newest");
            keys.run("rotate data");
            keys.run("retire data-1");
            load.awaitProgress();
            assertReads(recovered);

            keys.run("rotate tag --url " + fedb.embeddedUrl());
            keys.run("retire tag-1");
            load.awaitProgress();
            assertReads(recovered);

            Path next = home.resolve("next.key");
            keys.run("rotate master --out " + next);
            keys.assertRefused("retire master-1", "was run with it");
            keys.with(next).assertRefused("retire master-1", "open connections");
            Path old = Files.copy(fedb.keyFile(), home.resolve("old.key"));
            assertReads(fedb.embeddedUrl() + "&keyFile=" + old);
            Files.move(next, fedb.keyFile(), ATOMIC_MOVE);
            keys.run("retire master-1 --force");
            assertFails("28000", () -> Sql.connect(fedb.embeddedUrl() + "&keyFile=" + old));
            keys.with(old).assertRefused("list", "retired");
            load.awaitProgress();

            // It has slept through all of that.
            execute(idle, "ALTER TABLE member ADD COLUMN later int CONFIDENTIAL");
            assertThat(row(idle, "SELECT score FROM member WHERE email = 'm5'")).isEqualTo("15");
        }
        postgres.crash();
        postgres.restart();
        Sql.awaitService(recovered);
        load.audit(recovered);
        assertThat(keys.with(recovery).run("list"))
                .containsPattern("master-1 .*client.key.* retired")
                .containsPattern("master-2 .*recovery.key.* needed")
                .containsPattern("data-1 .* retired")
                .containsPattern("data-2 .* newest");
    }

    @Test
    void aStandbyGoesOnWhereTheServerDied() throws Exception {
        try (LocalFedb first = LocalFedb.init(postgres, "died")
                        .set("logSize", "1MB")
                        .serve(Shared.QUICK_START, "-Dfedb.crashAt=RESEALING_PAGES");
                LocalFedb second = first.copy().serve(Shared.QUICK_START);
                Connection direct = Sql.connect(first.directUrl())) {
            KeyHolder keys = holderOf(first);
            String url = Sql.withHosts(first.url(), first.port(), second.port());
            Registrations load = new Registrations(url, true);
            try (load) {
                load.awaitProgress();
                KeyHolder.Running rotation = keys.start("rotate data");
                assertThat(first.server().awaitExit()).isEqualTo(137);
                keys.assertRefused("retire data-1", "not yet sealed");
                assertThat(row(direct, "SELECT next_fid > 0 AND pages > 0 FROM fedb.resealing"))
                        .isEqualTo("t");
                assertThat(keys.run("rotate data")).contains("Going on with the rotation to data-2");
                rotation.succeed();
                keys.run("retire data-1");
                keys.run("rotate tag --url " + url);
                keys.run("retire tag-1");
                load.awaitProgress();
            }
            restartEnclave(direct, second.url());
            load.audit(second.url());
        }
    }

    @Test
    void openAndPreparedTransactionsKeepTheOldKey() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "kept");
        KeyHolder keys = holderOf(fedb);
        String url = fedb.embeddedUrl();
        try (Connection open = Sql.connect(url)) {
            execute(open, "CREATE TABLE note (word text CONFIDENTIAL UNIQUE); INSERT INTO note VALUES ('early')");
            execute(open, "BEGIN; INSERT INTO note VALUES ('prepared'); PREPARE TRANSACTION 'slow'");
            open.setAutoCommit(false);
            execute(open, "INSERT INTO note VALUES ('open')");
            KeyHolder.Running rotation = keys.start("rotate data --url " + url).awaitOutput("Waiting for");
            keys.assertRefused("retire data-1", "of process");
            execute(open, "INSERT INTO note VALUES ('late')");
            open.commit();
            rotation.awaitOutput("prepared transaction 'slow'");
            postgres.crash();
            rotation.fail();
        }
        postgres.restart();
        Sql.awaitService(url);
        keys.assertRefused("retire data-1", "'slow'");
        try (Connection direct = Sql.connect(fedb.directUrl())) {
            execute(direct, "UPDATE fedb.resealing SET waiting_for = NULL");
            KeyHolder.Running rotation = keys.start("rotate data --url " + url).awaitOutput("'slow'");
            execute(direct, "COMMIT PREPARED 'slow'");
            rotation.succeed();
            keys.run("retire data-1");
            restartEnclave(direct, url);
        }
        try (Connection after = Sql.connect(url)) {
            assertThat(rows(after, "TABLE note")).containsExactlyInAnyOrder("early", "prepared", "open", "late");
        }
    }

    @Test
    void aBackupKeepsTheKeysOfItsTimeButCannotBePassedOff() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "backed_up");
        String url = fedb.embeddedUrl();
        try (Connection application = Sql.connect(url);
                Connection direct = Sql.connect(fedb.directUrl())) {
            execute(application, "CREATE TABLE note (word text CONFIDENTIAL UNIQUE); INSERT INTO note VALUES ('then')");
            new Store(fedb.directUrl()).collect();
            execute(direct, "CREATE TABLE old_catalog AS TABLE fedb.catalog; CREATE TABLE old_page AS TABLE fedb.page");
            try (LocalPostgres backup = postgres.backUp()) {
                Path next = home.resolve("next.key");
                holderOf(fedb).run("rotate master --out " + next);
                KeyHolder keys = holderOf(fedb).with(next);
                keys.run("rotate data --url " + url);
                keys.run("retire data-1");
                assertThat(rows(direct, "SELECT id FROM fedb.page JOIN old_page USING (id)"))
                        .isEmpty();

                backup.restart();
                String restored = fedb.copyTo(backup).embeddedUrl();
                assertFails("28000", () -> Sql.connect(restored + "&keyFile=" + next));
                try (Connection then = Sql.connect(restored)) {
                    assertThat(row(then, "TABLE note")).isEqualTo("then");
                }

                Sql.connect(url).close();
                execute(direct, "DELETE FROM fedb.catalog; INSERT INTO fedb.catalog TABLE old_catalog");
                Ran.confirmRestore(keys.uri(), fedb);
                assertThat((Throwable) assertFails("XX001", () -> Sql.connect(url)))
                        .hasMessageContaining("seen retired");
            }
        }
    }

    @Test
    void aDatabaseOfFormat1IsRotated() throws Exception {
        LocalFedb fedb = LocalFedb.init(postgres, "first_format");
        ReleasedFormatsTest.restore(ReleasedFormatsTest.RELEASED.resolve("format-1"), fedb);
        KeyHolder keys = holderOf(fedb);
        String url = fedb.embeddedUrl();
        assertThat(keys.run("list")).containsPattern("master-1 +by FEDB 0.1");
        try (Connection before = Sql.connect(url);
                Connection direct = Sql.connect(fedb.directUrl())) {
            String everything = "SELECT * FROM kept ORDER BY id";
            var expected = rows(before, everything);
            keys.run("rotate data --url " + url);
            keys.run("retire data-1");
            keys.run("rotate tag --url " + url);
            keys.run("retire tag-1");
            assertFails("23505", () -> execute(before, "INSERT INTO kept (email) VALUES ('ann@x.test')"));
            restartEnclave(direct, url);
            try (Connection after = Sql.connect(url)) {
                assertThat(rows(after, everything)).isEqualTo(expected);
                assertFails("23505", () -> execute(after, "INSERT INTO kept (team, badge) VALUES ('a', 7)"));
            }
        }
    }

    @Test
    @SoftwareMode
    void aServerThatTheKeyFileNoLongerEnrolsGetsNoNewKey() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(postgres, "disowned").serve(Shared.QUICK_START);
                Connection application = Sql.connect(fedb.url())) {
            KeyHolder keys = holderOf(fedb);
            Path enrolled = home.resolve("enrolled");
            assertThat(Fedb.run("enroll", "--database", keys.uri(), "--key", "" + keys.key(), "--dir", "" + enrolled))
                    .isZero();
            Files.move(enrolled.resolve("client.key"), fedb.keyFile(), ATOMIC_MOVE);
            keys.run("add --out " + home.resolve("spare.key"));

            SQLException refusal = assertFails(
                    "08004",
                    () -> Sql.await(
                            "a refusal", () -> rows(application, "SELECT 1").isEmpty()));
            assertThat(refusal.getMessage()).contains("enrols another server");
        }
    }

    private static KeyHolder holderOf(LocalFedb fedb) {
        return new KeyHolder(postgres.uri(fedb.database()), fedb.keyFile());
    }

    private static void assertReads(String url) throws SQLException {
        try (Connection connection = Sql.connect(url)) {
            assertThat(row(connection, "SELECT score FROM member WHERE email = 'm2'"))
                    .isEqualTo("6");
        }
    }

    /** The next one has only the keys that are left, and only what the database holds. */
    static void restartEnclave(Connection direct, String url) throws Exception {
        String epoch = "SELECT last_value FROM fedb.epoch";
        String before = row(direct, epoch);
        rows(direct, """
                SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                WHERE datname = current_database() AND usename = user AND pid <> pg_backend_pid()""");
        Sql.awaitService(url);
        assertThat(row(direct, epoch)).isNotEqualTo(before);
    }
}
