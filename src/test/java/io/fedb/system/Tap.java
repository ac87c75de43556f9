package io.fedb.system;

import io.fedb.testkit.LocalPostgres;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** A TCP proxy on loopback that can record what passes, or stop passing replies. */
final class Tap implements AutoCloseable {
    /** One direction of one connection. */
    static final class Valve {
        private volatile CompletableFuture<Void> opened = CompletableFuture.completedFuture(null);
        private volatile boolean holding;

        void shut() {
            opened = new CompletableFuture<>();
        }

        boolean isHolding() {
            return holding;
        }

        void open() {
            opened.complete(null);
        }

        private void pass() {
            holding = !opened.isDone();
            opened.join();
        }
    }

    record Valves(Valve requests, Valve replies) {}

    private final Map<Integer, Valves> valves = new ConcurrentHashMap<>();
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<ByteArrayOutputStream> streams = new CopyOnWriteArrayList<>();
    private volatile int target;
    private volatile Socket latest = new Socket();
    private final boolean recording;
    private final AtomicLong allowance = new AtomicLong(Long.MAX_VALUE);
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    private Tap(int target, boolean recording) throws IOException {
        this.target = target;
        this.recording = recording;
        inBackground(this::accept);
    }

    static Tap recording(int targetPort) throws IOException {
        return new Tap(targetPort, true);
    }

    static Tap forgetful(int targetPort) throws IOException {
        return new Tap(targetPort, false);
    }

    /** The same URL or URI, through this tap. */
    String divert(String url) {
        String host = LocalPostgres.HOST + ":";
        if (!url.contains(host + target + "/")) {
            throw new IllegalArgumentException("The URL does not lead to this tap's target");
        }
        return url.replace(host + target + "/", host + listener.getLocalPort() + "/");
    }

    /** Leads later connections to another port. */
    void retarget(int port) {
        target = port;
    }

    /** Sends bytes as if from the latest client. */
    void inject(byte[] bytes) throws IOException {
        latest.getOutputStream().write(bytes);
    }

    /** The bytes since the last call. Each direction of each connection is contiguous. */
    byte[] drain() {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (ByteArrayOutputStream stream : streams) {
            synchronized (stream) {
                all.writeBytes(stream.toByteArray());
                stream.reset();
            }
        }
        return all.toByteArray();
    }

    /** Passes this many more bytes of replies, then none until {@link #releaseReplies}. */
    void holdRepliesAfter(long bytes) {
        allowance.set(bytes);
    }

    void releaseReplies() {
        released.complete(null);
    }

    /** Those of the connection that the target sees coming from this port. */
    Valves valves(int clientPort) {
        return valves.get(clientPort);
    }

    @Override
    public void close() throws IOException {
        releaseReplies();
        listener.close();
    }

    private void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            inBackground(() -> {
                try (client;
                        Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
                    latest = server;
                    Valves both = new Valves(new Valve(), new Valve());
                    valves.put(server.getLocalPort(), both);
                    inBackground(() -> copy(client, server, both.requests(), false));
                    copy(server, client, both.replies(), true);
                }
            });
        }
    }

    private void copy(Socket from, Socket to, Valve valve, boolean replies) throws IOException {
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        streams.add(record);
        try (to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[1 << 16];
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                if (recording) {
                    record.write(buffer, 0, length);
                }
                if (replies && allowance.addAndGet(-length) < 0) {
                    released.join();
                }
                valve.pass();
                to.getOutputStream().write(buffer, 0, length);
            }
        }
    }

    interface Pump {
        void run() throws IOException;
    }

    static void inBackground(Pump pump) {
        Thread thread = new Thread(() -> {
            try {
                pump.run();
            } catch (IOException closed) {
                // A closed socket is how every pump ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
