package io.fedb.server.net;

import io.fedb.server.Settings;
import io.fedb.server.store.Host;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** fedb-server: listens for clients of one database. */
public final class Server implements AutoCloseable {
    private static final WriteBufferWaterMark WATER_MARKS = new WriteBufferWaterMark(128 * 1024, 512 * 1024);

    private final Host host;
    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(NioIoHandler.newFactory());
    private final Channel listener;

    /**
     * Becomes the database's active server, then listens.
     *
     * @param identity the enclave's private key, whose public half the drivers' key file holds
     */
    public Server(
            DatabaseAddress database,
            Settings settings,
            byte[] identity,
            Path certificate,
            Path key,
            InetSocketAddress address)
            throws IOException {
        SslContext tls =
                SslContextBuilder.forServer(certificate.toFile(), key.toFile()).build();
        Upstream upstream = new Upstream(database);
        host = new Host(identity, settings);
        host.connectWith(database.jdbcUrl(), database.jdbcProperties());
        Sessions sessions = new Sessions(host);
        boolean listening = false;
        try {
            host.instance().join();
            listener = new ServerBootstrap()
                    .group(loops)
                    .channel(NioServerSocketChannel.class)
                    .option(ChannelOption.SO_REUSEADDR, true)
                    .childOption(ChannelOption.SO_KEEPALIVE, true)
                    .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, WATER_MARKS)
                    .childHandler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel client) {
                            client.pipeline().addLast(new Startup(sessions, upstream, tls, database.database()));
                        }
                    })
                    .bind(address)
                    .syncUninterruptibly()
                    .channel();
            listening = true;
        } finally {
            if (!listening) {
                close();
            }
        }
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) listener.localAddress();
    }

    public void awaitClose() {
        loops.terminationFuture().syncUninterruptibly();
    }

    /** Drops all connections. PostgreSQL rolls back what they have not committed. */
    @Override
    public void close() {
        loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
        host.close();
    }
}
