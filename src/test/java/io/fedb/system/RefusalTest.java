package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.system.Template.Form;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What FEDB cannot do right is refused, aborts the transaction, and sends no secret. */
class RefusalTest {
    private static final Secret SECRET = Secret.word("neversentanywhere");

    private final Watched watched = Watched.get();

    @BeforeAll
    static void createTables() throws IOException {
        Staff.create(Watched.get().twin());
    }

    @AfterEach
    void nothingLeaked() {
        watched.assertNotSent(SECRET);
    }

    static List<Template> refused() throws IOException {
        return Template.load("refused.sql");
    }

    static List<Template> optional() throws IOException {
        return Template.load("optional.sql");
    }

    @ParameterizedTest
    @MethodSource
    void refused(Template statement) {
        assertRefused("0A000", statement);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO emp (name) VALUE (?{'SECRET'})",
                "INSRT INTO emp (name) VALUES (?{'SECRET'})",
                "SELECT 1; UPDATE emp SET name = ?{'SECRET'} WHERE",
                "SELECT id FROM emp WHERE name = 'SECRET' 'SECRET'"
            })
    void syntaxErrorsAreNotSentOn(String sql) {
        assertRefused("42601", new Template(sql));
    }

    @ParameterizedTest
    @MethodSource
    void optional(Template statement) {
        for (Form form : statement.forms()) {
            // Keeps pgjdbc from reusing what it prepared for another line, whose tables may have differed.
            String unique = " -- " + form + statement.hashCode();
            watched.twin().compareUnlessRefused(session -> {
                for (String sql : statement.text().split("; ", -1)) {
                    plant(new Template(sql + unique)).run(session, form);
                }
                if (!statement.text().startsWith("SELECT")) {
                    session.run("SELECT * FROM emp" + unique);
                    session.run("SELECT * FROM visit" + unique);
                }
            });
        }
    }

    @Test
    void copyGivesTheTwinsAnswerOrIsRefused() {
        watched.twin().compareUnlessRefused(session -> {
            session.copier().copyIn("COPY emp (id, name) FROM STDIN", new StringReader("9\t" + SECRET.text() + "\n"));
            session.run("SELECT * FROM emp");
        });
        for (String source : List.of("dept", "(SELECT name FROM emp WHERE name <> " + SECRET.literal() + ")")) {
            watched.twin().compareUnlessRefused(session -> {
                StringWriter out = new StringWriter();
                session.copier().copyOut("COPY " + source + " TO STDOUT", out);
                session.note("copied", out.toString().lines().sorted().toList());
            });
        }
    }

    /** These have no answer to compare: plans differ, and the twin's PostgreSQL is older than MERGE. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "EXPLAIN (ANALYZE, VERBOSE) UPDATE emp SET name = ?{'SECRET'}",
            })
    void otherStatementsRunOrAreRefused(String sql) throws SQLException {
        for (Route route : Route.values()) {
            for (Form form : Form.values()) {
                try (Connection connection = Sql.connect(watched.url(route));
                        Session session = new Session(connection, false, false)) {
                    connection.setAutoCommit(false);
                    plant(new Template(sql)).run(session, form);
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as("%s", e).isEqualTo("0A000");
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRefusalNamesTheColumn(Route route) throws SQLException {
        try (Connection connection = Sql.connect(watched.url(route))) {
            assertThat(assertFails("0A000", () -> execute(connection, "UPDATE emp SET nick = email"))
                            .getMessage())
                    .contains("email");
            assertThat(assertFails("0A000", () -> execute(connection, "SELECT quote_ident(note) FROM emp"))
                            .getMessage())
                    .contains("quote_ident", "note");
        }
    }

    @ParameterizedTest
    @EnumSource
    void nestingPastTheLimitIsRefusedAndTheConnectionLives(Route route) throws SQLException {
        String deep = "(".repeat(100_000) + "name = " + SECRET.literal() + ")".repeat(100_000);
        try (Connection connection = Sql.connect(watched.url(route))) {
            assertFails("54", () -> execute(connection, "SELECT id FROM emp WHERE " + deep));
            assertThat(row(connection, "SELECT name FROM emp WHERE id = 2")).isEqualTo("Bob");
        }
    }

    @ParameterizedTest
    @EnumSource
    void largeObjectsAreWrittenOnlyOnRequest(Route route) throws SQLException {
        String insert = "INSERT INTO scratch (amount) VALUES (?)";
        try (Connection connection = Sql.connect(watched.url(route));
                PreparedStatement statement = connection.prepareStatement(insert)) {
            connection.setAutoCommit(false);
            assertFails(
                    "0A000",
                    () -> statement.setBlob(
                            1, new ByteArrayInputStream(SECRET.text().getBytes(UTF_8))));
        }
        try (Connection connection = Sql.connect(watched.url(route) + "&largeObjects=true");
                PreparedStatement statement = connection.prepareStatement(insert)) {
            connection.setAutoCommit(false);
            statement.setBlob(1, new ByteArrayInputStream(new byte[] {1}));
            assertThat(statement.executeUpdate()).isOne();
        }
    }

    private void assertRefused(String state, Template statement) {
        watched.twin().compare(session -> {
            if (session.isPlaintext()) {
                return;
            }
            session.connection().setAutoCommit(false);
            for (Form form : statement.forms()) {
                assertThat(assertFails(state, () -> plant(statement).run(session, form))
                                .getMessage())
                        .doesNotContain(SECRET.text());
                assertFails("25P02", () -> session.run("SELECT 1"));
                session.connection().rollback();
            }
            session.transcript().clear();
        });
    }

    private static Template plant(Template statement) {
        return new Template(statement.text().replace("SECRET", SECRET.text()));
    }
}
