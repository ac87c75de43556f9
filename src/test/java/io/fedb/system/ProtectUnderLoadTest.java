package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.fedb.cli.Fedb;
import io.fedb.sql.ddl.Conversion;
import io.fedb.testkit.ChildProcess;
import io.fedb.testkit.LocalFedb;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table is converted while it is written, and the converter is killed halfway. */
class ProtectUnderLoadTest {
    private static final int ROWS = Integer.getInteger("fedb.rows", Shared.LONG ? 5_000_000 : 12_000);
    private static final int HALFWAY = ROWS / 2;
    private static final String MARKER = "plain-name-";
    private static final int WRITERS = 2;

    @TempDir
    Path files;

    private final AtomicBoolean stopping = new AtomicBoolean();
    private final AtomicInteger commits = new AtomicInteger();
    private final AtomicInteger nextId = new AtomicInteger(ROWS);

    @Test
    void itResumesAndEqualsItsControlWithNoPlaintextLeft() throws Exception {
        // The long run needs the optimising compiler.
        LocalFedb fedb =
                Shared.LONG ? LocalFedb.init(Shared.postgres(), "converted").serve() : Shared.served();
        try (Connection application = DriverManager.getConnection(fedb.url());
                Connection direct = DriverManager.getConnection(fedb.directUrl())) {
            fill(direct);
            assertThat(Plaintext.holders(fedb.database(), MARKER))
                    .contains("busy", "busy_name_key", "pg_statistic", "pg_statistic_ext_data");
            List<Background<Integer>> writers = Background.several(WRITERS, number -> () -> write(fedb.url(), number));

            execute(direct, "SELECT pg_advisory_lock(20)");
            try (ChildProcess first = protect(fedb)) {
                while (rows(direct, "SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = 20 AND NOT granted")
                        .isEmpty()) {
                    assertThat(first.isAlive()).as(first.output()).isTrue();
                    Thread.sleep(100);
                }
            }
            String progress = new Conversion("public", "busy", List.of()).progressTable();
            assertThat(Double.parseDouble(row(direct, "SELECT share FROM " + progress)))
                    .isBetween(0.2, 0.6);
            awaitCommits();
            execute(direct, "SELECT pg_advisory_unlock(20)");
            try (ChildProcess second = protect(fedb)) {
                while (second.isAlive()) {
                    Thread.sleep(100);
                }
                second.awaitSuccess();
                System.out.print(Shared.LONG ? second.output() : "");
                assertThat(second.output())
                        .contains("Resuming", " rows/s", "hold none of the plaintext", "Older WAL, backups")
                        .doesNotContain("Starting again", MARKER);
            }
            awaitCommits();
            stopping.set(true);
            for (Background<Integer> writer : writers) {
                assertThat(writer.join()).as("transactions told to run again").isLessThanOrEqualTo(1);
            }

            assertThat(Plaintext.holders(fedb.database(), MARKER)).isEmpty();
            assertThat(rows(direct, "SELECT relname FROM pg_class WHERE relname LIKE 'fedb\\_protect%'"))
                    .isEmpty();
            assertEqualsControl(application, direct);
            execute(application, "DROP TABLE busy, busy_control; DROP FUNCTION busy_gate");
        } finally {
            stopping.set(true);
        }
    }

    /** The control has each text reversed, so any file with the marker is a fault. Small statistics stay uncompressed. */
    private static void fill(Connection direct) throws SQLException {
        execute(direct, """
                CREATE FUNCTION busy_gate() RETURNS boolean LANGUAGE sql AS 'SELECT pg_advisory_xact_lock_shared(20) IS NOT NULL';
                CREATE TABLE busy (id int PRIMARY KEY CHECK (id <> %d OR busy_gate()), name text UNIQUE, pay bigint NOT NULL, note text,
                    touched int DEFAULT 0) WITH (fillfactor = %d);
                ALTER TABLE busy ALTER note SET STORAGE EXTERNAL, ALTER name SET STATISTICS 3;
                CREATE STATISTICS busy_together (mcv) ON note, touched FROM busy;
                INSERT INTO busy SELECT i, 'plain-' || 'name-' || i, i %% 1000,
                    repeat('plain-' || 'name-', CASE WHEN i < 20 THEN 500 WHEN i %% 10 = 0 THEN 1 END) FROM generate_series(1, %d) i;
                CREATE TABLE busy_control AS SELECT id, reverse(name) AS name, pay, reverse(note) AS note, touched FROM busy;
                ALTER TABLE busy_control ADD PRIMARY KEY (id), ALTER touched SET DEFAULT 0;
                ALTER STATISTICS busy_together SET STATISTICS 3;
                ANALYZE busy;
                DROP STATISTICS busy_together""".formatted(HALFWAY, Shared.LONG ? 100 : 10, ROWS));
    }

