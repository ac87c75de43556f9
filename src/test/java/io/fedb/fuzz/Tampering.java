package io.fedb.fuzz;

import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Load;
import io.fedb.protocol.wire.Message;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Edits messages on their way. An edit is a leg, a type and a number, which pick a message; an action; how many bytes to
 * keep of the message's end (2), where its sealed part is; and a new type and body.
 */
final class Tampering {
    enum Leg {
        TO_SERVER,
        TO_DRIVER,
        FROM_POSTGRES
    }

    private enum Action {
        REPLACE,
        INSERT,
        INSERT_UNFRAMED,
        DROP
    }

    private static final int HEAD = 7;

    private record Kind(Leg leg, char type) {}

    private final List<byte[]> edits;
    private final Map<Kind, Integer> counts = new HashMap<>();
    private final List<byte[]> transcript = new ArrayList<>();

    Tampering(List<byte[]> edits) {
        this.edits = edits.stream().filter(edit -> edit.length >= HEAD).toList();
    }

    /** For each message so far, an edit that would leave it as it was. */
    List<byte[]> transcript() {
        return transcript;
    }

    @SuppressWarnings("EnumOrdinal")
    void pass(Leg leg, Message message, Buffer out) {
        int number = counts.merge(new Kind(leg, message.type()), 1, Integer::sum);
        ByteBuffer body = message.rewind().rest();
        if (edits.isEmpty()) {
            int kept = Math.min(varyingEnd(leg, message), body.remaining());
            Buffer edit = new Buffer().int8(leg.ordinal()).int8(message.type()).int8(number);
            edit.int8(Action.REPLACE.ordinal()).int16(kept).int8(message.type());
            transcript.add(Parts.drain(edit.raw(body.slice(0, body.remaining() - kept))));
        }
        boolean passes = true;
        for (byte[] edit : edits) {
            if (pick(Leg.values(), edit[0]) == leg && edit[1] == message.type() && edit[2] == number) {
                passes &= apply(edit, body, out);
            }
        }
        if (passes) {
            out.relay(message);
        }
    }

    static ByteBuffer bodyOf(byte[] edit) {
        return ByteBuffer.wrap(edit).slice(HEAD, edit.length - HEAD);
    }

    static <T> T pick(T[] choices, byte choice) {
        return choices[Byte.toUnsignedInt(choice) % choices.length];
    }

    /** Says whether the message itself still follows. */
    private static boolean apply(byte[] edit, ByteBuffer body, Buffer out) {
        Action action = pick(Action.values(), edit[3]);
        int kept = Math.min(ByteBuffer.wrap(edit).getChar(4), body.remaining());
        if (action == Action.INSERT_UNFRAMED) {
            out.raw(edit, HEAD - 1, edit.length - HEAD + 1);
        } else if (action != Action.DROP) {
            out.begin((char) edit[HEAD - 1]).raw(bodyOf(edit));
            out.raw(body.slice(body.remaining() - kept, kept)).end();
        }
        return action == Action.INSERT || action == Action.INSERT_UNFRAMED;
    }

    /** The length of the part that is sealed or random, and so differs from run to run. */
    private static int varyingEnd(Leg leg, Message message) {
        if (leg == Leg.FROM_POSTGRES) {
            return 0;
        }
        return switch (message.rewind().type()) {
            case Extension.PREPARE ->
                Extension.Prepare.read(message).sealedProgram().remaining();
            case Extension.RUN -> Extension.Run.read(message).sealedRequest().remaining();
            case Extension.LOAD -> Load.read(message).sealedBatch().remaining();
            case Extension.HELLO, Extension.LEASE -> message.rest().remaining() - Long.BYTES;
            case Extension.UNLOCK, Extension.ROWS -> Character.MAX_VALUE;
            default -> 0;
        };
    }
}
