package io.fedb.server.net;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import io.fedb.server.session.Session;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Relays PostgreSQL's own authentication. The server takes nothing else from a client until that has succeeded. */
final class Login {
    /** PostgreSQL's own limit. */
    private static final int MAX_MESSAGE = 65_535;

    private static final int SASL = 10;

    private Login() {}

    /** Moves what has arrived, and says whether the client is now logged in. */
    static boolean advance(Session.Buffers buffers, boolean clientHasTls, Consumer<ByteBuffer> onCancelKey) {
        for (Message reply; (reply = buffers.fromDatabase().poll()) != null; ) {
            if (reply.type() == Backend.AUTHENTICATION && reply.int32() == SASL && !clientHasTls) {
                offerWithoutChannelBinding(reply, buffers.toClient());
            } else {
                buffers.toClient().relay(reply);
            }
            if (reply.type() == Backend.KEY_DATA) {
                onCancelKey.accept(reply.rest());
            } else if (reply.type() == Backend.READY) {
                return true;
            }
        }
        Buffer requests = buffers.fromClient();
        for (Message request; (request = requests.peek()) != null && request.type() == Frontend.PASSWORD; ) {
            buffers.toDatabase().relay(request);
            requests.discard(request.size());
        }
        if (requests.declaredLength() > MAX_MESSAGE) {
            throw Message.violation("a message before login is too long");
        }
        return false;
    }

    /** Clients reject an offer of channel binding on a connection without TLS. */
    private static void offerWithoutChannelBinding(Message offer, Buffer toClient) {
        toClient.begin(Backend.AUTHENTICATION).int32(SASL);
        for (String mechanism = offer.string(); !mechanism.isEmpty(); mechanism = offer.string()) {
            if (!mechanism.endsWith("-PLUS")) {
                toClient.string(mechanism);
            }
        }
        toClient.int8(0).end();
    }
}
