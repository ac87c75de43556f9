package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the SQL of the guide's last section. */
class LeavingTest {
    @Test
    void leavesAnOrdinaryDatabaseAndDropsNoConfidentialColumn() throws Exception {
        List<String> steps = Manual.blocks("operations.md", "## Leave FEDB", "sql");
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "leaving");
        try (Connection direct = Sql.connect(fedb.directUrl())) {
            try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
                execute(connection, """
                        CREATE TABLE person (id int, team text, email text CONFIDENTIAL,
                            salary numeric(8,2) DEFAULT 5 CHECK (salary > 0), UNIQUE (team, email));
                        INSERT INTO person VALUES (1, 'a', 'ann', 10), (2, 'a', NULL, 20.5);
                        ALTER TABLE person ALTER salary SET CONFIDENTIAL; CREATE VIEW teams AS SELECT team FROM person""");
                assertThat((Throwable) assertFails("P0001", () -> execute(direct, steps.get(1))))
                        .hasMessageContaining("still confidential: person");
                Ran.fedb("sql", "--url", fedb.embeddedUrl(), "-c", steps.get(0)).exitedWith(0);
                assertThat(Ran.on(fedb, "status").exitedWith(0)).doesNotContain("person");
            }
            Sql.await("the server has stopped", () -> Ran.on(fedb, "status").exit() == 3);
            execute(direct, steps.get(1));

            execute(direct, "INSERT INTO person (id, team) VALUES (3, 'b')");
            assertThat(rows(direct, "TABLE person ORDER BY id"))
                    .containsExactly("1|a|ann|10.00", "2|a|null|20.50", "3|b|null|5.00");
            assertThat(rows(direct, "TABLE teams")).hasSize(3);
            assertFails("23505", () -> execute(direct, "UPDATE person SET email = 'ann'"));
            assertFails("23514", () -> execute(direct, "UPDATE person SET salary = 0"));
        }
    }
}
