package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** DDL is transactional, and every connection protects exactly the columns that were declared confidential. */
class DefinitionTest {
    @ParameterizedTest
    @EnumSource
    void anotherConnectionFollowsEachDefinition(Route route) throws SQLException {
        try (Connection other = route.connect()) {
            assertFollowsDefinitions(route, other);
        }
    }

    @Test
    void aDriverThatSharesNoMemoryFollowsEachDefinition() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        // Left open: the driver's threads may load classes after its connection has closed.
        ClassLoader loader = new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Driver driver = loader.loadClass("io.fedb.jdbc.FedbDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
        try (Connection other = driver.connect(Route.SERVER.url(), new Properties())) {
            assertFollowsDefinitions(Route.SERVER, other);
        }
    }

    /** One prepared INSERT must keep up while its table comes and goes, now plain and now confidential. */
    private static void assertFollowsDefinitions(Route route, Connection other) throws SQLException {
        try (Connection owner = route.connect();
                Connection direct = route.connectDirectly();
                PreparedStatement insert = other.prepareStatement("INSERT INTO moving (v) VALUES (?)")) {
            owner.setAutoCommit(false);
            execute(owner, "DROP TABLE IF EXISTS moving");
            owner.commit();
            for (String marking : List.of("", "CONFIDENTIAL", "CONFIDENTIAL UNIQUE", "", "CONFIDENTIAL")) {
                execute(owner, "CREATE TABLE moving (v text " + marking + ")");
                execute(owner, "INSERT INTO moving VALUES ('word')");
                assertFails("42P01", () -> rows(other, "SELECT v FROM moving"));
                owner.commit();
                for (int i = 0; i < 6; i++) {
                    Sql.bind(insert, "word" + i).executeUpdate();
                }
                assertThat(rows(other, "SELECT v FROM moving WHERE v LIKE 'word%'"))
                        .hasSize(7);
                assertThat(rows(direct, "SELECT v FROM moving"))
                        .allMatch(stored -> stored.matches(marking.isEmpty() ? "word\\d?" : "\\d+"));
                execute(owner, "DROP TABLE moving");
                owner.commit();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRolledBackDefinitionLeavesNoTrace(Route route) throws SQLException {
        try (Connection connection = route.connect();
                Connection direct = route.connectDirectly()) {
            execute(connection, "CREATE TABLE staying (v text CONFIDENTIAL)");
            connection.setAutoCommit(false);
            execute(connection, "CREATE TABLE fleeting (v text CONFIDENTIAL)");
            execute(connection, "DROP TABLE staying");
            connection.rollback();
            Savepoint savepoint = connection.setSavepoint();
            execute(connection, "DROP TABLE staying");
            execute(connection, "CREATE TABLE staying (v text)");
            execute(connection, "INSERT INTO staying VALUES ('word')");
            connection.rollback(savepoint);
            execute(connection, "CREATE TABLE fleeting (v text)");
            execute(connection, "INSERT INTO fleeting VALUES ('word')");
            execute(connection, "INSERT INTO staying VALUES ('word')");
            connection.commit();

            assertThat(row(direct, "SELECT v FROM fleeting")).isEqualTo("word");
            assertThat(row(direct, "SELECT v FROM staying")).containsOnlyDigits();
            assertThat(row(connection, "SELECT v FROM staying")).isEqualTo("word");
        }
    }

    @ParameterizedTest
    @EnumSource
    void namesResolveAsInPostgres(Route route) throws SQLException {
        try (Connection connection = route.connect();
                Connection direct = route.connectDirectly()) {
            execute(connection, "CREATE TABLE cased (name text CONFIDENTIAL)");
            execute(connection, "ALTER TABLE cased ADD \"Name\" text");
            execute(connection, "INSERT INTO PUBLIC.CASED (NAME, \"Name\") VALUES ('hidden', 'open')");
            assertThat(row(connection, "SELECT NAME, \"name\", PUBLIC.CASED.name, \"Name\" FROM cased"))
                    .isEqualTo("hidden|hidden|hidden|open");
            assertThat(row(direct, "SELECT name, \"Name\" FROM cased")).matches("\\d+\\|open");
        }
    }

    @ParameterizedTest
    @EnumSource
    void theSearchPathNeverLeadsAValueToTheWrongTable(Route route) throws SQLException {
        try (Connection connection = route.connect();
                Connection direct = route.connectDirectly();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO tenant VALUES (?)")) {
            execute(connection, "CREATE SCHEMA t1; CREATE SCHEMA t2");
            execute(connection, "CREATE TABLE t1.tenant (v text CONFIDENTIAL); CREATE TABLE t2.tenant (v text)");
            int open = execute(connection, "INSERT INTO t2.tenant VALUES ('open')");
            int hidden = execute(connection, "INSERT INTO t1.tenant VALUES ('hidden')");
            for (int i = 0; i < 4; i++) {
                connection.setSchema("t2");
                open += insertUnlessRefused(insert, "open");
                execute(connection, "SET search_path = t1, t2");
                hidden += insertUnlessRefused(insert, "hidden");
                connection.setAutoCommit(false);
                execute(connection, "SET LOCAL search_path = t2");
                insertUnlessRefused(insert, "undone");
                connection.rollback();
                connection.setAutoCommit(true);
                hidden += insertUnlessRefused(insert, "hidden");
            }
            assertThat(rows(connection, "SELECT v FROM t1.tenant"))
                    .hasSize(hidden)
                    .containsOnly("hidden");
            assertThat(rows(direct, "SELECT v FROM t1.tenant")).allMatch(stored -> stored.matches("\\d+"));
            assertThat(rows(direct, "SELECT v FROM t2.tenant")).hasSize(open).containsOnly("open");
        }
    }

    /** A bare name may be refused where its tables differ in what they protect. */
    private static int insertUnlessRefused(PreparedStatement insert, String value) {
        try {
            return Sql.bind(insert, value).executeUpdate();
        } catch (SQLException e) {
            assertThat(e.getSQLState()).as("%s", e).isEqualTo("0A000");
            return 0;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionIsNotDisturbedByChangesToOtherTables(Route route) throws SQLException {
        try (Connection connection = route.connect();
                Connection migrator = route.connect()) {
            execute(connection, "CREATE TABLE steady (v int CONFIDENTIAL); INSERT INTO steady VALUES (0)");
            connection.setAutoCommit(false);
            for (int i = 1; i <= 10; i++) {
                assertThat(row(connection, "UPDATE steady SET v = v + ? RETURNING v", 1))
                        .isEqualTo("" + i);
                if (i > 6) {
                    execute(migrator, "CREATE TABLE passing (v text CONFIDENTIAL); DROP TABLE passing");
                }
            }
            connection.commit();
        }
    }

    @Test
    void defaultsAndChecksKeepTheTimeZoneOfTheirDefinition() {
        Shared.twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("""
                    SET LOCAL TimeZone = 'Asia/Tokyo';
                    CREATE TABLE zoned (a timestamptz CONFIDENTIAL DEFAULT '2020-01-01 00:00' CHECK (a >= '2020-01-01'),
                        b timestamptz CONFIDENTIAL, c date CONFIDENTIAL DEFAULT '2020-01-01');
                    SET LOCAL TIME ZONE 5.5; ALTER TABLE zoned ALTER b SET DEFAULT '2021-06-01';
                    SET LOCAL TimeZone = 'America/Lima'; INSERT INTO zoned DEFAULT VALUES; TABLE zoned""");
        });
    }

    @Test
    void oddNamesStayNames() {
        String table = "\"odd \"\"t\"\"; --'\"";
        twin().setUp(
                        "CREATE TABLE " + table
                                + " (\"select\" int PRIMARY KEY, \"a \"\"b\"\" $1'\" text CONFIDENTIAL UNIQUE,"
                                + " confidential int CONFIDENTIAL, größe int CONFIDENTIAL)",
                        "INSERT INTO " + table + " VALUES (1, 'x', 2, 3)",
                        "UPDATE " + table + " SET größe = größe + confidential WHERE \"a \"\"b\"\" $1'\" = 'x'",
                        "SELECT * FROM " + table + " WHERE größe > 4",
                        "DROP TABLE " + table);
    }

    @Test
    void keysAndIndexesComeAndGo() {
        twin().compareOnce(session -> {
            session.run(
                    "CREATE TABLE keyed (a text CONFIDENTIAL, b int CONFIDENTIAL, CONSTRAINT both_key UNIQUE (a, b))");
            session.run("CREATE TABLE IF NOT EXISTS keyed (a text)");
            session.run("INSERT INTO keyed VALUES ('x', 1), ('x', 2), ('y', NULL), ('y', NULL)");
            session.fails("INSERT INTO keyed VALUES ('x', 1)");
            session.fails("UPDATE keyed SET b = 1 WHERE b = 2");
            session.run("CREATE INDEX keyed_a ON keyed (a)");
            session.run("CREATE UNIQUE INDEX keyed_b ON keyed (b)");
            session.fails("INSERT INTO keyed VALUES ('z', 2)");
            session.run("SELECT * FROM keyed WHERE b = 2");
            session.run("DROP INDEX keyed_a, keyed_b");
            session.run("INSERT INTO keyed VALUES ('z', 2)");
            session.run("SELECT * FROM keyed WHERE b = 2");
            session.run("DROP TABLE keyed");
            session.fails("SELECT * FROM keyed");
        });
    }

    @ParameterizedTest
    @EnumSource
    void writesPastFedbAreRejected(Route route) throws SQLException {
        try (Connection connection = route.connect();
                Connection direct = route.connectDirectly()) {
            assertFails("42601", () -> execute(direct, "CREATE TABLE guarded (pay int CONFIDENTIAL)"));
            execute(connection, "CREATE TABLE guarded (pay int CONFIDENTIAL, bonus int CONFIDENTIAL)");
            execute(connection, "INSERT INTO guarded VALUES (100, 5)");
            assertFails("23514", () -> execute(direct, "INSERT INTO guarded VALUES (100)"));
            assertFails("23514", () -> execute(direct, "UPDATE guarded SET pay = pay + 1"));
            assertFails("23514", () -> execute(direct, "UPDATE guarded SET pay = bonus"));
            assertThat(row(connection, "SELECT * FROM guarded")).isEqualTo("100|5");
        }
    }
}
