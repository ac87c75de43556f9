package io.fedb.system;

import static io.fedb.system.Shared.twin;

import io.fedb.system.Template.Form;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Subqueries, derived tables, joins and set operations that the enclave finishes, against the twin. */
class NestedBlocksTest {
    @BeforeAll
    static void createTables() throws IOException {
        Staff.create(twin());
    }

    static List<Template> queries() throws IOException {
        return Template.load("nested.sql");
    }

    static List<Template> writes() throws IOException {
        return Template.load("nested-writes.sql");
    }

    @ParameterizedTest
    @MethodSource
    void queries(Template query) {
        twin().compare(query::run);
    }

    @ParameterizedTest
    @MethodSource
    void writes(Template write) {
        twin().compareInText(session -> {
            session.connection().setAutoCommit(false);
            for (Form form : write.forms()) {
                session.run("SELECT setval('emp_id_seq', 8)");
                write.run(session, form);
                Staff.observe(session);
                session.run("SELECT * FROM scratch");
                session.connection().rollback();
            }
        });
    }

    @Test
    void aScalarSubqueryWithTwoRowsFails() {
        twin().compareInText(session -> {
            session.fails("SELECT id FROM emp WHERE pay = (SELECT fee + 1 FROM visit)");
            session.fails("SELECT (SELECT fee + 1 FROM visit WHERE emp_id = e.id) FROM emp e");
        });
    }

    @Test
    void aCursorReadsAJoinInBatches() {
        twin().compareInText(session -> {
            session.connection().setAutoCommit(false);
            var statement = session.prepare("""
                    SELECT n, t.id, t.name FROM generate_series(1, 700) n, (SELECT * FROM emp ORDER BY age, id LIMIT 7) t
                    WHERE n % 9 < t.id ORDER BY n, t.id""");
            statement.setFetchSize(3);
            session.rows("pairs", statement.executeQuery());
        });
    }
}
