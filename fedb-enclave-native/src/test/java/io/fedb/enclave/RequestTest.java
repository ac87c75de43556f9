package io.fedb.enclave;

import static io.fedb.enclave.Client.REQUEST;
import static io.fedb.enclave.Values.assertFails;
import static io.fedb.enclave.Values.bigint;
import static io.fedb.enclave.Values.bigintRows;
import static io.fedb.enclave.Values.bigints;
import static io.fedb.protocol.Type.BIGINT;
import static io.fedb.protocol.Type.BOOLEAN;
import static io.fedb.protocol.Type.OPAQUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.enclave.Progress.State;
import io.fedb.protocol.Fid;
import io.fedb.protocol.Type;
import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Expr.Call;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.ProgramEncoder;
import io.fedb.protocol.program.Slot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Stages, flow control and limits. */
class RequestTest {
    private static final Expr VALUE = new Expr.Column(0, BIGINT);
    private static final Expr FIRST = new Expr.Argument(0, BIGINT);
    private static final Expr SECOND = new Expr.Argument(1, BIGINT);
    private static final Operator LIMIT = new Operator.Limit(FIRST, SECOND);
    private static final Operator DESCENDING = new Operator.Sort(List.of(new Operator.SortKey(VALUE, true, false)));

    private final Enclave enclave =
            Enclave.start(Core.SOFTWARE, Client.IDENTITY, Keys.check(Client.DATA_KEY), 0, Client.storage(13 << 20));
    private final Client client = Client.of(enclave);

    @AfterEach
    void stop() {
        enclave.close();
    }

    @Test
    void rowsBeyondMaxRowsWaitForLaterCalls() {
        client.begin(plan(), null, null);
        List<byte[][]> result = new ArrayList<>();
        for (int fed = 0; fed < 9000; fed += 3000) {
            Progress progress =
                    advance(1000, false, LongStream.range(fed, fed + 3000).toArray());
            assertThat(progress.state()).isEqualTo(State.HAS_OUTPUT);
            result.addAll(client.open(progress));
        }
        assertThat(result).hasSize(3000);
        Progress rest;
        do {
            rest = advance(6000, false);
            result.addAll(client.open(rest));
        } while (rest.state() == State.HAS_OUTPUT);
        assertThat(rest.state()).isEqualTo(State.NEEDS_INPUT);
        assertThat(client.finish(List.of())).isEmpty();
        assertThat(bigints(result)).isEqualTo(LongStream.range(0, 9000).toArray());
        assertFails("08P01", () -> advance(0, true));
    }

    @Test
    void longValuesStreamWithinTheBudget() {
        try (Enclave roomy = Enclave.start(
                        Core.SOFTWARE, Client.IDENTITY, Keys.check(Client.DATA_KEY), 0, Client.storage(16 << 20));
                Client reader = Client.of(roomy)) {
            long[] fids = new long[150];
            Arrays.fill(fids, reader.put(1, Type.BYTEA, new byte[1 << 20])[0]);
            reader.begin(
                    reader.prepare(Client.program(List.of(), List.of(), List.of(new Program.Input(Type.BYTEA, 1)))));
            ByteBuffer input = Values.dataRows(bigintRows(fids));
            for (int i = 0; i < fids.length; i++) {
                Progress progress = reader.session.advance(REQUEST, i == 0 ? input : Boundary.NO_INPUT, true, 0);
                assertThat(progress.rowCount()).isOne();
            }
        }
    }

    @Test
    void limitAsksForFewRowsAndNeverTouchesOthers() {
        Expr positive = new Call(Op.GREATER, BOOLEAN, new Call(Op.DIVIDE, BIGINT, SECOND, VALUE), FIRST);
        int plan = plan(new Operator.Filter(positive), LIMIT);
        assertThat(client.begin(plan, bigint(1), bigint(2)).wantedRows()).isEqualTo(3);
        assertThat(advance(0, false, 1, 5).wantedRows()).isEqualTo(2);
        Progress progress = advance(0, false, 1, 1, 0);
        assertThat(progress.state()).isEqualTo(State.DONE);
        assertThat(bigints(client.open(progress))).containsExactly(1, 1);

        client.begin(plan, null, bigint(0));
        assertThat(client.open(advance(0, false, 0))).isEmpty();
        assertFails("2201W", () -> client.begin(plan, null, bigint(-1)));
        assertFails("2201X", () -> client.begin(plan, bigint(-1), null));
        assertThat(client.begin(plan(DESCENDING, LIMIT), null, bigint(2)).wantedRows())
                .isZero();
    }

