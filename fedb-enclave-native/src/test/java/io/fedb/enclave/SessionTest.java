package io.fedb.enclave;

import static io.fedb.enclave.Client.REQUEST;
import static io.fedb.enclave.Values.assertFails;
import static io.fedb.enclave.Values.bigint;
import static io.fedb.enclave.Values.text;
import static io.fedb.protocol.Type.BIGINT;
import static io.fedb.protocol.Type.TEXT;
import static java.nio.ByteBuffer.wrap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.protocol.Fid;
import io.fedb.protocol.Type;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.channel.Curve;
import io.fedb.protocol.channel.Handshake;
import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.Slot;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The channel, the store and the log, as a driver and a host see them. */
class SessionTest {
    private static final Program NOTHING = Client.tail(List.of());
    private static final long FLOOR = 1 << 20;

    private final Enclave enclave = Client.start(FLOOR);
    private final Client client = Client.of(enclave);

    @AfterEach
    void stop() {
        enclave.close();
    }

    @Test
    void driverRefusesAnotherEnclave() {
        Handshake handshake = new Handshake(Curve.X25519);
        assertFails(
                "08004",
                () -> handshake.finish(
                        Keys.publicKey(Keys.newIdentity()),
                        enclave.accept(handshake.hello()).handshakeReply()));
    }

    @Test
    void enclaveRefusesABadHello() {
        byte[] smallOrderKey = new byte[33];
        smallOrderKey[0] = 1;
        for (byte[] hello : List.of(new byte[0], new byte[] {1, 2}, new byte[33], smallOrderKey)) {
            assertFails("08P01", () -> enclave.accept(hello));
        }
    }

    @Test
    void eachSessionNeedsTheDataKey() {
        Client stranger = Client.locked(enclave);
        assertFails("28000", () -> stranger.session.unlock(wrap(stranger.sealKeys(new byte[32]))));
        assertFails("28000", () -> stranger.prepare(NOTHING));
        assertFails("28000", () -> stranger.begin(1));
        try (Enclave fresh = Client.start(0)) {
            assertFails("28000", () -> Client.replay(fresh, new byte[200]));
        }
    }

    @Test
    void requestsMayBeSkippedButNotRepeatedOrAltered() {
        int plan = client.prepare(NOTHING);
        Channel.Request skipped = client.channel.sealRequest(plan, List.of());
        Channel.Request request = client.channel.sealRequest(plan, List.of());
        for (int i = 0; i < request.sealed().length; i++) {
            byte[] altered = request.sealed().clone();
            altered[i] ^= 0x40;
            assertFails("08P01", () -> client.session.begin(1, wrap(altered)));
        }
        client.session.begin(1, wrap(request.sealed()));
        assertFails("08P01", () -> client.session.begin(2, wrap(request.sealed())));
        assertFails("08P01", () -> client.session.begin(2, wrap(skipped.sealed())));
        byte[] result = client.session.advance(1, Boundary.NO_INPUT, true, 0).sealedRows();
        assertThat(client.channel.openRows(wrap(result)).request()).isEqualTo(request.number());
        assertFails("08P01", () -> client.channel.openRows(wrap(result)));
    }

    @Test
    void plansAreBoundToTheirIds() {
        assertFails("08P01", () -> client.session.prepare(1, wrap(client.channel.sealProgram(2, NOTHING))));
        int plan = client.prepare(NOTHING);
        client.begin(plan);
        client.session.forget(plan);
        assertThat(client.finish(List.of())).isEmpty();
        assertFails("26000", () -> client.begin(plan));
    }

    @Test
    void fidsOfNoValueAreErrors() {
        long fid = client.put(1, TEXT, text("one"))[0];
        long other = client.put(2, TEXT, text("two"))[0];
        assertThat(fid).isEqualTo(Fid.of(1, FLOOR));
        for (long wrong : new long[] {0, -1, fid + 1, fid + Fid.STRIDE, fid - Fid.STRIDE, other, Long.MIN_VALUE}) {
            assertFails("XX001", () -> client.get(1, TEXT, wrong));
        }
        assertFails("XX001", () -> client.get(1, BIGINT, fid));
        assertThat(client.get(1, Type.VARCHAR, fid)).containsExactly(text("one"));
    }

