package io.fedb.server.net;

import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Message;
import io.fedb.server.session.Session;
import io.fedb.server.store.Host;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;

/** What a server does before a client has logged in, on channels that have no socket. It has no seat to give. */
public final class Admission {
    private final Sessions sessions;
    private final Upstream upstream;
    private final SslContext tls;

    public Admission(Host host) {
        try {
            sessions = new Sessions(host);
            upstream = new Upstream(new DatabaseAddress("postgresql://mock@127.0.0.1:1/mock?sslmode=disable"));
            tls = new JdkSslContext(
                    SSLContext.getDefault(),
                    false,
                    null,
                    IdentityCipherSuiteFilter.INSTANCE,
                    null,
                    ClientAuth.NONE,
                    null,
                    false);
        } catch (SSLException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Gives the SQLSTATE of the refusal, or "ok" if the server waits for more. */
    public String start(List<byte[]> reads) {
        EmbeddedChannel channel = new EmbeddedChannel(new Startup(sessions, new Seats(0), upstream, tls, "mock"));
        try {
            Buffer replies = new Buffer();
            for (byte[] read : reads) {
                if (channel.isOpen() && channel.pipeline().get(SslHandler.class) == null) {
                    replies.clear();
                    channel.writeInbound(Unpooled.wrappedBuffer(read));
                    for (ByteBuf reply; (reply = channel.readOutbound()) != null; reply.release()) {
                        replies.raw(reply.nioBuffer());
                    }
                }
            }
            if (channel.isOpen()) {
                return "ok";
            }
            Message last = replies.poll();
            if (last == null || last.type() != Backend.ERROR) {
                throw new AssertionError("the connection was closed without a reason");
            }
            return ErrorResponse.read(last).sqlState();
        } finally {
            channel.finishAndReleaseAll();
        }
    }

    public static void logIn(byte[] fromDatabase, byte[] fromClient) {
        Session.Buffers buffers = new Session.Buffers();
        buffers.fromDatabase().raw(fromDatabase, 0, fromDatabase.length);
        buffers.fromClient().raw(fromClient, 0, fromClient.length);
        Login.advance(buffers, false, cancelKey -> {});
    }
}
