package io.fedb.enclave;

import static io.fedb.protocol.Type.BOOLEAN;
import static io.fedb.protocol.Type.BYTEA;
import static io.fedb.protocol.Type.DATE;
import static io.fedb.protocol.Type.DOUBLE;
import static io.fedb.protocol.Type.INTEGER;
import static io.fedb.protocol.Type.INTERVAL;
import static io.fedb.protocol.Type.NUMERIC;
import static io.fedb.protocol.Type.TEXT;
import static io.fedb.protocol.Type.TIME;
import static io.fedb.protocol.Type.TIMESTAMP;
import static io.fedb.protocol.Type.TIMESTAMPTZ;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Expr.Call;
import io.fedb.protocol.program.Op;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Dates, times, intervals and time zones give PostgreSQL's bytes or SQLSTATE. */
class TemporalTest extends ExpressionBase {
    private static final List<String> FIELDS = Samples.listed("microseconds|milliseconds|second|MINUTE|hours|day|week|"
            + "month|quarter|year|decade|century|millennium|timezone|timezone_hour|timezone_minute|epoch|julian|isoyear|"
            + "dow|isodow|doy|mon|y yr|fortnight|");

    /** Three and a half hours west of UTC, and an hour less from March's second Sunday to November's first. */
    private static final String ZONE_SETTING = "AAA3:30BBB,M3.2.0,M11.1.0";

    private static final List<String> ZONE = List.of("\\x"
            + HexFormat.of()
                    .formatHex(ByteBuffer.allocate(30)
                            .putInt(-12_600)
                            .putInt(0)
                            .put(new byte[] {3, 8, 7})
                            .putInt(7200 + 12_600)
                            .putInt(-9000)
                            .put(new byte[] {11, 1, 7})
                            .putInt(7200 + 9000)
                            .putInt(-12_600)
                            .array()));

    @BeforeAll
    static void setZone() throws SQLException {
        oracle.execute("SET TIME ZONE '" + ZONE_SETTING + "'");
    }

    @Test
    void intervals() throws SQLException {
        combine(12, INTERVAL, INTERVAL);
        check("a = b", new Call(Op.EQUAL, BOOLEAN, a, b));
        check("a < b", new Call(Op.LESS, BOOLEAN, a, b));
        check("a + b", new Call(Op.ADD, INTERVAL, a, b));
        check("a - b", new Call(Op.SUBTRACT, INTERVAL, a, b));
        check("-a", new Call(Op.NEGATE, INTERVAL, a));
        List<String> factors = Samples.listed("0|1|-1|18|0.5|0.1|-0.3|0.7|1.0001|0.333333333333|7|99.99|1e-3");
        combine(List.of(INTERVAL, DOUBLE), List.of(Samples.of(INTERVAL, 80), factors));
        check("a * b", new Call(Op.MULTIPLY, INTERVAL, a, b));
        check("a / b", new Call(Op.DIVIDE, INTERVAL, a, b));
        combine(List.of(INTERVAL, DOUBLE), List.of(List.of("1 mon", "1 day", "1 s"), List.of("1", "NaN", "1e30")));
        check("a * b", new Call(Op.MULTIPLY, INTERVAL, a, b));
    }

    @Test
    void shifts() throws SQLException {
        for (Type type : List.of(TIME, TIMESTAMP)) {
            List<String> samples = type == TIME ? Samples.of(type, 20) : withCalendarEdges(Samples.of(type, 20));
            combine(List.of(type, INTERVAL), List.of(samples, Samples.of(INTERVAL, 15)));
            check("a + b", new Call(Op.ADD, type, a, b));
            check("a - b", new Call(Op.SUBTRACT, type, a, b));
        }
        combine(List.of(DATE, TIME), List.of(Samples.listed("1999-12-31|294276-12-31|infinity"), Samples.of(TIME, 5)));
        check("a + b", new Call(Op.ADD, TIMESTAMP, new Call(Op.CAST, TIMESTAMP, a), b));
    }

    /** PostgreSQL's versions differ on infinite timestamps, and on those that lie too far apart. */
    @Test
    void differences() throws SQLException {
        List<String> samples = withCalendarEdges(Samples.of(TIMESTAMP, 25));
        samples.removeIf(sample -> sample != null && (sample.contains("inf") || sample.startsWith("294276")));
        combine(List.of(TIMESTAMP, TIMESTAMP), List.of(samples, samples));
        check("a - b", new Call(Op.SUBTRACT, INTERVAL, a, b, noInfinity()));
        check("age(a, b)", new Call(Op.AGE, INTERVAL, a, b, noInfinity()));
        combine(10, TIME, TIME);
        check("a - b", new Call(Op.SUBTRACT, INTERVAL, a, b));
    }

    @Test
    void fieldsOfDates() throws SQLException {
        for (Type type : List.of(DATE, TIMESTAMP)) {
            combine(List.of(type, TEXT), List.of(withCalendarEdges(Samples.of(type, 40)), FIELDS));
            check("pg_catalog.extract(b, a)", new Call(Op.EXTRACT, NUMERIC, field(), a));
        }
        check("date_part(b, a)", new Call(Op.EXTRACT, DOUBLE, field(), a));
    }

