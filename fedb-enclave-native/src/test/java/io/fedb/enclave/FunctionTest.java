package io.fedb.enclave;

import static io.fedb.protocol.Type.BIGINT;
import static io.fedb.protocol.Type.BOOLEAN;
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
import static io.fedb.protocol.Type.UUID;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Expr.Call;
import io.fedb.protocol.program.Op;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Functions of strings and numbers, and casts from text, give PostgreSQL's bytes or SQLSTATE. */
class FunctionTest extends ExpressionBase {
    private static final List<String> WORDS = Samples.listed("| |a|aa|aaa|abab| a b |é😀é|ê|a,b,,c|,|😀");
    private static final List<String> COUNTS = Samples.listed("-2147483647|-5|-2|-1|0|1|2|3|7|2147483647");
    private static final List<String> SMALL_COUNTS = Samples.listed("-2|-1|0|1|2|3|4|9");

    private static final String NUMBER_TEXTS = "0|-0|+7| 42\t|007|32767|32768|-32768|2147483648|9223372036854775807|"
            + "9223372036854775808|-9223372036854775808|| |-|--1|1 2|abc|1x|1.|.5|.|1.50|-0.00|1e3|1E+3|1.5e-3|e1|1.2.3|"
            + "NaN|Infinity|-Infinity|+inf|infinit|1e23|5e-324|2e-324|0e-400|1.8e308|3.5e38|1e-46|9007199254740993|é";

    @Test
    void partsOfText() throws SQLException {
        combine(List.of(TEXT, INTEGER, INTEGER), List.of(WORDS, COUNTS, COUNTS));
        check("substr(a, b, c)", new Call(Op.SUBSTRING, TEXT, a, b, c));
        check("substr(a, b)", new Call(Op.SUBSTRING, TEXT, a, b));
        check("left(a, b)", new Call(Op.LEFT, TEXT, a, b));
        check("right(a, b)", new Call(Op.RIGHT, TEXT, a, b));
        Expr reversed = new Call(Op.REVERSE, TEXT, a);
        check("overlay(a PLACING reverse(a) FROM b FOR c)", new Call(Op.OVERLAY, TEXT, a, reversed, b, c));
    }

    @Test
    void searchesInText() throws SQLException {
        combine(List.of(TEXT, TEXT, TEXT), List.of(WORDS, WORDS, Samples.listed("|a|é-")));
        check("ltrim(a, b)", new Call(Op.TRIM_START, TEXT, a, b));
        check("rtrim(a, b)", new Call(Op.TRIM_END, TEXT, a, b));
        check("strpos(a, b)", new Call(Op.POSITION, INTEGER, a, b));
        check("replace(a, b, c)", new Call(Op.REPLACE, TEXT, a, b, c));
        combine(List.of(TEXT, TEXT, INTEGER), List.of(WORDS, WORDS, SMALL_COUNTS));
        check("split_part(a, b, c)", new Call(Op.SPLIT_PART, TEXT, a, b, c));
        check("lpad(a, c, b)", new Call(Op.PAD_START, TEXT, a, c, b));
        check("rpad(a, c, b)", new Call(Op.PAD_END, TEXT, a, c, b));
        check("repeat(a, c)", new Call(Op.REPEAT, TEXT, a, c));
    }

    @Test
    void characters() throws SQLException {
        combine(40, TEXT);
        check("reverse(a)", new Call(Op.REVERSE, TEXT, a));
        check("ascii(a)", new Call(Op.CODE_POINT, INTEGER, a));
        check("octet_length(a)", new Call(Op.OCTET_LENGTH, INTEGER, a));
        combine(10, CHAR);
        check("textin(bpcharout(a))", new Call(Op.WITH_PADDING, TEXT, a));
        combine(List.of(INTEGER), List.of(Samples.listed("0|1|127|128|2047|2048|55295|55296|57344|1114111|1114112")));
        check("chr(a)", new Call(Op.CHARACTER, TEXT, a));
        combine(List.of(TEXT, TEXT), List.of(Samples.listed("|a|aa%|\\a\\|é\\é_|\\\\"), Samples.listed("|a|\\|é|ab")));
        check("like_escape(a, b)", new Call(Op.LIKE_ESCAPE, TEXT, a, b));
    }

