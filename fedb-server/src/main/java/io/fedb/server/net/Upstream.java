package io.fedb.server.net;

import io.fedb.protocol.FedbException;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens connections to PostgreSQL, with TLS as libpq's sslmode asks. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which fails the promise.
final class Upstream {
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

    private final DatabaseAddress address;
    private final @Nullable SslContext tls;

    Upstream(DatabaseAddress address) throws SSLException {
        this.address = address;
        this.tls = address.sslMode().equals("disable") ? null : tlsContext(address);
    }

    /** Connects on the client's own event loop, so that the pair needs no locks. */
    Future<Channel> connect(Channel client, String host) {
        InetSocketAddress target = DatabaseAddress.socketAddress(host);
        Promise<Channel> ready = client.eventLoop().newPromise();
        ChannelFuture connecting = new Bootstrap()
                .group(client.eventLoop())
                .channel(client.getClass())
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
                .option(ChannelOption.SO_KEEPALIVE, true)
                .option(ChannelOption.ALLOCATOR, client.alloc())
                .handler(new Negotiation(ready, target))
                .connect(target);
        connecting.addListener(connected -> {
            if (!connected.isSuccess()) {
                fail(ready, connected.cause());
            }
        });
        ready.addListener(done -> {
            if (!done.isSuccess()) {
                connecting.channel().close();
            }
        });
        client.closeFuture().addListener(closed -> fail(ready, new IllegalStateException("the client left")));
        return ready;
    }

    private static SslContext tlsContext(DatabaseAddress address) throws SSLException {
        SslContextBuilder builder = SslContextBuilder.forClient()
                .endpointIdentificationAlgorithm(address.sslMode().equals("verify-full") ? "HTTPS" : null);
        if (!address.sslMode().startsWith("verify")) {
            return builder.trustManager(InsecureTrustManagerFactory.INSTANCE).build();
        }
        String named = address.sslRootCertificate();
        Path roots =
                named == null ? Path.of(System.getProperty("user.home"), ".postgresql", "root.crt") : Path.of(named);
        return builder.trustManager(roots.toFile()).build();
    }

    private static void fail(Promise<Channel> ready, Throwable cause) {
        ready.tryFailure(new FedbException("08001", "the FEDB server cannot reach PostgreSQL: " + cause.getMessage()));
    }

    private final class Negotiation extends SimpleChannelInboundHandler<ByteBuf> {
        private final Promise<Channel> ready;
        private final InetSocketAddress target;

        Negotiation(Promise<Channel> ready, InetSocketAddress target) {
            this.target = target;
            this.ready = ready;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            if (tls == null) {
                succeed(context);
            } else {
                context.writeAndFlush(context.alloc().buffer().writeInt(8).writeInt(Startup.SSL_REQUEST));
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf answer) throws SSLException {
            int code = answer.readableBytes() == 1 ? answer.readByte() : 0;
            if (code == 'S' && tls != null) {
                SslHandler handler = tls.newHandler(context.alloc(), target.getHostString(), target.getPort());
                context.pipeline().addFirst(handler);
                handler.handshakeFuture().addListener(handshake -> {
                    if (handshake.isSuccess()) {
                        succeed(context);
                    } else {
                        fail(ready, handshake.cause());
                    }
                });
            } else if (code == 'N' && address.sslMode().equals("prefer")) {
                succeed(context);
            } else {
                throw new SSLException("it does not offer TLS");
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            fail(ready, new IllegalStateException("it closed the connection"));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            fail(ready, cause);
        }

        private void succeed(ChannelHandlerContext context) {
            context.pipeline().remove(this);
            ready.trySuccess(context.channel());
        }
    }
}