    /** PostgreSQL's versions differ on the fields that are left out. */
    @Test
    void fieldsOfDurations() throws SQLException {
        for (Type type : List.of(TIME, INTERVAL)) {
            String longer = type == TIME ? "" : "|day|month|year|decade|century|millennium|dow";
            combine(List.of(type, TEXT), List.of(Samples.of(type, 80), Samples.listed("us|ms|s|m|h|epoch|x" + longer)));
            check("pg_catalog.extract(b, a)", new Call(Op.EXTRACT, NUMERIC, field(), a));
            check("date_part(b, a)", new Call(Op.EXTRACT, DOUBLE, field(), a));
        }
    }

    @Test
    void truncation() throws SQLException {
        List<String> samples = withCalendarEdges(Samples.of(TIMESTAMP, 40));
        samples.removeIf(sample -> sample != null && sample.contains("inf"));
        combine(List.of(TIMESTAMP, TEXT), List.of(samples, FIELDS));
        check("date_trunc(b, a)", new Call(Op.DATE_TRUNC, TIMESTAMP, field(), a));
    }

    @Test
    void zones() throws SQLException {
        combine(List.of(TIMESTAMPTZ, TEXT, BYTEA), List.of(aroundChanges(), FIELDS, ZONE));
        check("pg_catalog.extract(b, a)", new Call(Op.EXTRACT, NUMERIC, field(), a, c));
        check("date_part(b, a)", new Call(Op.EXTRACT, DOUBLE, field(), a, c));
        check("date_trunc(b, a)", new Call(Op.DATE_TRUNC, TIMESTAMPTZ, field(), a, c));
        List<String> steps = Samples.listed("1 day|-1 day|24:00|1 mon|8 mons -7 days|-1 year 1 day 00:30");
        combine(List.of(TIMESTAMPTZ, INTERVAL, BYTEA), List.of(aroundChanges(), steps, ZONE));
        check("a + b", new Call(Op.ADD, TIMESTAMPTZ, a, b, c));
        check("a - b", new Call(Op.SUBTRACT, TIMESTAMPTZ, a, b, c));
        check("a::text", new Call(Op.CAST, TEXT, a, c));
        check("a::timestamp", new Call(Op.CAST, TIMESTAMP, a, c));
        combine(List.of(TIMESTAMPTZ, TIMESTAMPTZ, BYTEA), List.of(aroundChanges(), aroundChanges(), ZONE));
        check("age(a, b)", new Call(Op.AGE, INTERVAL, a, b, noInfinity(), c));
        check("a - b", new Call(Op.SUBTRACT, INTERVAL, a, b, noInfinity()));
        combine(List.of(TIMESTAMP, TIMESTAMPTZ, BYTEA), List.of(aroundChanges(), aroundChanges(), ZONE));
        check("a::timestamptz", new Call(Op.CAST, TIMESTAMPTZ, a, c));
        check("a < b", new Call(Op.LESS, BOOLEAN, new Call(Op.WIDEN, TIMESTAMPTZ, a, c), b));
    }

    @Test
    void comparisonsNeverOverflow() throws SQLException {
        for (Type other : List.of(TIMESTAMP, TIMESTAMPTZ)) {
            combine(List.of(DATE, other, BYTEA), List.of(Samples.of(DATE, 3), Samples.of(other, 3), ZONE));
            Expr local = new Call(Op.WIDEN, TIMESTAMP, a);
            Expr widened = other == TIMESTAMP ? local : new Call(Op.WIDEN, other, local, c);
            check("a < b", new Call(Op.LESS, BOOLEAN, widened, b));
            check("a = b", new Call(Op.EQUAL, BOOLEAN, widened, b));
        }
    }

    /** False, for every row that has a result. */
    private Call noInfinity() {
        return new Call(Op.IS_NULL, BOOLEAN, a);
    }

    private Expr field() {
        return new Call(Op.FIELD, INTEGER, b);
    }

    private static List<String> withCalendarEdges(List<String> samples) {
        samples.addAll(List.of(("2020-01-31|2020-02-29 23:59|2021-03-31 00:01|2021-01-03|2024-12-30|1900-03-01|"
                        + "2001-01-01|0001-01-01|0001-12-31 BC|0011-06-01 BC|0101-01-01 BC|1001-01-01 BC")
                .split("\\|")));
        return samples;
    }

    /** Before 1970, PostgreSQL's versions differ on a zone that is only a rule. */
    private static List<String> aroundChanges() {
        List<String> samples = new ArrayList<>(List.of("2021-01-01 03:00:00.25Z", "2500-07-01 12:00Z"));
        for (String day : List.of("2021-03-13", "2021-03-14", "2021-11-06", "2021-11-07")) {
            LocalDateTime start = LocalDateTime.parse(day + "T00:59:59");
            for (int step = 0; step < 7; step++) {
                samples.add(start.plusSeconds(step * 3001L) + "Z");
            }
        }
        samples.addAll(List.of("2021-03-14 05:30Z", "2021-11-07 04:30Z", "2021-03-14 02:00Z", "2021-11-07 01:00Z"));
        return samples;
    }
}