    @Test
    void operatorsAfterALimitStillRun() {
        int plan = plan(LIMIT, DESCENDING);
        client.begin(plan, bigint(1), bigint(3));
        assertThat(bigints(client.open(advance(0, false, 1, 2, 3, 4, 5)))).containsExactly(4, 3, 2);
    }

    @Test
    void sortsAndGroupsOutgrowMemory() {
        long[] values = LongStream.range(0, 200_000).toArray();
        List<byte[][]> rows = bigintRows(values);
        assertThat(bigints(client.run(plan(DESCENDING), rows, null, null)))
                .isEqualTo(Arrays.stream(values).map(value -> 199_999 - value).toArray());
        assertThat(bigints(client.run(plan(new Operator.Group(List.of(VALUE), List.of())), rows, null, null)))
                .isEqualTo(values);
        assertThat(bigints(client.run(plan(DESCENDING, LIMIT), rows, null, bigint(2))))
                .containsExactly(199_999, 199_998);
    }

    @Test
    void laterStageWritesArrays() {
        long[] old = client.put(1, BIGINT, bigint(10), bigint(20));
        Expr raised = new Call(Op.ADD, BIGINT, VALUE, FIRST);
        Slot check = new Slot.Check(new Call(Op.GREATER, BOOLEAN, raised, VALUE), "violates \"é😀\"");
        int plan = client.prepare(new Program(
                List.of(new Program.ArgumentType(BIGINT, false)),
                List.of(),
                List.of(
                        new Program.Stage(
                                List.of(),
                                List.of(new Program.Input(BIGINT, 1), Program.Input.plain(OPAQUE)),
                                List.of()),
                        new Program.Stage(
                                List.of(new Slot.Put(1, raised), new Slot.Plain(1, Type.TEXT.oid()), check),
                                List.of(),
                                List.of()))));
        byte[] key = Values.text("key");
        ByteBuffer rows = Values.dataRows(List.of(
                new byte[][] {bigint(old[0]), key}, new byte[][] {null, null}, new byte[][] {bigint(old[1]), key}));
        client.session.flushLog();

        client.begin(plan, bigint(1));
        assertThat(client.session.advance(REQUEST, rows, true, 0)).isEqualTo(new Progress(null, 3, State.DONE, 0));
        Stage stage = client.session.nextStage(REQUEST, false);
        assertThat(stage.slots())
                .extracting(slot -> ((SlotValue.Value) slot).binary())
                .containsExactly(
                        Values.array(BIGINT, bigint(Fid.of(1, 2)), null, bigint(Fid.of(1, 3))),
                        Values.array(Type.TEXT, key, null, key),
                        null);
        assertThat(stage.slotsUsed()).isEqualTo(4);
        assertThat(stage.put()).isTrue();
        client.finish(List.of());
        assertThat(client.get(1, BIGINT, Fid.of(1, 2), Fid.of(1, 3))).containsExactly(bigint(11), bigint(21));
        client.session.flushLog();

        client.begin(plan, bigint(-1));
        client.session.advance(REQUEST, rows, true, 0);
        assertThatThrownBy(() -> client.session.nextStage(REQUEST, false)).hasMessage("violates \"é😀\"");
        assertThat(client.session.flushLog()).isNull();
        assertFails("XX001", () -> client.get(1, BIGINT, Fid.of(1, 4)));
    }

    @Test
    void probeCountsErrorsAsMatches() {
        long[] fids = client.put(1, BIGINT, bigint(1), bigint(0), bigint(9));
        Expr predicate = new Call(Op.EQUAL, BOOLEAN, new Call(Op.DIVIDE, BIGINT, FIRST, VALUE), FIRST);
        Program program = Client.program(List.of(BIGINT), List.of(Client.probe(1, predicate, true)), List.of());
        SlotValue.Matches matches =
                (SlotValue.Matches) client.slots(program, bigint(4)).get(0);
        assertThat(matches.fids()).containsExactly(fids[0], fids[1]);
        assertThat(matches.horizon()).isEqualTo(Fid.of(1, 3));
        assertThat(matches.liveValues()).isEqualTo(3);
    }