    @Test
    void abortDeletesOnlyItsOwnRecords() {
        assertThat(client.session.flushLog()).isNull();
        long[] fids = new long[3];
        for (int i = 0; i < fids.length; i++) {
            fids[i] = client.put(1, BIGINT, bigint(i))[0];
            assertThat(client.session.flushLog().ticket()).isEqualTo(i + 1);
        }
        client.session.settle(1, 1, false);
        client.session.settle(1, 2, true);
        client.close();
        Client reader = Client.of(enclave);
        assertThat(reader.get(1, BIGINT, fids[0], fids[2])).containsExactly(bigint(0), bigint(2));
        assertFails("XX001", () -> reader.get(1, BIGINT, fids[1]));
        assertThat(reader.put(1, BIGINT, bigint(9))).containsExactly(fids[2] + Fid.STRIDE);
    }

    @Test
    void recoveryTakesAnyOrderAndCountsForgeries() {
        long first = client.put(1, TEXT, text("a"))[0];
        byte[] early = client.session.flushLog().sealed();
        long second = client.put(1, TEXT, text("b".repeat(32)))[0];
        byte[] late = client.session.flushLog().sealed();
        assertThat(late).hasSameSizeAs(early);
        try (Enclave successor = Client.start(0);
                Client reader = Client.of(successor)) {
            assertThat(Client.replay(successor, late, new byte[0], early, new byte[200], late))
                    .isEqualTo(2);
            assertThat(reader.get(1, TEXT, first, second)).containsExactly(text("a"), text("b".repeat(32)));
            assertThat(reader.put(1, TEXT, text("c"))).containsExactly(second + Fid.STRIDE);
        }
    }

    /** Tags are stored, so the expected value is worked out here from docs/formats.md. */
    @Test
    void tagsFollowTheDocumentedFormat() throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Client.TAG_KEY, "HmacSHA256"));
        HexFormat hex = HexFormat.of();
        byte[] expected =
                mac.doFinal(hex.parseHex("00000009" + "018000000000000005" + "01616200" + "01038000000213890000"));
        byte[] oneAndAHalf = hex.parseHex("000200000000000100011388");
        for (Type width : List.of(Type.INTEGER, BIGINT)) {
            List<Type> types = List.of(width, Type.CHAR, Type.NUMERIC);
            List<Expr> values = List.of(
                    new Expr.Argument(0, width), new Expr.Argument(1, Type.CHAR), new Expr.Argument(2, Type.NUMERIC));
            Program program = Client.program(types, List.of(new Slot.Tag(9, values)), List.of());
            byte[] five = width == BIGINT ? bigint(5) : Values.integer(5);
            assertThat(binary(client.slots(program, five, text("ab  "), oneAndAHalf)))
                    .isEqualTo(Boundary.bytes(wrap(expected), 16));
            assertThat(binary(client.slots(program, five, null, oneAndAHalf))).isNull();
        }
    }

    @Test
    void malformedValuesAreRefused() {
        assertFails("22P03", () -> client.put(1, BIGINT, new byte[7]));
        assertFails("22P03", () -> client.put(2, Type.NUMERIC, new byte[9]));
        assertFails("22021", () -> client.put(3, TEXT, new byte[] {'a', 0}));
        assertFails("22008", () -> client.put(4, Type.TIME, bigint(-1)));
        assertThat(client.session.flushLog()).isNull();
    }

    @Test
    void closingIsSafeInAnyOrder() {
        client.begin(client.prepare(NOTHING));
        enclave.close();
        enclave.close();
        assertFails("08006", () -> client.session.advance(REQUEST, ByteBuffer.allocate(0), true, 0));
        assertFails("08006", () -> Client.of(enclave));
        client.close();
    }

    @Test
    void unsupportedPlatformIsNamed() {
        assertThatThrownBy(() -> NativeLibrary.loadFor("Plan 9-mips", Core.SOFTWARE))
                .hasMessageContainingAll("no enclave for Plan 9-mips", "scripts/build");
    }

    private static byte[] binary(List<SlotValue> slots) {
        return ((SlotValue.Value) slots.get(0)).binary();
    }
}
