package io.fedb.enclave;

import io.fedb.protocol.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Values of each type in PostgreSQL's text format: the edge cases, then seeded random ones. */
final class Samples {
    /** Replay or vary a run with {@code -Dfedb.seed=N}. */
    static final long SEED = Long.getLong("fedb.seed", 1);

    private static final String FLOATS = "0|-0|1|-1|0.1|0.5|1.5|2.5|-2.5|32767.5|-32768.5|2147483648|-2147483648|"
            + "9223372036854775808|-9223372036854775808|1e-45|1.2e-38|3.4e38|-3.4e38|NaN|Infinity|-Infinity";

    private Samples() {}

    /** Starts with null, for NULL. */
    static List<String> of(Type type, int randomCount) {
        List<String> samples = listed(edges(type));
        Random random = new Random(SEED * 31 + type.oid());
        for (int i = 0; i < randomCount && type != Type.BOOLEAN; i++) {
            samples.add(random(type, random));
        }
        return samples;
    }

    /** The samples between bars, after a null. */
    static List<String> listed(String samples) {
        List<String> list = new ArrayList<>(List.of(samples.split("\\|", -1)));
        list.add(0, null);
        return list;
    }

    static String word(Random random, String alphabet, int maxLength) {
        int[] letters = alphabet.codePoints().toArray();
        StringBuilder word = new StringBuilder();
        for (int left = random.nextInt(maxLength + 1); left > 0; left--) {
            word.appendCodePoint(letters[random.nextInt(letters.length)]);
        }
        return word.toString();
    }

    private static String edges(Type type) {
        return switch (type) {
            case BOOLEAN -> "true|false";
            case SMALLINT -> "0|1|-1|2|181|32767|-32768";
            case INTEGER -> "0|1|-1|2|-3|17|19|32768|46341|2147483647|-2147483648";
            case BIGINT -> "0|1|-1|2|2147483648|3037000500|9007199791611905|9223372036854775807|-9223372036854775808";
            case REAL -> FLOATS;
            case DOUBLE ->
                FLOATS + "|5e-324|1e-200|1e200|1.7976931348623157e308|-1.7e308|2147483647.5|1e15|123456789012345678";
            case NUMERIC ->
                "0|0.00|0e-25|1|1.0|-1|3|0.5|-0.5|0.005|99.995|9999|10000|0.0001|0.00009999|32767.5|2147483647.49|"
                        + "36028797018963968|9223372036854775807|9223372036854775807.5|-9223372036854775808|1e19|"
                        + "0.999999999999999999|1e-18|1e-19|1e39|1e-46|1e309|1e-400|1e-1200|NaN|Infinity|-Infinity";
            case CHAR, VARCHAR, TEXT ->
                "| |a|a |a  b|A|ab|abc|abc   |abcd|a\t|é|ß|ǅİıȺ|Ωж|\uFFFD|😀😀😀 |" + "x".repeat(200) + "|"
                        + "x".repeat(201);
            case BYTEA -> "\\x|\\x00|\\x0000|\\x0001|\\x00ff|\\x01|\\x7f|\\x80|\\xff|\\xffff";
            case UUID -> "00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff";
            case DATE ->
                "2000-01-01|1999-12-31|4714-11-24 BC|294276-12-31|294277-01-01|5874897-12-31|infinity|-infinity";
            case TIME -> "00:00|24:00|23:59:59.999999|12:00:00.5|12:00:00.499999";
            case TIMESTAMP, TIMESTAMPTZ ->
                "2000-01-01 00:00Z|1999-12-31 23:59:59.5Z|2000-01-01 00:00:00.5Z|1970-01-01 00:00:00.0005Z|"
                        + "4714-11-24 00:00Z BC|294276-12-31 23:59:59.4Z|infinity|-infinity";
            case INTERVAL ->
                "0|1 mon|30 days|720:00|1 day|-1 day 24:00|-1 mon|1 year|-13 mons 5 days|1 us|-00:00:59.999999|"
                        + "100000 years|-7000 years|1000000 hours";
            case OPAQUE -> throw new IllegalArgumentException();
        };
    }

    private static String random(Type type, Random random) {
        return switch (type) {
            case SMALLINT -> Integer.toString(random.nextInt() >> (16 + random.nextInt(14)));
            case INTEGER -> Integer.toString(random.nextInt() >> random.nextInt(30));
            case BIGINT -> Long.toString(random.nextLong() >> random.nextInt(62));
            case REAL, DOUBLE -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(30) - 12));
            case NUMERIC -> {
                BigInteger digits = new BigInteger(1 + random.nextInt(random.nextBoolean() ? 64 : 200), random);
                yield new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(28) - 4)
                        .toString();
            }
            case CHAR, VARCHAR, TEXT -> word(random, "abAB  éЖ😀", 6);
            case BYTEA -> "\\x" + HexFormat.of().toHexDigits(random.nextLong(), 2 * random.nextInt(8));
            case UUID -> new UUID(random.nextLong(), random.nextLong()).toString();
            case DATE -> LocalDate.ofEpochDay(random.nextInt(80_000) - 40_000).toString();
            case TIME ->
                LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000).toString();
            case INTERVAL ->
                (random.nextInt() >> (20 + random.nextInt(12))) + " mons "
                        + (random.nextInt() >> (20 + random.nextInt(12))) + " days "
                        + (random.nextInt() >> random.nextInt(32)) + ".789 ms";
            default -> random(Type.DATE, random) + " " + random(Type.TIME, random) + "Z";
        };
    }
}
