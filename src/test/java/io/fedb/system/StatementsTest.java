package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.system.Template.Form;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The SQL that FEDB supports, statement by statement against the twin. To add one, add a line to its file. */
class StatementsTest {
    private static final String RESTART_IDS = "SELECT setval('emp_id_seq', 8)";

    @BeforeAll
    static void createTables() throws IOException {
        Staff.create(twin());
    }

    static List<Template> queries() throws IOException {
        return Template.load("queries.sql");
    }

    static List<Template> writes() throws IOException {
        return Template.load("writes.sql");
    }

    static List<Template> nestedQueries() throws IOException {
        return Template.load("nested.sql");
    }

    static List<Template> nestedWrites() throws IOException {
        return Template.load("nested-writes.sql");
    }

    static List<Template> upserts() throws IOException {
        return Template.load("upserts.sql");
    }

    static List<Template> writesThatNeedOneSnapshot() throws IOException {
        return Template.load("one-snapshot.sql");
    }

    static List<Template> errors() throws IOException {
        return Template.load("errors.sql");
    }

    @ParameterizedTest
    @MethodSource({"queries", "nestedQueries"})
    void queries(Template query) {
        twin().compare(query::run);
    }

    @ParameterizedTest
    @MethodSource({"writes", "nestedWrites", "upserts"})
    void writes(Template write) {
        compareAt("READ COMMITTED", write);
    }

    @ParameterizedTest
    @MethodSource
    void writesThatNeedOneSnapshot(Template write) throws SQLException {
        compareAt("REPEATABLE READ", write);
        String sql = write.text().replaceAll("\\?\\{([^}]*)}", "$1");
        for (Route route : List.of(Route.EMBEDDED, Route.SERVER)) {
            try (Connection connection = route.connect()) {
                for (boolean autoCommit : List.of(true, false)) {
                    connection.setAutoCommit(autoCommit);
                    assertThatThrownBy(() -> Sql.execute(connection, sql))
                            .hasFieldOrPropertyWithValue("SQLState", "0A000")
                            .hasMessageContainingAll("reading table", "confidential column \"", "REPEATABLE READ");
                }
            }
        }
        twin().compareInText(Staff::observe);
    }

    private static void compareAt(String isolation, Template write) {
        twin().compare(session -> {
            session.connection().setAutoCommit(false);
            for (Form form : write.forms()) {
                session.run("SET TRANSACTION ISOLATION LEVEL " + isolation);
                session.run(RESTART_IDS);
                write.run(session, form);
                Staff.observe(session);
                session.run("SELECT * FROM scratch");
                session.connection().rollback();
            }
        });
    }

    @ParameterizedTest
    @MethodSource("writes")
    void writesUnderAutocommit(Template write) {
        twin().compareInText(session -> {
            for (Form form : write.forms()) {
                try {
                    session.run(RESTART_IDS);
                    write.run(session, form);
                    Staff.observe(session);
                } finally {
                    Staff.reset(session);
                }
            }
        });
    }

    @ParameterizedTest
    @MethodSource
    void errors(Template statement) {
        twin().compare(session -> {
            for (Form form : statement.forms()) {
                session.fails(statement + " with " + form, () -> statement.run(session, form));
                session.connection().setAutoCommit(false);
                session.run("UPDATE dept SET budget = 1");
                session.fails(statement + " in a transaction", () -> statement.run(session, form));
                session.fails("SELECT name FROM emp");
                session.connection().rollback();
                session.connection().setAutoCommit(true);
            }
        });
        twin().compareInText(Staff::observe);
    }
}
