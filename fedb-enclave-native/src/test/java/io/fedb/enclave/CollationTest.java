package io.fedb.enclave;

import static io.fedb.protocol.Type.BYTEA;
import static io.fedb.protocol.Type.CHAR;
import static io.fedb.protocol.Type.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.TextRules;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Orders and case rules agree with PostgreSQL, and with the releases of ICU that it was not built with. */
class CollationTest extends DifferentialBase {
    private static final boolean LONG = Boolean.getBoolean("fedb.long");
    private static final int FAMILIES = LONG ? 20_000 : 1000;

    /** What makes collation hard: ignorables, marks, contractions, expansions and characters that no table lists. */
    private static final int[] AWKWARD =
            ("aAbélL·\u0387 -.'’@12½²€ßsæİıΣσςάΐиИйё一丁가😀🥹\u0001\u00AD\uE000\uFFFD\uFFFE\uFFFF"
                            + "\u0301\u0306\u0323\u0334\u0344\u0345\u0627\u064E\u0653\u0654\u0655\u0E40\u0E01"
                            + "\u0DD9\u0DCF\u0DCA\u0CC6\u0CC2\u0CD5\u0FB2\u0F72\u0F73\u0F80")
                    .codePoints()
                    .toArray();

    private static final Expr A = new Expr.Column(0, TEXT);

    private static int icu;

