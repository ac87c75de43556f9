package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random patterns of regular expressions and {@code to_char}, against PostgreSQL. */
class PatternsTest {
    private static final int PATTERNS = Shared.LONG ? 3000 : 150;
    private static final String REGEX = """
            a;a;b;b;A;é;É;ж;1; ;.;.;*;+;?;|;^;$;(a|b);(ab*);(?:a|);(;);{2};{1,};{0,2};{2,1};{;};[ab];[^a];[a-c];[A-Z0-9];\
            []a];[a-];[^]-a];[;];-;[а-я];[[:alpha:]];[[:upper:]_];[^[:lower:]];[[:space:][:digit:]];\\d;\\w;\\W;\\s;\\S;\
            [\\D];\\.;\\\\;\\n;\\A;\\Z;\\u00e9;(?i);%;%;_""";
    private static final String FORMAT = """
            YYYY;YYY;YY;Y;Y,YYY;IYYY;IY;I;CC;BC;b.c.;Q;MM;MONTH;Month;mon;Mon;RM;rm;W;WW;IW;D;DD;DDD;ID;IDDD;J;DAY;Day;dy;\
            HH;HH12;HH24;hh24;MI;SS;SSSS;MS;US;FF1;FF5;AM;p.m.;OF;TZH;TZM;FM;FM;fm;FX;TH;th;SP; ;-;:;"at D";";\\;é;x""";

    private final Random random = new Random(Long.getLong("fedb.seed", 1));

    @BeforeAll
    static void createTables() {
        twin().setUp("""
                CREATE TABLE phrase (
                    id serial, libc text CONFIDENTIAL COLLATE "C.utf8", icu text CONFIDENTIAL COLLATE "und-x-icu",
                    bytes text CONFIDENTIAL COLLATE "C", padded char(14) CONFIDENTIAL)""", """
                INSERT INTO phrase (libc) VALUES (NULL), (''), ('a'), ('b'), ('A'), ('aa'), ('ab'), ('abb'), ('ba 1'),
                    ('aab'), ('é'), ('Éa'), ('жЖ'), ('a.b'), (E'a\\nb'), ('1'), (']-'), ('{a}'), ('o''neil-ÉLAN ßa'),
                    ('ΩΜΈΓΑ 2nd_x')""", """
                UPDATE phrase SET icu = libc, bytes = libc, padded = left(libc, 14)""", """
                CREATE TABLE moment (
                    id serial, at timestamptz CONFIDENTIAL, local timestamp CONFIDENTIAL, day date CONFIDENTIAL,
                    clock time CONFIDENTIAL)""", """
                INSERT INTO moment (at) VALUES (NULL), ('infinity'), ('2021-01-03 00:00Z'), ('2020-12-31 15:30:01.5Z'),
                    ('0044-03-15 12:00Z BC'), ('0001-01-01 01:02:03Z'), ('12345-09-22 23:59:59.012345Z'),
                    ('2000-05-11 11:12:13Z'), ('2024-12-30 03:30Z')""", """
                UPDATE moment SET local = at AT TIME ZONE 'UTC', day = (at AT TIME ZONE 'UTC')::date,
                    clock = coalesce((at AT TIME ZONE 'UTC')::time, '24:00')""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"~", "!~*", "SIMILAR TO"})
    void regularExpressions(String operator) {
        String tests = Stream.of("libc", "icu", "bytes", "padded")
                .map(column -> column + " " + operator + " p")
                .collect(Collectors.joining(", "));
        compare("SET TIME ZONE 'UTC'", "SELECT " + tests + " FROM phrase ORDER BY id", () -> pattern(REGEX, 4));
    }

    @Test
    void formats() {
        compare(
                "SET TIME ZONE 'America/St_Johns'",
                "SELECT to_char(at, p), to_char(local, p), to_char(day, p) FROM moment ORDER BY id",
                () -> pattern(FORMAT, 6));
        compare(
                "SET TIME ZONE 'UTC'",
                "SELECT to_char(clock, p) FROM moment ORDER BY id",
                () -> pattern("HH;HH24;MI;SS;SSSS;MS;US;FF2;am;P.M.;FM;th;:; ", 4));
    }

    @Test
    void capitals() {
        twin().compareInText(session -> session.run("SELECT initcap(libc), initcap(bytes) FROM phrase"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "libc ~ '(a)\\1'",
                "libc ~ '(?=a)'",
                "libc ~ bytes",
                "libc || '٣' ~ '\\d'",
                "initcap(icu)",
                "encode(decode(libc, 'escape'), 'hex')"
            })
    void refuses(String expression) throws SQLException {
        try (Connection connection = Route.EMBEDDED.connect()) {
            assertFails("0A000", () -> execute(connection, "SELECT " + expression + " FROM phrase"));
        }
    }

    @Test
    void needsNoBacktrackingAndBoundsItsSize() throws SQLException {
        try (Connection connection = Route.EMBEDDED.connect()) {
            String sql = "SELECT repeat(libc, 100000) ~ ? FROM phrase WHERE id = 3";
            assertThat(Sql.row(connection, sql, "^(a*)*(a|aa)+b")).isEqualTo("f");
            assertFails("54001", () -> execute(connection, sql, "((((){255}){255}){255}){255}"));
            assertFails("54001", () -> execute(connection, sql, "(".repeat(5000)));
        }
    }

    private String pattern(String parts, int most) {
        String[] all = parts.split(";", -1);
        return random.ints(random.nextInt(most + 1), 0, all.length)
                .mapToObj(i -> all[i])
                .collect(Collectors.joining());
    }

    /** Binds each pattern at every {@code p}. A few may be refused. */
    private static void compare(String setting, String query, Supplier<String> patterns) {
        String sql = query.replaceAll("\\bp\\b", "?");
        int uses = (int) sql.chars().filter(c -> c == '?').count();
        List<String> all = Stream.generate(patterns).limit(PATTERNS).toList();
        List<Observation> expected = new ArrayList<>();
        twin().compareOnce(session -> {
            session.run(setting);
            List<Observation> seen = new ArrayList<>();
            for (String pattern : all) {
                List<String> lines;
                try {
                    lines = Sql.rows(
                            session.connection(),
                            sql,
                            Collections.nCopies(uses, pattern).toArray());
                } catch (SQLException e) {
                    lines = List.of(e.getSQLState());
                }
                seen.add(new Observation(query + " with " + pattern, lines));
            }
            if (session.isPlaintext()) {
                expected.addAll(seen);
            }
            int refused = 0;
            for (int i = 0; i < seen.size(); i++) {
                boolean refusal = seen.get(i).lines().equals(List.of("0A000"));
                refused += refusal ? 1 : 0;
                session.transcript().add((refusal ? expected : seen).get(i));
            }
            assertThat(refused).as("refusals").isLessThan(PATTERNS / 5);
        });
    }
}
