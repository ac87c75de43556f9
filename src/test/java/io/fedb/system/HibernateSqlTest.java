package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** All that Hibernate and Spring Data send for a clinic and payroll model, against the twin on populated tables. */
class HibernateSqlTest {
    private static final Path STATEMENTS =
            Path.of(System.getProperty("fedb.shared", "../../../shared"), "hibernate-statements.sql");

    private static final List<String> TABLES =
            List.of("account", "department", "employee", "patient", "person", "person_phones", "visit");

    /** A confidential column's definition, up to the end of its type. */
    private static final String DEFINITION =
            "\\b(birth_date|zip|ssn|city|email|first_name|last_name|status|street|salary"
                    + "|rating|hired_at|phone|notes|photo|insurance_id|cost|state|seen_at|diagnosis|iban|balance)"
                    + " (?!in |between )\\w+(\\([\\d,]+\\))?( with time zone)?";

    private static final String RESTART_IDS =
            "SELECT setval('person_seq', 101), setval('department_id_seq', 10), setval('visit_id_seq', 10)";

    /** A statement's parameters are one of these numbers and one of these words: the first pair that finds rows. */
    private static final List<String> NUMBERS = List.of("2", "1", "5", "6", "7", "9");

    private static final List<String> WORDS = List.of("ACTIVE", "TERMINATED", "s'1", "%");

    private static final Map<String, String> OTHER_VALUES = Map.of(
            "_text", "{ACTIVE,s2}",
            "_varchar", "{ACTIVE,s2}",
            "_int8", "{1,2}",
            "date", "1985-01-01",
            "timestamp", "2020-01-01 10:00",
            "timestamptz", "2020-01-01 10:00+00",
            "uuid", "00000000-0000-0000-0000-000000000001",
            "bool", "true");

    private static String plainUrl;
    private static Twin twin;

    @BeforeAll
    static void createTables() throws IOException, SQLException {
        assumeTrue(Files.exists(STATEMENTS), "skipped: there is no " + STATEMENTS);
        plainUrl = Shared.plainDatabase("hibernate_twin");
        twin = new Twin(
                plainUrl,
                Map.of(
                        Route.EMBEDDED,
                        LocalFedb.init(Shared.postgres(), "hibernate").embeddedUrl()));
        twin.compareInText(HibernateSqlTest::createAndFill);
    }

    @Test
    void createsTheSchemaAgainOverPopulatedTables() {
        twin.compareInText(session -> {
            session.connection().setAutoCommit(false);
            createAndFill(session);
            observe(session);
        });
    }

    @Test
    void validatesAndUpdatesTheSchema() {
        twin.compareInText(session -> {
            session.connection().setAutoCommit(false);
            session.run("ALTER TABLE person DROP COLUMN email");
            for (String sql : statements("ddl-auto=(validate|update)")) {
                if (sql.startsWith("select")) {
                    describe(session, sql).forEach(row -> session.note("a row of the catalog", row));
                } else {
                    session.run(sql);
                }
            }
            observe(session);
            session.fails("UPDATE person SET ssn = 's1' WHERE id = 2");
        });
    }

    static List<String> matchesTheTwin() throws IOException {
        return statements("(?!ddl-auto).*").stream().distinct().toList();
    }

    @ParameterizedTest
    @MethodSource
    void matchesTheTwin(String sql) throws SQLException {
        Object[] parameters = parametersThatFindRows(sql);
        twin.compareInText(session -> {
            session.connection().setAutoCommit(false);
            session.run(RESTART_IDS);
            if (sql.startsWith("select") && sql.matches(".* order by [^()]*")) {
                session.rows(sql, Sql.bind(session.prepare(sql), parameters).executeQuery());
            } else {
                session.run(sql, parameters);
            }
            if (!sql.startsWith("select")) {
                observe(session);
            }
        });
    }

    /** The statements under the headings that match, with their confidential columns marked. */
    private static List<String> statements(String heading) throws IOException {
        List<String> lines = Files.readAllLines(STATEMENTS);
        return IntStream.range(1, lines.size())
                .filter(i -> !lines.get(i).startsWith("--") && lines.get(i - 1).matches("-- " + heading))
                .mapToObj(lines::get)
                .map(sql -> sql.matches("create table .*|.* add column .*")
                        ? sql.replaceAll(DEFINITION, "$0 CONFIDENTIAL")
                        : sql)
                .toList();
    }

    private static void createAndFill(Session session) throws IOException, SQLException {
        for (String sql : statements("ddl-auto=create")) {
            session.run(sql);
        }
        for (Template rows : Template.load("hibernate-rows.sql")) {
            session.run(rows.text());
        }
    }

    private static void observe(Session session) throws SQLException {
        for (String table : TABLES) {
            session.run("SELECT * FROM " + table);
        }
        session.run("SELECT nextval('person_seq')");
    }

    /** The rows of a catalog query, without the database's name and the planner's estimates of size. */
    private static List<String> describe(Session session, String sql) throws SQLException {
        Object[] schema = sql.contains("?") ? new Object[] {"public"} : new Object[0];
        List<String> rows = Sql.rows(session.connection(), sql, schema);
        assertThat(rows).isNotEmpty();
        return rows.stream()
                .map(row -> row.substring(row.indexOf('|')))
                .filter(row -> !row.startsWith("|fedb|"))
                .map(row -> schema.length == 0 ? row : row.replaceFirst("^((\\|[^|]*){7})(\\|[^|]*){2}", "$1"))
                .sorted()
                .toList();
    }

    private static Object[] parametersThatFindRows(String sql) throws SQLException {
        try (Connection plain = Sql.connect(plainUrl);
                PreparedStatement described = plain.prepareStatement(sql.replace("? is null", "?::text is null"))) {
            plain.setAutoCommit(false);
            ParameterMetaData types = described.getParameterMetaData();
            for (String word : WORDS) {
                for (String number : NUMBERS) {
                    Object[] parameters = parameters(sql, types, number, word);
                    if (findsRows(plain, sql, parameters) || sql.matches("set .*|.*(1=0|ssn is null);")) {
                        return parameters;
                    }
                }
            }
        }
        throw new AssertionError("No parameters make the statement succeed and find rows");
    }

    /** Gives each parameter a value of the type that PostgreSQL infers. */
    private static Object[] parameters(String sql, ParameterMetaData types, String number, String word)
            throws SQLException {
        Object[] parameters = new Object[types.getParameterCount()];
        String[] before = sql.split("\\?", -1);
        for (int i = 0; i < parameters.length; i++) {
            String type = types.getParameterTypeName(i + 1);
            String text = before[i].matches(".*lower\\([^)]*\\) like ") ? "%e%" : word;
            String other = before[i].endsWith("offset ") ? "1" : OTHER_VALUES.getOrDefault(type, number);
            String value = type.equals("varchar") ? text : other;
            parameters[i] = type.equals("text")
                    ? text
                    : (Sql.Setter) (bound, index) -> bound.setObject(index, value, Types.OTHER);
        }
        return parameters;
    }

    private static boolean findsRows(Connection plain, String sql, Object[] parameters) throws SQLException {
        Sql.execute(plain, RESTART_IDS);
        try (PreparedStatement statement = plain.prepareStatement(sql)) {
            if (!Sql.bind(statement, parameters).execute()) {
                return statement.getUpdateCount() > 0;
            }
            ResultSet rows = statement.getResultSet();
            return rows.next() && !(rows.getMetaData().getColumnLabel(1).equals("count") && rows.getLong(1) == 0);
        } catch (SQLException rejected) {
            return false;
        } finally {
            plain.rollback();
        }
    }
}
