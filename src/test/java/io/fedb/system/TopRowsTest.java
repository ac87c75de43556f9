package io.fedb.system;

import static io.fedb.system.Shared.twin;

import java.sql.PreparedStatement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** ORDER BY and LIMIT on indexed columns, where the enclave fetches only the first values and may have to ask again. */
class TopRowsTest {
    private static final int ROWS = 3_000;

    static final List<String> QUERIES = List.of(
            "SELECT id, points FROM score ORDER BY points, id LIMIT 20",
            "SELECT id, points FROM score ORDER BY points DESC, id LIMIT 400",
            "SELECT id, points FROM score ORDER BY points DESC NULLS LAST, id LIMIT 7 OFFSET 30",
            "SELECT id, points FROM score ORDER BY 2 NULLS FIRST, 1 LIMIT 5 OFFSET 298",
            "SELECT id, points FROM score ORDER BY points, id LIMIT 50 OFFSET 2400",
            "SELECT id, points FROM score ORDER BY points, id LIMIT 0",
            "SELECT id, points FROM score ORDER BY points, id LIMIT NULL",
            "SELECT id FROM score WHERE id % 97 = 0 ORDER BY points DESC NULLS LAST, id LIMIT 4",
            "SELECT id FROM score WHERE id % 1000 = 1 ORDER BY points, id LIMIT 4",
            "SELECT id FROM score WHERE points > 12.5 AND player LIKE '%7' ORDER BY points, id LIMIT 9",
            "SELECT id FROM score WHERE points < -20 OR points > 30 ORDER BY points DESC, id LIMIT 9",
            "SELECT id FROM score WHERE points IN (1, 2, 40) OR id < 9 ORDER BY points DESC, id LIMIT 9",
            "SELECT id FROM score WHERE (points, id) > (7, 1500) ORDER BY points, id LIMIT 30",
            "SELECT id FROM score WHERE (7, 1500) >= (points, id) ORDER BY points DESC, id DESC LIMIT 30",
            "SELECT id FROM score WHERE (points, id) > (46, NULL) ORDER BY points, id LIMIT 30",
            "SELECT id FROM score WHERE points > 7 OR points = 7 AND id > 1500 ORDER BY points, id LIMIT 30",
            "SELECT id FROM score WHERE points > 45 OR points IS NULL AND id > 50 ORDER BY points, id LIMIT 40",
            "SELECT id FROM score WHERE NOT (points, id) > (-45, 1500) ORDER BY points DESC, id LIMIT 30",
            "SELECT id FROM score WHERE (coalesce(points, 45), id) > (45, 1500) ORDER BY points, id LIMIT 90",
            "SELECT id FROM score WHERE (points, id) >= (45, 1500) ORDER BY id",
            "SELECT id, player FROM score ORDER BY player, id LIMIT 11",
            "SELECT id, player FROM score ORDER BY player DESC, id LIMIT 11",
            "SELECT id, player FROM score WHERE player LIKE 'z%' ORDER BY player, id LIMIT 11",
            "SELECT a.id FROM score a LEFT JOIN score b ON b.id = a.id * 2 ORDER BY b.points, a.id LIMIT 15",
            "SELECT p FROM (SELECT points AS p FROM score ORDER BY id LIMIT 60) first ORDER BY p LIMIT 3");

    @BeforeAll
    static void createTable() {
        twin().setUp(
                        "CREATE TABLE score (id int PRIMARY KEY, points numeric(6,1) CONFIDENTIAL, player text CONFIDENTIAL)",
                        "CREATE INDEX ON score (points)",
                        "CREATE INDEX ON score (player)");
        twin().compareOnce(session -> {
            Random random = new Random(5);
            PreparedStatement insert = session.prepare("INSERT INTO score VALUES (?, ?, ?)");
            for (int id = 0; id < ROWS; id++) {
                // The long names differ only beyond what the index keeps of a key.
                String player = (id % 3 == 0 ? "z".repeat(200) : "p") + random.nextInt(500);
                Sql.bind(insert, id, id % 10 == 0 ? null : random.nextInt(100) - 50, player)
                        .addBatch();
            }
            insert.executeBatch();
        });
        // Both ends of the index now start with values that no row has.
        twin().setUp("UPDATE score SET points = points / 2 WHERE abs(points) > 46");
    }

    @ParameterizedTest
    @FieldSource("QUERIES")
    void givesTheSameRows(String sql) {
        twin().compareInText(session -> {
            session.run(sql);
            session.connection().setAutoCommit(false);
            session.run("INSERT INTO score VALUES (-1, -999, 'a'), (-2, 999, '~')");
            PreparedStatement cursor = session.prepare(sql);
            cursor.setFetchSize(6);
            session.rows(sql, cursor.executeQuery());
        });
    }
}
