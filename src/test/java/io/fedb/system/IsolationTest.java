package io.fedb.system;

import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static java.sql.Connection.TRANSACTION_SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.system.Interleaver.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every interleaving of pairs of transactions, at each isolation level, against the plaintext twin. */
@ParameterizedClass
@MethodSource("setUps")
class IsolationTest {
    private static final Lazy<String> PLAIN = new Lazy<>(() -> Shared.plainDatabase("isolation_twin"));

    private static Interleaver twin;
    private static Interleaver fedb;

    @Parameter(0)
    Route route;

    @Parameter(1)
    boolean indexed;

    record Clash(String title, Map<Character, List<String>> statements) {
        static Clash parse(Template template) {
            String[] parts = template.text().split("\\s+(?=[AB]: )", -1);
            Map<Character, List<String>> statements = new TreeMap<>();
            for (String part : List.of(parts).subList(1, parts.length)) {
                statements
                        .computeIfAbsent(part.charAt(0), name -> new ArrayList<>())
                        .add(part.substring(3));
            }
            statements.values().forEach(script -> script.add("COMMIT"));
            return new Clash(parts[0], statements);
        }

        String alone(char name) {
            return String.valueOf(name).repeat(statements.get(name).size());
        }

        List<String> orders() {
            return merges(alone('A'), alone('B')).toList();
        }

        @Override
        public String toString() {
            return title;
        }

        private static Stream<String> merges(String a, String b) {
            return a.isEmpty() || b.isEmpty()
                    ? Stream.of(a + b)
                    : Stream.concat(
                            merges(a.substring(1), b).map(rest -> "A" + rest),
                            merges(a, b.substring(1)).map(rest -> "B" + rest));
        }
    }

    static Stream<Arguments> setUps() {
        return Stream.of(
                        Arguments.of(Route.SERVER, true),
                        Arguments.of(Route.EMBEDDED, false),
                        Arguments.of(Route.SERVER, false),
                        Arguments.of(Route.EMBEDDED, true))
                .limit(Shared.LONG ? 4 : 1);
    }

    static List<Clash> clashes() throws IOException {
        return Template.load("interleavings.sql").stream().map(Clash::parse).toList();
    }

    @BeforeParameterizedClassInvocation
    static void connect(Route route, boolean indexed) throws Exception {
        twin = new Interleaver(PLAIN.get());
        fedb = new Interleaver(route.url());
        twin.createTable(indexed, "");
        fedb.createTable(indexed, "CONFIDENTIAL");
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void disconnect() throws Exception {
        twin.close();
        fedb.close();
    }

    @ParameterizedTest
    @MethodSource("clashes")
    void readCommitted(Clash clash) throws Exception {
        assertSameAsTwin(clash, TRANSACTION_READ_COMMITTED);
    }

    @ParameterizedTest
    @MethodSource("clashes")
    void repeatableRead(Clash clash) throws Exception {
        assertSameAsTwin(clash, TRANSACTION_REPEATABLE_READ);
    }

    /** Which transactions fail depends on the indexes that a plan reads, so the guarantee itself is what is tested. */
    @ParameterizedTest
    @MethodSource("clashes")
    void serializable(Clash clash) throws Exception {
        Map<String, Outcome> serial = new TreeMap<>();
        for (String names : List.of("A", "B", "AB", "BA")) {
            String order = clash.alone(names.charAt(0)) + (names.length() > 1 ? clash.alone(names.charAt(1)) : "");
            serial.put(names, twin.play(clash.statements(), order, TRANSACTION_SERIALIZABLE));
        }
        for (String order : clash.orders()) {
            Outcome actual = fedb.play(clash.statements(), order, TRANSACTION_SERIALIZABLE);
            String committed = (actual.committed('A') ? "A" : "") + (actual.committed('B') ? "B" : "");
            assertThat(committed).as("%s gave %s", order, actual).isNotEmpty();
            boolean explained = Stream.of(
                            committed, new StringBuilder(committed).reverse().toString())
                    .map(serial::get)
                    .anyMatch(expected -> expected.table().equals(actual.table())
                            && committed
                                    .chars()
                                    .allMatch(name -> expected.answers()
                                            .get((char) name)
                                            .equals(actual.answers().get((char) name))));
            // SKIP LOCKED is not serializable in PostgreSQL either.
            if (!explained
                    || (committed.length() == 1 && !actual.answers().toString().contains("40001"))) {
                assertThat(actual.result())
                        .as(order)
                        .isEqualTo(twin.play(clash.statements(), order, TRANSACTION_SERIALIZABLE)
                                .result());
            }
        }
    }

    private static void assertSameAsTwin(Clash clash, int isolation) throws Exception {
        for (String order : clash.orders()) {
            Outcome actual = fedb.play(clash.statements(), order, isolation);
            Outcome expected = twin.play(clash.statements(), order, isolation);
            if (actual.equals(expected) || !clash.title().endsWith("waits more")) {
                assertThat(actual).as(order).isEqualTo(expected);
            } else if (isolation == TRANSACTION_REPEATABLE_READ
                    && actual.answers().get('B').contains("error 40001")) {
                assertThat(actual.table())
                        .as(order)
                        .isEqualTo(twin.play(clash.statements(), clash.alone('A'), isolation)
                                .table());
            } else {
                assertThat(actual).as(order).isEqualTo(twin.play(clash.statements(), actual.finishes(), isolation));
            }
        }
    }
}
