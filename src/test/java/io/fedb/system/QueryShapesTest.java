package io.fedb.system;

import static io.fedb.system.Shared.twin;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rarer shapes of query, against the twin. */
class QueryShapesTest {
    @BeforeAll
    static void createTables() throws IOException {
        Staff.create(twin());
    }

    static List<Template> queries() throws IOException {
        return Template.load("shapes.sql");
    }

    @ParameterizedTest
    @MethodSource
    void queries(Template query) {
        twin().compare(query::run);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sum(age) OVER (ORDER BY id ROWS -1 PRECEDING) FROM emp",
                "SELECT sum(age) OVER (ORDER BY id ROWS NULL PRECEDING) FROM emp",
                "SELECT sum(age) OVER (ORDER BY pay RANGE -1 PRECEDING) FROM emp",
                "SELECT ntile(0) OVER (ORDER BY age) FROM emp",
                "SELECT nth_value(age, 0) OVER () FROM emp",
                "SELECT percentile_cont(2) WITHIN GROUP (ORDER BY age) FROM emp",
                "SELECT rank() OVER missing, name FROM emp",
                "SELECT name FROM emp JOIN visit USING (fee)",
                "WITH RECURSIVE r (n) AS (SELECT age FROM emp UNION ALL SELECT n * 2 FROM r) SELECT max(n) FROM r"
            })
    void errors(String query) {
        twin().compareInText(session -> session.fails(query));
    }

    @Test
    void aLongUnionIsPlanned() {
        String branch = "SELECT name, pay + 1 FROM emp WHERE age > 30";
        twin().compareInText(session -> session.run(String.join(" UNION ALL ", Collections.nCopies(100, branch))));
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void anEndlessRecursionRunsOutOfMemory() throws SQLException {
        try (Connection connection = Route.SERVER.connect()) {
            Sql.assertFails("53200", () -> Sql.row(connection, """
          WITH RECURSIVE r (n) AS (SELECT rpad(name, 10000) FROM emp UNION ALL SELECT n FROM r)
          SELECT count(*) FROM r"""));
        }
    }
}
