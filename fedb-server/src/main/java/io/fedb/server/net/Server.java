package io.fedb.server.net;

import io.fedb.server.Settings;
import io.fedb.server.store.Database;
import io.fedb.server.store.Host;
import io.fedb.server.store.ServerStatus;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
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
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** fedb-server: listens for clients of one database. */
public final class Server implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Server.class.getName());
    private static final long PULSE_SECONDS = 5;

    private static final WriteBufferWaterMark WATER_MARKS = new WriteBufferWaterMark(128 * 1024, 512 * 1024);

    /** It keeps nothing for each thread, since each connection has one. */
    private static final ByteBufAllocator BUFFERS = new PooledByteBufAllocator(true, 2, 4, 8192, 7, 0, 0, false);

    private final Host host;
    private final Seats seats;
    private final Drain drain;
    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(NioIoHandler.newFactory());
    private final Channel listener;

    /**
     * Listens, and becomes the database's active server as soon as it can. Until then it refuses clients.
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
        host.connectWith(new Database(database.hosts(), database.database(), database.jdbcProperties()));
        seats = new Seats(settings.get(Settings.MAX_CONNECTIONS));
        Sessions sessions = new Sessions(host);
        drain = sessions.drain();
        boolean listening = false;
        try {
            listener = new ServerBootstrap()
                    .group(loops)
                    .channel(NioServerSocketChannel.class)
                    .option(ChannelOption.SO_REUSEADDR, true)
                    .option(ChannelOption.AUTO_READ, false)
                    .childOption(ChannelOption.SO_KEEPALIVE, true)
                    .childOption(ChannelOption.ALLOCATOR, BUFFERS)
                    .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, WATER_MARKS)
                    .childHandler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel client) {
                            client.pipeline().addLast(new Startup(sessions, seats, upstream, tls, database.database()));
                        }
                    })
                    .bind(address)
                    .syncUninterruptibly()
                    .channel();
            host.reside();
            listener.config().setAutoRead(true);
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

    public ServerStatus status() {
        ServerStatus status = host.status();
        return drain.hasBegun() ? status.draining() : status;
    }

    public ServerStatus.State state() {
        return drain.hasBegun() ? ServerStatus.State.DRAINING : host.state();
    }

    /** Whether the thread that accepts clients still works. Waiting for PostgreSQL, a key or a turn is no fault. */
    public boolean isHealthy() {
        return listener.isActive()
                && listener.eventLoop().submit(() -> {}).awaitUninterruptibly(PULSE_SECONDS, TimeUnit.SECONDS);
    }

    public int connections() {
        return drain.connections();
    }

    /** Refuses new clients, ends each connection once it has no transaction, and closes when the time is up at the latest. */
    public void shutDown(Duration timeout) {
        LOG.log(Level.INFO, "Shutting down, once open transactions have ended");
        try {
            int left = drain.run(timeout);
            if (left > 0) {
                LOG.log(Level.WARNING, "Connections cut off by drainTimeout, whose transactions roll back: {0}", left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        close();
        LOG.log(Level.INFO, "Stopped");
    }

    public void awaitClose() {
        loops.terminationFuture().syncUninterruptibly();
    }

    /** Drops all connections. PostgreSQL rolls back what they have not committed. */
    @Override
    public void close() {
        loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
        seats.close();
        host.close();
    }
}
