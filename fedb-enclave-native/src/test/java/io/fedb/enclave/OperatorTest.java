package io.fedb.enclave;

import static io.fedb.protocol.Type.BIGINT;
import static io.fedb.protocol.Type.BOOLEAN;
import static io.fedb.protocol.Type.INTEGER;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Operator.Aggregate;
import io.fedb.protocol.program.Operator.Function;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.Slot;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Grouping, sorting, storing, tagging and probing agree with PostgreSQL for every type. */
class OperatorTest extends DifferentialBase {
    private static final int ROWS = 2500;
    private static final Expr B = new Expr.Column(1, INTEGER);
    private static final Expr C = new Expr.Column(2, BOOLEAN);

    private final Random random = new Random(Samples.SEED);
    private Type type;
    private List<byte[][]> rows;
    private Expr a;

    @ParameterizedTest
    @MethodSource("allTypes")
    void groups(Type valueType) throws SQLException {
        load(valueType, ROWS, 300);
        Aggregate countAll = new Aggregate(Function.COUNT, null, false, null, BIGINT);
        compare(
                List.of(type, BOOLEAN, BIGINT),
                "SELECT " + Oracle.send(type, "(array_agg(a ORDER BY n))[1]")
                        + ", boolsend(c), int8send(count(*)) FROM t GROUP BY a, c ORDER BY min(n)",
                new Operator.Group(List.of(a, C), List.of(countAll)));
        aggregate("count(a)", new Aggregate(Function.COUNT, a, false, null, BIGINT));
        aggregate("count(DISTINCT a) FILTER (WHERE c)", new Aggregate(Function.COUNT, a, true, C, BIGINT));
        aggregate("(array_agg(a ORDER BY n))[1]", new Aggregate(Function.FIRST, a, false, null, type));
        if (type != BOOLEAN && type != Type.UUID && type != Type.BYTEA) {
            aggregate("min(a ORDER BY n)", new Aggregate(Function.MIN, a, false, null, type));
            aggregate("max(a ORDER BY n) FILTER (WHERE c)", new Aggregate(Function.MAX, a, false, C, type));
        }
    }

