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
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The queries and writes that Hibernate and Spring Data send for a clinic and payroll model, against the twin. */
class HibernateSqlTest {
    private static final Path STATEMENTS =
            Path.of(System.getProperty("fedb.shared", "../../../shared"), "hibernate-statements.sql");

    /** Inserting an entity of a JOINED hierarchy from a query takes its ids from a sequence inside WITH. */
    private static final String REFUSED = "with base_HTE_patient";

    /** Each text parameter is the one word, which the rows have in every kind of column. */
    private static final Map<String, String> VALUES = Map.of(
            "text",
            "ACTIVE",
            "varchar",
            "ACTIVE",
            "_text",
            "{ACTIVE,s2}",
            "_varchar",
            "{ACTIVE,s2}",
            "_int8",
            "{1,2}",
            "date",
            "1985-01-01",
            "timestamp",
            "2020-01-01 10:00",
            "timestamptz",
            "2020-01-01 10:00+00",
            "uuid",
            "00000000-0000-0000-0000-000000000001",
            "bool",
            "true");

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
        twin.setUp(Template.load("hibernate-model.sql").stream()
                .map(Template::text)
                .toArray(String[]::new));
    }

    static List<String> matchesTheTwin() throws IOException {
        return Files.readAllLines(STATEMENTS).stream()
                .filter(line ->
                        line.matches("(select|insert|update|delete|with) .*") && !line.contains("information_schema"))
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource
    void matchesTheTwin(String sql) throws SQLException {
        Object[] parameters = parameters(sql);
        if (sql.startsWith(REFUSED)) {
            twin.compareUnlessRefused(session -> session.run(sql, parameters));
            return;
        }
        twin.compareInText(session -> {
            session.connection().setAutoCommit(false);
            try {
                if (sql.startsWith("select") && sql.matches(".* order by [^()]*")) {
                    session.rows(sql, Sql.bind(session.prepare(sql), parameters).executeQuery());
                } else {
                    session.run(sql, parameters);
                }
            } catch (SQLException e) {
                assertThat(e.getSQLState()).as("%s", e).startsWith("23");
                session.note("SQLSTATE", e.getSQLState());
                return;
            }
            for (String table : sql.startsWith("select")
                    ? new String[0]
                    : "account employee patient person person_phones visit".split(" ")) {
                session.run("SELECT * FROM " + table);
            }
        });
    }

    /** Gives each parameter a value of the type that PostgreSQL infers. */
    private static Object[] parameters(String sql) throws SQLException {
        try (Connection plain = Sql.connect(plainUrl);
                PreparedStatement statement = plain.prepareStatement(sql.replace("? is null", "?::text is null"))) {
            ParameterMetaData types = statement.getParameterMetaData();
            Object[] parameters = new Object[types.getParameterCount()];
            for (int i = 0; i < parameters.length; i++) {
                String type = types.getParameterTypeName(i + 1);
                String value = VALUES.getOrDefault(type, "2");
                parameters[i] = type.equals("text")
                        ? value
                        : (Sql.Setter) (bound, index) -> bound.setObject(index, value, Types.OTHER);
            }
            return parameters;
        }
    }
}
