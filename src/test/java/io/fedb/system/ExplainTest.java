package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ExplainTest {
    @Test
    void showsTheStepsWithoutSecretsAndRunsNothing() throws SQLException {
        try (Connection connection = Route.SERVER.connect()) {
            execute(
                    connection,
                    "CREATE TABLE stipend (id int, pay int CONFIDENTIAL); INSERT INTO stipend VALUES (1, 5)");

            String plan = String.join(
                    "\n", rows(connection, "EXPLAIN UPDATE stipend SET pay = pay + 987654321 WHERE pay < ?", 9));

            assertThat(plan)
                    .containsSubsequence(
                            "Step 1", "FOR NO KEY UPDATE", "stipend.pay match", "Step 2", "stipend.pay are written")
                    .doesNotContain("987654321");
            assertThat(
                            String.join(
                                    "\n",
                                    rows(
                                            connection,
                                            "EXPLAIN DELETE FROM stipend WHERE id = (SELECT id FROM stipend ORDER BY pay LIMIT 1 FOR UPDATE SKIP LOCKED)")))
                    .containsSubsequence("Step 1", "and their order", "Step 2", "skip locked", "Step 4", "delete");
            assertThat(String.join(
                            "\n", rows(connection, "EXPLAIN SELECT a.id FROM stipend a JOIN stipend b USING (pay)")))
                    .containsSubsequence("join", "sends once", "by hash in the rows of block 0");
            assertThat(row(connection, "SELECT pay FROM stipend")).isEqualTo("5");
            assertThat(row(connection, "EXPLAIN SELECT id FROM stipend")).startsWith("Seq Scan");
        }
    }
}
