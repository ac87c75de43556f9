package io.fedb.enclave;

import static io.fedb.protocol.Type.BIGINT;
import static io.fedb.protocol.Type.BOOLEAN;
import static io.fedb.protocol.Type.BYTEA;
import static io.fedb.protocol.Type.DATE;
import static io.fedb.protocol.Type.DOUBLE;
import static io.fedb.protocol.Type.INTEGER;
import static io.fedb.protocol.Type.INTERVAL;
import static io.fedb.protocol.Type.NUMERIC;
import static io.fedb.protocol.Type.REAL;
import static io.fedb.protocol.Type.SMALLINT;
import static io.fedb.protocol.Type.TEXT;
import static io.fedb.protocol.Type.TIME;
import static io.fedb.protocol.Type.TIMESTAMPTZ;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr.Call;
import io.fedb.protocol.program.Op;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Powers, trigonometry, bits, digests and constructors against PostgreSQL. */
class MathTest extends ExpressionBase {
    private static final int MORE = Boolean.getBoolean("fedb.long") ? 10 : 1;

    @Test
    void numericExponentialsAndLogarithms() throws SQLException {
        List<String> values = Samples.of(NUMERIC, 100 * MORE);
        values.addAll(
                moderate(300 * MORE, "0.9|1.1|0.89|1.11|1.000000001|0.99999999999999999999|5999|6000|-5999|-6000"));
        combine(List.of(NUMERIC), List.of(values));
        check("exp(a)", new Call(Op.EXP, NUMERIC, a));
        check("ln(a)", new Call(Op.LN, NUMERIC, a));
        List<String> few = moderate(10 * MORE, "0|-1|1|2|10|100|0.001|1.00001|1e300|1e-300|NaN|Infinity|-Infinity");
        combine(List.of(NUMERIC, NUMERIC), List.of(few, few));
        check("log(a, b)", new Call(Op.LOG, NUMERIC, a, b));
    }

    @Test
    void numericPowers() throws SQLException {
        String edges = "0|1|-1|2|-2.0|0.5|-0.5|10|NaN|Infinity|-Infinity|";
        String version = new String(oracle.query("SHOW server_version_num").get(0)[0], UTF_8);
        combine(
                List.of(NUMERIC, NUMERIC, BOOLEAN),
                List.of(
                        moderate(15 * MORE, edges + "1.05|1e-30|1e20|1.0000000001"),
                        moderate(0, edges + "3|17|-17|360|0.3333|-7.25|99.9|2147483647|2147483649|1e10"),
                        List.of("" + (Integer.parseInt(version) >= 160_000))));
        check("power(a, b)", new Call(Op.POWER, NUMERIC, a, b, c));
    }

    @Test
    void floatFunctions() throws SQLException {
        combine(30 * MORE, DOUBLE);
        for (Op op : EnumSet.range(Op.EXP, Op.ATANH)) {
            check(op + "(a)", new Call(op, DOUBLE, a));
        }
        check("cbrt(a)", new Call(Op.CBRT, DOUBLE, a));
        combine(5, DOUBLE, DOUBLE);
        check("power(a, b)", new Call(Op.POWER, DOUBLE, a, b));
        check("atan2(a, b)", new Call(Op.ATAN, DOUBLE, a, b));
    }

    @Test
    void floatsAsText() throws SQLException {
        Random random = new Random(Samples.SEED);
        List<String> doubles = Samples.of(DOUBLE, 300 * MORE);
        List<String> reals = Samples.of(REAL, 300 * MORE);
        for (int i = 0; i < 300 * MORE; i++) {
            doubles.add("" + Double.longBitsToDouble(random.nextLong()));
            doubles.add("" + Math.scalb(1.0, random.nextInt(-1074, 1024)));
            doubles.add(random.nextInt(100) + "e" + random.nextInt(-8, 26));
            reals.add("" + Float.intBitsToFloat(random.nextInt()));
            reals.add("" + Math.scalb(1f, random.nextInt(-149, 128)));
            reals.add(random.nextInt(100) + "e" + random.nextInt(-8, 16));
        }
        combine(List.of(DOUBLE), List.of(doubles));
        cast(TEXT);
        combine(List.of(REAL), List.of(reals));
        cast(TEXT);
    }

