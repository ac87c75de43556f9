package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A schema for each tenant, where {@code sealed.client.name} is confidential and {@code open.client.name} is not. */
class SearchPathTest {
    private static final Secret SECRET = Secret.word("onlyforthesealedtenant");
    private static final String INSERT = "INSERT INTO client (name) VALUES (?) RETURNING name";

    private final Watched watched = Watched.get();

    @BeforeAll
    static void createTenants() {
        Watched.get()
                .twin()
                .setUp(
                        "CREATE SCHEMA sealed; CREATE SCHEMA open",
                        "CREATE TABLE sealed.client (name text CONFIDENTIAL)",
                        "CREATE TABLE open.client (name text)",
                        "CREATE FUNCTION public.enter(tenant text) RETURNS text LANGUAGE sql"
                                + " RETURN set_config('search_path', tenant, false)");
    }

    @AfterEach
    void nothingLeaked() {
        watched.assertNotSent(SECRET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"&prepareThreshold=1", "&prepareThreshold=0", "&preferQueryMode=simple"})
    void onePreparedInsertFollowsEveryWayToChangeThePath(String properties) {
        watched.twin().compareOnce(properties + "&currentSchema=open", session -> {
            Connection connection = session.connection();
            PreparedStatement insert = session.prepare(INSERT);
            add(session, insert, "by the URL");
            session.run("SET search_path = sealed, open");
            add(session, insert, SECRET.text());
            connection.setSchema("open");
            add(session, insert, "by setSchema");
            session.run("SELECT set_config('search_path', ?, ?)", " SEALED , \"open\"", false);
            add(session, insert, SECRET.text());

            connection.setAutoCommit(false);
            session.run("SET LOCAL search_path TO 'open'");
            add(session, insert, "undone");
            connection.rollback();
            add(session, insert, SECRET.text());
            Savepoint savepoint = connection.setSavepoint();
            session.run("SELECT pg_catalog.set_config('search_path', 'open', false)");
            add(session, insert, "undone");
            session.fails("SELECT 1 / 0");
            connection.rollback(savepoint);
            add(session, insert, SECRET.text());
            session.run("SELECT set_config(?, ?, true)", "search_path", "open");
            add(session, insert, "by a local set_config");
            connection.commit();
            connection.setAutoCommit(true);

            add(session, insert, SECRET.text());
            session.run("RESET ALL");
            add(session, insert, "by RESET");
            session.run("DELETE FROM sealed.client RETURNING name");
            session.run("DELETE FROM open.client RETURNING name");
        });
    }

    @Test
    void aTemporaryTableShadowsForAsLongAsItLives() {
        watched.twin().compareOnce("&prepareThreshold=1&currentSchema=sealed", session -> {
            PreparedStatement insert = session.prepare(INSERT);
            session.connection().setAutoCommit(false);
            session.run("CREATE TEMP TABLE client (name text) ON COMMIT DROP");
            add(session, insert, "until the commit");
            session.connection().commit();
            add(session, insert, SECRET.text());
            session.run("CREATE TEMPORARY TABLE client (name text)");
            add(session, insert, "until the drop");
            session.run("SELECT * FROM client");
            session.run("SET LOCAL search_path = sealed, pg_temp");
            add(session, insert, SECRET.text());
            session.run("SET LOCAL search_path = sealed");
            session.run("DROP TABLE client");
            add(session, insert, SECRET.text());
            session.run("SELECT * FROM client");
        });
    }

    @Test
    void theRoleChoosesTheSchemaThroughUser() throws SQLException {
        String url = watched.url(Route.EMBEDDED);
        try (Connection superuser = watched.superuser(Route.EMBEDDED);
                Connection connection = Sql.connect(url + "&prepareThreshold=1");
                PreparedStatement insert = connection.prepareStatement("INSERT INTO client VALUES (?)")) {
            for (String role : List.of("sealed", "open")) {
                execute(
                        superuser,
                        "CREATE ROLE @; GRANT USAGE ON SCHEMA @ TO @; GRANT ALL ON @.client TO @; GRANT @ TO "
                                        .replace("@", role)
                                + connection.getMetaData().getUserName());
            }
            connection.setAutoCommit(false);
            execute(connection, "SET search_path = \"$user\", public");
            for (int round = 0; round < 2; round++) {
                execute(connection, "SET ROLE open");
                Sql.bind(insert, "by the role").execute();
                execute(connection, "SET LOCAL ROLE 'sealed'");
                Sql.bind(insert, SECRET.text()).execute();
            }
            execute(connection, "RESET ROLE");
            assertThat(rows(connection, "TABLE open.client")).containsExactly("by the role", "by the role");
            assertThat(rows(connection, "TABLE sealed.client")).containsExactly(SECRET.text(), SECRET.text());
        }
    }

    /** A routine's change of the path looks to the driver just as a false answer from PostgreSQL would. */
    @Test
    void postgresAloneCanMakeANameConfidentialButNeverPlain() throws SQLException {
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED) + "&prepareThreshold=1")) {
            execute(connection, "SELECT public.enter('open')");
            assertThat(assertFails("0A000", () -> execute(connection, INSERT, SECRET.text()))
                            .getMessage())
                    .contains("sealed", "search_path");
            for (String path : List.of("sealed", "open, sealed")) {
                execute(connection, "SET search_path = " + path);
                execute(connection, "SELECT public.enter('open')");
                assertFails("0A000", () -> execute(connection, INSERT, SECRET.text()));
            }
            execute(connection, "SET search_path = open");
            execute(connection, "SELECT set_config('search_path', nspname, false) FROM pg_namespace WHERE false");
            assertFails("0A000", () -> execute(connection, INSERT, SECRET.text()));

            connection.setSchema("open");
            connection.setAutoCommit(false);
            execute(connection, INSERT, "plain");
            execute(connection, "SELECT public.enter('sealed')");
            execute(connection, INSERT, SECRET.text());
            assertThat(rows(connection, "TABLE sealed.client")).containsExactly(SECRET.text());
        }
    }

    private static void add(Session session, PreparedStatement insert, String name) throws SQLException {
        session.rows("added", Sql.bind(insert, name).executeQuery());
    }
}
