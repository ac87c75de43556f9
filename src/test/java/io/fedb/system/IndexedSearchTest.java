package io.fedb.system;

import static io.fedb.system.Shared.twin;

import java.sql.PreparedStatement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Searches that run again and again between writes, so that kept plans, index merges and learnt costs all take part. */
class IndexedSearchTest {
    private static final int ROWS = 4_000;
    private static final int AMOUNTS = 1_000;

    private static final List<String> SEARCHES = List.of(
            "SELECT id FROM pallet WHERE weight = ?",
            "SELECT id FROM pallet WHERE weight - ? BETWEEN 0 AND 20",
            "SELECT id FROM pallet WHERE weight BETWEEN ? AND 500 AND id < 300",
            "SELECT id FROM pallet WHERE depot = 1 AND worth = ?",
            "SELECT id FROM pallet WHERE depot = 2 AND worth > ? ORDER BY worth, id LIMIT 5",
            "SELECT id FROM pallet WHERE (weight, id) < (?, 2000) ORDER BY weight DESC, id DESC LIMIT 10",
            "SELECT id FROM pallet WHERE weight > ? AND id % 50 = 0 ORDER BY weight, id LIMIT 3");

    @BeforeAll
    static void createTable() {
        twin().setUp(
                        "CREATE TABLE pallet (id int PRIMARY KEY, depot int, weight int CONFIDENTIAL, worth int CONFIDENTIAL)",
                        "CREATE INDEX ON pallet (weight)",
                        "CREATE INDEX ON pallet (depot, worth)");
        twin().compareOnce(session -> {
            Random random = new Random(7);
            PreparedStatement insert = session.prepare("INSERT INTO pallet VALUES (?, ?, ?, ?)");
            for (int id = 0; id < ROWS; id++) {
                Sql.bind(insert, id, id % 3, id % 11 == 0 ? null : random.nextInt(AMOUNTS), random.nextInt(AMOUNTS))
                        .addBatch();
            }
            insert.executeBatch();
            session.run("ANALYZE pallet");
        });
    }

    @Test
    void findsWhatWasWrittenSinceTheLastSearch() {
        twin().compareOnce(session -> {
            Random random = new Random(8);
            for (int round = 0; round < 40; round++) {
                int amount = random.nextInt(AMOUNTS);
                session.run(
                        "UPDATE pallet SET weight = ?, worth = ? WHERE id % ? = ?",
                        amount, amount, round % 10 == 0 ? 20 : 400, round % 20);
                for (String search : SEARCHES) {
                    session.run(search, amount);
                }
            }
        });
    }
}
