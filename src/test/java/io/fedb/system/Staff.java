package io.fedb.system;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** The tables that the files under {@code statements/} are written for. */
final class Staff {
    private static final Lazy<String> ROWS = new Lazy<>(
            () -> Template.load("staff-rows.sql").stream().map(Template::text).collect(Collectors.joining("; ")));

    private Staff() {}

    static void create(Twin twin) throws IOException {
        twin.setUp(
                Template.load("staff-schema.sql").stream().map(Template::text).toArray(String[]::new));
        twin.compareOnce(Staff::reset);
    }

    static void reset(Session session) throws SQLException {
        Sql.execute(session.connection(), ROWS.get());
    }

    /** Records every table. */
    static void observe(Session session) throws SQLException {
        for (String table : List.of("dept", "emp", "visit")) {
            session.run("SELECT * FROM " + table);
        }
    }
}
