package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.system.Template.Form;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import io.fedb.testkit.PostgresRelease;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** OPTIONAL columns, with public and confidential values side by side, against the twin. */
class MixedColumnsTest {
    /** What {@code fedb.public} is on plaintext. */
    static final String PLAIN_PUBLIC = """
            CREATE SCHEMA fedb;
            CREATE FUNCTION fedb.public(anycompatible, boolean DEFAULT true) RETURNS anycompatible LANGUAGE sql AS 'SELECT $1';
            CREATE FUNCTION fedb.is_public(anyelement) RETURNS boolean LANGUAGE sql AS 'SELECT true'
            """;

    /** A default run takes every so-manieth of the statements that other classes run on wholly confidential columns. */
    private static final int STRIDE = Shared.LONG ? 1 : 4;

    private static final String OPTIONAL_COLUMNS = """
            SELECT attname FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
            WHERE attrelid = ?::regclass AND typnamespace = 'fedb'::regnamespace ORDER BY attnum""";

    private static LocalPostgres postgres;
    private static Twin twin;

    @BeforeAll
    static void start() throws IOException, SQLException {
        postgres = LocalPostgres.start(Map.of("fsync", "off"), "C.UTF-8", PostgresRelease.NEWEST);
        postgres.createDatabase("twin");
        try (Connection plain = Sql.connect(postgres.url("twin"))) {
            Sql.execute(plain, PLAIN_PUBLIC);
        }
        LocalFedb fedb = LocalFedb.init(postgres, "mixed");
        twin = new Twin(postgres.url("twin"), Map.of(Route.EMBEDDED, fedb.embeddedUrl()));
        twin.compareOnce(session -> {
            for (Template statement : Template.load("staff-schema.sql")) {
                define(session, statement.text().replace(" CONFIDENTIAL", " CONFIDENTIAL OPTIONAL"));
            }
            Staff.reset(session);
        });
        try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
            for (String table : List.of("dept", "emp", "visit")) {
                publishEveryOtherCell(connection, table);
            }
            assertThat(Sql.rows(connection, "SELECT id FROM emp WHERE fedb.is_public(name)"))
                    .containsExactlyInAnyOrder("2", "4", "6", "8");
        }
    }

    @AfterAll
    static void stop() {
        twin.disconnect();
        postgres.close();
    }

    static List<Template> publications() throws IOException {
        return Template.load("mixed.sql");
    }

    @ParameterizedTest
    @MethodSource
    void publications(Template statement) {
        Twin.Scenario scenario = session -> play(session, statement);
        if (Shared.LONG || statement.text().contains("RETURNING")) {
            twin.compare(scenario);
        } else {
            twin.compareInText(scenario);
        }
    }

    static List<Template> ordinaryStatements() throws IOException {
        List<Template> all = new ArrayList<>();
        for (String file :
                "queries nested shapes writes nested-writes upserts merges one-snapshot errors".split(" ", -1)) {
            List<Template> statements = Template.load(file + ".sql");
            for (int i = 0; i < statements.size(); i += STRIDE) {
                all.add(statements.get(i));
            }
        }
        // Locking the first rows in an OPTIONAL column's order is refused.
        all.removeIf(statement ->
                statement.text().matches(".*ORDER BY (pay|fee|name|born|diagnosis|e.email)[^()]* LIMIT [^()]* FOR .*"));
        return all;
    }

    @ParameterizedTest
    @MethodSource
    void ordinaryStatements(Template statement) {
        twin.compareInText(session -> play(session, statement));
    }

    @Test
    void oneBatchWritesBothKindsAndGivesItsKeys() {
        for (String properties : List.of("", "&reWriteBatchedInserts=true")) {
            twin.compareOnce(properties, session -> {
                session.connection().setAutoCommit(false);
                String sql = "INSERT INTO dept (id, budget) VALUES (?, fedb.public(?, ?))";
                PreparedStatement insert = session.keep(
                        properties.isEmpty()
                                ? session.connection().prepareStatement(sql, new String[] {"budget"})
                                : session.connection().prepareStatement(sql));
                for (int id = 10; id < 50; id++) {
                    Sql.bind(insert, id, id % 7 == 0 ? null : id / 8.0, id % 5 == 0 ? null : id % 2 == 0)
                            .addBatch();
                }
                session.note("counts", insert.executeBatch());
                session.rows("keys", insert.getGeneratedKeys());
                session.run("SELECT * FROM dept ORDER BY budget, id");
                assertThat(
                                session.isPlaintext()
                                        ? "13"
                                        : Sql.row(
                                                session.connection(),
                                                "SELECT count(*) FROM dept WHERE id >= 10 AND fedb.is_public(budget)"))
                        .isEqualTo("13");
            });
        }
    }

    @Test
    void viewsAndMetadataShowOneColumn() {
        twin.compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("CREATE VIEW funded AS SELECT * FROM dept WHERE budget > fedb.public(1000)");
            session.run("UPDATE funded SET budget = fedb.public(?, ?) WHERE id = 1", 2000, true);
            session.run("SELECT f.*, e.name FROM funded f JOIN emp e ON e.dept_id = f.id");
            try (ResultSet columns = session.connection().getMetaData().getColumns(null, "public", "emp", null)) {
                while (columns.next()) {
                    for (String item :
                            List.of("COLUMN_NAME", "TYPE_NAME", "COLUMN_SIZE", "NULLABLE", "ORDINAL_POSITION")) {
                        session.note(item, columns.getString(item));
                    }
                }
            }
        });
    }

    @Test
    void definitionsKeepTheValues() {
        List<String> changes = List.of(
                "ALTER TABLE dept ADD extra varchar(3) CONFIDENTIAL OPTIONAL NOT NULL DEFAULT 'x' CHECK (extra <> 'no')",
                "UPDATE dept SET extra = fedb.public(left(title, 3)) WHERE id < 3",
                "ALTER TABLE dept ADD UNIQUE (extra), ADD CHECK (budget > 0)",
                "ALTER TABLE dept RENAME extra TO short",
                "ALTER TABLE dept ALTER short TYPE varchar(9)",
                "UPDATE dept SET short = fedb.public('longer') WHERE id = 1",
                "ALTER TABLE dept ALTER budget TYPE integer USING budget",
                "CREATE TABLE twin_dept (LIKE dept INCLUDING ALL)",
                "INSERT INTO twin_dept SELECT id, title, budget, fedb.public(short, fedb.is_public(short)) FROM dept",
                "CREATE TABLE parted (LIKE dept INCLUDING DEFAULTS INCLUDING CONSTRAINTS) PARTITION BY RANGE (id)",
                "CREATE TABLE high PARTITION OF parted FOR VALUES FROM (10) TO (20)",
                "CREATE TABLE low (LIKE parted INCLUDING ALL)",
                "INSERT INTO low VALUES (1, 'a', fedb.public(1), 'a'), (2, 'b', 2, fedb.public('b'))",
                "ALTER TABLE parted ATTACH PARTITION low FOR VALUES FROM (0) TO (10)",
                "UPDATE parted SET id = id + 10 WHERE id = 1",
                "ALTER TABLE parted ALTER budget TYPE numeric(5,1)",
                "ALTER TABLE parted DETACH PARTITION low",
                "ALTER TABLE parted ATTACH PARTITION low FOR VALUES FROM (0) TO (10)",
                "ALTER TABLE twin_dept ALTER budget TYPE bigint USING budget * 2",
                "ALTER TABLE twin_dept DROP short");
        twin.compareOnce(session -> {
            session.connection().setAutoCommit(false);
            for (String change : changes) {
                define(session, change);
            }
            for (String table : List.of("dept", "twin_dept", "parted", "high")) {
                session.run("SELECT * FROM " + table);
            }
            if (!session.isPlaintext()) {
                String kinds = "SELECT id, fedb.is_public(budget), fedb.is_public(short) FROM %s ORDER BY id";
                assertThat(Sql.rows(session.connection(), kinds.formatted("dept")))
                        .containsExactly("1|f|t", "2|t|t", "3|f|f");
                assertThat(Sql.rows(session.connection(), kinds.formatted("parted")))
                        .containsExactly("2|f|t", "11|t|f");
            }
            session.run("SAVEPOINT before");
            session.fails("UPDATE dept SET short = fedb.public('no') WHERE id = 1");
            session.run("ROLLBACK TO before");
            session.fails("UPDATE dept SET short = fedb.public('x') WHERE id = 1");
        });
    }

    private static void play(Session session, Template statement) throws SQLException {
        session.connection().setAutoCommit(false);
        for (Form form : statement.forms()) {
            session.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            session.run("SELECT setval('emp_id_seq', 8)");
            try {
                statement.run(session, form);
                if (!statement.text().startsWith("SELECT")) {
                    Staff.observe(session);
                }
            } catch (SQLException e) {
                session.note("SQLSTATE of " + session.latest(), "0A000".equals(e.getSQLState()) ? e : e.getSQLState());
            }
            session.connection().rollback();
        }
    }

    private static void define(Session session, String sql) throws SQLException {
        Sql.execute(session.connection(), session.isPlaintext() ? sql.replace(" CONFIDENTIAL OPTIONAL", "") : sql);
    }

    /** Like the squares of a chessboard. */
    private static void publishEveryOtherCell(Connection connection, String table) throws SQLException {
        List<String> columns = Sql.rows(connection, OPTIONAL_COLUMNS, table);
        for (String id : Sql.rows(connection, "SELECT id FROM " + table)) {
            StringJoiner assignments = new StringJoiner(", ");
            for (int i = Integer.parseInt(id) % 2; i < columns.size(); i += 2) {
                String column = columns.get(i);
                for (String text : Sql.rows(
                        connection,
                        "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL AND id = %3$s".formatted(column, table, id))) {
                    assignments.add(column + " = fedb.public('" + text.replace("'", "''") + "')");
                }
            }
            if (assignments.length() > 0) {
                Sql.execute(connection, "UPDATE " + table + " SET " + assignments + " WHERE id = " + id);
            }
        }
    }
}
