package io.fedb.system;

import io.fedb.testkit.LocalPostgres;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** A relay on loopback that alters whole messages of connections without TLS. */
final class Meddler implements AutoCloseable {
    /** One direction. Messages have their type byte and length. */
    static final class Leg {
        private final Map<Character, byte[]> latest = new ConcurrentHashMap<>();
        private final Map<Character, UnaryOperator<byte[]>> changes = new ConcurrentHashMap<>();

        byte[] latest(char type) {
            return latest.get(type).clone();
        }

        /** Sends any bytes in the place of each message of the type. */
        void change(char type, UnaryOperator<byte[]> change) {
            changes.put(type, change);
        }

        private byte[] pass(byte[] message) {
            latest.put((char) message[0], message.clone());
            return changes.getOrDefault((char) message[0], same -> same).apply(message);
        }
    }

    final Leg requests = new Leg();
    final Leg replies = new Leg();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final int target;

    Meddler(int target) throws IOException {
        this.target = target;
        Tap.inBackground(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    String divert(String url) {
        return url.replace(LocalPostgres.HOST + ":" + target + "/", LocalPostgres.HOST + ":" + port() + "/");
    }

    void behave() {
        List.of(requests, replies).forEach(leg -> leg.changes.clear());
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            Tap.inBackground(() -> {
                try (client;
                        Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
                    server.getOutputStream().write(read(client, 0));
                    Tap.inBackground(() -> copy(client, server, requests));
                    copy(server, client, replies);
                }
            });
        }
    }

    private static void copy(Socket from, Socket to, Leg leg) throws IOException {
        try (to) {
            to.setTcpNoDelay(true);
            while (true) {
                to.getOutputStream().write(leg.pass(read(from, 1)));
            }
        }
    }

    /** The first message of a connection has no type. */
    private static byte[] read(Socket from, int typeBytes) throws IOException {
        DataInputStream in = new DataInputStream(from.getInputStream());
        byte[] header = new byte[typeBytes + Integer.BYTES];
        in.readFully(header);
        byte[] message = ByteBuffer.allocate(typeBytes + ByteBuffer.wrap(header).getInt(typeBytes))
                .put(header)
                .array();
        in.readFully(message, header.length, message.length - header.length);
        return message;
    }
}
