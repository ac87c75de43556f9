package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL's own backups of a database that is collected and checkpointed all the time, restored elsewhere. */
class BackupTest {
    private static final String NAME = "books";
    private static final AtomicInteger COPIES = new AtomicInteger();

    @TempDir
    private static Path files;

    private static LocalPostgres origin;
    private static LocalPostgres elsewhere;
    private static LocalFedb fedb;
    private static Store store;

    /** A database that is opened with the origin's client.key and nothing else. */
    private record Copy(LocalPostgres postgres, String name) {
        static Copy empty() throws SQLException {
            Copy copy = new Copy(elsewhere, "copy" + COPIES.incrementAndGet());
            elsewhere.createDatabase(copy.name);
            return copy;
        }

        Copy restore(Path archive, String... options) throws Exception {
            run(List.of("pg_restore", "--exit-on-error", "--dbname", postgres.uri(name), "" + archive), options);
            try (Connection direct = store().connectDirectly()) {
                String restoring = "SELECT pid FROM pg_stat_activity WHERE application_name = 'pg_restore'";
                Sql.await(
                        "pg_restore's sessions have ended",
                        () -> rows(direct, restoring).isEmpty());
            }
            return this;
        }

        Connection connect() throws SQLException {
            return Sql.connect(url());
        }

        String url() {
            return LocalFedb.embeddedUrl(postgres.url(name), fedb.keyFile());
        }

        Store store() {
            return new Store(postgres.url(name));
        }

        void administer(String sql) throws SQLException {
            try (Connection direct = store().connectDirectly()) {
                execute(direct, sql);
            }
        }

        void confirmRestore() throws SQLException {
            administer("SELECT fedb.confirm_restore()");
        }
    }

    @BeforeAll
    static void start() throws Exception {
        origin = LocalPostgres.start(Map.of("fsync", "off", "wal_keep_size", "1GB"));
        elsewhere = LocalPostgres.start(Map.of("fsync", "off", "log_statement", "all"));
        fedb = LocalFedb.init(origin, NAME)
                .set("collectionInterval", "300ms")
                .set("logSize", "16kB")
                .serve(Shared.QUICK_START);
        store = new Store(fedb.directUrl());
        try (Connection connection = Sql.connect(fedb.url())) {
            Ledger.create(connection);
        }
    }

    @AfterAll
    static void stop() {
        origin.close();
        elsewhere.close();
    }

