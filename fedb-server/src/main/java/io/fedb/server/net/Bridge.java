package io.fedb.server.net;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.server.session.Session;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.lang.System.Logger.Level;

/**
 * Moves bytes between a client's channel, its session and its channel to PostgreSQL, all on one event loop.
 *
 * <p>A side is read only while the session can take its messages and the other side can take what results, so neither
 * a slow reader nor a fast writer makes the server grow.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Bridge {
    private static final System.Logger LOG = System.getLogger(Bridge.class.getName());

    private final Channel client;
    private final Channel postgres;
    private final Session.Buffers buffers = new Session.Buffers();
    private final Sessions sessions;
    private final Session session;
    private Runnable unregister = () -> {};
    private boolean loggedIn;
    private boolean pumping;
    private boolean closed;

    private Bridge(Sessions sessions, Channel client, Channel postgres) {
        this.client = client;
        this.postgres = postgres;
        this.sessions = sessions;
        this.session = sessions.open(buffers, () -> client.eventLoop().execute(this::pump));
    }

    static void join(Sessions sessions, Channel client, Channel postgres) {
        Bridge bridge = new Bridge(sessions, client, postgres);
        client.pipeline().addLast(bridge.new Side(bridge.buffers.fromClient()));
        postgres.pipeline().addLast(bridge.new Side(bridge.buffers.fromDatabase()));
        bridge.pump();
    }

    private void pump() {
        if (pumping || closed) {
            return;
        }
        pumping = true;
        try {
            boolean freedRoom;
            do {
                advance();
                send(buffers.toDatabase(), postgres);
                freedRoom = buffers.toClient().size() >= Session.HIGH_WATER && client.isWritable();
                if (client.isWritable()) {
                    send(buffers.toClient(), client);
                }
            } while (freedRoom);
            boolean postgresIsDone = !postgres.isActive() && buffers.toClient().size() < Session.HIGH_WATER;
            if (session.isOver() || !client.isActive() || postgresIsDone) {
                close();
            } else {
                client.config().setAutoRead(postgres.isWritable() && !isBacklogged(buffers.fromClient()));
                postgres.config().setAutoRead(!isBacklogged(buffers.fromDatabase()));
            }
        } catch (FedbException e) {
            ErrorResponse.fatal(e).write(buffers.toClient());
            close();
        } finally {
            pumping = false;
        }
    }

    private void advance() {
        loggedIn = loggedIn
                || Login.advance(
                        buffers,
                        client.pipeline().get(SslHandler.class) != null,
                        key -> unregister = sessions.register(key, session));
        if (loggedIn) {
            session.advance();
        }
    }

    /** Whether whole messages are piling up. A single large one must be read to its end. */
    private static boolean isBacklogged(Buffer inbox) {
        return inbox.size() >= Session.HIGH_WATER && inbox.peek() != null;
    }

    private static void send(Buffer outbox, Channel channel) {
        if (!outbox.isEmpty()) {
            ByteBuf bytes = channel.alloc().ioBuffer(outbox.size()).writeBytes(outbox.view());
            outbox.clear();
            channel.writeAndFlush(bytes, channel.voidPromise());
        }
    }

    private void close() {
        closed = true;
        unregister.run();
        session.close();
        send(buffers.toClient(), client);
        client.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        postgres.close();
    }

    private final class Side extends SimpleChannelInboundHandler<ByteBuf> {
        private final Buffer inbox;

        Side(Buffer inbox) {
            this.inbox = inbox;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
            if (!closed) {
                inbox.raw(bytes.nioBuffer());
                pump();
            }
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            pump();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            pump();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.log(cause instanceof IOException ? Level.DEBUG : Level.WARNING, "Closing a connection", cause);
            if (!closed) {
                close();
            }
        }
    }
}