    @Test
    void bits() throws SQLException {
        combine(3, BIGINT, BIGINT);
        check("a & b", new Call(Op.BIT_AND, BIGINT, a, b));
        check("a | b", new Call(Op.BIT_OR, BIGINT, a, b));
        check("a # b", new Call(Op.BIT_XOR, BIGINT, a, b));
        for (Type type : List.of(SMALLINT, INTEGER, BIGINT)) {
            combine(List.of(type, INTEGER), List.of(Samples.of(type, 3), Samples.listed("0|1|15|16|31|32|63|64|-1")));
            check("a << b", new Call(Op.SHIFT_LEFT, type, a, b));
            check("a >> b", new Call(Op.SHIFT_RIGHT, type, a, b));
        }
    }

    @Test
    void digestsAndTranslation() throws SQLException {
        List<String> lengths = IntStream.range(0, 200).mapToObj("x"::repeat).toList();
        combine(List.of(TEXT), List.of(lengths));
        check("md5(a)", new Call(Op.MD5, TEXT, a));
        combine(List.of(BYTEA, TEXT), List.of(Samples.of(BYTEA, 20), List.of("hex")));
        check("sha256(a)", new Call(Op.SHA256, BYTEA, a));
        check("encode(a, b)", new Call(Op.ENCODE, TEXT, a, b));
        combine(List.of(TEXT, TEXT), List.of(Samples.listed("|0|00fF|0 0| 0a\t1B |0g|é"), List.of("hex")));
        check("decode(a, b)", new Call(Op.DECODE, BYTEA, a, b));
        List<String> words = Samples.listed("|a|abé|éaa😀|😀b");
        combine(List.of(TEXT, TEXT, TEXT), List.of(words, words, words));
        check("translate(a, b, c)", new Call(Op.TRANSLATE, TEXT, a, b, c));
    }

    @Test
    void constructorsAndIntervals() throws SQLException {
        combine(
                List.of(INTEGER, INTEGER, INTEGER),
                List.of(
                        Samples.listed("0|1|-1|-5|2020|2100|-4714|5874897|5874898|2147483647"),
                        Samples.listed("0|2|11|13"),
                        Samples.listed("0|1|24|29|31")));
        check("make_date(a, b, c)", new Call(Op.MAKE, DATE, a, b, c));
        combine(
                List.of(INTEGER, INTEGER, DOUBLE),
                List.of(
                        Samples.listed("-1|0|23|24|25"),
                        Samples.listed("-1|0|59|60"),
                        Samples.listed("-1|-1e-9|0|1.0000005|59.9999999|60|60.1|NaN|Infinity")));
        check("make_time(a, b, c)", new Call(Op.MAKE, TIME, a, b, c));
        combine(100, DOUBLE);
        check("to_timestamp(a)", new Call(Op.MAKE, TIMESTAMPTZ, a));
        String units = "us|ms|second|minute|hour|day|week|month|quarter|year|decade|century|millennium|timezone|epoch";
        combine(List.of(TEXT, INTERVAL), List.of(Samples.listed(units), Samples.of(INTERVAL, 10)));
        check("date_trunc(a, b)", new Call(Op.DATE_TRUNC, INTERVAL, new Call(Op.FIELD, INTEGER, a), b));
    }

    /** The edges, then numbers of up to seven digits that are below a thousand and mostly positive. */
    private static List<String> moderate(int count, String edges) {
        Random random = new Random(Samples.SEED);
        List<String> values = Samples.listed(edges);
        for (int i = 0; i < count; i++) {
            values.add(BigDecimal.valueOf(random.nextInt(-2_000_000, 10_000_000), random.nextInt(4, 10))
                    .toString());
        }
        return values;
    }
}
