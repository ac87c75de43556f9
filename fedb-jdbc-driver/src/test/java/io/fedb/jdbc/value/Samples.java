package io.fedb.jdbc.value;

import io.fedb.protocol.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Text for each type, valid or not, that FEDB must treat exactly as PostgreSQL does. */
final class Samples {
    private static final String NUMBERS = """
            0|-0|+7| 42 |007|32767|32768|-32768|-32769|2147483647|2147483648|-2147483648|-2147483649|\
            9223372036854775807|9223372036854775808|-9223372036854775808|-9223372036854775809|| |-|+|--1|1 2|abc|1x|\
            1.|.5|.|1.50|-0.00|1e3|1E+3|1.5e-3|1e|e1|1e+|1.2.3|1d|1f|NaN|nan|Infinity|-Infinity|+inf|-INF|infinit|\
            1e23|8.41e21|2e-3|1e15|1e14|123456789012345678|100000|1000000|0.0001|0.00001|5e-324|2e-324|1e-400|0e-400|\
            1.7976931348623157e308|1.8e308|2.2250738585072014e-308|3.4028235e38|3.5e38|1e-45|1e-46|9007199254740993|\
            1e131071|1e131072|1e-16383|1e-16384|0e200000|1e99999999999|10000|0.00010000|99999999.99990|١""";

    private static final String MOMENTS = """
            2020-01-01|2020-1-2| 2020-01-01 +01|2020-01-01 -05:30|2020-01-01+01|0044-03-15 BC +00:53:28|0001-01-01 BC|\
            0044-03-15 12:00:00+00:53:28 BC|0001-02-29 BC|0004-02-29 BC|2020-01-01 AD|20200229|20200229T10:00|\
            infinity|-infinity| Infinity |epoch|2020-01-01 24:00:00|2020-01-01 24:00:01|2020-12-31 23:59:60|\
            2020-01-01 10:00:60.5|2020-01-01 23:59:60.5|2020-01-01 10:60:00|2020-01-01 25:00|2020-02-30|2021-02-29|\
            2020-13-01|2020-00-01|2020-01-00|0000-01-01|10000-01-01 00:00:00|294276-12-31 23:59:59.999999|\
            294276-12-31 23:59:59.9999999|294277-01-01|294277-01-01 00:00:00+05|5874897-12-31|5874898-01-01|\
            4714-11-24 BC|4714-11-23 BC|4714-11-23 23:00:00-05 BC|99999999999-01-01|2020-01-01 10:00:00.0000005|\
            2020-01-01 10:00:00.0000015|2020-01-01 23:59:59.999999999|2020-06-01 10:00:00Z|2020-06-01 10:00 utc|\
            2020-06-01 10:00:00 +0530|2020-06-01 10:00-8|2020-06-01 10:00+15:59:59|2020-06-01 10:00+16|\
            2020-06-01 10:00:00 Europe/Paris|2021-03-14 02:30 america/new_york|2021-11-07 01:30 America/New_York|\
            2020-06-01 10:00 Etc/GMT+5|1800-01-01 00:00|2500-07-01 12:00|10:00|1:2:3|24:00:00|24:00:00.000001|\
            23:59:59.9999995|10:00:00+01|10:00:00.5 Z|12:61|| |abc|not a date|secret7|é""";

    private static final String INTERVALS = """
            0|1|-1.5|90 years|1 day|1day| 1 DAY 2 Hours |@ 1 day 2 hours ago|1 year 2 mons -3 days +04:05:06.789|-1 04:05|\
            1-2|-1-2 3 4:05:06|1.5 years|0.1 month|0.7 mons|1.5 weeks|2 decades 1 century 3 millennia|100:00|-0:30|\
            1 ms 1 us|1.5 s 1 ms|1 day 1 day|1 hour 01:00|-1 year 1 mon|-1 mon -1 day 1 s|2147483647 days|\
            2147483648 days|178956970 years 7 mons|P1Y2M3DT4H5M6.5S|P2W|PT-0.5S|PT36H|P1.5D|| |abc|\
            1 years 2 mons 3 days 4 hours 5 mins 6.000007 secs|0 years 0 mons 0 days 0 hours 0 mins 0.0 secs""";

    private final Random random;

    Samples(long seed) {
        this.random = new Random(seed);
    }