    /** Small inputs, so that most have no overflow or NaN to hide the rest. */
    @ParameterizedTest
    @MethodSource("numbers")
    void sumsAndAverages(Type valueType) throws SQLException {
        boolean floating = valueType == Type.REAL || valueType == Type.DOUBLE;
        Type sum = valueType == BIGINT ? Type.NUMERIC : floating || valueType == Type.NUMERIC ? valueType : BIGINT;
        for (int round = 0; round < 30; round++) {
            load(valueType, round == 0 ? ROWS : round - 1, round == 0 ? 300 : 3);
            aggregate("sum(a ORDER BY n)", new Aggregate(Function.SUM, a, false, null, sum));
            aggregate(
                    "avg(a ORDER BY n)",
                    new Aggregate(Function.AVG, a, false, null, floating ? Type.DOUBLE : Type.NUMERIC));
            if (sum == BIGINT) {
                aggregate("sum(DISTINCT a)", new Aggregate(Function.SUM, a, true, null, sum));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("allTypes")
    void sorts(Type valueType) throws SQLException {
        load(valueType, ROWS, 5);
        for (int variant = 0; variant < 8; variant++) {
            boolean descending = (variant & 1) != 0;
            boolean nullsFirst = (variant & 2) != 0;
            Long limit = variant < 4 ? null : 1L + random.nextInt(400);
            long offset = random.nextInt(30);
            String sql = "SELECT " + Oracle.send(type, "a") + ", int4send(b), boolsend(c) FROM t WHERE c IS NOT NULL"
                    + " ORDER BY a" + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST")
                    + ", b, n LIMIT " + limit + " OFFSET " + offset;
            List<Type> columns = List.of(type, INTEGER, BOOLEAN);
            int plan = client.prepare(Client.program(
                    List.of(BIGINT, BIGINT),
                    List.of(),
                    columns.stream().map(Program.Input::plain).toList(),
                    new Operator.Filter(new Expr.Call(Op.NOT, BOOLEAN, new Expr.Call(Op.IS_NULL, BOOLEAN, C))),
                    new Operator.Sort(List.of(
                            new Operator.SortKey(a, descending, nullsFirst), new Operator.SortKey(B, false, false))),
                    new Operator.Limit(new Expr.Argument(0, BIGINT), new Expr.Argument(1, BIGINT))));
            List<byte[][]> sorted =
                    client.run(plan, rows, Values.bigint(offset), limit == null ? null : Values.bigint(limit));
            assertThat(Oracle.outcomes(columns, sorted)).as(sql).isEqualTo(oracle.outcomesOf(columns, sql));
        }
    }

    @ParameterizedTest
    @MethodSource("allTypes")
    void valuesSurviveTheStoreAndTheLog(Type valueType) throws SQLException {
        byte[][] values = loadNotNull(valueType, 400);
        long[] fids = client.put(type.oid(), type, values);
        assertThat(client.get(type.oid(), type, fids)).containsExactly(values);
        try (Enclave successor = Client.start(1 << 20);
                Client reader = Client.of(successor)) {
            assertThat(Client.replay(successor, client.session.flushLog().sealed()))
                    .isZero();
            assertThat(reader.get(type.oid(), type, fids)).containsExactly(values);
        }
    }

    @ParameterizedTest
    @MethodSource("allTypes")
    void tagsAreEqualJustWhereValuesAre(Type valueType) throws SQLException {
        byte[][] values = loadNotNull(valueType, 400);
        int plan = client.prepare(Client.program(
                List.of(type), List.of(new Slot.Tag(1, List.of(new Expr.Argument(0, type)))), List.of()));
        Map<String, Long> firstWithTag = new HashMap<>();
        long[] firsts = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            byte[] tag =
                    ((SlotValue.Value) client.begin(plan, values[i]).slots().get(0)).binary();
            client.session.end(Client.REQUEST);
            firstWithTag.putIfAbsent(HexFormat.of().formatHex(tag), i + 1L);
            firsts[i] = firstWithTag.get(HexFormat.of().formatHex(tag));
        }
        assertThat(firsts)
                .isEqualTo(Values.bigints(
                        oracle.query("SELECT int8send(min(n) OVER (PARTITION BY a)) FROM t ORDER BY n")));
    }

    /** Values arrive between the probes, so that the index has several runs and an unsorted tail. */
    @ParameterizedTest
    @MethodSource("allTypes")
    void probes(Type valueType) throws SQLException {
        byte[][] values = loadNotNull(valueType, 900);
        int partition = 10_000 + type.oid();
        Expr x = new Expr.Argument(0, type);
        Expr y = new Expr.Argument(1, type);
        Map<String, Expr> predicates = Map.of(
                "t.a = x.a", test(Op.EQUAL, a, x),
                "t.a <> x.a", test(Op.NOT_EQUAL, a, x),
                "t.a IN (x.a, y.a)", test(Op.IN, a, x, y),
                "t.a > x.a AND y.a >= t.a", test(Op.AND, test(Op.GREATER, a, x), test(Op.GREATER_OR_EQUAL, y, a)),
                "t.a <= x.a OR y.a < t.a", test(Op.OR, test(Op.LESS_OR_EQUAL, a, x), test(Op.LESS, y, a)));
        long[] fids = {};
        while (fids.length < values.length) {
            int stored = Math.min(values.length, fids.length + 1 + random.nextInt(200));
            long[] more = client.put(partition, type, Arrays.copyOfRange(values, fids.length, stored));
            long[] all =
                    LongStream.concat(LongStream.of(fids), LongStream.of(more)).toArray();
            for (Map.Entry<String, Expr> predicate : new TreeMap<>(predicates).entrySet()) {
                int i = random.nextInt(values.length);
                int j = random.nextInt(values.length);
                String sql =
                        "SELECT int8send(t.n) FROM t, t x, t y WHERE x.n = %d AND y.n = %d AND t.n <= %d AND (%s) ORDER BY t.n"
                                .formatted(i + 1, j + 1, stored, predicate.getKey());
                long[] expected = LongStream.of(Values.bigints(oracle.query(sql)))
                        .map(n -> all[(int) n - 1])
                        .toArray();
                List<Slot> probes = Stream.of(true, false)
                        .<Slot>map(indexed -> Client.probe(partition, predicate.getValue(), indexed))
                        .toList();
                for (SlotValue found :
                        client.slots(Client.program(List.of(type, type), probes, List.of()), values[i], values[j])) {
                    assertThat(((SlotValue.Matches) found).fids()).as(sql).isEqualTo(expected);
                }
            }
            fids = all;
        }
    }

    private static Expr test(Op op, Expr... operands) {
        return new Expr.Call(op, BOOLEAN, operands);
    }

    /** Makes column a of the type, b with so many distinct values, and a boolean c. */
    private void load(Type valueType, int count, int groups) throws SQLException {
        type = valueType;
        a = new Expr.Column(0, type);
        List<String> keys =
                IntStream.range(0, groups).mapToObj(Integer::toString).toList();
        rows = oracle.load(
                List.of(type, INTEGER, BOOLEAN),
                List.of(pick(Samples.of(type, 150), count), pick(keys, count), pick(Samples.of(BOOLEAN, 0), count)));
    }

    private byte[][] loadNotNull(Type valueType, int count) throws SQLException {
        type = valueType;
        a = new Expr.Column(0, type);
        List<String> samples = Samples.of(type, 100);
        List<String> values = new ArrayList<>(samples.subList(1, samples.size()));
        values.addAll(pick(values, count - values.size()));
        return oracle.load(List.of(type), List.of(values)).stream()
                .map(row -> row[0])
                .toArray(byte[][]::new);
    }

    private List<String> pick(List<String> samples, int count) {
        return random.ints(count, 0, samples.size()).mapToObj(samples::get).toList();
    }

    private void aggregate(String sql, Aggregate aggregate) {
        String value = Oracle.send(aggregate.type(), sql);
        compare(
                List.of(aggregate.type()),
                "SELECT " + value + " FROM t",
                new Operator.Group(List.of(), List.of(aggregate)));
        compare(
                List.of(INTEGER, aggregate.type()),
                "SELECT int4send(b), " + value + " FROM t GROUP BY b ORDER BY min(n)",
                new Operator.Group(List.of(B), List.of(aggregate)));
    }

    private void compare(List<Type> outputs, String sql, Operator operator) {
        int plan = client.prepare(Client.tail(List.of(type, INTEGER, BOOLEAN), operator));
        assertThat(Oracle.outcomesOf(outputs, () -> client.run(plan, rows)))
                .as("%s on %s, seed %d", sql, type, Samples.SEED)
                .isEqualTo(oracle.outcomesOf(outputs, sql));
    }
}
