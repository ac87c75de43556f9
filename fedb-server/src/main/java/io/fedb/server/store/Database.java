package io.fedb.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Hosts;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** How the server logs in as the owner of the schema fedb. It has no toString, as it holds a password. */
public class Database {
    private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(60);

    private static final String SETTINGS = """
            SET search_path = pg_catalog, pg_temp; SET default_transaction_isolation = 'read committed';
            SET default_transaction_read_only = off; SET statement_timeout = 0; SET lock_timeout = '10s'; SET jit = off;
            SET idle_session_timeout = 0; SET idle_in_transaction_session_timeout = 0;
            SELECT set_config('transaction_timeout', '0', false) WHERE current_setting('transaction_timeout', true) <> '0';
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
            """;

    private final List<String> hosts;
    private final String name;
    private final Properties properties = new Properties();

    /** Takes each host as HOST:PORT, and pgjdbc's properties. */
    public Database(List<String> hosts, String name, Properties given) {
        this.hosts = hosts;
        this.name = name;
        given.stringPropertyNames().forEach(key -> properties.setProperty(key, given.getProperty(key)));
        properties.setProperty("ApplicationName", "fedb-server");
        properties.setProperty("socketTimeout", "" + LOGIN_TIMEOUT.toSeconds());
    }

    List<String> hosts() {
        return hosts;
    }

    /** Fails unless the host is a primary. */
    Connection connect(String host) {
        try {
            String url = "jdbc:postgresql://" + host + "/" + URLEncoder.encode(name, UTF_8);
            Connection connection = new Driver().connect(url, properties);
            if (connection == null) {
                throw new FedbException("08004", "the address of PostgreSQL is not valid");
            }
            try {
                Hosts.requirePrimary(connection.unwrap(PGConnection.class).getParameterStatuses());
                OwnConnection own = new OwnConnection(connection);
                own.execute(SETTINGS);
                own.awaitRepliesFor(REPLY_TIMEOUT);
                return connection;
            } catch (FedbException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            throw OwnConnection.failure("cannot connect to PostgreSQL", e);
        }
    }
}
