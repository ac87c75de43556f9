package io.fedb.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Copies a running PostgreSQL by its low-level backup functions, since Zonky's archive has no pg_basebackup. */
final class BaseBackup {
    private static final String WAL = "pg_wal";
    private static final Set<String> LEFT_OUT = Set.of("postmaster.pid", "pg_internal.init");
    private static final Set<String> LEFT_EMPTY = Set.of("pg_replslot", WAL);

    private final PostgresBinaries binaries;

    BaseBackup(PostgresBinaries binaries) {
        this.binaries = binaries;
    }

    void take(Connection superuser, Path data, Path target) throws IOException, SQLException {
        boolean renamed = superuser.getMetaData().getDatabaseMajorVersion() >= 15;
        try (Statement statement = superuser.createStatement()) {
            // The slot keeps the backup's WAL until it has been copied.
            statement.execute("SELECT pg_create_physical_replication_slot('backup_' || pg_backend_pid(), true, true)");
            statement.execute(renamed ? "SELECT pg_backup_start('', true)" : "SELECT pg_start_backup('', true, false)");
            copy(data, target);
            try (ResultSet end = statement.executeQuery(
                    "SELECT labelfile FROM " + (renamed ? "pg_backup_stop(false)" : "pg_stop_backup(false, false)"))) {
                end.next();
                binaries.handOver(Files.writeString(target.resolve("backup_label"), end.getString(1)), "rw-------");
            }
            copyEntries(data.resolve(WAL), target.resolve(WAL));
        }
    }

    private void copy(Path source, Path target) throws IOException {
        String name = source.getFileName().toString();
        if (LEFT_OUT.contains(name)) {
            return;
        }
        try {
            binaries.handOver(Files.copy(source, target), "rwx------");
            if (Files.isDirectory(target) && !LEFT_EMPTY.contains(name)) {
                copyEntries(source, target);
            }
        } catch (NoSuchFileException removedMeanwhile) {
            // Replay does not need it.
        }
    }

    private void copyEntries(Path source, Path target) throws IOException {
        List<Path> entries;
        try (Stream<Path> listed = Files.list(source)) {
            entries = listed.toList();
        }
        for (Path entry : entries) {
            copy(entry, target.resolve(entry.getFileName()));
        }
    }
}
