package io.fedb.jdbc.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Buffer;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles a pattern of {@code to_char} for dates and times into a list of items, each a number or a choice of names. */
public final class MomentFormat {
    /** What the enclave knows of a moment. None is negative, and those from BEFORE_CHRIST on need a date. */
    private enum Quantity {
        ZERO,
        MICROS_OF_DAY,
        HOUR_OF_TWELVE,
        WEST,
        OFFSET_MICROS,
        /** 60 if the offset is a whole number of hours. */
        OFFSET_MINUTE,
        BEFORE_CHRIST,
        CENTURY,
        YEAR,
        QUARTER,
        MONTH,
        DAY,
        WEEK_OF_MONTH,
        DAY_OF_YEAR,
        WEEK,
        WEEKDAY,
        ISO_YEAR,
        ISO_WEEK,
        ISO_WEEKDAY,
        ISO_DAY,
        JULIAN
    }

    /**
     * Shows {@code quantity / divisor % modulus}: by the name at that index, counted round, or else as a number.
     *
     * @param filled whether its zeros or spaces are mere filling, which FM drops
     */
    private record Item(Quantity quantity, long divisor, int modulus, int digits, boolean filled, List<String> names) {}

    private static final int ALL = Integer.MAX_VALUE;
    private static final long SECOND = 1_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;
    private static final int LONGEST_KEYWORD = 5;
    private static final int LONGEST_PATTERN = 10_000;
    private static final Map<String, List<Item>> KEYWORDS = new HashMap<>();

    static {
        numbers();
        names();
        Item sign = choice(Quantity.WEST, 1, List.of("+", "-"));
        Item hours = new Item(Quantity.OFFSET_MICROS, HOUR, ALL, 2, false, List.of());
        List<String> minutes = IntStream.rangeClosed(0, 60)
                .mapToObj(minute -> minute == 60 ? "" : ":" + minute / 10 + minute % 10)
                .toList();
        KEYWORDS.put("TZH", List.of(sign, hours));
        KEYWORDS.put("TZM", List.of(new Item(Quantity.OFFSET_MICROS, MINUTE, 60, 2, false, List.of())));
        KEYWORDS.put(
                "OF",
                List.of(
                        sign,
                        number(Quantity.OFFSET_MICROS, HOUR, ALL, 2),
                        choice(Quantity.OFFSET_MINUTE, 1, minutes)));
        add("TZ FX");
    }

    private final String pattern;
    private final Type type;
    private final Buffer out = new Buffer();
    private int at;

    private MomentFormat(String pattern, Type type) {
        this.pattern = pattern;
        this.type = type;
    }

    /** Gives null for the empty pattern, with which {@code to_char} gives NULL. */
    public static byte @Nullable [] compile(String pattern, Type type) {
        if (pattern.length() > LONGEST_PATTERN) {
            throw new FedbException("54000", "a pattern of to_char cannot exceed " + LONGEST_PATTERN + " characters");
        }
        return pattern.isEmpty() ? null : new MomentFormat(pattern, type).compile();
    }

    private byte[] compile() {
        while (at < pattern.length()) {
            boolean fill = !accept("FM") && !accept("fm");
            refuseIf(fill && (accept("TM") || accept("tm")), "TM, which depends on the server's locale,");
            refuseIf(Stream.of("of", "tzh", "tzm").anyMatch(this::accept), "of, tzh or tzm in lower case");
            String keyword = keyword();
            if (keyword != null) {
                field(keyword, fill);
            } else if (at < pattern.length()) {
                write(text(literal()), fill);
            }
        }
        byte[] bytes = new byte[out.size()];
        out.view().get(bytes);
        return bytes;
    }

    private @Nullable String keyword() {
        for (int end = Math.min(at + LONGEST_KEYWORD, pattern.length()); end > at; end--) {
            String word = pattern.substring(at, end);
            if (KEYWORDS.containsKey(word)) {
                at = end;
                return word;
            }
        }
        return null;
    }