    @Test
    void aPlainDumpOpensWithTheRecoveryKeyAndAnEmptyDirectory() throws Exception {
        String key = "" + files.resolve("recovery.key");
        assertThat(Fedb.run("keys", "add", "--database", origin.uri(NAME), "--key", "" + fedb.keyFile(), "--out", key))
                .isZero();
        Path script = Ledger.duringUpdates(fedb.url(), () -> dump(origin, "--format=plain"));
        overwriteAndCollect();

        elsewhere.createDatabase(NAME);
        run(List.of("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file=" + script, elsewhere.uri(NAME)));
        try (LocalFedb enrolled = fedb.copyTo(elsewhere)) {
            PathUtils.cleanDirectory(enrolled.directory());
            String directory = "" + enrolled.directory();
            assertThat(Fedb.run("enroll", "--database", elsewhere.uri(NAME), "--key", key, "--dir", directory))
                    .isZero();
            try (Connection connection =
                    Sql.connect(enrolled.serve(Shared.QUICK_START).url())) {
                long updates = Ledger.audit(connection);
                Ledger.updateAll(connection);
                assertThat(Ledger.audit(connection)).isEqualTo(updates + Ledger.ROWS);
                assertThat(Fedb.run("collect", "--database", elsewhere.uri(NAME)))
                        .isEqualTo(1);
                assertThat(Fedb.run("collect", "--database", elsewhere.uri(NAME), "--restored"))
                        .isZero();
                Ledger.audit(connection);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format=custom", "--format=directory --jobs=2"})
    void anArchiveRestoresInParallel(String options) throws Exception {
        long before = updatesAtOrigin();
        Path archive = Ledger.duringUpdates(fedb.url(), () -> dump(origin, options.split(" ", -1)));
        overwriteAndCollect();

        Copy copy = Copy.empty().restore(archive, "--jobs=3");
        copy.confirmRestore();
        assertThat(auditAndGoOn(copy)).isGreaterThan(before);
    }

    @Test
    void aRunningDumpKeepsWhatIsOverwrittenMeanwhile() throws Exception {
        long before = updatesAtOrigin();
        Background<Path> dump;
        Store.Collecting collecting;
        try (Connection direct = store.connectDirectly();
                Connection watcher = store.connectDirectly();
                Connection connection = Sql.connect(fedb.url())) {
            execute(direct, "CREATE TABLE gate ()");
            execute(direct, "BEGIN; LOCK TABLE gate");
            dump = new Background<>(() -> dump(origin, "--format=custom"));
            dump.awaitWaitEvent(watcher, "relation");
            Ledger.updateAll(connection);
            collecting = store.startCollecting().awaitWaitFor("transaction");
            execute(direct, "COMMIT");
        }
        collecting.freed();

        Copy copy = Copy.empty().restore(dump.join());
        copy.confirmRestore();
        assertThat(auditAndGoOn(copy)).isEqualTo(before);
    }

    @Test
    void aLaggingReplicaHasTheValuesOfItsOwnTime() throws Exception {
        long before = updatesAtOrigin();
        try (LocalPostgres replica = origin.replicate();
                Connection superuser = Sql.connect(replica.superuserUrl(NAME))) {
            replica.catchUpWith(origin);
            execute(superuser, "SELECT pg_wal_replay_pause()");
            Sql.await(
                    "replay has paused",
                    () -> row(superuser, "SELECT pg_get_wal_replay_pause_state()")
                            .equals("paused"));
            overwriteAndCollect();

            Copy copy = Copy.empty().restore(dump(replica, "--format=custom"));
            copy.confirmRestore();
            assertThat(auditAndGoOn(copy)).isEqualTo(before);
        }
    }

    @Test
    void aBaseBackupOpensAndIssuesNoIdentifierOfItsOrigin() throws Exception {
        long before = updatesAtOrigin();
        try (LocalPostgres restored = Ledger.duringUpdates(fedb.url(), BackupTest::baseBackup)) {
            overwriteAndCollect();
            restored.restart();

            Copy copy = new Copy(restored, NAME);
            assertThat(auditAndGoOn(copy)).isGreaterThan(before);
            assertLaterRowsAreErrors(copy);
        }
    }

    @Test
    void recoveryToAPointInTimeHasTheValuesOfThatTime() throws Exception {
        try (LocalPostgres restored = Ledger.duringUpdates(fedb.url(), origin::backUp);
                Connection superuser = Sql.connect(origin.superuserUrl(NAME))) {
            overwriteAndCollect();
            Ledger.duringUpdates(fedb.url(), store::collect);
            long updates = updatesAtOrigin();
            execute(superuser, "SELECT pg_create_restore_point('target')");
            overwriteAndCollect();
            execute(superuser, "SELECT pg_switch_wal()");

            restored.configure(Map.of(
                    "restore_command", "/bin/cp " + origin.dataDirectory().resolve("pg_wal/%f") + " %p",
                    "recovery_target_name", "target",
                    "recovery_target_action", "promote"));
            restored.signal("recovery.signal");
            restored.restart();
            assertThat(auditAndGoOn(new Copy(restored, NAME))).isEqualTo(updates);
        }
    }

    @Test
    void nothingIsFreedWhileTablesAwaitTheirRows() throws Exception {
        Path archive = dump(origin, "--format=custom");
        Copy copy = Copy.empty().restore(archive, "--schema-only").restore(archive, "--data-only", "--schema=fedb");
        try (Connection connection = copy.connect()) {
            copy.store().assertCollectsNothingBecause("restored from a dump");
            copy.restore(archive, "--data-only", "--schema=public");
            Ledger.audit(connection);

            Ledger.updateAll(connection);
            Ledger.updateAll(connection);
            assertThat(copy.store().startCollecting().work().join().freed()).isEqualTo(2 * Ledger.ROWS);
            copy.confirmRestore();
            assertThat(copy.store().collect()).isGreaterThanOrEqualTo(2 * Ledger.ROWS);
            Ledger.audit(connection);
        }
    }

    @Test
    void aServerWaitsForARestoreAndNoticesOneUnderItself() throws Exception {
        Copy copy = Copy.empty().restore(dump(origin, "--format=custom"));
        try (Connection restoring = copy.store().connectDirectly()) {
            execute(restoring, "SET application_name = pg_restore");
            assertFails("57P03", copy::connect);
            execute(restoring, "RESET application_name");
        }
        copy.confirmRestore();
        long updates;
        try (Connection connection = copy.connect()) {
            updates = Ledger.audit(connection);
            Path archive = files.resolve("same-epoch");
            run(List.of("pg_dump", "--format=custom", "--file=" + archive, elsewhere.uri(copy.name)));
            Ledger.updateAll(connection);
            copy.store().collect();

            copy.restore(archive, "--clean", "--single-transaction");
            Sql.await("the enclave has stopped", () -> !connection.isValid(5));
        }
        assertThat((Throwable) assertFails("XX001", copy::connect)).hasMessageContaining("confirm-restore");
        Ran.confirmRestore(elsewhere.uri(copy.name), fedb);
        Sql.awaitService(copy.url());
        copy.confirmRestore();
        assertThat(auditAndGoOn(copy)).isEqualTo(updates);
    }

    @Test
    void tablesNewerThanTheStoreGiveErrors() throws Exception {
        Copy copy = Copy.empty().restore(dump(origin, "--format=custom"));
        copy.confirmRestore();
        auditAndGoOn(copy);
        assertLaterRowsAreErrors(copy);
    }

    @Test
    void tablesOlderThanTheStoreGiveErrorsUntilTheRightOnesAreLoaded() throws Exception {
        Path older = dump(origin, "--format=custom");
        overwriteAndCollect();
        Path newer = dump(origin, "--format=custom");
        Copy copy = Copy.empty().restore(newer);
        replaceRows(copy, older);
        try (Connection connection = copy.connect()) {
            assertFails("XX001", () -> rows(connection, "SELECT id FROM ledger WHERE amount BETWEEN 1 AND 5"));
            assertFails("XX001", () -> execute(connection, "DELETE FROM ledger WHERE amount BETWEEN 1 AND 5"));
        }
        try (Connection connection = copy.connect()) {
            copy.confirmRestore();
            assertRowsAreErrors(copy);

            replaceRows(copy, newer);
            Ledger.audit(connection);
        }
    }

    @Test
    void searchesUseBitmapsAcrossTheGapThatARestoreLeaves() throws Exception {
        String insert = IntStream.rangeClosed(1, 3000)
                .mapToObj(n -> "(" + n + ")")
                .collect(joining(",", "INSERT INTO spread VALUES ", ""));
        Path archive;
        try (Connection connection = Sql.connect(fedb.url())) {
            execute(connection, "CREATE TABLE spread (n int CONFIDENTIAL)");
            execute(connection, insert);
            archive = dump(origin, "--format=custom");
            execute(connection, "DROP TABLE spread");
        }
        try (Connection connection = Copy.empty().restore(archive).connect()) {
            execute(connection, insert);

            assertThat(row(connection, "SELECT count(*), sum(n) FROM spread WHERE n % 2 = 0"))
                    .isEqualTo("3000|4503000");
            assertThat(Files.readString(elsewhere.logFile())).containsPattern("get_bit.*get_bit");
        }
    }

    /** The origin starts again and writes, as the copy has, and its rows then replace the copy's. */
    private static void assertLaterRowsAreErrors(Copy copy) throws Exception {
        fedb.serve(Shared.QUICK_START);
        overwriteAndCollect();
        replaceRows(copy, dump(origin, "--format=custom"));
        assertRowsAreErrors(copy);
    }

    private static void assertRowsAreErrors(Copy copy) throws Exception {
        for (int id : List.of(1, Ledger.ROWS / 2, Ledger.ROWS)) {
            try (Connection connection = copy.connect()) {
                copy.store().assertCollectsNothingBecause("different backups");
                assertFails("XX001", () -> rows(connection, "SELECT amount FROM ledger WHERE id = ?", id));
            }
        }
    }

    private static void replaceRows(Copy copy, Path archive) throws Exception {
        copy.administer("TRUNCATE ledger");
        copy.restore(archive, "--data-only", "--table=ledger");
    }

    /** Gives the number of updates that the copy came with. */
    private static long auditAndGoOn(Copy copy) throws Exception {
        try (Connection connection = copy.connect()) {
            long updates = Ledger.audit(connection);
            Ledger.updateAll(connection);
            assertThat(copy.store().collect()).isGreaterThanOrEqualTo(2 * Ledger.ROWS);
            assertThat(Ledger.audit(connection)).isEqualTo(updates + Ledger.ROWS);
            return updates;
        }
    }

    private static long updatesAtOrigin() throws SQLException {
        try (Connection connection = Sql.connect(fedb.url())) {
            return Ledger.audit(connection);
        }
    }

    private static void overwriteAndCollect() throws Exception {
        try (Connection connection = Sql.connect(fedb.url())) {
            Ledger.updateAll(connection);
            store.collect();
        }
    }

    private static Path dump(LocalPostgres postgres, String... options) throws Exception {
        Path archive = files.resolve("dump" + COPIES.incrementAndGet());
        run(List.of("pg_dump", "--file=" + archive, "--no-sync", postgres.uri(NAME)), options);
        return archive;
    }

    /** Takes the place of a backup of the test kit's, which has the means to start it. */
    private static LocalPostgres baseBackup() throws Exception {
        LocalPostgres restored = origin.backUp();
        Path data = restored.dataDirectory();
        UserPrincipal owner = Files.getOwner(data);
        PathUtils.deleteDirectory(data);
        String uri = origin.uri(NAME).replace(LocalPostgres.USER + ":", "postgres:");
        run(List.of("pg_basebackup", "--checkpoint=fast", "--no-sync", "--pgdata=" + data, "--dbname=" + uri));
        try (Stream<Path> paths = Files.walk(data)) {
            for (Path path : paths.toList()) {
                Files.setOwner(path, owner);
            }
        }
        restored.configure(Map.of("port", "" + restored.port()));
        return restored;
    }

    private static void run(List<String> command, String... options) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Stream.concat(command.stream(), Stream.of(options)).toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as("%s, which printed %s", command.get(0), output)
                .isZero();
    }
}
