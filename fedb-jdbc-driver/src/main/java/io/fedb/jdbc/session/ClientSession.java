package io.fedb.jdbc.session;

import static java.util.Objects.requireNonNull;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.channel.Handshake;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Extension;
import io.fedb.protocol.wire.Link;
import io.fedb.protocol.wire.Message;
import io.fedb.sql.catalog.Catalog;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Supplier;

/** One connection, as the byte streams that pgjdbc reads and writes under its own lock. */
public final class ClientSession implements AutoCloseable {
    private static final int SEND_BYTES = 32 * 1024;

    /**
     * What the session must know of its connection.
     *
     * @param database the same for all connections to one database
     * @param parameters the settings that PostgreSQL reported at login, with the role, search path and pinned columns
     *     that the application gave
     */
    public record Options(String database, Map<String, String> parameters, boolean largeObjects) {}

    private final Link link;
    private final Wire wire;
    private final Buffer fromPgjdbc = new Buffer();
    private final SessionCatalog catalog;
    private final Interceptor interceptor;

    /**
     * Opens the channel, and gives the data keys to the enclave once it has proved to hold a trusted identity.
     *
     * @param keyFile gives the key anew, for when the database's keys have changed
     */
    public ClientSession(Link link, ClientKey key, Supplier<ClientKey> keyFile, Trust trust, Options options) {
        this.link = link;
        this.wire = new Wire(link);
        try {
            Handshake handshake = new Handshake(trust.curve());
            long asked = System.nanoTime();
            new Extension.Hello(Extension.VERSION, handshake.hello()).write(wire.toServer());
            Extension.Welcome welcome = wire.answer(Extension.HELLO, Extension.Welcome::read);
            Channel channel;
            SharedCatalog shared;
            SessionKeys keys;
            try (KeyRing ring = key.open(welcome.keyRing())) {
                trust.require(welcome.publicKey(), nonce -> {
                    wire.toServer().begin(Extension.ATTEST).value(nonce).end();
                    return wire.answer(Extension.ATTEST, Extension.Evidence::read);
                });
                channel = handshake.finish(welcome.publicKey(), welcome.handshake());
                shared = SharedCatalog.of(options.database(), ring.id());
                keys = new SessionKeys(keyFile, wire, channel, shared.retirements(), welcome.keyRing(), ring, asked);
            }
            wire.reportTo(shared.witness(keys.store()));
            shared.renew(wire, keys);
            SideQueries database = new SideQueries(wire);
            SessionSettings settings = new SessionSettings(options.parameters(), database, wire.conversation());
            catalog = new SessionCatalog(shared, keys, wire, database);
            Statements statements = new Statements(catalog, settings, database, new Plans(wire, channel, settings));
            DdlRunner ddl = new DdlRunner(catalog, database, statements);
            interceptor = new Interceptor(wire, statements, ddl, options.largeObjects());
            wire.observe(message -> {
                settings.observe(message);
                catalog.observe(message);
                interceptor.observe(message);
            });
            ddl.sealLayouts(wire);
        } catch (UncheckedIOException e) {
            throw explain(e);
        }
    }

    public Catalog catalog() {
        return catalog.schema().catalog();
    }

    public void write(byte[] source, int offset, int length) throws IOException {
        if (wire.hasEnded()) {
            return;
        }
        try {
            fromPgjdbc.raw(source, offset, length);
            for (Message message; (message = fromPgjdbc.poll()) != null; ) {
                interceptor.take(message);
            }
        } catch (UncheckedIOException e) {
            if (wire.hasEnded()) {
                // pgjdbc goes on to read, and so reports the reason and not just the broken connection.
                return;
            }
            throw e.getCause();
        } catch (FedbException e) {
            throw new IOException(e.getMessage(), e);
        }
        // PostgreSQL can start on a long batch while pgjdbc is still writing it.
        if (wire.toServer().size() >= SEND_BYTES) {
            link.flush();
        }
    }

    public void flush() throws IOException {
        if (!wire.hasEnded()) {
            link.flush();
        }
    }

    public int read(byte[] target, int offset, int length) throws IOException {
        Buffer replies = wire.toPgjdbc();
        try {
            for (receive(); replies.isEmpty(); receive()) {
                link.fill();
            }
        } catch (EOFException e) {
            return -1;
        }
        return replies.moveTo(target, offset, length);
    }

    public int available() throws IOException {
        if (wire.toPgjdbc().isEmpty()) {
            link.poll();
            wire.receive();
        }
        return wire.toPgjdbc().size();
    }

    private void receive() throws IOException {
        wire.receive();
        TypeError error = wire.takeTypeError();
        try {
            if (error != null && catalog.wasOvertaken()) {
                error.askForRetry(wire.toPgjdbc());
            }
        } catch (UncheckedIOException | FedbException e) {
            // pgjdbc gets PostgreSQL's error, and the next statement meets this one again.
        }
        // Any that came meanwhile may have moved.
        wire.takeTypeError();
    }

    @Override
    public void close() {
        link.close();
    }

    private static RuntimeException explain(UncheckedIOException failure) {
        if (!(requireNonNull(failure.getCause()).getCause() instanceof FedbException refusal)) {
            return failure;
        }
        return String.valueOf(refusal.getMessage()).contains(" " + (int) Extension.HELLO)
                        && refusal.sqlState().equals("08P01")
                ? new FedbException(
                        "08004",
                        "this address is PostgreSQL, not a FEDB server; give fedb-server's address, or run it embedded"
                                + " with a jdbc:fedb:postgresql:// URL")
                : refusal;
    }
}