    @Test
    void longProbeIsLeftOutWhereItsDimensionLeavesFewRows() {
        client.put(1, BIGINT, LongStream.range(0, 1000).mapToObj(Values::bigint).toArray(byte[][]::new));
        for (int half = 0; half < 2; half++) {
            client.put(
                    2,
                    BIGINT,
                    LongStream.range(0, 20_000).mapToObj(Values::bigint).toArray(byte[][]::new));
        }
        Expr below = new Call(Op.LESS, BOOLEAN, VALUE, FIRST);
        Slot facts = new Slot.Probe(2, below, false, false, Slot.Probe.Need.ALWAYS, List.of(0));
        Program program = Client.program(List.of(BIGINT), List.of(Client.probe(1, below, false), facts), List.of());
        assertThat(((SlotValue.Matches) client.slots(program, bigint(10)).get(1)).count())
                .isEqualTo(20);
        assertThat(((SlotValue.Matches) client.slots(program, bigint(1)).get(1)).horizon())
                .isEqualTo(Fid.of(2, 0));
    }

    @Test
    void prefixProbeReachesIntoPadding() {
        byte[][] values = new byte[100][];
        Arrays.setAll(values, i -> Values.text("%-4d".formatted(i)));
        long[] fids = client.put(1, Type.CHAR, values);
        Expr pattern = new Expr.Argument(0, Type.TEXT);
        Expr like = new Call(Op.LIKE, BOOLEAN, new Expr.Column(0, Type.CHAR), pattern, new Expr.Argument(1, Type.TEXT));
        Program program =
                Client.program(List.of(Type.TEXT, Type.TEXT), List.of(Client.probe(1, like, true)), List.of());
        List<SlotValue> slots = client.slots(program, Values.text("7 %"), Values.text("\\"));
        assertThat(((SlotValue.Matches) slots.get(0)).fids()).containsExactly(fids[7]);
    }

    @Test
    void insertMayHaveThirtyThousandSlots() {
        byte[][] values = LongStream.range(0, 30_000).mapToObj(Values::bigint).toArray(byte[][]::new);
        assertThat(client.get(1, BIGINT, client.put(1, BIGINT, values)).toArray())
                .isEqualTo(values);
    }

    @Test
    void deepestExpressionsFitASmallStack() throws Exception {
        Expr yes = new Call(Op.EQUAL, BOOLEAN, FIRST, FIRST);
        Expr no = new Call(Op.IS_NULL, BOOLEAN, FIRST);
        List<UnaryOperator<Expr>> wrappers = List.of(
                inner -> new Call(Op.AND, BOOLEAN, inner, yes),
                inner -> new Call(Op.EQUAL, BOOLEAN, inner, yes),
                inner -> new Call(Op.IN, BOOLEAN, yes, inner),
                inner -> new Call(Op.COALESCE, BOOLEAN, inner),
                inner -> new Call(Op.CASE, BOOLEAN, yes, inner, no));
        long fid = client.put(1, BIGINT, bigint(5))[0];
        for (UnaryOperator<Expr> wrapper : wrappers) {
            for (Expr leaf : List.of(VALUE, FIRST)) {
                Expr nested = new Call(Op.EQUAL, BOOLEAN, leaf, FIRST);
                for (int depth = 3; depth < ProgramEncoder.MAX_DEPTH; depth++) {
                    nested = wrapper.apply(nested);
                }
                Expr deepest = new Call(Op.AND, BOOLEAN, nested, new Call(Op.EQUAL, BOOLEAN, VALUE, FIRST));
                FutureTask<List<SlotValue>> task = new FutureTask<>(() -> client.slots(probe(deepest), bigint(5)));
                new Thread(null, task, "small stack", 512 << 10).start();
                assertThat(((SlotValue.Matches) task.get().get(0)).fids()).containsExactly(fid);
                assertFails("54001", () -> client.prepare(probe(wrapper.apply(deepest))));
            }
        }
    }

    private static Program probe(Expr predicate) {
        return Client.program(List.of(BIGINT), List.of(Client.probe(1, predicate, true)), List.of());
    }

    private int plan(Operator... tail) {
        return client.prepare(
                Client.program(List.of(BIGINT, BIGINT), List.of(), List.of(Program.Input.plain(BIGINT)), tail));
    }

    private Progress advance(int maxRows, boolean endOfInput, long... values) {
        return client.session.advance(REQUEST, Values.dataRows(bigintRows(values)), endOfInput, maxRows);
    }
}
