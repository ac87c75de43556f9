package io.fedb.server.net;

import io.fedb.server.session.Session;
import io.fedb.server.store.Host;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A server's sessions, by the keys with which their clients cancel statements. */
final class Sessions {
    private final Host host;
    private final Allowance allowance = new Allowance(Runtime.getRuntime().maxMemory());
    private final Drain drain = new Drain();
    private final Map<ByteBuffer, Session> byCancelKey = new ConcurrentHashMap<>();

    Sessions(Host host) {
        this.host = host;
    }

    CompletableFuture<String> primary() {
        return host.primary();
    }

    Drain drain() {
        return drain;
    }

    Allowance.Share newShare() {
        return allowance.new Share();
    }

    Session open(Session.Buffers buffers, Runnable wake) {
        return new Session(host, buffers, wake);
    }

    /** Returns what undoes the registration. */
    Runnable register(ByteBuffer cancelKey, Session session) {
        ByteBuffer key =
                ByteBuffer.allocate(cancelKey.remaining()).put(cancelKey).flip();
        byCancelKey.put(key, session);
        return () -> byCancelKey.remove(key, session);
    }

    void cancel(ByteBuffer cancelKey) {
        Session session = byCancelKey.get(cancelKey);
        if (session != null) {
            session.cancel();
        }
    }
}
