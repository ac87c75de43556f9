package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.fedb.system.Template.Form;
import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PGInterval;

/** Functions, intervals and time zones on confidential values, against the twin. */
class FunctionsTest {
    private static final List<String> OPERANDS = List.of(("name code digits kids age badge pay ratio score active token"
                    + " photo born starts seen paid span '2' '2020-01-02' NULL")
            .split(" "));

    /** Each # takes every operand in turn. */
    private static final String SHAPES = """
            # + #;# - #;# * #;# / #;# || #;# < #;greatest(#, #);nullif(#, #);age(#, #);mod(#, #);trunc(#, #);round(#, #);\
            substring(#, #);substr(#, #);left(#, #);btrim(#, #);position(# IN #);concat_ws(#, #);lpad(#, #);#::text;\
            #::int;#::numeric;#::date;#::time;#::timestamp;#::timestamptz;#::interval;#::char(3);-#;abs(#);floor(#);\
            ceil(#);round(#);trunc(#);sign(#);sqrt(#);length(#);octet_length(#);bit_length(#);ascii(#);reverse(#);age(#);\
            date(#);extract(epoch FROM #);date_part('epoch', #);date_trunc('hour', #);date_trunc('day', #, 'UTC');\
            # AT TIME ZONE 'Asia/Tokyo';substring(name FOR #);substring(name, #, #);power(#, #);# ^ #;log(#, #);# & #;# << #;\
            atan2(#, #);div(#, #);~#;@ #;exp(#);ln(#);log(#);cbrt(#);md5(#);initcap(#);to_char(#, 'HH24');# ~ 'a';to_timestamp(#)""";

    @BeforeAll
    static void createTable() throws IOException {
        twin().setUp(schema());
    }

    static List<Template> statements() throws IOException {
        return Template.load("functions.sql");
    }

    @ParameterizedTest
    @MethodSource
    void statements(Template statement) {
        assumeFalse(differsInSgx(statement.text()));
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            for (Form form : statement.forms()) {
                statement.run(session, form);
                session.connection().rollback();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "substr(name, 1, -1)",
                "split_part(name, ',', kids)",
                "chr(kids)",
                "sqrt(pay)",
                "ln(pay)",
                "div(age, pay)",
                "pay ^ 0.5",
                "asin(age)",
                "make_date(2020, age, 1)",
                "name ~ '('",
                "name::int",
                "(digits || '00000')::smallint",
                "(born::text || ' 25:00')::timestamp",
                "seen + interval '300000 years'",
                "seen + interval 'soon'",
                "span / kids",
                "extract(hour FROM born)",
                "date_trunc('fortnight', seen)",
                "name ILIKE 'a' ESCAPE 'ab'"
            })
    void errors(String expression) {
        twin().compareInText(session -> session.fails("SELECT " + expression + " FROM chart"));
    }

