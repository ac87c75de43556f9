package io.fedb.protocol.wire;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Properties;

/** The server, as the driver finds it through {@link java.util.ServiceLoader} to run it in its own process. */
public interface EmbeddedServer {
    /** The public key of this process's enclaves. */
    byte[] identity();

    /**
     * Puts the server in front of a connection that has logged in to PostgreSQL.
     *
     * @param host as HOST:PORT; with the database's name, the same for all connections that must share one enclave
     * @param properties how pgjdbc opens the server's own connections
     */
    Link attach(String host, String database, Properties properties, InputStream in, OutputStream out);
}
