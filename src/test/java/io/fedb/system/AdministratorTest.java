package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.ChildProcess;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** What docs/dba.md promises, in psql, with no key and with the server down. */
@TestMethodOrder(OrderAnnotation.class)
class AdministratorTest {
    private static final String DATABASE = "administered";
    private static final String ALL = "SELECT * FROM person WHERE salary > 2990 OR email = 'secret7' ORDER BY id";
    private static final Pattern LOGGED =
            Pattern.compile("execute [^:]*: (.*fedb.is_current.*)\n(?:.*DETAIL:  [Pp]arameters: (.*))?");

    @TempDir
    static Path directory;

    private static LocalPostgres postgres;
    private static LocalFedb fedb;
    private static List<MatchResult> logged;
    private static List<String> before;

    @BeforeAll
    static void runTheApplication() throws Exception {
        postgres = LocalPostgres.start(Map.of("shared_preload_libraries", "pg_stat_statements"));
        fedb = LocalFedb.init(postgres, DATABASE).serve(Shared.QUICK_START);
        try (Connection connection = Sql.connect(fedb.url())) {
            execute(connection, """
                    CREATE TABLE person (id int PRIMARY KEY, team text, email text CONFIDENTIAL UNIQUE, salary numeric);
                    INSERT INTO person SELECT n, 't' || n % 5, 'secret' || n, n FROM generate_series(1, 3000) n;
                    ALTER TABLE person ALTER salary SET CONFIDENTIAL; CREATE INDEX ON person (email)""");
        }
        psql("ALTER DATABASE " + DATABASE + " SET log_min_duration_statement = 0");
        try (Connection connection = Sql.connect(fedb.url())) {
            rows(connection, "SELECT email FROM person WHERE team = ? AND salary > ?", "t1", 2980);
            rows(connection, "SELECT sum(salary) FROM person WHERE salary > ?", 2000);
            rows(connection, "SELECT id FROM person WHERE email = ?", "secret7");
            rows(connection, "SELECT max(salary) FROM person");
            execute(connection, "UPDATE person SET salary = salary + 1 WHERE id = ?", 3);
            execute(connection, "UPDATE person SET salary = salary + 1, team = 'it''s' WHERE id < ?", 3);
            execute(connection, "DELETE FROM person WHERE salary = ?", 77);
            logged = LOGGED.matcher(Files.readString(postgres.logFile()))
                    .results()
                    .toList();
            before = rows(connection, ALL);
        }
        new Store(fedb.directUrl()).collect();
        fedb.kill();
    }

    @AfterAll
    static void stop() {
        postgres.close();
    }

    @Test
    @Order(1)
    void replaysEachStatementFromTheLog() throws Exception {
        String recipe =
                Manual.blocks("dba.md", "## Replay a slow statement", "sql").get(0);
        StringBuilder script = new StringBuilder();
        for (MatchResult entry : logged) {
            String values = entry.group(2) == null ? "" : "(" + entry.group(2).replaceAll("\\$\\d+ = ", "") + ")";
            script.append(recipe.replace("(PARAMETERS)", values).replace("STATEMENT", entry.group(1)));
        }
        assertThat(script).contains("= ANY", "get_bit", "fedb_tag_1", "FOR NO KEY UPDATE", "unnest");
        String[] plans = psql(script.toString()).split("Execution Time");
        assertThat(plans).hasSize(logged.size() + 1);
        assertThat(plans[0]).containsPattern("actual time=\\S+ rows=4\\b");
        assertThat(plans[1]).containsPattern("actual time=\\S+ rows=100\\d\\b");
        assertThat(plans[2]).contains("person_email_key");
    }

    @Test
    @Order(2)
    void seesStatisticsWithoutValues() throws Exception {
        assertThat(psql("""
                        CREATE EXTENSION pg_stat_statements;
                        SELECT calls, query FROM pg_stat_statements WHERE query ~ 'person';
                        EXPLAIN ANALYZE SELECT * FROM person WHERE id = 7"""))
                .contains("fedb_tag_1", "FOR NO KEY UPDATE", "person_pkey")
                .doesNotContain("secret");
    }

    @Test
    @Order(3)
    void maintenanceKeepsEveryValue() throws Exception {
        psql("""
                VACUUM (ANALYZE, FREEZE); VACUUM FULL person, fedb.page, fedb.log, fedb.manifest, fedb.catalog;
                CLUSTER person USING person_email_key; REINDEX TABLE person; REINDEX TABLE CONCURRENTLY person;
                REINDEX SCHEMA fedb; CREATE INDEX CONCURRENTLY ON person (team)""");
        try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
            assertThat(rows(connection, ALL)).hasSize(11).isEqualTo(before);
            assertThat(row(connection, "SELECT count(DISTINCT email) FROM person"))
                    .isEqualTo("2999");
            Sql.assertFails("23505", () -> execute(connection, "INSERT INTO person VALUES (0, '', 'secret7', 0)"));
        }
    }

    private static String psql(String script) throws IOException {
        Path file = Files.writeString(directory.resolve("script.sql"), script);
        String uri = postgres.uri(DATABASE).replace(LocalPostgres.USER + ":", "postgres:");
        ChildProcess psql = new ChildProcess(
                new ProcessBuilder("psql", "--no-psqlrc", "--no-align", "--set=ON_ERROR_STOP=1", "--file=" + file, uri),
                directory.resolve("psql.log"));
        psql.awaitSuccess();
        return psql.output();
    }
}
