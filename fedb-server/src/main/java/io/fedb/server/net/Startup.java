package io.fedb.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Message;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Reads a client's first packets: a request for TLS, then a cancel request or the start of a login. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Startup extends ByteToMessageDecoder {
    static final int SSL_REQUEST = 80877103;
    private static final int CANCEL_REQUEST = 80877102;
    private static final int GSS_REQUEST = 80877104;
    private static final int PROTOCOL_MAJOR = 3;

    /** PostgreSQL's own limits. */
    private static final int MAX_PACKET = 10_000;

    private static final long TIMEOUT_SECONDS = 60;

    private final Sessions sessions;
    private final Seats seats;
    private final Upstream upstream;
    private final SslContext tls;
    private final String database;
    private boolean decided;

    Startup(Sessions sessions, Seats seats, Upstream upstream, SslContext tls, String database) {
        this.sessions = sessions;
        this.seats = seats;
        this.upstream = upstream;
        this.tls = tls;
        this.database = database;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        Channel client = context.channel();
        seats.enterLobby(client);
        Future<?> timeout = client.eventLoop()
                .schedule(
                        () -> {
                            if (!context.isRemoved()) {
                                client.close();
                            }
                        },
                        TIMEOUT_SECONDS,
                        TimeUnit.SECONDS);
        client.closeFuture().addListener(closed -> timeout.cancel(false));
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (decided && in.readableBytes() > MAX_PACKET) {
            context.close();
        }
        if (decided || in.readableBytes() < Integer.BYTES) {
            return;
        }
        int length = in.getInt(in.readerIndex());
        if (length < 2 * Integer.BYTES || length > MAX_PACKET) {
            refuse(context, Message.violation("the startup packet has an invalid length"));
        } else if (in.readableBytes() >= length) {
            ByteBuf packet = Unpooled.wrappedBuffer(ByteBufUtil.getBytes(in.readSlice(length)));
            int code = packet.getInt(Integer.BYTES);
            if (code == SSL_REQUEST || code == GSS_REQUEST) {
                negotiate(context, code == SSL_REQUEST, in);
            } else if (code == CANCEL_REQUEST) {
                cancel(context, packet);
            } else if (code >> 16 == PROTOCOL_MAJOR) {
                login(context, packet);
            } else {
                refuse(context, FedbException.unsupported("unsupported frontend protocol"));
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close();
    }

    private void negotiate(ChannelHandlerContext context, boolean wantsTls, ByteBuf rest) {
        // Bytes that follow the request in clear must not pass for ones that came through TLS.
        if (rest.isReadable() || context.pipeline().get(SslHandler.class) != null) {
            refuse(context, Message.violation("unexpected request for encryption"));
            return;
        }
        context.writeAndFlush(context.alloc().buffer(1).writeByte(wantsTls ? 'S' : 'N'));
        if (wantsTls) {
            context.pipeline().addFirst(tls.newHandler(context.alloc()));
        }
    }

    /** The client takes the closing of its connection to mean that PostgreSQL has acted. */
    private void cancel(ChannelHandlerContext context, ByteBuf packet) {
        pause(context);
        sessions.cancel(packet.nioBuffer(8, packet.readableBytes() - 8));
        connect(context, postgres -> {
            postgres.closeFuture().addListener(closed -> context.close());
            postgres.writeAndFlush(packet);
        });
    }

    private void login(ChannelHandlerContext context, ByteBuf packet) {
        Map<String, String> parameters = new HashMap<>();
        String[] words = packet.toString(8, packet.readableBytes() - 8, UTF_8).split("\0", -1);
        for (int i = 0; i + 1 < words.length; i += 2) {
            parameters.put(words[i], words[i + 1]);
        }
        if (!database.equals(parameters.getOrDefault("database", parameters.get("user")))) {
            refuse(
                    context,
                    new FedbException("3D000", "this FEDB server serves only the database \"" + database + "\""));
        } else if (parameters.containsKey("replication")) {
            refuse(context, FedbException.unsupported("replication clients must connect to PostgreSQL itself"));
        } else {
            pause(context);
            try {
                seats.seat(
                        context.channel(),
                        () -> connect(context, postgres -> {
                            Bridge.join(sessions, context.channel(), postgres);
                            postgres.writeAndFlush(packet);
                            context.pipeline().remove(this);
                        }));
            } catch (FedbException full) {
                refuse(context, full);
            }
        }
    }

    private void pause(ChannelHandlerContext context) {
        decided = true;
        context.channel().config().setAutoRead(false);
    }

    private void connect(ChannelHandlerContext context, Consumer<Channel> then) {
        sessions.primary()
                .whenCompleteAsync(
                        (host, failure) -> {
                            if (failure == null) {
                                connect(context, host, then);
                            } else {
                                Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
                                refuse(
                                        context,
                                        cause instanceof FedbException known
                                                ? known
                                                : new FedbException(
                                                        "XX000", "the FEDB server cannot start its enclave: " + cause));
                            }
                        },
                        context.channel().eventLoop());
    }

    private void connect(ChannelHandlerContext context, String host, Consumer<Channel> then) {
        Future<Channel> connecting = upstream.connect(context.channel(), host);
        connecting.addListener(done -> {
            if (done.isSuccess()) {
                then.accept(connecting.getNow());
            } else {
                refuse(context, (FedbException) done.cause());
            }
        });
    }

    private void refuse(ChannelHandlerContext context, FedbException reason) {
        decided = true;
        Buffer error = new Buffer();
        ErrorResponse.fatal(reason).write(error);
        context.writeAndFlush(Unpooled.wrappedBuffer(error.view())).addListener(ChannelFutureListener.CLOSE);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        // The decoder's own version would read on while the server connects to PostgreSQL.
        context.fireChannelReadComplete();
    }
}
