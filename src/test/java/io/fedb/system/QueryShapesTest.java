package io.fedb.system;

import static io.fedb.system.Shared.twin;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rarer shapes of query, against the twin. */
class QueryShapesTest {
    @BeforeAll
    static void createTables() throws IOException {
        Staff.create(twin());
    }

    static List<Template> queries() throws IOException {
        return Template.load("shapes.sql");
    }

    @ParameterizedTest
    @MethodSource
    void queries(Template query) {
        twin().compare(query::run);
    }
}
