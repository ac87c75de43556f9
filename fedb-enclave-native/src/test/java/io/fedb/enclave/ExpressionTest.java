package io.fedb.enclave;

import static io.fedb.protocol.Type.BIGINT;
import static io.fedb.protocol.Type.BOOLEAN;
import static io.fedb.protocol.Type.BYTEA;
import static io.fedb.protocol.Type.CHAR;
import static io.fedb.protocol.Type.DATE;
import static io.fedb.protocol.Type.DOUBLE;
import static io.fedb.protocol.Type.INTEGER;
import static io.fedb.protocol.Type.NUMERIC;
import static io.fedb.protocol.Type.REAL;
import static io.fedb.protocol.Type.SMALLINT;
import static io.fedb.protocol.Type.TEXT;
import static io.fedb.protocol.Type.TIME;
import static io.fedb.protocol.Type.TIMESTAMP;
import static io.fedb.protocol.Type.TIMESTAMPTZ;
import static io.fedb.protocol.Type.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Expr.Call;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Program;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every operation gives PostgreSQL's bytes or SQLSTATE, on all combinations of sample values. */
class ExpressionTest extends ExpressionBase {
    @ParameterizedTest
    @MethodSource("allTypes")
    void comparisons(Type type) throws SQLException {
        combine(6, type, type);
        check("a = b", new Call(Op.EQUAL, BOOLEAN, a, b));
        check("a <> b", new Call(Op.NOT_EQUAL, BOOLEAN, a, b));
        check("a < b", new Call(Op.LESS, BOOLEAN, a, b));
        check("a <= b", new Call(Op.LESS_OR_EQUAL, BOOLEAN, a, b));
        check("a > b", new Call(Op.GREATER, BOOLEAN, a, b));
        check("a >= b", new Call(Op.GREATER_OR_EQUAL, BOOLEAN, a, b));
        check("a IS DISTINCT FROM b", new Call(Op.DISTINCT, BOOLEAN, a, b));
        check("a IS NULL", new Call(Op.IS_NULL, BOOLEAN, a));
        check("a IN (b, NULL)", new Call(Op.IN, BOOLEAN, a, b, new Expr.Null(type)));
        check("coalesce(a, b)", new Call(Op.COALESCE, type, a, b));
    }

    @ParameterizedTest
    @MethodSource("numbers")
    void arithmetic(Type type) throws SQLException {
        combine(20, type, type);
        check("a + b", new Call(Op.ADD, type, a, b));
        check("a - b", new Call(Op.SUBTRACT, type, a, b));
        check("a * b", new Call(Op.MULTIPLY, type, a, b));
        check("a / b", new Call(Op.DIVIDE, type, a, b));
        if (type != REAL && type != DOUBLE) {
            check("a % b", new Call(Op.MODULO, type, a, b));
        }
        combine(200, type);
        check("-a", new Call(Op.NEGATE, type, a));
        check("abs(a)", new Call(Op.ABS, type, a));
        for (Type target : NUMBERS) {
            cast(target);
        }
    }

    @Test
    void numericsAtTheLimitsOfTheFormat() throws SQLException {
        List<String> extremes = List.of("9e131071", "-5e131071", "1e-16383", "5e-9000", "10", "0.1", "7");
        combine(List.of(NUMERIC, NUMERIC), List.of(extremes, extremes));
        check("a + b", new Call(Op.ADD, NUMERIC, a, b));
        check("a * b", new Call(Op.MULTIPLY, NUMERIC, a, b));
        check("a / b", new Call(Op.DIVIDE, NUMERIC, a, b));
    }

    @Test
    void rounding() throws SQLException {
        List<String> scales =
                Arrays.asList(null, "-1000", "-20", "-5", "-4", "-1", "0", "1", "2", "4", "18", "19", "1500");
        combine(List.of(NUMERIC, INTEGER), List.of(Samples.of(NUMERIC, 60), scales));
        check("round(a, b)", new Call(Op.ROUND, NUMERIC, a, b));
        combine(300, NUMERIC);
        for (int[] limits : new int[][] {{1, 0}, {4, 2}, {4, 4}, {12, 2}, {18, 0}, {19, 18}, {30, 20}, {1000, 500}}) {
            int modifier = (limits[0] << 16 | limits[1]) + 4;
            check("a::numeric(" + limits[0] + "," + limits[1] + ")", new Call(Op.FIT, NUMERIC, modifier, List.of(a)));
        }
        check("a", new Call(Op.FIT, NUMERIC, -1, List.of(a)));
    }

    @Test
    void castsToTextAndBoolean() throws SQLException {
        for (Type type : List.of(BOOLEAN, SMALLINT, INTEGER, BIGINT, NUMERIC, CHAR, VARCHAR, TEXT)) {
            combine(40, type);
            for (Type target : TEXTS) {
                cast(target);
            }
        }
        combine(0, BOOLEAN);
        cast(INTEGER);
        combine(5, INTEGER);
        cast(BOOLEAN);
    }

