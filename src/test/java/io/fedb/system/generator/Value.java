package io.fedb.system.generator;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import java.util.UUID;
import org.postgresql.util.PGobject;

/** A value in PostgreSQL's text format, which is null for NULL. */
record Value(Kind kind, String text) {
    /** Few, so that they repeat and match. */
    private static String usual(Kind kind) {
        return switch (kind) {
            case BOOL -> "true|false";
            case INT -> "0|1|1|2|2|3|4|5|7|-1|-3|10|42|100";
            case BIGINT -> "0|1|2|3|5|-1|42|5000000000|-7000000001";
            case NUMERIC -> "0.0|1.0|1.00|2.5|2.50|3.0|-1.0|0.01|-0.75|42.0|99.995|1234.56|0.333333333333333333333";
            case FLOAT -> "0|1|2|2.5|-1|0.1|-0.75|42|1234.5|0.0009765625";
            case TEXT, CHAR ->
                "|a|a|A|ab|Ab|a b|b |ann|Ann|ann@x.test|O'Neil|de la Cruz|5%|a_b|12|-3|Zoë|zoe|Straße|Ωμέγας|Жук|жук|a,b";
            case BYTEA -> "\\x|\\x00|\\x0001|\\x61|\\x6162|\\xff";
            case UUID ->
                "00000000-0000-0000-0000-000000000001|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|"
                        + "ffffffff-0000-4000-8000-000000000000";
            case DATE -> "1999-12-31|2000-01-01|2000-02-29|2021-01-03|2021-01-31|2021-03-28|2021-10-31|2024-12-30";
            case TIME -> "00:00:00|02:30:00|12:00:00|12:00:00.5|23:59:59.25";
            case TIMESTAMP ->
                "1999-12-31 23:59:59.5|2000-01-01 00:00:00|2021-01-31 12:00:00|2021-03-28 02:30:00|2021-10-31 02:30:00";
            case TIMESTAMPTZ ->
                "2000-01-01 00:00:00Z|2021-01-31 12:00:00.000001+05:30|2021-03-28 01:00:00Z|2021-10-31 00:30:00Z|"
                        + "2021-10-31 01:30:00Z|2021-11-07 01:30:00-04:00";
            case INTERVAL -> "1 day|24 hours|1 mon|30 days|-90 minutes|1 year 2 days|1.5 seconds|-13 mons";
        };
    }

    /** Those on which ordinary arithmetic fails. Each fits the first of its kind's types. */
    private static String extreme(Kind kind) {
        return switch (kind) {
            case INT -> "32767|-32768|2147483647|-2147483648";
            case BIGINT -> "9223372036854775807|-9223372036854775808";
            case NUMERIC -> "NaN|Infinity|-Infinity|9999999999.99|123456789012345678901234567890.1";
            case FLOAT -> "NaN|Infinity|-Infinity|-0|3e38|1e-37|1e308";
            case TEXT, CHAR -> " | a|a\tb|\"|😀|e\u0301|İ|ǅ|漢字|abcdefghijklmnopqrstuvwxyz0123";
            case DATE -> "infinity|-infinity|0044-03-15 BC|0001-01-01|9999-12-31";
            case TIME -> "24:00:00|23:59:59.999999";
            case TIMESTAMP, TIMESTAMPTZ -> "infinity|-infinity|0001-01-01 00:00:00 BC|9999-12-31 23:59:59.999999";
            default -> usual(kind);
        };
    }

    static Value random(Kind kind, Dice dice, boolean extremes) {
        return new Value(kind, dice.pick(extremes && dice.chance(25) ? extreme(kind) : usual(kind)));
    }

    String literal() {
        if (text == null) {
            return kind.cast("NULL");
        }
        String quoted = "'" + text.replace("'", "''") + "'";
        boolean bare = kind == Kind.BOOL || kind == Kind.INT || (kind == Kind.NUMERIC && text.matches("[-.0-9]+"));
        if (bare) {
            return text.startsWith("-") ? "(" + text + ")" : text;
        }
        return kind == Kind.TEXT ? quoted : kind.cast(quoted);
    }

    /** What an application would bind: an object of the usual class where that can hold the value. */
    Object parameter() {
        try {
            return switch (kind) {
                case BOOL -> Boolean.valueOf(text);
                case INT -> Integer.valueOf(text);
                case BIGINT -> Long.valueOf(text);
                case NUMERIC -> new BigDecimal(text);
                case FLOAT -> Double.valueOf(text);
                case TEXT, CHAR -> text;
                case BYTEA -> HexFormat.of().parseHex(text.substring(2));
                case UUID -> UUID.fromString(text);
                case DATE -> LocalDate.parse(text);
                case TIME -> LocalTime.parse(text);
                case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
                case TIMESTAMPTZ -> OffsetDateTime.parse(text.replace(' ', 'T'));
                case INTERVAL -> typedText();
            };
        } catch (NumberFormatException | DateTimeParseException beyondTheClass) {
            return typedText();
        }
    }

    private PGobject typedText() {
        PGobject object = new PGobject();
        object.setType(kind.types.get(0));
        try {
            object.setValue(text);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return object;
    }
}
