package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** PostgreSQL restarts, or fails over to a streaming replica, under an application that keeps running. */
class ReplicaTest {
    private static final int POOL = 10;

    /** Each test works on a copy of these. */
    private static LocalPostgres origin;

    private static LocalFedb files;

    @BeforeAll
    static void initialize() throws Exception {
        origin = LocalPostgres.start();
        files = LocalFedb.init(origin, "copied");
    }

    @AfterAll
    static void remove() {
        origin.close();
    }

    @ParameterizedTest
    @CsvSource({"SERVER, false", "EMBEDDED, true"})
    void aPoolRecoversAfterAPromotionButALossMustBeConfirmed(Route route, boolean lagging) throws Exception {
        try (LocalPostgres primary = startCopy()) {
            LocalFedb fedb = files.copyTo(primary);
            LocalPostgres replica = primary.replicate();
            assertThat((Throwable) assertFails(
                            "57P03", () -> Sql.connect(fedb.copyTo(replica).embeddedUrl())))
                    .hasMessageContaining("hot standby");
            String url = urlOfBoth(route, fedb, primary, replica);
            try (HikariDataSource pool = pool(url)) {
                update(pool, "CREATE TABLE note (id int, word text CONFIDENTIAL UNIQUE)");
                update(pool, "INSERT INTO note VALUES (1, 'replicated')");
                replica.catchUpWith(primary);
                replica.stop();
                if (lagging) {
                    update(pool, "INSERT INTO note VALUES (2, 'lost')");
                }
                primary.crash();
                replica.restart();
                assertFails("08", () -> Sql.connect(url));
                replica.promote();
                if (lagging) {
                    Sql.await(
                            "the loss is reported",
                            () -> assertFails("", () -> Sql.connect(url))
                                    .getMessage()
                                    .contains("fedb confirm-restore"));
                    String uri = replica.uri(fedb.database());
                    Ran.confirmRestore(uri, fedb);
                }

                awaitPool(pool);
                update(pool, "INSERT INTO note VALUES (3, 'later'), (4, 'lost')");
                try (Connection connection = pool.getConnection()) {
                    assertThat(rows(connection, "SELECT * FROM note WHERE word > '' ORDER BY id"))
                            .containsExactly("1|replicated", "3|later", "4|lost");
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void aPrimaryThatFallsSilentIsGivenUp(Route route) throws Exception {
        try (LocalPostgres primary = startCopy();
                Tap network = Tap.forgetful(primary.port())) {
            LocalFedb fedb = files.copyTo(primary).set("failoverTimeout", "3s");
            LocalPostgres replica = primary.replicate();
            String both = "$0," + LocalPostgres.HOST + ":" + replica.port();
            fedb.set("database", network.divert(primary.uri(fedb.database())).replaceFirst("@[^/]+", both));
            String url = route == Route.SERVER
                    ? fedb.serve(Shared.QUICK_START).url()
                    : network.divert(fedb.embeddedUrl()).replaceFirst("//[^/]+", both) + "&server.failoverTimeout=3s";
            // With no socket timeout, only FEDB can end its wait.
            try (Connection connection = DriverManager.getConnection(url)) {
                execute(connection, "CREATE TABLE note (word text CONFIDENTIAL); INSERT INTO note VALUES ('kept')");
                replica.catchUpWith(primary);
                network.holdRepliesAfter(0);
                assertFails("08", () -> rows(connection, "SELECT word FROM note"));
            }
            replica.promote();
            Sql.awaitService(url);
            try (Connection connection = Sql.connect(url)) {
                assertThat(rows(connection, "SELECT word FROM note WHERE word > ''"))
                        .containsExactly("kept");
            }
        }
    }

    @Test
    void aReplicaThatLostAChangeToTheCatalogIsRefused() throws Exception {
        try (LocalPostgres primary = startCopy()) {
            LocalFedb fedb = files.copyTo(primary);
            LocalPostgres behind = primary.backUp();
            String url = urlOfBoth(Route.EMBEDDED, fedb, primary, behind);
            try (Connection connection = Sql.connect(url)) {
                execute(connection, "CREATE TABLE note (word text CONFIDENTIAL)");
            }
            primary.crash();
            behind.restart();
            assertThat((Throwable) assertFails("XX001", () -> Sql.connect(url))).hasMessageContaining("older");
        }
    }

    @Test
    void aSessionThatReachesAnotherPrimaryIsRefused() throws Exception {
        try (LocalPostgres primary = startCopy();
                Tap address = Tap.forgetful(primary.port())) {
            LocalFedb fedb = files.copyTo(primary).set("database", address.divert(primary.uri(files.database())));
            try (Connection connection =
                    Sql.connect(fedb.serve(Shared.QUICK_START).url())) {
                LocalPostgres twin = primary.backUp();
                twin.restart();
                address.retarget(twin.port());
                assertThat((Throwable) assertFails("08006", () -> Sql.connect(fedb.url())))
                        .hasMessageContaining("another PostgreSQL");
                assertThat(connection.isValid(30)).isTrue();
            }
        }
    }

    @Test
    void aPoolOutlivesRestartsOfTheServerAndOfPostgres() throws Exception {
        try (LocalPostgres postgres = startCopy()) {
            LocalFedb fedb = files.copyTo(postgres);
            postgres.stop();
            String url = fedb.serve(Shared.QUICK_START).url();
            assertFails("08", () -> Sql.connect(url));
            postgres.restart();
            try (HikariDataSource pool = pool(url)) {
                update(pool, "CREATE TABLE note (word text CONFIDENTIAL); INSERT INTO note VALUES ('kept')");
                for (AutoCloseable restart :
                        List.<AutoCloseable>of(() -> fedb.serve(Shared.QUICK_START), postgres::restart)) {
                    List<Connection> open = new ArrayList<>();
                    while (open.size() < POOL) {
                        Connection connection = pool.getConnection();
                        connection.setAutoCommit(false);
                        execute(connection, "INSERT INTO note VALUES ('open')");
                        open.add(connection);
                    }
                    restart.close();
                    for (Connection connection : open) {
                        Connection physical = connection.unwrap(Connection.class);
                        assertThat(assertFails("", connection::commit).getSQLState())
                                .matches("08.*|57P01");
                        assertThat(physical.isValid(5)).isFalse();
                        connection.close();
                    }
                    try (Connection connection = pool.getConnection()) {
                        assertThat(rows(connection, "SELECT word FROM note")).containsExactly("kept");
                    }
                }
            }
        }
    }

    private static LocalPostgres startCopy() throws IOException, SQLException {
        LocalPostgres copy = origin.backUp();
        copy.restart();
        return copy;
    }

    /** The standby comes first, so that it has to be passed over. */
    private static String urlOfBoth(Route route, LocalFedb fedb, LocalPostgres primary, LocalPostgres standby)
            throws IOException {
        if (route == Route.EMBEDDED) {
            return Sql.withHosts(fedb.embeddedUrl(), standby.port(), primary.port());
        }
        fedb.set("database", Sql.withHosts(primary.uri(fedb.database()), standby.port(), primary.port()));
        return fedb.serve(Shared.QUICK_START).url();
    }

    private static HikariDataSource pool(String url) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(POOL);
        pool.setConnectionTimeout(Sql.PATIENCE.toMillis());
        return pool;
    }

    /** The pool hands out a connection unchecked if it was used a moment ago. */
    private static void awaitPool(DataSource pool) throws Exception {
        Sql.await("the pool works", () -> {
            try (Connection connection = pool.getConnection()) {
                return !rows(connection, "SELECT 1").isEmpty();
            } catch (SQLException broken) {
                return false;
            }
        });
    }

    private static void update(DataSource pool, String sql) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            execute(connection, sql);
        }
    }
}