    @Test
    void datesAndTimes() throws SQLException {
        combine(8, DATE, INTEGER);
        check("a + b", new Call(Op.ADD, DATE, a, b));
        check("b + a", new Call(Op.ADD, DATE, b, a));
        check("a - b", new Call(Op.SUBTRACT, DATE, a, b));
        combine(8, DATE, DATE);
        check("a - b", new Call(Op.SUBTRACT, INTEGER, a, b));
        cast(TIMESTAMP);
        combine(50, TIMESTAMP);
        cast(DATE);
        cast(TIME);
        for (Type type : List.of(TIME, TIMESTAMP, TIMESTAMPTZ)) {
            combine(50, type);
            String name = type == TIME ? "time" : type == TIMESTAMP ? "timestamp" : "timestamptz";
            for (int digits = 0; digits <= 6; digits++) {
                check("a::" + name + "(" + digits + ")", new Call(Op.FIT, type, digits, List.of(a)));
            }
        }
    }

    @Test
    void textFunctions() throws SQLException {
        for (Type type : TEXTS) {
            combine(10, type, type);
            check("a || b || a", new Call(Op.CONCAT, TEXT, a, b, a));
            check("length(a)", new Call(Op.LENGTH, INTEGER, a));
            check("upper(a)", new Call(Op.UPPER, TEXT, Op.ASCII_CASE, List.of(a)));
            check("lower(a)", new Call(Op.LOWER, TEXT, Op.ASCII_CASE, List.of(a)));
        }
        for (Type type : List.of(CHAR, VARCHAR)) {
            combine(100, type);
            for (int modifier : new int[] {5, 7, 12}) {
                String call = "pg_catalog." + (type == CHAR ? "bpchar" : "varchar") + "(a, " + modifier;
                check(call + ", false)", new Call(Op.FIT, type, modifier, List.of(a)));
                check(call + ", true)", new Call(Op.TRUNCATE, type, modifier, List.of(a)));
            }
        }
        combine(5, BYTEA);
        check("length(a)", new Call(Op.LENGTH, INTEGER, a));
    }

    @Test
    void like() throws SQLException {
        Random random = new Random(Samples.SEED);
        for (Type type : List.of(CHAR, TEXT)) {
            List<String> subjects = new ArrayList<>(Arrays.asList(null, "", "%", "a_", "\\", "aéa "));
            Stream.generate(() -> Samples.word(random, "aaaé ", 5)).limit(14).forEach(subjects::add);
            List<String> patterns = new ArrayList<>(Arrays.asList(null, "", "%", "\\%", "a\\", "%\\", "%_\\", "%a_%a"));
            Stream.generate(() -> Samples.word(random, "aaé %%%__\\", 5))
                    .limit(90)
                    .forEach(patterns::add);
            combine(
                    List.of(type, TEXT, TEXT),
                    List.of(subjects, patterns, Arrays.asList("\\", "", "é", "%", "ab", null)));
            check("a LIKE b ESCAPE c", new Call(Op.LIKE, BOOLEAN, a, b, c));
        }
    }

    @Test
    void logicIsThreeValuedAndLazy() throws SQLException {
        combine(0, BOOLEAN, BOOLEAN, BOOLEAN);
        check("a AND b AND c", new Call(Op.AND, BOOLEAN, a, b, c));
        check("a OR b OR c", new Call(Op.OR, BOOLEAN, a, b, c));
        check("NOT a", new Call(Op.NOT, BOOLEAN, a));
        check("a IN (b, c)", new Call(Op.IN, BOOLEAN, a, b, c));
        combine(0, BOOLEAN, INTEGER, INTEGER);
        Expr quotient = new Call(Op.DIVIDE, INTEGER, b, c);
        Expr risky = new Call(Op.LESS, BOOLEAN, quotient, b);
        check("a AND b / c < b", new Call(Op.AND, BOOLEAN, a, risky));
        check("a OR b / c < b", new Call(Op.OR, BOOLEAN, a, risky));
        check("coalesce(a, b / c < b)", new Call(Op.COALESCE, BOOLEAN, a, risky));
        check(
                "CASE WHEN a THEN b WHEN b / c < b THEN c ELSE b / c END",
                new Call(Op.CASE, INTEGER, a, b, risky, c, quotient));
    }

    @Test
    void inTakesArraysAndScalars() throws SQLException {
        combine(10, INTEGER);
        int plan = client.prepare(new Program(
                List.of(new Program.ArgumentType(INTEGER, true)),
                List.of(),
                Client.tail(types, project(new Call(Op.IN, BOOLEAN, a, new Expr.Argument(0, INTEGER))))
                        .stages()));
        for (String array : List.of("NULL", "'{}'", "'{NULL}'", "'{17,-1,2,2}'", "'{1,NULL}'", "'{{1,2},{19,0}}'")) {
            byte[] binary =
                    oracle.query("SELECT array_send(" + array + "::int[])").get(0)[0];
            assertThat(Oracle.outcomes(List.of(BOOLEAN), client.run(plan, rows, new byte[][] {binary})))
                    .as(array)
                    .isEqualTo(oracle.evaluate(BOOLEAN, "a = ANY(" + array + "::int[])"));
        }
    }
}
