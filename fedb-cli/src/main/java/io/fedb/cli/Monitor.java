package io.fedb.cli;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fedb.server.Settings;
import io.fedb.server.net.Server;
import io.fedb.server.store.ServerStatus.State;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The endpoints /health, /ready and /metrics of fedb serve. None of them waits for PostgreSQL. */
final class Monitor implements AutoCloseable {
    private static final String TEXT = "text/plain; charset=utf-8";

    static {
        // A request that stalls takes a thread, and these bound both their number and their time.
        System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "100");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "30");
    }

    private final InetSocketAddress requested;
    private final HttpServer http;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Takes the port. Requests wait until {@link #watch}. */
    Monitor(InetSocketAddress address) throws IOException {
        requested = address;
        http = HttpServer.create(address, 0);
        http.setExecutor(threads);
    }

    InetSocketAddress address() {
        return new InetSocketAddress(requested.getAddress(), http.getAddress().getPort());
    }

    void watch(Server server, Settings settings) {
        http.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange, server, settings);
            }
        });
        http.start();
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }

    private static void answer(HttpExchange exchange, Server server, Settings settings) throws IOException {
        if (!exchange.getRequestMethod().matches("GET|HEAD")) {
            exchange.getResponseHeaders().set("Allow", "GET, HEAD");
            send(exchange, HTTP_BAD_METHOD, "use GET");
            return;
        }
        switch (String.valueOf(exchange.getRequestURI().getPath())) {
            case "/health" -> {
                boolean healthy = server.isHealthy();
                send(exchange, healthy ? HTTP_OK : HTTP_UNAVAILABLE, healthy ? "ok" : "not accepting connections");
            }
            case "/ready" -> {
                State state = server.state();
                send(exchange, state.isReady() ? HTTP_OK : HTTP_UNAVAILABLE, state.label() + ": " + state.meaning());
            }
            case "/metrics" -> {
                ByteArrayOutputStream body = new ByteArrayOutputStream();
                PrometheusTextFormatWriter.create().write(body, Metrics.of(server, settings));
                send(exchange, HTTP_OK, PrometheusTextFormatWriter.CONTENT_TYPE, body.toByteArray());
            }
            default -> send(exchange, HTTP_NOT_FOUND, "there are /health, /ready and /metrics");
        }
    }

    private static void send(HttpExchange exchange, int status, String line) throws IOException {
        send(exchange, status, TEXT, (line + "\n").getBytes(UTF_8));
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, head ? -1 : body.length);
        if (!head) {
            exchange.getResponseBody().write(body);
        }
    }
}