    @Test
    void repetitionIsBounded() throws SQLException {
        combine(List.of(TEXT, INTEGER), List.of(List.of("ab"), List.of("17000000")));
        for (Expr call : List.of(new Call(Op.REPEAT, TEXT, a, b), new Call(Op.PAD_START, TEXT, a, b, a))) {
            int plan = client.prepare(Client.tail(types, project(call)));
            assertThat(Oracle.outcomesOf(List.of(TEXT), () -> client.run(plan, rows)))
                    .containsExactly("error 54000");
        }
    }

    @Test
    void wholeNumbersAndRoots() throws SQLException {
        for (Type type : List.of(NUMERIC, DOUBLE)) {
            combine(300, type);
            check("floor(a)", new Call(Op.FLOOR, type, a));
            check("ceil(a)", new Call(Op.NEGATE, type, new Call(Op.FLOOR, type, new Call(Op.NEGATE, type, a))));
            check("sign(a)", new Call(Op.SIGN, type, a));
            check("sqrt(a)", new Call(Op.SQRT, type, a));
        }
        check("round(a)", new Call(Op.ROUND, DOUBLE, a));
        check("trunc(a)", new Call(Op.TRUNC, DOUBLE, a));
        combine(List.of(NUMERIC, INTEGER), List.of(Samples.of(NUMERIC, 40), Samples.listed("-20|-1|0|1|2|18|19|1500")));
        check("trunc(a, b)", new Call(Op.TRUNC, NUMERIC, a, b));
    }

    @Test
    void extremes() throws SQLException {
        for (Type type : List.of(INTEGER, DOUBLE, NUMERIC, CHAR, TEXT, Type.INTERVAL)) {
            combine(0, type, type);
            check("greatest(a, b)", new Call(Op.GREATEST, type, a, b));
            check("least(a, NULL, b)", new Call(Op.LEAST, type, a, new Expr.Null(type), b));
        }
    }

    @Test
    void castsToText() throws SQLException {
        for (Type type : List.of(UUID, DATE, TIME, TIMESTAMP)) {
            combine(100, type);
            cast(TEXT);
        }
    }

    @Test
    void castsFromText() throws SQLException {
        for (Type type : List.of(SMALLINT, INTEGER, BIGINT, NUMERIC, REAL, DOUBLE)) {
            readText(type, NUMBER_TEXTS);
        }
        readText(BOOLEAN, "t|TRUE|tr| yes |y|on|1|f|fals|no|of|OFF|0|o||2|truer");
        readText(UUID, "{A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11}|a0ee-bc999c0b4ef8bb6d6bb9bd380a11||{}|1-1-1-1-1");
        for (Type type : List.of(DATE, TIMESTAMP)) {
            readText(
                    type,
                    "2020-01-02| 2020-1-2 |2020-02-30|2020-13-01|0000-01-01|2020-02-29T23:59:60|2020-01-01 24:00:01|"
                            + "2020-01-01 1:2|2020-01-01 10:60|294277-01-01|5874898-01-01|Infinity|-infinity|");
        }
    }

    /** Text that is slightly damaged may be refused, or blamed on another of its faults, but never misread. */
    private void readText(Type type, String edges) throws SQLException {
        combine(List.of(TEXT), List.of(Samples.listed(edges)));
        cast(type);
        Random random = new Random(Samples.SEED);
        List<String> texts = new ArrayList<>();
        for (String sample : Samples.of(type, 200)) {
            if (sample != null) {
                int at = random.nextInt(sample.length());
                texts.add(sample.replace("Z", ""));
                texts.add(sample.substring(0, at) + Samples.word(random, "0159 -+.:e_x", 2) + sample.substring(at + 1));
            }
        }
        combine(List.of(TEXT), List.of(texts));
        Expr read = new Call(Op.CAST, type, a);
        check("a::" + type.sqlName(), read, Set.of("0A000", "22P02", "22008"));
    }
}