    @Test
    void defaultsChecksAndKeys() {
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("""
                    CREATE TABLE plan (
                        title text CONFIDENTIAL CHECK (length(trim(title)) > 0), every interval,
                        ends date CONFIDENTIAL DEFAULT current_date + interval '1 year'
                            CHECK (ends > current_date - interval '1' day),
                        UNIQUE (title, every))""");
            session.run("INSERT INTO plan (title, every) VALUES ('a', '1 mon'), ('a', interval '2' day) RETURNING *");
            for (String row : List.of("' ', NULL, NULL", "'b', NULL, '2000-01-01'", "'a', '30 days', NULL")) {
                session.run("SAVEPOINT before");
                session.fails("INSERT INTO plan VALUES (" + row + ")");
                session.run("ROLLBACK TO before");
            }
        });
    }

    @Test
    void intervalParameters() {
        PGInterval interval = new PGInterval(1, 2, -3, 4, 5, 6.25);
        twin().compare(session -> session.run("SELECT seen + ? FROM chart WHERE paid - due < ?", interval, interval));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "America/New_York",
                "Europe/Dublin",
                "Australia/Lord_Howe",
                "Pacific/Apia",
                "America/Santiago",
                "Asia/Jerusalem",
                "Africa/Cairo",
                "GMT+3:30"
            })
    void followsTheSessionsZone(String zone) {
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("SET TIME ZONE '" + zone + "'");
            session.run("CREATE TABLE clock (start timestamp CONFIDENTIAL)");
            session.run("INSERT INTO clock VALUES ('1850-01-01'), ('2011-01-01'), ('2019-01-01'), ('2401-01-01')");
            String days = Shared.LONG ? "true" : "d BETWEEN 65 AND 120 OR d BETWEEN 245 AND 310 OR d > 361";
            session.run("CREATE TABLE nights AS SELECT make_interval(days => d, hours => h) AS later"
                    + " FROM generate_series(0, 364) d, generate_series(-1, 3) h WHERE " + days);
            session.run("""
                    SELECT (start + later)::timestamptz, ((start + later) AT TIME ZONE 'UTC')::timestamp,
                        date_trunc('day', (start + later)::timestamptz), (start + later)::timestamptz + interval '1 day'
                    FROM clock, nights""");
        });
    }

    /** PostgreSQL's choice among overloads decides a result's type. FEDB makes the same choice, or refuses. */
    @Test
    void resolvesOverloadsAsPostgresqlDoes() throws IOException, SQLException {
        List<String> expressions = new ArrayList<>();
        for (String shape : SHAPES.split(";", -1)) {
            fill(shape, expressions);
        }
        Collections.shuffle(expressions, new Random(Long.getLong("fedb.seed", 1)));
        List<String> differences = new ArrayList<>();
        int answered = 0;
        try (Connection plain = Sql.connect(Shared.plainDatabase("overloads"));
                Connection fedb = Sql.connect(Route.EMBEDDED.url())) {
            for (String sql : schema()) {
                execute(plain, sql.replace(" CONFIDENTIAL", ""));
            }
            for (String expression : Shared.LONG ? expressions : expressions.subList(0, 2000)) {
                // The CASE makes the literals secret, so that the enclave computes even what reads no column.
                String sql = "SELECT CASE WHEN age > 0 THEN " + expression + " END FROM chart WHERE id = 1";
                List<Observation> expected = answer(plain, sql, "42");
                List<Observation> actual = expected.isEmpty() ? expected : answer(fedb, sql, "0A000");
                answered += actual.isEmpty() ? 0 : 1;
                if (!actual.isEmpty() && !actual.equals(expected) && !differsInSgx(expression)) {
                    differences.add(expression + " gave " + actual + ", not " + expected);
                }
            }
        }
        assertThat(differences).isEmpty();
        assertThat(answered).isGreaterThan(100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT substring(name FROM 'A.*') FROM chart",
                "SELECT to_char(pay, '999D9') FROM chart",
                "SELECT to_char(paid, 'TZ') FROM chart",
                "SELECT to_date(digits, 'YYYY') FROM chart",
                "SELECT paid AT TIME ZONE nick FROM chart",
                "SELECT paid AT TIME ZONE 'CET' FROM chart",
                "SET TIME ZONE 'UTC+3'; SELECT paid AT TIME ZONE 'UTC' FROM chart",
                "SELECT (seen - born)::interval year FROM chart",
                "CREATE TABLE waits (span interval CONFIDENTIAL)",
                "SET IntervalStyle = iso_8601; SELECT seen - born FROM chart",
                "SET IntervalStyle = sql_standard; SELECT seen + interval '-1 day 2 hours' FROM chart"
            })
    void refuses(String sql) throws SQLException {
        try (Connection connection = Sql.connect(Route.EMBEDDED.url())) {
            assertFails("0A000", () -> execute(connection, sql));
        }
    }

    @Test
    void keepsArgumentsSecret() throws IOException {
        Watched watched = Watched.get();
        watched.twin().setUp(schema());
        Template statement = new Template("""
                SELECT replace(name, ?{'neverseenword'}, ''), trim(LEADING ?{'neverseenword'} FROM name),
                    left(name, ?{1928374650}), paid AT TIME ZONE ?{'America/Argentina/Ushuaia'}
                FROM chart WHERE born > current_date - interval '1928374650 seconds'
                    OR seen < now() + interval '1928374650' second""");
        watched.twin().compareInText(statement::run);
        List<Secret> secrets =
                List.of(Secret.word("neverseenword"), Secret.word("1928374650"), Secret.word("Argentina/Ushuaia"));
        assertThat(Watched.leaks(watched.traffic(), secrets)).isEmpty();
    }

    private static String[] schema() throws IOException {
        return Template.load("functions-schema.sql").stream()
                .map(Template::text)
                .toArray(String[]::new);
    }

    private static void fill(String shape, List<String> expressions) {
        if (shape.contains("#")) {
            OPERANDS.forEach(operand -> fill(shape.replaceFirst("#", operand), expressions));
        } else {
            expressions.add(shape);
        }
    }

    /** Nothing if the statement fails with a SQLSTATE that starts with the one to be ignored. */
    private static List<Observation> answer(Connection connection, String sql, String ignored) throws SQLException {
        try (Session session = new Session(connection, false, false)) {
            try {
                session.run(sql);
            } catch (SQLException e) {
                if (e.getSQLState().startsWith(ignored)) {
                    return List.of();
                }
                session.note("SQLSTATE", e.getSQLState());
            }
            return session.transcript();
        }
    }

    /** The SDK has a C library of its own, whose last digits are not always those of PostgreSQL's. */
    private static boolean differsInSgx(String sql) {
        return LocalFedb.IN_SGX
                && sql.matches(
                        "(?s).*(\\b(cbrt|exp|ln|log|log10|pow|power|a?(sin|cos|tan)h?|cot|atan2)\\(|\\^|\\|\\|/).*");
    }
}
