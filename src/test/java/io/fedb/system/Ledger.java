package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** A table whose confidential values follow from its plain ones, so that a copy from any moment can be checked. */
final class Ledger {
    static final int ROWS = 200;

    private static final int WRITERS = 2;

    private Ledger() {}

    static void create(Connection connection) throws SQLException {
        execute(connection, """
                CREATE TABLE ledger (
                    id int PRIMARY KEY, version int, amount bigint CONFIDENTIAL, note text CONFIDENTIAL UNIQUE)""");
        execute(connection, "CREATE INDEX ON ledger (amount)");
        for (int id = 1; id <= ROWS; id++) {
            execute(connection, "INSERT INTO ledger VALUES (?, 0, ?, ?)", id, id, "note " + id);
        }
    }

    /** Overwrites both values of each row in the range. */
    static void update(Connection connection, int firstId, int lastId) throws SQLException {
        execute(
                connection,
                "UPDATE ledger SET version = version + 1, amount = amount + 1000, note = 'note ' || (amount + 1000)"
                        + " WHERE id BETWEEN ? AND ?",
                firstId,
                lastId);
    }

    static void updateAll(Connection connection) throws SQLException {
        update(connection, 1, ROWS);
    }

    /** Does the work once updates are under way, and stops them afterwards. */
    static <T> T duringUpdates(String url, Callable<T> work) throws Exception {
        AtomicBoolean stop = new AtomicBoolean();
        AtomicInteger done = new AtomicInteger();
        List<Background<Void>> writers = Background.several(WRITERS, seed -> () -> {
            Random random = new Random(seed);
            try (Connection connection = Sql.connect(url)) {
                while (!stop.get()) {
                    int id = 1 + random.nextInt(ROWS);
                    update(connection, id, id);
                    done.incrementAndGet();
                    Thread.sleep(2);
                }
            }
            return null;
        });
        try {
            Sql.await("updates are under way", () -> done.get() > 20);
            return work.call();
        } finally {
            stop.set(true);
            for (Background<Void> writer : writers) {
                writer.join();
            }
        }
    }

    /** Checks every value, and a search by tag and by index. Gives the number of updates that the rows have had. */
    static long audit(Connection connection) throws SQLException {
        List<Long> amounts = rows(connection, "SELECT id + 1000 * version FROM ledger ORDER BY id").stream()
                .map(Long::valueOf)
                .toList();
        assertThat(rows(connection, "SELECT amount, note FROM ledger ORDER BY id"))
                .hasSize(ROWS)
                .isEqualTo(amounts.stream()
                        .map(amount -> amount + "|note " + amount)
                        .toList());
        assertThat(row(connection, "SELECT id FROM ledger WHERE note = ?", "note " + amounts.get(6)))
                .isEqualTo("7");
        assertThat(row(connection, "SELECT id FROM ledger WHERE amount = ?", amounts.get(7)))
                .isEqualTo("8");
        return Long.parseLong(row(connection, "SELECT sum(version) FROM ledger"));
    }
}
