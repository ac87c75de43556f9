package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class NamedQueriesTest {
    @Test
    void anExecuteIsRefusedOnceItsColumnHasBecomeConfidential() throws SQLException {
        try (Connection connection = Route.EMBEDDED.connect()) {
            execute(connection, "CREATE TABLE named (id int, pay int); INSERT INTO named VALUES (1, 1), (2, 9)");
            execute(connection, "PREPARE purge (int) AS DELETE FROM named WHERE pay > $1");
            execute(connection, "PREPARE find (int) AS SELECT id FROM named WHERE id = $1");
            execute(connection, "EXECUTE purge (5)");
            execute(connection, "ALTER TABLE named ALTER COLUMN pay SET CONFIDENTIAL");

            assertFails("0A000", () -> execute(connection, "EXECUTE purge (5)"));
            assertFails("0A000", () -> execute(connection, "EXPLAIN ANALYZE EXECUTE purge (5)"));
            assertThat(rows(connection, "EXECUTE find (1)")).containsExactly("1");
        }
    }
}
