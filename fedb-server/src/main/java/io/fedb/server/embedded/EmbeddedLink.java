package io.fedb.server.embedded;

import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Link;
import io.fedb.server.session.Session;
import io.fedb.server.store.Host;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

/** Drives a session on the caller's thread. The driver reads and writes the session's own buffers. */
final class EmbeddedLink implements Link {
    private final Session.Buffers buffers = new Session.Buffers();
    private final Session session;
    private final Link database;
    private final Runnable release;
    private volatile boolean reading;
    private boolean closed;

    EmbeddedLink(Host host, InputStream in, OutputStream out, Runnable release) {
        this.session = new Session(host, buffers, () -> abandonIfLost(in));
        this.database = Link.over(in, out, buffers.fromDatabase(), buffers.toDatabase());
        this.release = release;
    }

    @Override
    public Buffer outbox() {
        return buffers.fromClient();
    }

    @Override
    public Buffer inbox() {
        return buffers.toClient();
    }

    @Override
    public void flush() throws IOException {
        // The lock keeps a close from another thread out of the enclave, and is never held across I/O.
        synchronized (this) {
            session.advance();
        }
        database.flush();
    }

    @Override
    public void fill() throws IOException {
        int before = inbox().size();
        for (flush(); inbox().size() == before; flush()) {
            CompletableFuture<?> pending = session.pending();
            if (session.isOver()) {
                throw new EOFException("the connection was closed");
            } else if (pending != null) {
                pending.handle((result, failure) -> true).join();
            } else {
                reading = true;
                try {
                    if (!session.isLost()) {
                        database.fill();
                    }
                } finally {
                    reading = false;
                }
            }
        }
    }

    @Override
    public void poll() throws IOException {
        database.poll();
        flush();
    }

    @Override
    public void cancel() {
        session.cancel();
    }

    @Override
    public void close() {
        // Another thread may be deep in the enclave.
        session.cancel();
        synchronized (this) {
            if (!closed) {
                closed = true;
                session.close();
                release.run();
            }
        }
    }

    /** The caller's thread may be waiting for a PostgreSQL that will never answer again. */
    private void abandonIfLost(InputStream in) {
        try {
            if (reading && session.isLost()) {
                in.close();
            }
        } catch (IOException alreadyBroken) {
            // The reader fails either way.
        }
    }
}
