package io.fedb.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Token;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LexerTest {
    private static final String REJECTED = "rejected";

    private final TestDatabase database = TestDatabase.INSTANCE;

    @Test
    void decodesRandomStringsAsPostgresqlDoes() {
        String[] openers = {"'", "E'", "e'", "U&'"};
        String[] pieces = {
            "a",
            "é",
            "😀",
            "''",
            "\\",
            "\\\\",
            "\\n",
            "\\x",
            "\\x4",
            "\\101",
            "\\303\\251",
            "\\u00e9",
            "\\ud83d",
            "\\ude00",
            "\\U0001F600",
            "\\00e9",
            "\\+01F600",
            "\\d83d\\de00",
            "1",
            "'\n'",
            "' -- '\n '",
            "--",
            "/*",
            "$$"
        };
        Random random = new Random(1);
        int accepted = 0;
        for (int round = 0; round < 2000; round++) {
            StringBuilder literal = new StringBuilder(openers[random.nextInt(openers.length)]);
            random.ints(random.nextInt(5), 0, pieces.length).forEach(i -> literal.append(pieces[i]));
            String sql = "SELECT (" + literal + "')";
            String expected = orRejected(() -> database.query(sql).get(0).get(0));
            assertThat(orRejected(() -> onlyLiteral(sql))).as(sql).isEqualTo(expected);
            accepted += expected.equals(REJECTED) ? 0 : 1;
        }
        assertThat(accepted).isGreaterThan(1000);
    }

    /** What matters most is where strings, names and comments end: PostgreSQL must see the very same tokens. */
    @Test
    void dividesRandomTextAsPostgresqlDoes() {
        String[] items = {
            "'",
            "''",
            "'a'",
            "E'\\''",
            "e'\\\\'",
            "'\\'",
            "$$",
            "$$'$$",
            "$t$",
            "$t$$$$t$",
            "$é$;$é$",
            "a$$",
            "a$t$",
            "\"",
            "\"'\"",
            "\"a\"\"\"",
            "U&\"\\0061\"",
            "u&'a'",
            "--",
            "--'\n",
            "--\r",
            "/*",
            "*/",
            "/*/",
            "/**/",
            "/*/*'*/*/",
            "\n",
            " ",
            "\t",
            "\f",
            ",",
            ",",
            ",",
            " AS x",
            "||",
            "'b'||",
            "1",
            "1.",
            ".5",
            "1e2 ",
            "+",
            "-",
            "*",
            "<",
            "::text",
            "B'1'",
            "x'f'",
            "N'a'",
            "(",
            ")"
        };
        Random random = new Random(2);
        int accepted = 0;
        for (int round = 0; round < 4000; round++) {
            StringBuilder text = new StringBuilder("SELECT ");
            random.ints(1 + random.nextInt(6), 0, items.length).forEach(i -> text.append(items[i]));
            String sql = text.toString();
            String expected = orRejected(() -> outcome(sql));
            String actual = orRejected(() -> {
                Statement statement = Statement.split(sql).get(0);
                return outcome(statement.text(0, statement.tokens().size()));
            });
            // Before version 15, PostgreSQL reads a word that touches a number as a label.
            if (!actual.equals(REJECTED) || !sql.matches("(?s).*\\d\\.?[a-zA-Z].*")) {
                assertThat(actual).as(sql).isEqualTo(expected);
            }
            accepted += expected.equals(REJECTED) ? 0 : 1;
        }
        assertThat(accepted).isGreaterThan(600);
    }

    @ParameterizedTest
    @ValueSource(strings = {"$a$ $b$ ' $a$", "$$$$", "/* /* ' */ */ 'x'", "U&'!0041' UESCAPE '!'", "E'\\''", "007"})
    void decodesOtherLiteralsAsPostgresqlDoes(String literal) {
        String sql = "SELECT " + literal;
        assertThat(onlyLiteral(sql).replaceFirst("^0+", ""))
                .isEqualTo(database.query(sql).get(0).get(0));
    }

    @Test
    void readsIdentifiersAsPostgresqlDoes() {
        for (String name : List.of(
                "MiXed$1",
                "Ärger",
                "\"a\"\"B\"",
                "U&\"\\0061b\"",
                "x".repeat(70),
                "é".repeat(40),
                "a" + "😀".repeat(20))) {
            String sql = "SELECT 1 AS " + name;
            assertThat(Statement.split(sql).get(0).tokens().get(3).value())
                    .isEqualTo(database.describe(sql, List.of()).fields().get(0).label());
        }
    }

    @Test
    void splitsOperatorsAndNumbers() {
        assertThat(Statement.split("a<=-1_000*+0x1F@-.5e-3!=b--c\n::t").get(0).tokens())
                .extracting(Token::value)
                .containsExactly("a", "<=", "-", "1000", "*", "+", "31", "@-", ".5e-3", "<>", "b", "::", "t");
    }

    @Test
    void splitsOnlyAtSemicolonsThatEndStatements() {
        String routine = " create function f() returns int begin atomic select case when true then 1 end; end";
        assertThat(Statement.split(
                        ";select ';' /* ; */;" + routine + "; -- ;\n; create rule r as on delete to t do (a; b)"))
                .extracting(Statement::text)
                .containsExactly("select ';' /* ; */", routine, " create rule r as on delete to t do (a; b)");
    }

    /** The text goes as a parameter, since pgjdbc's own lexer is not exact. */
    private String outcome(String sql) {
        return database.query("SELECT query_to_xml($1, true, false, '')", sql).toString();
    }

    private static String onlyLiteral(String sql) {
        List<Token> literals = Statement.split(sql).get(0).literals();
        return literals.size() == 1 ? literals.get(0).value() : REJECTED;
    }

    private static String orRejected(Supplier<String> value) {
        try {
            return value.get();
        } catch (FedbException e) {
            return REJECTED;
        }
    }
}
