package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PinnedColumnsTest {
    @Test
    void aTableIsRefusedUntilItsPinnedColumnIsConfidential() throws SQLException {
        String url = Route.EMBEDDED.url() + "&confidentialColumns=";
        String insert = "INSERT INTO pinned (code) VALUES (?)";
        assertFails("08001", () -> Sql.connect(url + "pinned.code"));
        try (Connection other = Route.EMBEDDED.connect();
                Connection pinned = Sql.connect(url + "public.pinned.code")) {
            execute(other, "CREATE TABLE pinned (code text)");
            assertThat(assertFails("0A000", () -> execute(pinned, insert, "early"))
                            .getMessage())
                    .contains("code", "confidentialColumns");
            execute(other, "DROP TABLE pinned");
            execute(pinned, "CREATE TABLE pinned (code text CONFIDENTIAL)");
            execute(pinned, insert, "late");
            assertThat(rows(pinned, "TABLE pinned")).containsExactly("late");
        }
    }
}
