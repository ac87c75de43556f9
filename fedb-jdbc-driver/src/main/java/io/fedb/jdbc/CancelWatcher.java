package io.fedb.jdbc;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/** Tells an embedded server of a cancel request, for which alone pgjdbc opens a socket once it has logged in. */
final class CancelWatcher extends SocketFactory {
    private final SocketFactory real;
    private final Runnable onCancel;

    CancelWatcher(SocketFactory real, Runnable onCancel) {
        this.real = real;
        this.onCancel = onCancel;
    }

    @Override
    public Socket createSocket() throws IOException {
        onCancel.run();
        return real.createSocket();
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return real.createSocket(host, port);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        return real.createSocket(host, port, local, localPort);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return real.createSocket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        return real.createSocket(host, port, local, localPort);
    }
}
