package io.fedb.enclave;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.Type;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.channel.Curve;
import io.fedb.protocol.channel.Handshake;
import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.Slot;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Plays both the driver and the host of one session. */
final class Client implements AutoCloseable {
    static final byte[] IDENTITY = Keys.newIdentity();
    static final byte[] TAG_KEY = Values.text("the 32 bytes that make the tags.");
    static final byte[] DATA_KEY = Values.text("0123456789abcdef0123456789abcdef");
    static final int REQUEST = 7;

    final EnclaveSession session;
    final Channel channel;
    private int plans;

    private Client(Enclave enclave) {
        Handshake handshake = new Handshake(Curve.X25519);
        session = enclave.accept(handshake.hello());
        channel = handshake.finish(Keys.publicKey(IDENTITY), session.handshakeReply());
    }

    static Enclave start(long slotFloor) {
        return Enclave.start(Core.SOFTWARE, IDENTITY, Keys.check(DATA_KEY), slotFloor, storage(4L << 30));
    }

    /** For a store that starts empty. */
    static Storage storage(long memory) {
        PageSource noPages = ids -> new byte[Integer.BYTES * ids.length];
        return new Storage(memory, Path.of(System.getProperty("java.io.tmpdir")), noPages);
    }

    static Slot probe(int partition, Expr predicate, boolean indexed) {
        return new Slot.Probe(partition, predicate, indexed, false, Slot.Probe.Need.ALWAYS, List.of());
    }

    /** Gives how many of the records were not authentic. */
    static int replay(Enclave enclave, byte[]... records) {
        ByteBuffer all = ByteBuffer.allocate(
                Arrays.stream(records).mapToInt(record -> 4 + record.length).sum());
        Arrays.stream(records).forEach(record -> all.putInt(record.length).put(record));
        return enclave.durability().replay(all.flip());
    }

    static Client locked(Enclave enclave) {
        return new Client(enclave);
    }

    static Client of(Enclave enclave) {
        Client client = new Client(enclave);
        client.session.unlock(ByteBuffer.wrap(client.sealKeys(DATA_KEY)));
        return client;
    }

    static Program program(List<Type> arguments, List<Slot> slots, List<Program.Input> inputs, Operator... tail) {
        return new Program(
                arguments.stream()
                        .map(type -> new Program.ArgumentType(type, false))
                        .toList(),
                List.of(),
                List.of(new Program.Stage(slots, inputs, List.of(tail))));
    }

    static Program tail(List<Type> plainInputs, Operator... tail) {
        return program(
                List.of(),
                List.of(),
                plainInputs.stream().map(Program.Input::plain).toList(),
                tail);
    }

    int prepare(Program program) {
        session.prepare(++plans, ByteBuffer.wrap(channel.sealProgram(plans, program)));
        return plans;
    }

    Stage begin(int plan, byte[]... arguments) {
        return session.begin(
                REQUEST,
                ByteBuffer.wrap(
                        channel.sealRequest(plan, Arrays.asList(arguments)).sealed()));
    }

    /** The slots of a program that reads no rows. */
    List<SlotValue> slots(Program program, byte[]... arguments) {
        Stage stage = begin(prepare(program), arguments);
        finish(List.of());
        return stage.slots();
    }

    /** Feeds the open request all its input, and takes all its result. */
    List<byte[][]> finish(List<byte[][]> input) {
        List<byte[][]> rows = new ArrayList<>();
        Progress progress = session.advance(REQUEST, Values.dataRows(input), true, 0);
        rows.addAll(open(progress));
        while (progress.state() != Progress.State.DONE) {
            progress = session.advance(REQUEST, Values.dataRows(List.of()), true, 0);
            rows.addAll(open(progress));
        }
        return rows;
    }

    List<byte[][]> run(int plan, List<byte[][]> input, byte[]... arguments) {
        begin(plan, arguments);
        return finish(input);
    }

    List<byte[][]> open(Progress progress) {
        if (progress.sealedRows() == null) {
            return List.of();
        }
        Channel.Rows opened = channel.openRows(ByteBuffer.wrap(progress.sealedRows()));
        List<byte[][]> rows = Values.parseRows(opened.dataRows());
        assertThat(opened.last()).isEqualTo(progress.state() == Progress.State.DONE);
        assertThat(rows).hasSize(progress.rowCount());
        return rows;
    }

    long[] put(int partition, Type type, byte[]... values) {
        List<Slot> slots = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            slots.add(new Slot.Put(partition, new Expr.Argument(i, type)));
            types.add(type);
        }
        return slots(program(types, slots, List.of()), values).stream()
                .mapToLong(slot ->
                        ByteBuffer.wrap(((SlotValue.Value) slot).binary()).getLong())
                .toArray();
    }

    List<byte[]> get(int partition, Type type, long... fids) {
        int plan = prepare(program(List.of(), List.of(), List.of(new Program.Input(type, partition))));
        return run(plan, Values.bigintRows(fids)).stream().map(row -> row[0]).toList();
    }

    @Override
    public void close() {
        session.close();
    }

    byte[] sealKeys(byte[]... dataKeys) {
        return channel.sealKeys(
                List.of(dataKeys),
                List.of(ByteBuffer.allocate(36).putInt(0).put(TAG_KEY).array()));
    }
}