    private ChildProcess protect(LocalFedb fedb) throws Exception {
        return ChildProcess.java(
                files.resolve("protect.log"),
                List.of(
                        "-Xmx48m",
                        Shared.QUICK_START,
                        "-XX:+UseSerialGC",
                        Fedb.class.getName(),
                        "protect",
                        "--url",
                        fedb.url(),
                        "busy.name",
                        "busy.pay",
                        "busy.note"));
    }

    private void awaitCommits() throws Exception {
        int enough = commits.get() + 30;
        Sql.await("the writers go on", () -> commits.get() >= enough);
    }

    /** Gives the number of transactions that the swap failed. Each writer has rows of its own, so nothing else does. */
    private int write(String url, int number) throws Exception {
        Random random = new Random(number);
        int failed = 0;
        try (Connection connection = Sql.connect(url)) {
            connection.setAutoCommit(false);
            while (!stopping.get()) {
                int id = random.nextInt(ROWS / WRITERS) * WRITERS + number;
                try {
                    if (id != HALFWAY) {
                        change(connection, id, random);
                    }
                    if (random.nextInt(10) == 0) {
                        connection.rollback();
                    } else {
                        connection.commit();
                        commits.incrementAndGet();
                    }
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as("%s", e).isEqualTo("26000");
                    connection.rollback();
                    failed++;
                }
                Thread.sleep(Shared.LONG ? 10 : 25);
            }
        }
        return failed;
    }

    private void change(Connection connection, int id, Random random) throws SQLException {
        int fresh = nextId.incrementAndGet();
        String name = MARKER + fresh;
        String reversed = reverse(name);
        switch (random.nextInt(6)) {
            case 0 -> {
                execute(connection, "INSERT INTO busy (id, name, pay) VALUES (?, ?, ?)", fresh, name, id);
                execute(connection, "INSERT INTO busy_control (id, name, pay) VALUES (?, ?, ?)", fresh, reversed, id);
            }
            case 1 -> {
                execute(connection, "UPDATE busy SET name = ? WHERE id = ?", name, id);
                execute(connection, "UPDATE busy_control SET name = ? WHERE id = ?", reversed, id);
            }
            case 2 -> inBoth(connection, "DELETE FROM @ WHERE id = ?", id);
            case 3 -> inBoth(connection, "UPDATE @ SET id = ? WHERE id = ?", fresh, id);
            case 4 -> inBoth(connection, "UPDATE @ SET touched = touched + 1 WHERE id = ?", id);
            default -> inBoth(connection, "UPDATE @ SET pay = pay + 7 WHERE id = ?", id);
        }
        assertThat(rows(connection, "SELECT pay FROM busy WHERE id = ?", id))
                .isEqualTo(rows(connection, "SELECT pay FROM busy_control WHERE id = ?", id));
    }

    private static void inBoth(Connection connection, String sql, Object... parameters) throws SQLException {
        assertThat(execute(connection, sql.replace("@", "busy"), parameters))
                .isEqualTo(execute(connection, sql.replace("@", "busy_control"), parameters));
    }

    private void assertEqualsControl(Connection application, Connection direct) throws SQLException {
        long count = 0;
        try (Statement converted = streaming(application);
                Statement control = streaming(direct);
                ResultSet got = converted.executeQuery("SELECT * FROM busy ORDER BY id");
                ResultSet expected = control.executeQuery(
                        "SELECT id, reverse(name), pay, reverse(note), touched FROM busy_control ORDER BY id")) {
            for (; expected.next(); count++) {
                assertTrue(got.next());
                for (int column = 1; column <= 5; column++) {
                    assertEquals(expected.getString(column), got.getString(column));
                }
            }
            assertThat(got.next()).isFalse();
        }
        application.setAutoCommit(true);
        direct.setAutoCommit(true);
        assertThat(count).isGreaterThan(HALFWAY);
        System.out.print(Shared.LONG ? count + " rows equal the control's, after " + commits + " commits\n" : "");
    }

    private static Statement streaming(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        Statement statement = connection.createStatement();
        statement.setFetchSize(10_000);
        return statement;
    }

    private static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }
}
