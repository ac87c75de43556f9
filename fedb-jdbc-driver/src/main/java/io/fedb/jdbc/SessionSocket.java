package io.fedb.jdbc;

import io.fedb.jdbc.session.ClientSession;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketImpl;

/** What pgjdbc takes for its socket: the session's streams, and the real socket for all else that pgjdbc uses. */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // The real socket does its own locking.
final class SessionSocket extends Socket {
    private final Socket real;
    private final ClientSession session;
    private final Protection protection;

    @SuppressWarnings("NullAway") // A socket without an implementation of its own is what this constructor is for.
    SessionSocket(Socket real, ClientSession session, Protection protection) throws SocketException {
        super((SocketImpl) null);
        this.real = real;
        this.session = session;
        this.protection = protection;
    }

    Protection protection() {
        return protection;
    }

    ClientSession session() {
        return session;
    }

    @Override
    public InputStream getInputStream() {
        return new InputStream() {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return session.read(target, offset, length);
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int available() throws IOException {
                return session.available();
            }
        };
    }

    @Override
    public OutputStream getOutputStream() {
        return new OutputStream() {
            @Override
            public void write(byte[] source, int offset, int length) throws IOException {
                session.write(source, offset, length);
            }

            @Override
            public void write(int one) throws IOException {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void flush() throws IOException {
                session.flush();
            }
        };
    }

    @Override
    public void close() throws IOException {
        try (session) {
            real.close();
        }
    }

    @Override
    public boolean isClosed() {
        return real.isClosed();
    }

    @Override
    public int getSoTimeout() throws SocketException {
        return real.getSoTimeout();
    }

    @Override
    public void setSoTimeout(int millis) throws SocketException {
        real.setSoTimeout(millis);
    }

    @Override
    public int getSendBufferSize() throws SocketException {
        return real.getSendBufferSize();
    }

    /** pgjdbc calls this when it changes sockets, but the real one already has the user's setting. */
    @Override
    public void setTcpNoDelay(boolean on) {}

    @Override
    public String toString() {
        return "FEDB over " + real;
    }
}
