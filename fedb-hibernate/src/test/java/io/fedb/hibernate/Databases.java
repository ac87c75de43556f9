package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.StatementLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The PostgreSQL that all tests share. It ends with the JVM. */
final class Databases {
    private static final StatementLog LOG = start();

    private Databases() {}

    static LocalFedb create(String name) throws IOException, SQLException {
        return LocalFedb.init(LOG.postgres(), name);
    }

    static String uri(LocalFedb fedb) {
        return LOG.postgres().uri(fedb.database());
    }

    static void forgetLog() throws IOException {
        LOG.drain();
    }

    /** Confidential text in these tests has the word "secret", numbers the digits 7319., and dates the year 2031. */
    static void assertNothingLeaked() throws IOException {
        String log = LOG.drain();
        assertThat(log).contains("$1 = '");
        assertThat(StatementLog.linesWith(log, "secret", "7319.", "2031-", "ON_LEAVE"))
                .isEmpty();
    }

    /** The first column of the statement's rows, if it has any. */
    static List<String> run(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }

    /** By what PostgreSQL stores. */
    static List<String> confidentialColumns(LocalFedb fedb, String table) throws SQLException {
        return run(fedb.directUrl(), """
                SELECT attname FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
                WHERE attrelid = '%s'::regclass AND typnamespace = 'fedb'::regnamespace""".formatted(table));
    }

    private static StatementLog start() {
        try {
            return new StatementLog();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