    List<String> of(Type type, int randomCount) {
        String edges =
                switch (type) {
                    case BOOLEAN -> "t|TRUE|tr| yes |y|on|1|f|fals|no|of|OFF|0|o||2|truer|10|on x";
                    case CHAR, VARCHAR, TEXT -> "| |a  | a|é😀\uffff|\\x";
                    case BYTEA ->
                        "|\\x|\\xDEad| \\x00|\\x de ad |\\xd e|\\xabc|\\xzz|a\\\\b|\\000\\377|\\400|\\08|\\1|\\|é";
                    case UUID -> """
                            {A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11}|a0eebc999c0b4ef8bb6d6bb9bd380a11||{}|\
                            a0ee-bc99-9c0b-4ef8-bb6d-6bb9-bd38-0a11|a0eebc999c0b4ef8bb6d6bb9bd380a11-|\
                            a0-eebc999c0b4ef8bb6d6bb9bd380a11|{a0eebc999c0b4ef8bb6d6bb9bd380a11|1-1-1-1-1""";
                    case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> MOMENTS;
                    case INTERVAL -> INTERVALS;
                    default -> NUMBERS;
                };
        List<String> samples = new ArrayList<>(List.of(edges.split("\\|", -1)));
        if (type == Type.TIME) {
            samples.removeIf(sample -> sample.startsWith("20200229"));
        }
        Stream.generate(() -> next(type)).limit(randomCount).forEach(samples::add);
        return samples;
    }

    /** Clock readings around the zone's changes of offset, in years for which all editions of the rules agree. */
    static List<String> aroundTransitions(ZoneId zone) {
        List<String> samples = new ArrayList<>();
        for (ZoneOffsetTransition change : zone.getRules().getTransitions()) {
            for (LocalDateTime clock : List.of(change.getDateTimeBefore(), change.getDateTimeAfter())) {
                if (clock.getYear() >= 1995) {
                    Stream.of(-1, 0, 900)
                            .forEach(shift ->
                                    samples.add(clock.plusSeconds(shift).toString()));
                }
            }
        }
        return samples;
    }

    /** The sample with one character added, dropped or changed. */
    String mutated(String sample) {
        String alphabet = "0123456789 -+:.,eETZx_/{}\"\\";
        int at = random.nextInt(sample.length() + 1);
        String added = random.nextInt(3) == 0 ? "" : "" + alphabet.charAt(random.nextInt(alphabet.length()));
        return sample.substring(0, at) + added + sample.substring(Math.min(at + random.nextInt(2), sample.length()));
    }

    private String next(Type type) {
        return switch (type) {
            case SMALLINT, INTEGER, BIGINT -> Long.toString(random.nextLong() >> random.nextInt(64));
            case REAL ->
                pick(Float.intBitsToFloat(random.nextInt()), Math.scalb(1f, random.nextInt(-149, 128)), decimal());
            case DOUBLE ->
                pick(
                        Double.longBitsToDouble(random.nextLong()),
                        Math.scalb(1d, random.nextInt(-1074, 1024)),
                        decimal());
            case NUMERIC -> pick(decimal(), decimal().toPlainString());
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                "%04d-%02d-%02d%s%02d:%02d:%02d%s%s"
                        .formatted(
                                random.nextBoolean() ? random.nextInt(1970, 2023) : random.nextInt(1, 1800),
                                random.nextInt(1, 13),
                                random.nextInt(1, 32),
                                type == Type.TIME ? " " : pick(" ", "T", "  "),
                                random.nextInt(24),
                                random.nextInt(60),
                                random.nextInt(60),
                                pick("", "." + random.nextInt(1000), ".0" + random.nextInt(100_000_000)),
                                pick("", "", "Z", "+02", " -03:30", "+01 BC", " Asia/Tokyo"));
            case INTERVAL ->
                "%d years %s mons %s days %s"
                        .formatted(
                                random.nextInt(-3, 4),
                                random.nextInt(-300, 300) / 10.0,
                                random.nextInt(-3000, 3000) / 100.0,
                                pick(
                                        "",
                                        "ago",
                                        random.nextInt(-9999, 9999) / 1000.0 + " hours",
                                        random.nextInt(-99, 99) + ":07:0" + random.nextInt(9999) / 1000.0));
            case UUID -> new UUID(random.nextLong(), random.nextLong()).toString();
            case BYTEA -> "\\x" + HexFormat.of().toHexDigits(random.nextLong());
            default -> pick("true", "false", "no ", "é");
        };
    }

    private BigDecimal decimal() {
        BigDecimal value = new BigDecimal(new BigInteger(random.nextInt(90), random), random.nextInt(-12, 25));
        return random.nextBoolean() ? value : value.negate();
    }

    private String pick(Object... choices) {
        return choices[random.nextInt(choices.length)].toString();
    }
}
