package io.fedb.server.net;

import io.fedb.protocol.FedbException;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * Bounds the connections, and gives each that logs in a thread of its own, as PostgreSQL gives it a process. The enclave
 * runs on that thread: a point statement needs no hand-off, and a long sort or a page fault delays nobody else.
 *
 * <p>Until its startup packet a connection waits in a lobby, on shared threads. A full lobby drops its oldest, so
 * connections that say nothing keep out neither logins nor cancel requests.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Closing cannot usefully fail.
final class Seats implements AutoCloseable {
    /** So that clients beyond the limit get as far as the refusal. */
    private static final int LOBBY_EXTRA = 100;

    private final int limit;
    private final ThreadFactory threads = new DefaultThreadFactory("fedb-session");
    private final Set<Channel> lobby = new LinkedHashSet<>();
    private final Set<EventLoopGroup> taken = new HashSet<>();

    Seats(int limit) {
        this.limit = limit;
    }

    synchronized void enterLobby(Channel client) {
        if (lobby.size() - LOBBY_EXTRA >= limit) {
            Channel oldest = lobby.iterator().next();
            lobby.remove(oldest);
            oldest.close();
        }
        lobby.add(client);
        client.closeFuture().addListener(closed -> leaveLobby(client));
    }

    /** Moves a client, which must not be reading, to its own thread and goes on there. Fails if there is no room. */
    void seat(Channel client, Runnable then) {
        EventLoopGroup own = take(client);
        client.deregister()
                .addListener(left -> own.register(client).addListener(moved -> {
                    client.closeFuture().addListener(closed -> free(own));
                    if (moved.isSuccess()) {
                        then.run();
                    } else {
                        free(own);
                    }
                }));
    }

    @Override
    public void close() {
        List<EventLoopGroup> all;
        synchronized (this) {
            all = List.copyOf(taken);
        }
        // A thread that is deep in the enclave is not waited for.
        all.stream().map(this::free).toList().forEach(end -> end.awaitUninterruptibly(100, TimeUnit.MILLISECONDS));
    }

    private synchronized EventLoopGroup take(Channel client) {
        if (taken.size() >= limit) {
            throw new FedbException(
                    "53300", "too many connections: this FEDB server takes " + limit + " (its setting maxConnections)");
        }
        EventLoopGroup own = new MultiThreadIoEventLoopGroup(1, threads, NioIoHandler.newFactory());
        taken.add(own);
        lobby.remove(client);
        return own;
    }

    private synchronized Future<?> free(EventLoopGroup own) {
        taken.remove(own);
        return own.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }

    private synchronized void leaveLobby(Channel client) {
        lobby.remove(client);
    }
}
