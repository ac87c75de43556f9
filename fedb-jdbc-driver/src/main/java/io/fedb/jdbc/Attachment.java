package io.fedb.jdbc;

import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.session.ClientSession;
import io.fedb.jdbc.session.Pins;
import io.fedb.jdbc.session.Trust;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.EmbeddedServer;
import io.fedb.protocol.wire.Link;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.QueryExecutorBase;

/**
 * Slips FEDB under a connection that pgjdbc has just opened.
 *
 * <p>Doing so after login, and not through a socket factory, leaves TLS, authentication, cancel requests and the user's
 * own factories wholly to pgjdbc. The price is reaching for two of its fields; if that fails, so does the connection.
 */
final class Attachment {
    private static @Nullable EmbeddedServer embeddedServer;

    private Attachment() {}

    static void attach(Connection connection, ConnectionSettings settings, ClientKey key)
            throws SQLException, IOException {
        QueryExecutor executor = connection.unwrap(BaseConnection.class).getQueryExecutor();
        PGStream stream = streamOf(executor);
        Socket socket = stream.getSocket();
        // One name for all hosts, so that a replica which has lost a change to the catalog is found out.
        String database = settings.hosts().name() + "/" + executor.getDatabase();
        Link link = link(executor, socket, settings);
        try {
            ClientSession.Options options =
                    new ClientSession.Options(database, parameters(executor, settings), settings.allowsLargeObjects());
            byte[] enclave = settings.isEmbedded() ? embeddedServer().identity() : key.enrolledServer();
            Trust trust = new Trust(enclave, settings.policy());
            Supplier<ClientKey> keyFile =
                    settings.isEmbedded() ? settings::readKey : () -> trust.stillEnrolling(settings.readKey());
            ClientSession session = new ClientSession(link, key, keyFile, trust, options);
            stream.changeSocket(
                    new SessionSocket(socket, session, new Protection(settings.isEmbedded(), trust.verdict())));
            // pgjdbc's new input stream would otherwise swallow the timeout and read again.
            stream.setNetworkTimeout(socket.getSoTimeout());
            if (settings.isEmbedded()) {
                field(PGStream.class, "socketFactory")
                        .set(stream, new CancelWatcher(stream.getSocketFactory(), link::cancel));
            }
        } catch (IllegalAccessException e) {
            link.close();
            throw cannotAttach(e);
        } catch (IOException | RuntimeException e) {
            link.close();
            throw e;
        }
    }

    /** To fedb-server over the socket, or to an embedded server that has the socket to PostgreSQL. */
    private static Link link(QueryExecutor executor, Socket socket, ConnectionSettings settings) throws IOException {
        InputStream in = socket.getInputStream();
        OutputStream out = socket.getOutputStream();
        return settings.isEmbedded()
                ? embeddedServer()
                        .attach(
                                executor.getHostSpec().toString(),
                                executor.getDatabase(),
                                settings.properties(),
                                in,
                                out)
                : Link.over(in, out, new Buffer(), new Buffer());
    }

    /** What names mean is taken from the application's own settings, and not from what PostgreSQL reports. */
    private static Map<String, String> parameters(QueryExecutor executor, ConnectionSettings settings) {
        Map<String, String> parameters = new HashMap<>(executor.getParameterStatuses());
        parameters.put("session_authorization", executor.getUser());
        parameters.compute(
                "search_path", (name, reported) -> PGProperty.CURRENT_SCHEMA.getOrDefault(settings.properties()));
        parameters.put(Pins.PROPERTY, settings.properties().getProperty(Pins.PROPERTY, ""));
        return parameters;
    }

    static ClientSession sessionOf(Connection connection) throws SQLException {
        return socketOf(connection)
                .orElseThrow(() ->
                        new FedbException("08004", "the connection is not FEDB's: its URL must start with jdbc:fedb:"))
                .session();
    }

    static Optional<SessionSocket> socketOf(Connection connection) throws SQLException {
        return connection.isWrapperFor(BaseConnection.class)
                        && streamOf(connection.unwrap(BaseConnection.class).getQueryExecutor())
                                        .getSocket()
                                instanceof SessionSocket socket
                ? Optional.of(socket)
                : Optional.empty();
    }

    private static PGStream streamOf(QueryExecutor executor) {
        try {
            return (PGStream) field(QueryExecutorBase.class, "pgStream").get(executor);
        } catch (IllegalAccessException e) {
            throw cannotAttach(e);
        }
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw cannotAttach(e);
        }
    }

    private static FedbException cannotAttach(ReflectiveOperationException cause) {
        return new FedbException("08001", "FEDB cannot attach to this version of pgjdbc; use 42.7", cause);
    }

    private static synchronized EmbeddedServer embeddedServer() {
        if (embeddedServer == null) {
            embeddedServer = ServiceLoader.load(EmbeddedServer.class, Attachment.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() ->
                            new FedbException("08001", "an embedded URL needs io.fedb:fedb-server on the class path"));
        }
        return embeddedServer;
    }
}
