package io.fedb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fedb.fuzz.Tampering.Leg;
import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import io.fedb.jdbc.session.ClientSession;
import io.fedb.jdbc.session.Trust;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Link;
import io.fedb.protocol.wire.Message;
import io.fedb.server.Settings;
import io.fedb.server.session.Session;
import io.fedb.server.store.Host;
import io.fedb.server.store.MockDatabase;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The real driver, server and enclave on one thread, in front of a mock PostgreSQL. */
final class Circuit implements AutoCloseable {
    private static final String NAME = "fuzzed";
    private static final String INTERNAL_ERROR = "internal error in the FEDB";

    private final byte[] identity = Keys.newIdentity();
    private final ClientKey key = ClientKey.generate(Keys.publicKey(identity), null, new char[0]);
    private final Host host = new Host(identity, Settings.DEFAULTS.with(Map.of("memory", "64MB"), "the fuzzer"));

    Circuit() {
        KeyRing ring = KeyRing.generate();
        ring.addMasterKey(key, "");
        byte[] stored = ring.seal();
        host.connectWith(
                new MockDatabase(ring.keyCheck(), stored, ring.catalogSeal().seal(Scenario.CATALOG)));
        Scenario.SETUP.forEach(scenario -> run(scenario, new Tampering(List.of())));
    }

    Host host() {
        return host;
    }

    /** Connects and runs the statement. Gives "ok", the SQLSTATE of an error, or "closed". */
    String run(Scenario scenario, Tampering tampering) {
        byte[] request = scenario.request();
        try (Wires wires = new Wires(new MockPostgres(scenario), tampering);
                ClientSession driver = new ClientSession(
                        wires,
                        key,
                        () -> ClientKey.generate(key.enrolledServer(), null, new char[0]),
                        new Trust(key.enrolledServer(), null),
                        new ClientSession.Options(NAME, Map.of(), false))) {
            driver.write(request, 0, request.length);
            driver.flush();
            return outcome(driver);
        } catch (FedbException e) {
            return e.sqlState();
        } catch (IOException | UncheckedIOException e) {
            return "closed";
        } finally {
            forgetCatalog();
        }
    }

    @Override
    public void close() {
        host.close();
    }

    private static String outcome(ClientSession driver) throws IOException {
        Buffer replies = new Buffer();
        byte[] bytes = new byte[4096];
        for (int count; (count = driver.read(bytes, 0, bytes.length)) >= 0; ) {
            replies.raw(bytes, 0, count);
        }
        String outcome = "closed";
        for (Message reply; (reply = next(replies)) != null; ) {
            if (reply.type() == Backend.ERROR) {
                return ErrorResponse.read(reply).sqlState();
            }
            outcome = reply.type() == Backend.READY ? "ok" : outcome;
        }
        return outcome;
    }

    /** Whatever they were given, the driver and the server write whole messages, and report no fault of their own. */
    private static Message next(Buffer written) {
        int length = written.declaredLength();
        if (!written.isEmpty() && (length < Integer.BYTES || length >= written.size())) {
            throw new AssertionError("a message was written in part");
        }
        Message message = written.poll();
        if (message != null && message.type() == Backend.ERROR) {
            String text = ISO_8859_1.decode(message.rest()).toString();
            if (text.contains(INTERNAL_ERROR)) {
                throw new AssertionError(text.replace('\0', ' '));
            }
        }
        return message == null ? null : message.rewind();
    }

    /** The process keeps a database's catalog and plans, through which one input would reach the next. */
    private static void forgetCatalog() {
        try {
            Field shared = Class.forName("io.fedb.jdbc.session.SharedCatalog").getDeclaredField("BY_DATABASE");
            shared.setAccessible(true);
            ((Map<?, ?>) shared.get(null))
                    .keySet()
                    .removeIf(name -> name.toString().startsWith(NAME));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the driver keeps its catalogs elsewhere", e);
        }
    }

    private final class Wires implements Link {
        private static final int MOST_ROUNDS = 10_000;

        private final MockPostgres postgres;
        private final Tampering tampering;
        private final Buffer outbox = new Buffer();
        private final Buffer inbox = new Buffer();
        private final Buffer fromPostgres = new Buffer();
        private final Session.Buffers buffers = new Session.Buffers();
        private final Session server = new Session(host, buffers, () -> {});

        Wires(MockPostgres postgres, Tampering tampering) {
            this.postgres = postgres;
            this.tampering = tampering;
        }

        @Override
        public Buffer outbox() {
            return outbox;
        }

        @Override
        public Buffer inbox() {
            return inbox;
        }

        @Override
        public void flush() {
            move(Leg.TO_SERVER, outbox, buffers.fromClient());
            for (int round = 0; advance(); round++) {
                if (round == MOST_ROUNDS) {
                    throw new AssertionError("the server never comes to rest");
                }
            }
        }

        /** Where a socket would wait for its timeout, this ends the connection. */
        @Override
        public void fill() throws IOException {
            int before = inbox.size();
            flush();
            if (inbox.size() == before) {
                throw new EOFException();
            }
        }

        @Override
        public void poll() {
            flush();
        }

        @Override
        public void close() {
            server.close();
        }

        private boolean advance() {
            server.advance();
            for (Message request; (request = next(buffers.toDatabase())) != null; ) {
                postgres.answer(request, fromPostgres);
            }
            CompletableFuture<?> pending = server.isOver() ? null : server.pending();
            if (pending != null) {
                pending.handle((result, failure) -> true).join();
            }
            boolean answered = move(Leg.FROM_POSTGRES, fromPostgres, buffers.fromDatabase());
            return move(Leg.TO_DRIVER, buffers.toClient(), inbox) || answered || pending != null;
        }

        private boolean move(Leg leg, Buffer from, Buffer to) {
            boolean moved = !from.isEmpty();
            for (Message message; (message = next(from)) != null; ) {
                tampering.pass(leg, message, to);
            }
            return moved;
        }
    }
}