    @BeforeAll
    static void createCollations() throws SQLException {
        oracle.execute("CREATE COLLATION libc (locale = 'en_US.UTF-8')");
        oracle.execute("CREATE COLLATION icu (provider = icu, locale = 'en-US')");
        icu = TextRules.ICU_RELEASES.get(
                texts(oracle.query("SELECT collversion FROM pg_collation WHERE collname = 'icu'"))
                        .get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"libc", "icu"})
    void ordersEveryCharacter(String collation) throws SQLException {
        assertAscending(collation, sorted(everyCharacter(), order(collation)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"libc", "icu"})
    void ordersRandomTexts(String collation) throws SQLException {
        assertAscending(collation, sorted(randomTexts(), order(collation)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"libc", "icu"})
    void ordersLongTexts(String collation) throws SQLException {
        String marks = "\u0323".repeat(500);
        String words = "Ånge 12, ".repeat(2000);
        List<String> texts = List.of("и" + marks + "\u0306", "й" + marks, "и" + marks, words + "a", words + "A", words);
        assertAscending(collation, sorted(texts, order(collation)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"libc", "icu"})
    void findsExtremesAndIgnoresPadding(String collation) throws SQLException {
        List<byte[][]> rows =
                oracle.load(List.of(CHAR), List.of(Arrays.asList("b", "a  ", null, "a", "Z ", "a\t", "Z", "é", "A")));
        Expr column = new Expr.Column(0, CHAR);
        List<Operator.Aggregate> extremes = List.of(
                new Operator.Aggregate(Operator.Function.MIN, column, false, null, CHAR, order(collation)),
                new Operator.Aggregate(Operator.Function.MAX, column, false, null, CHAR, order(collation)));
        assertThat(run(CHAR, rows, new Operator.Group(List.of(), extremes)).get(0))
                .isDeepEqualTo(
                        oracle.query("SELECT min(a COLLATE %1$s), max(a COLLATE %1$s) FROM t".formatted(collation))
                                .get(0));
        assertThat(texts(run(CHAR, rows, sort(column, order(collation)))))
                .isEqualTo(texts(oracle.query("SELECT a FROM t ORDER BY a COLLATE " + collation + ", n")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"libc", "icu"})
    void changesCase(String collation) throws SQLException {
        int rule = collation.equals("icu") ? icu : Op.UNICODE_CASE;
        List<String> texts = new ArrayList<>(randomTexts());
        texts.addAll(everyCharacter());
        oracle.load(List.of(TEXT), List.of(texts));
        for (Op op : List.of(Op.UPPER, Op.LOWER)) {
            List<String> expected =
                    texts(oracle.query("SELECT %s(a COLLATE %s) FROM t ORDER BY n".formatted(op, collation)));
            List<String> actual = changedUnlessRefused(texts, op, rule);
            for (int i = 0; i < texts.size(); i++) {
                if (actual.get(i) != null && !actual.get(i).equals(expected.get(i))) {
                    throw new AssertionError(
                            op + " of " + codePoints(texts.get(i)) + " is " + codePoints(actual.get(i)));
                }
            }
            assertThat(Collections.frequency(actual, null)).isLessThan(rule == icu ? 1 : texts.size() / 200);
        }
    }

    @ParameterizedTest
    @MethodSource("icuReleases")
    @SuppressWarnings("unchecked")
    void matchesEachReleaseOfIcu(int release) throws Exception {
        try (var jars = Files.newDirectoryStream(Path.of("target", "icu"), "icu4j-" + release + ".*");
                var loader = new URLClassLoader(
                        new URL[] {jars.iterator().next().toUri().toURL()})) {
            Class<?> type = loader.loadClass("com.ibm.icu.text.Collator");
            Object collator = type.getMethod("getInstance", Locale.class).invoke(null, Locale.US);
            // For ß and ſſ, icu4j's compare disagrees both with its keys and with the ICU that PostgreSQL uses.
            Method keyOf = type.getMethod("getCollationKey", String.class);
            List<String> texts = new ArrayList<>(randomTexts());
            texts.addAll(LONG ? everyCharacter() : List.of());
            List<String> sorted = sorted(texts, release);
            var key = (Comparable<Object>) keyOf.invoke(collator, sorted.get(0));
            for (int i = 1; i < sorted.size(); i++) {
                Comparable<Object> before = key;
                key = (Comparable<Object>) keyOf.invoke(collator, sorted.get(i));
                int order = before.compareTo(key);
                if (order == 0) {
                    order = Arrays.compareUnsigned(Values.text(sorted.get(i - 1)), Values.text(sorted.get(i)));
                }
                if (order > 0) {
                    throw new AssertionError(codePoints(sorted.get(i - 1)) + " is before " + codePoints(sorted.get(i)));
                }
            }
        }
    }

    @Test
    void refusesTheCharactersThatItCannotMatch() {
        Values.assertFails("0A000", () -> sorted(List.of("\u0FB2\u0F71\u0F80"), icu));
        Values.assertFails("0A000", () -> sorted(List.of("\uFDD1A"), icu));
        Values.assertFails("0A000", () -> changed(List.of("ɤ"), Op.UPPER, Op.UNICODE_CASE));
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 2, 59, 73, Integer.MAX_VALUE})
    void rejectsUnknownOptions(int option) {
        Values.assertFails("08P01", () -> sorted(List.of("a"), option));
        Values.assertFails("08P01", () -> changed(List.of("a"), Op.UPPER, option));
        var least = new Operator.Aggregate(Operator.Function.MIN, A, false, null, TEXT, option);
        Values.assertFails("08P01", () -> run(TEXT, List.of(), new Operator.Group(List.of(), List.of(least))));
    }

    static Collection<Integer> icuReleases() {
        return TextRules.ICU_RELEASES.values();
    }

    private static int order(String collation) {
        return collation.equals("icu") ? icu : TextRules.GLIBC_EN_US_ORDER;
    }

    /** Comparing neighbours takes PostgreSQL far less time than sorting. */
    private static void assertAscending(String collation, List<String> texts) throws SQLException {
        oracle.load(List.of(TEXT), List.of(texts));
        List<String> misplaced = texts(oracle.query("SELECT before || '|' || a"
                + " FROM (SELECT a, lag(a) OVER (ORDER BY n) AS before FROM t) pairs"
                + " WHERE before > a COLLATE " + collation + " LIMIT 10"));
        assertThat(misplaced).map(CollationTest::codePoints).isEmpty();
    }

    private static List<String> everyCharacter() {
        return IntStream.rangeClosed(1, Character.MAX_CODE_POINT)
                .filter(c -> c < 0x3400 || c % (LONG ? 1 : c < 0x34000 ? 7 : 1009) == 0)
                .filter(CollationTest::isOrdered)
                .mapToObj(Character::toString)
                .toList();
    }

    /** Families of texts that are one edit apart, since only near neighbours reach the later levels. */
    private static List<String> randomTexts() {
        Random random = new Random(Samples.SEED);
        List<String> texts = new ArrayList<>();
        for (int family = 0; family < FAMILIES; family++) {
            int[] alphabet = IntStream.generate(() -> random.nextInt(5) > 0
                            ? AWKWARD[random.nextInt(AWKWARD.length)]
                            : 1 + random.nextInt(0x2100))
                    .filter(CollationTest::isOrdered)
                    .limit(2 + random.nextInt(4))
                    .toArray();
            List<String> text = new ArrayList<>();
            for (int edit = 0; edit < 20; edit++) {
                if (random.nextInt(10) < text.size()) {
                    text.remove(random.nextInt(text.size()));
                }
                text.add(
                        random.nextInt(text.size() + 1), Character.toString(alphabet[random.nextInt(alphabet.length)]));
                texts.add(String.join("", text));
                Collections.swap(text, random.nextInt(text.size()), random.nextInt(text.size()));
                texts.add(String.join("", text));
            }
        }
        texts.add("");
        return texts;
    }

    private static boolean isOrdered(int c) {
        return Character.getType(c) != Character.SURROGATE && c != 0x0F71 && c != 0xFDD1;
    }

    private static List<String> sorted(List<String> texts, int order) {
        List<String> sorted = texts(run(TEXT, rows(texts), sort(A, order)));
        assertThat(sorted).hasSameSizeAs(texts);
        return sorted;
    }

    private static Operator sort(Expr text, int order) {
        Expr key = new Expr.Call(Op.SORT_KEY, BYTEA, order, List.of(text));
        return new Operator.Sort(List.of(new Operator.SortKey(key, false, false)));
    }

    private static List<String> changed(List<String> texts, Op op, int rule) {
        return texts(run(TEXT, rows(texts), new Operator.Project(List.of(new Expr.Call(op, TEXT, rule, List.of(A))))));
    }

    /** Gives null for each text that is refused. */
    private static List<String> changedUnlessRefused(List<String> texts, Op op, int rule) {
        try {
            return changed(texts, op, rule);
        } catch (FedbException e) {
            assertThat(e.sqlState()).isEqualTo("0A000");
            if (texts.size() == 1) {
                return Collections.singletonList(null);
            }
            int half = texts.size() / 2;
            List<String> changed = new ArrayList<>(changedUnlessRefused(texts.subList(0, half), op, rule));
            changed.addAll(changedUnlessRefused(texts.subList(half, texts.size()), op, rule));
            return Collections.unmodifiableList(changed);
        }
    }

    private static List<byte[][]> run(Type type, List<byte[][]> rows, Operator operator) {
        try (Client session = Client.of(enclave)) {
            return session.run(session.prepare(Client.tail(List.of(type), operator)), rows);
        }
    }

    private static List<byte[][]> rows(List<String> texts) {
        return texts.stream().map(text -> new byte[][] {Values.text(text)}).toList();
    }

    private static List<String> texts(List<byte[][]> rows) {
        return rows.stream()
                .map(row -> row[0] == null ? null : new String(row[0], UTF_8))
                .toList();
    }

    private static String codePoints(String text) {
        return text.codePoints().mapToObj(Integer::toHexString).collect(Collectors.joining(" "));
    }
}
