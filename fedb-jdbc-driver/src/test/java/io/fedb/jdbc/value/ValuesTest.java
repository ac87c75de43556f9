package io.fedb.jdbc.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares every conversion with PostgreSQL's. The properties fedb.seed and fedb.samples vary and lengthen a run. */
class ValuesTest {
    private static final int COUNT = Integer.getInteger("fedb.samples", 400);
    private static final String REFUSED = "0A000";
    private static final List<Type> DATED = List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMPTZ);

    private static EmbeddedPostgres postgres;
    private static Connection connection;
    private static Oracle oracle;

    private final Samples samples = new Samples(Long.getLong("fedb.seed", 1));

    @BeforeAll
    static void start() throws Exception {
        postgres = EmbeddedPostgres.start();
        connection = postgres.getPostgresDatabase().getConnection();
        oracle = new Oracle(connection);
    }

    @AfterAll
    static void stop() throws Exception {
        connection.close();
        postgres.close();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OPAQUE")
    void readsWritesAndCastsToText(Type type) throws SQLException {
        ZoneId zone = oracle.setZone("'UTC'");
        assertThat(castDifferences(type, type, samples.of(type, COUNT), zone)).isEmpty();
        for (Type text : List.of(Type.TEXT, Type.CHAR, Type.VARCHAR)) {
            assertThat(castDifferences(type, text, samples.of(type, 10), zone)).isEmpty();
            assertThat(castDifferences(text, type, samples.of(type, 10), zone)).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OPAQUE")
    void neverReadsDamagedTextAsAnotherValue(Type type) throws SQLException {
        ZoneId zone = oracle.setZone("'UTC'");
        List<String> inputs =
                samples.of(type, COUNT).stream().map(samples::mutated).toList();
        // Text with two faults may be blamed on either.
        assertThat(castDifferences(type, type, inputs, zone))
                .allMatch(difference -> difference.ours.equals(REFUSED)
                        || (difference.ours.length() == 5 && difference.theirs.length() == 5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'America/New_York'",
                "'europe/london'",
                "'Australia/Lord_Howe'",
                "'Pacific/Apia'",
                "'Asia/Kathmandu'",
                "'GMT-05:30'",
                "'UTC+3'",
                "'+01:00'",
                "'Etc/GMT+5'",
                "-7",
                "5.75",
                "INTERVAL '-08:00' HOUR TO MINUTE"
            })
    void followsTheSessionTimeZone(String setting) throws SQLException {
        ZoneId zone = oracle.setZone(setting);
        List<String> inputs = samples.of(Type.TIMESTAMPTZ, COUNT / 8);
        inputs.addAll(Samples.aroundTransitions(zone));
        if (zone instanceof ZoneOffset) {
            String ambiguous = "2020-06-01 10:00 utc";
            inputs.remove(ambiguous);
            assertThat(hex(() -> Values.fromText(Type.TIMESTAMPTZ, ambiguous.getBytes(UTF_8), zone)))
                    .isEqualTo(REFUSED);
        }
        // West of Greenwich, PostgreSQL casts this to a date that it cannot read back.
        inputs.remove("4714-11-23 23:00:00-05 BC");
        for (Type from : DATED) {
            for (Type to : DATED) {
                assertThat(castDifferences(from, to, inputs, zone)).isEmpty();
            }
        }
        inputs.removeIf(input -> input.contains("nfinity"));
        assertThat(castDifferences(Type.TIMESTAMPTZ, Type.TIME, inputs, zone)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BOOLEAN     | 02
            BOOLEAN     | ''
            INTEGER     | 000001
            INTEGER     | 0000000001
            UUID        | 00
            TEXT        | 6100
            TEXT        | c3a9f09f9880
            TEXT        | c0af
            TEXT        | eda080
            VARCHAR     | f4908080
            CHAR        | 61c3
            DATE        | 7fffffff
            DATE        | 7ffffffe
            TIME        | 000000141dd76000
            TIME        | 000000141dd76001
            TIME        | 8000000000000000
            TIMESTAMP   | 8000000000000000
            TIMESTAMPTZ | 8000000000000001
            NUMERIC     | 0003000100000002000000010929
            NUMERIC     | 0001ffff400000010063
            NUMERIC     | 00010000000000002710
            NUMERIC     | 0000000010000000
            NUMERIC     | 0000000000004000
            NUMERIC     | 00020000000000000001
            NUMERIC     | 00000000d0000020
            """)
    void receivesBinary(Type type, String hex) throws Exception {
        ZoneId zone = oracle.setZone("'UTC'");
        byte[] binary = HexFormat.of().parseHex(hex);
        assertThat(Oracle.outcome(type, zone, () -> Values.fromBinary(type, binary)))
                .isEqualTo(oracle.receive(type, binary));
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "INTEGER", "DATE"})
    void readsArrays(Type type) throws SQLException {
        List<String> inputs = List.of("""
                {}| { } |{1,2}|{ 1 , NULL,null }|{"NULL",N\\ULL}|{"a\\"b","","c\\\\"}|{a b , c\\ }|{é}|{{1,2},{3,4}}|\
                {"2020-01-01 +01",infinity}|{{1},{2,3}}|{1,{2}}|{{1},2}|{1,}|{,}|{1|1||{1}x|{"a"b}|{a"b"}|{"a|{a\\|\
                {{{{{{1}}}}}}|{{{{{{{1}}}}}}}""".split("\\|", -1));
        Function<String, String> ours = input -> hex(
                () -> Values.arrayFromBinary(type, Values.arrayFromText(type, input.getBytes(UTF_8), ZoneOffset.UTC)));
        assertThat(differences(inputs, oracle.arrays(type, inputs), ours))
                .allMatch(difference -> type == Type.DATE && difference.theirs.equals("22007"));
    }

    @Test
    void rejectsDamagedBinaryArrays() {
        byte[] array = Values.arrayFromText(Type.TEXT, "{a,NULL,bc}".getBytes(UTF_8), ZoneOffset.UTC);
        for (int length = 0; length < array.length; length++) {
            byte[] cut = Arrays.copyOf(array, length);
            assertThat(hex(() -> Values.arrayFromBinary(Type.TEXT, cut))).isIn("08P01", "22P03");
        }
        assertThat(hex(() -> Values.arrayFromBinary(Type.BYTEA, array))).isEqualTo("42804");
        array[array.length - 1] = 0;
        assertThat(hex(() -> Values.arrayFromBinary(Type.TEXT, array))).isEqualTo("22021");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DATE        | Jan 8 1999
            DATE        | 01-02-03
            DATE        | 1/8/1999
            DATE        | J2451187
            DATE        | today
            TIMESTAMP   | now
            TIMESTAMP   | 1999-01-08 04:05 PM
            TIMESTAMPTZ | 1999-01-08 04:05:06 PST
            TIME        | 040506
            TIME        | allballs
            INTERVAL    | 1 2
            INTERVAL    | 0.3 years
            INTEGER     | 1_000
            NUMERIC     | 0x1F
            DOUBLE      | 0x1p3
            """)
    void refusesWhatItWouldHaveToGuess(Type type, String text) {
        assertThatThrownBy(() -> Values.fromText(type, text.getBytes(UTF_8), ZoneOffset.UTC))
                .hasFieldOrPropertyWithValue("sqlState", REFUSED)
                .message()
                .doesNotContain(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"year", "month", "day", "hour", "minute", "second", "year to month", "day to minute"})
    void readsIntervalsByTheirFields(String fields) throws SQLException {
        List<String> inputs = samples.of(Type.INTERVAL, 10);
        Function<String, String> ours = input -> Oracle.outcome(
                Type.INTERVAL, ZoneOffset.UTC, () -> Values.intervalFromText(input.getBytes(UTF_8), fields));
        assertThat(differences(inputs, oracle.intervals(fields, inputs), ours)).isEmpty();
    }

    @Test
    void refusesZonesWithTheirOwnDaylightRules() {
        assertThatThrownBy(() -> Values.zone("CET-1CEST,M3.5.0,M10.5.0/3"))
                .hasFieldOrPropertyWithValue("sqlState", REFUSED);
    }

    @Test
    void leavesTheBufferAsItWas() {
        ByteBuffer row = ByteBuffer.wrap(new byte[] {9, 0, 7, 9}, 1, 2);
        assertThat(Values.toText(Type.SMALLINT, row, ZoneOffset.UTC)).containsExactly('7');
        assertThat(row.position()).isEqualTo(1);
    }

    private record Difference(String input, String ours, String theirs) {}

    private static List<Difference> castDifferences(Type from, Type to, List<String> inputs, ZoneId zone)
            throws SQLException {
        return differences(
                inputs,
                oracle.cast(from, to, inputs),
                input -> Oracle.outcome(to, zone, () -> {
                    byte[] binary = Values.fromText(from, input.getBytes(UTF_8), zone);
                    return Values.cast(from, to, Values.fromBinary(from, binary), zone);
                }));
    }

    private static List<Difference> differences(
            List<String> inputs, List<String> theirs, Function<String, String> ours) {
        List<Difference> differences = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            String outcome = ours.apply(inputs.get(i));
            if (!outcome.equals(theirs.get(i))) {
                differences.add(new Difference(inputs.get(i), outcome, theirs.get(i)));
            }
        }
        return differences;
    }

    private static String hex(Supplier<byte[]> conversion) {
        try {
            return HexFormat.of().formatHex(conversion.get());
        } catch (FedbException e) {
            return e.sqlState();
        }
    }
}
