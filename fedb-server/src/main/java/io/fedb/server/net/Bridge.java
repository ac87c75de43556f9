package io.fedb.server.net;

import io.fedb.enclave.LargeAnswers;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.server.session.Session;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * Moves bytes between a client's channel, its session and its channel to PostgreSQL, all on one thread.
 *
 * <p>A side is read only while the session can take its messages and the other side can take what results, so neither
 * a slow reader nor a fast writer makes the server grow.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Bridge {
    private static final System.Logger LOG = System.getLogger(Bridge.class.getName());

    /** Direct memory holds only a few such pieces of a large message at a time. */
    private static final int PIECE = 128 * 1024;

    private static final long LINGER_SECONDS = 30;

    private final Channel client;
    private final Channel postgres;
    private final Session.Buffers buffers = new Session.Buffers();
    private final List<Buffer> all =
            List.of(buffers.fromClient(), buffers.toClient(), buffers.fromDatabase(), buffers.toDatabase());
    private final Sessions sessions;
    private final Session session;
    private final Allowance.Share share;
    private final Runnable leave;
    private Runnable unregister = () -> {};
    private boolean loggedIn;
    private boolean pumping;
    private boolean closed;
    private boolean finished;
    private boolean refused;
    private boolean trimming;

    private Bridge(Sessions sessions, Channel client, Channel postgres) {
        this.client = client;
        this.postgres = postgres;
        this.sessions = sessions;
        this.session = sessions.open(buffers, this::wake);
        this.share = sessions.newShare();
        this.leave = sessions.drain().enter(this::wake);
        client.closeFuture().addListener(left -> leave.run());
        LargeAnswers.announceTo(share::awaitRoom);
    }

    static void join(Sessions sessions, Channel client, Channel postgres) {
        Bridge bridge = new Bridge(sessions, client, postgres);
        client.pipeline().addLast(bridge.new Side(bridge.buffers.fromClient()));
        postgres.pipeline().addLast(bridge.new Side(bridge.buffers.fromDatabase()));
        client.closeFuture().addListener(left -> bridge.pump());
        bridge.pump();
    }

    private void wake() {
        try {
            client.eventLoop().execute(this::pump);
        } catch (RejectedExecutionException alreadyClosed) {
            // The thread has ended with its connection.
        }
    }

    private void pump() {
        if (pumping) {
            return;
        }
        pumping = true;
        try {
            if (!closed) {
                relay();
            }
            if (closed) {
                finish();
            }
        } catch (FedbException e) {
            refuse(e);
        } catch (OutOfMemoryError e) {
            refuse(outOfMemory());
        } finally {
            pumping = false;
        }
    }

    private void relay() {
        boolean freedRoom;
        do {
            advance();
            send(buffers.toDatabase(), postgres);
            boolean wasBehind = buffers.toClient().size() >= Session.HIGH_WATER;
            send(buffers.toClient(), client);
            freedRoom = wasBehind && buffers.toClient().size() < Session.HIGH_WATER;
        } while (freedRoom);
        boolean postgresIsDone = !postgres.isActive() && buffers.toClient().size() < Session.HIGH_WATER;
        if (session.isOver() || !client.isActive() || postgresIsDone) {
            close();
        } else if (sessions.drain().hasBegun() && (!loggedIn || session.isIdle())) {
            refuse(Drain.reason(loggedIn));
        } else {
            if (!session.keepsRequest()) {
                share.cover(buffers);
            }
            trimLater();
            client.config().setAutoRead(postgres.isWritable() && !isBacklogged(buffers.fromClient()));
            postgres.config().setAutoRead(!isBacklogged(buffers.fromDatabase()));
        }
    }

    /** So that idle connections do not keep the buffers of their busiest moment. */
    private void trimLater() {
        for (int i = 0; i < all.size() && !trimming; i++) {
            if (all.get(i).isRoomy()) {
                trimming = true;
                client.eventLoop().schedule(this::trim, 1, TimeUnit.SECONDS);
            }
        }
    }

    private void trim() {
        trimming = false;
        all.forEach(Buffer::trim);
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
        while (!outbox.isEmpty() && channel.isWritable()) {
            int size = Math.min(outbox.size(), PIECE);
            ByteBuf bytes =
                    channel.alloc().ioBuffer(size).writeBytes(outbox.view().limit(size));
            outbox.discard(size);
            channel.writeAndFlush(bytes, channel.voidPromise());
        }
    }

    private void refuse(FedbException reason) {
        if (closed) {
            share.release();
            client.close();
            return;
        }
        LOG.log(
                sessions.drain().hasBegun() ? Level.DEBUG : Level.INFO,
                "Closing a connection: {0}",
                reason.getMessage());
        refused = true;
        close();
        // Running out of memory may have left half a message.
        buffers.toClient().dropUnfinished();
        ErrorResponse.fatal(reason).write(buffers.toClient());
        wake();
    }

    private static FedbException outOfMemory() {
        return new FedbException("53200", "the FEDB server is out of memory; raise its -Xmx");
    }

    private void close() {
        closed = true;
        unregister.run();
        session.close();
        postgres.close();
        // A client reads what is left only once it has finished writing.
        client.config().setAutoRead(true);
        buffers.fromClient().clear();
        buffers.fromDatabase().clear();
        buffers.toDatabase().clear();
    }

    /** Delivers what is left for the client. */
    private void finish() {
        send(buffers.toClient(), client);
        if (finished || (!buffers.toClient().isEmpty() && client.isActive())) {
            return;
        }
        finished = true;
        share.release();
        client.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> {
            leave.run();
            if (refused && written.isSuccess()) {
                // Closing now would reset the connection of a client that is still writing, and lose the reason.
                ((DuplexChannel) client).shutdownOutput();
                client.eventLoop().schedule(() -> client.close(), LINGER_SECONDS, TimeUnit.SECONDS);
            } else {
                client.close();
            }
        });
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
            if (closed) {
                context.close();
            } else if (cause instanceof OutOfMemoryError) {
                refuse(outOfMemory());
            } else {
                close();
            }
            pump();
        }
    }
}