    private void field(String keyword, boolean fill) {
        refuseIf(keyword.equalsIgnoreCase("TZ") && type != Type.TIMESTAMP, "a zone's abbreviation");
        List<Item> items = KEYWORDS.getOrDefault(keyword, List.of());
        items.forEach(item -> write(item, fill));
        boolean upper = accept("TH");
        if (!upper && !accept("th")) {
            accept("SP");
        } else if (!items.isEmpty()) {
            Item last = items.get(items.size() - 1);
            if (last.names().isEmpty() && last.quantity() != Quantity.OFFSET_MICROS) {
                write(new Item(last.quantity(), last.divisor(), last.modulus(), 0, false, ordinals(upper)), fill);
            }
        }
    }

    private String literal() {
        if (!accept("\"")) {
            return accept("\\\"") ? "\"" : nextCharacter();
        }
        StringBuilder quoted = new StringBuilder();
        while (at < pattern.length() && !accept("\"")) {
            quoted.append(accept("\\") && at == pattern.length() ? "\\" : nextCharacter());
        }
        return quoted.toString();
    }

    private String nextCharacter() {
        int start = at;
        at = pattern.offsetByCodePoints(at, 1);
        return pattern.substring(start, at);
    }

    private boolean accept(String text) {
        boolean found = pattern.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    @SuppressWarnings("EnumOrdinal") // The enclave lists the quantities in the same order.
    private void write(Item item, boolean fill) {
        refuseIf(type == Type.TIME && item.quantity().compareTo(Quantity.WEST) >= 0, "a date's field for a time");
        boolean bare = item.filled() && !fill;
        out.int8(item.quantity().ordinal()).int64(item.divisor()).int32(item.modulus());
        out.int8(bare ? 0 : item.digits());
        out.longList(item.names(), name -> out.value((bare ? name.strip() : name).getBytes(UTF_8)));
    }

    private static void refuseIf(boolean refused, String construct) {
        if (refused) {
            throw FedbException.unsupported(construct + " is not supported in to_char of a confidential value");
        }
    }

    private static void numbers() {
        add("HH HH12", number(Quantity.HOUR_OF_TWELVE, 1, ALL, 2));
        add("HH24", number(Quantity.MICROS_OF_DAY, HOUR, ALL, 2));
        add("MI", number(Quantity.MICROS_OF_DAY, MINUTE, 60, 2));
        add("SS", number(Quantity.MICROS_OF_DAY, SECOND, 60, 2));
        add("SSSS SSSSS", number(Quantity.MICROS_OF_DAY, SECOND, ALL, 0));
        for (int digits = 1, modulus = 10; digits <= 6; digits++, modulus *= 10) {
            add(
                    "FF" + digits + (digits == 3 ? " MS" : digits == 6 ? " US" : ""),
                    new Item(Quantity.MICROS_OF_DAY, SECOND / modulus, modulus, digits, false, List.of()));
            if (digits <= 4) {
                String more = "Y".repeat(digits - 1);
                add("Y" + more, number(Quantity.YEAR, 1, digits == 4 ? ALL : modulus, digits));
                add("I" + more, number(Quantity.ISO_YEAR, 1, digits == 4 ? ALL : modulus, digits));
            }
        }
        Item belowThousand = new Item(Quantity.YEAR, 1, 1000, 3, false, List.of());
        add("Y,YYY", number(Quantity.YEAR, 1000, ALL, 0), text(","), belowThousand);
        add("CC", choice(Quantity.BEFORE_CHRIST, 1, List.of("", "-")), number(Quantity.CENTURY, 1, ALL, 2));
        add("Q", number(Quantity.QUARTER, 1, ALL, 0));
        add("MM", number(Quantity.MONTH, 1, ALL, 2));
        add("W", number(Quantity.WEEK_OF_MONTH, 1, ALL, 0));
        add("WW", number(Quantity.WEEK, 1, ALL, 2));
        add("IW", number(Quantity.ISO_WEEK, 1, ALL, 2));
        add("D", number(Quantity.WEEKDAY, 1, ALL, 0));
        add("DD", number(Quantity.DAY, 1, ALL, 2));
        add("DDD", number(Quantity.DAY_OF_YEAR, 1, ALL, 3));
        add("ID", number(Quantity.ISO_WEEKDAY, 1, ALL, 0));
        add("IDDD", number(Quantity.ISO_DAY, 1, ALL, 3));
        add("J", number(Quantity.JULIAN, 1, ALL, 0));
    }

    /** Since names are counted round, December and Sunday come first. */
    private static void names() {
        List<String> months = IntStream.range(0, 12)
                .mapToObj(i -> "%-9s".formatted(Month.DECEMBER.plus(i)))
                .toList();
        List<String> days = IntStream.range(0, 7)
                .mapToObj(i -> "%-9s".formatted(DayOfWeek.SUNDAY.plus(i)))
                .toList();
        UnaryOperator<String> capitalized = name -> name.charAt(0) + lower(name.substring(1));
        for (UnaryOperator<String> spelling : List.of(name -> name, MomentFormat::lower, capitalized)) {
            UnaryOperator<String> brief = name -> spelling.apply(name.substring(0, 3));
            KEYWORDS.put(spelling.apply("MONTH"), List.of(choice(Quantity.MONTH, 1, map(months, spelling))));
            KEYWORDS.put(spelling.apply("MON"), List.of(choice(Quantity.MONTH, 1, map(months, brief))));
            KEYWORDS.put(spelling.apply("DAY"), List.of(choice(Quantity.ISO_WEEKDAY, 1, map(days, spelling))));
            KEYWORDS.put(spelling.apply("DY"), List.of(choice(Quantity.ISO_WEEKDAY, 1, map(days, brief))));
        }
        List<String> numerals = List.of("XII", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI");
        add("RM", choice(Quantity.MONTH, 1, map(numerals, "%-4s"::formatted)));
        add("AM PM", choice(Quantity.MICROS_OF_DAY, 12 * HOUR, List.of("AM", "PM")));
        add("A.M. P.M.", choice(Quantity.MICROS_OF_DAY, 12 * HOUR, List.of("A.M.", "P.M.")));
        add("AD BC", choice(Quantity.BEFORE_CHRIST, 1, List.of("AD", "BC")));
        add("A.D. B.C.", choice(Quantity.BEFORE_CHRIST, 1, List.of("A.D.", "B.C.")));
    }

    private static List<String> ordinals(boolean upper) {
        return IntStream.range(0, 100)
                .mapToObj(n -> n / 10 == 1 || n % 10 > 3
                        ? "TH"
                        : List.of("TH", "ST", "ND", "RD").get(n % 10))
                .map(ending -> upper ? ending : lower(ending))
                .toList();
    }

    /** Adds keywords in upper case, and in lower case with their names in lower case. */
    private static void add(String keywords, Item... items) {
        List<Item> lowered = Stream.of(items)
                .map(item -> item.names().isEmpty()
                        ? item
                        : choice(item.quantity(), item.divisor(), map(item.names(), MomentFormat::lower)))
                .toList();
        for (String keyword : keywords.split(" ", -1)) {
            KEYWORDS.put(keyword, List.of(items));
            KEYWORDS.put(lower(keyword), lowered);
        }
    }

    private static Item number(Quantity quantity, long divisor, int modulus, int digits) {
        return new Item(quantity, divisor, modulus, digits, true, List.of());
    }

    private static Item choice(Quantity quantity, long divisor, List<String> names) {
        return new Item(quantity, divisor, ALL, 0, true, names);
    }

    private static Item text(String text) {
        return new Item(Quantity.ZERO, 1, ALL, 0, false, List.of(text));
    }

    private static List<String> map(List<String> names, UnaryOperator<String> change) {
        return names.stream().map(change).toList();
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
