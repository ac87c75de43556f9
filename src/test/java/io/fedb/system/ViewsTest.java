package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Views over confidential tables behave as the twin's do, and their literals stay secret. */
class ViewsTest {
    private static final Secret SECRET = Secret.word("knownonlytotheview");

    private final Watched watched = Watched.get();

    @BeforeAll
    static void createViews() {
        Watched.get().twin().setUp(plant("""
                CREATE TABLE club (id int PRIMARY KEY, title text);
                CREATE TABLE member (id int PRIMARY KEY, club int, name varchar(40) CONFIDENTIAL DEFAULT 'nobody',
                    email text CONFIDENTIAL UNIQUE, pay numeric(8,2) CONFIDENTIAL, seen timestamptz CONFIDENTIAL);
                INSERT INTO club VALUES (1, 'chess'), (2, 'go'), (3, 'bridge');
                INSERT INTO member VALUES (1, 1, 'Ann', 'ann@x.test', 300, '2020-01-01 03:00Z'),
                    (2, 2, 'Bob', 'bob@x.test', 250.5, '2019-12-31 23:00Z'), (3, 1, 'Cy', NULL, 10, NULL);
                CREATE VIEW every_member AS SELECT * FROM member;
                CREATE VIEW rich (id, club, who) AS SELECT id, club, name, pay FROM member
                    WHERE pay > 100 AND name <> 'SECRET';
                CREATE VIEW club_pay AS SELECT club, sum(pay) AS total, count(*) FROM every_member GROUP BY 1;
                CREATE VIEW rich_shouts AS SELECT id, upper(who) AS shout FROM rich WHERE club IS NOT NULL;
                CREATE VIEW with_query AS WITH top AS (SELECT id, pay * 2 AS twice FROM member) SELECT * FROM top;
                CREATE VIEW above_average AS SELECT id, name FROM member WHERE pay > (SELECT avg(pay) FROM member);
                CREATE VIEW both_names AS SELECT name FROM member UNION SELECT title FROM club;
                CREATE VIEW roster AS SELECT id, club FROM member WHERE club < 3"""));
    }

    @AfterEach
    void nothingLeaked() {
        watched.assertNotSent(SECRET);
    }

    static List<Template> matchesTheTwin() throws IOException {
        return Template.load("views.sql");
    }

    @ParameterizedTest
    @MethodSource
    void matchesTheTwin(Template statement) {
        watched.twin().compareInText(session -> {
            session.connection().setAutoCommit(false);
            for (Template.Form form : statement.forms()) {
                try {
                    new Template(plant(statement.text())).run(session, form);
                    session.run("SELECT * FROM member");
                } catch (SQLException e) {
                    session.note("SQLSTATE", e.getSQLState());
                }
                session.connection().rollback();
            }
        });
    }

    @Test
    void cachedPlansTakeEachStatementsOwnLiterals() {
        watched.twin().compare(session -> {
            for (String name : List.of("Ann", "Bob", "it''s")) {
                session.run("SELECT id, 1 FROM rich WHERE who = '" + name + "' ORDER BY 1");
                session.run("SELECT * FROM club_pay WHERE total > ?", name.length() * 70);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE member RENAME TO fellow",
                "ALTER TABLE member RENAME name TO pseudonym; ALTER TABLE member RENAME club TO name",
                "ALTER TABLE club RENAME title TO id2; ALTER TABLE club RENAME TO circle",
                "ALTER TABLE member ADD title text CONFIDENTIAL; ALTER TABLE member ADD twice int",
                "ALTER VIEW rich RENAME who TO whom; ALTER TABLE every_member RENAME COLUMN pay TO wage",
                "ALTER VIEW rich RENAME TO wealthy; SELECT * FROM wealthy",
                "CREATE SCHEMA away; ALTER VIEW rich SET SCHEMA away; ALTER SCHEMA away RENAME TO afar; TABLE afar.rich",
                "CREATE OR REPLACE VIEW rich AS SELECT id, club, name AS who, pay, email FROM member WHERE pay < 300",
                "DROP VIEW rich CASCADE; CREATE TABLE rich_shouts (n int); CREATE TABLE rich (n int)",
                "DROP TABLE club CASCADE; CREATE VIEW both_names AS SELECT 1",
                "ALTER TABLE member DROP pay CASCADE; CREATE TABLE club_pay (n int)",
                "DROP TABLE member CASCADE; CREATE VIEW roster AS SELECT 1",
                "CREATE SCHEMA decoy; CREATE TABLE decoy.club (title text); SET LOCAL search_path = decoy, public",
                "CREATE TABLE whole (k int, v int CONFIDENTIAL) PARTITION BY LIST (k); CREATE TABLE part PARTITION OF whole DEFAULT;"
                        + " CREATE VIEW parted AS SELECT v FROM part; DROP TABLE whole CASCADE; CREATE TABLE parted (n int)",
                "SAVEPOINT s; DROP VIEW both_names; ROLLBACK TO s"
            })
    void viewsFollowChanges(String changes) {
        watched.twin().compareInText(session -> {
            session.connection().setAutoCommit(false);
            for (String sql : changes.split("; ", -1)) {
                session.run(sql);
            }
            for (String view :
                    List.of("every_member", "rich", "club_pay", "rich_shouts", "with_query", "both_names", "roster")) {
                session.run("SAVEPOINT each_view");
                session.attempt("SELECT * FROM " + view);
                session.run("ROLLBACK TO each_view");
            }
        });
    }

    @Test
    void functionsTypesAndTheTimeZoneAreFixedAtCreation() {
        watched.twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("""
                    CREATE SCHEMA tools; SET LOCAL search_path = public, tools; SET LOCAL TimeZone = 'UTC';
                    CREATE FUNCTION tools.twice(n int) RETURNS int IMMUTABLE RETURN n + n; CREATE DOMAIN tools.code AS int;
                    CREATE VIEW recent AS SELECT twice(id), club::code, name FROM member WHERE seen > '2020-01-01';
                    SET LOCAL search_path = public; SET LOCAL TimeZone = 'Asia/Tokyo'; SELECT * FROM recent""");
        });
    }

    @Test
    void metadataIsTheTwins() {
        watched.twin().compareInText(session -> {
            for (String view : List.of("rich", "club_pay", "every_member")) {
                try (ResultSet columns = session.connection().getMetaData().getColumns(null, "public", view, "%")) {
                    while (columns.next()) {
                        for (String item : List.of("COLUMN_NAME", "TYPE_NAME", "COLUMN_SIZE", "NULLABLE")) {
                            session.note(item, columns.getString(item));
                        }
                    }
                }
            }
            session.run("SELECT table_name, table_type FROM information_schema.tables WHERE table_name LIKE 'rich%'");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE MATERIALIZED VIEW m AS SELECT name FROM member WHERE name <> 'SECRET' | MATERIALIZED VIEW
            CREATE MATERIALIZED VIEW m AS SELECT id FROM rich WHERE who <> 'SECRET'      | MATERIALIZED VIEW
            CREATE TEMP VIEW m AS SELECT id FROM member WHERE name <> 'SECRET'           | temporary
            CREATE VIEW m AS SELECT quote_ident(name) FROM member WHERE name <> 'SECRET' | quote_ident
            ALTER VIEW rich ALTER who SET DEFAULT 'SECRET'                               | DEFAULT
            DO $$ BEGIN UPDATE rich SET who = 'SECRET'; END $$                           | rich
            PREPARE p AS SELECT id FROM rich WHERE who = 'SECRET'                        | PREPARE
            CREATE VIEW m AS TABLE rich WITH CHECK OPTION; UPDATE m SET who = 'SECRET'   | CHECK OPTION
            CREATE VIEW m AS SELECT pay FROM member JOIN club USING (id); ALTER TABLE club RENAME id TO n | renaming
            """)
    void refusesByName(String sql, String construct) throws SQLException {
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED))) {
            connection.setAutoCommit(false);
            assertThat(assertFails("0A000", () -> execute(connection, plant(sql)))
                            .getMessage())
                    .contains(construct);
        }
    }

    @Test
    void aViewNeverWidensAccess() throws SQLException {
        try (Connection superuser = watched.superuser(Route.EMBEDDED);
                Connection owner = Sql.connect(watched.url(Route.EMBEDDED));
                Connection guest = Sql.connect(watched.url(Route.EMBEDDED) + "&prepareThreshold=1")) {
            execute(
                    superuser,
                    "CREATE ROLE guest; GRANT guest TO " + owner.getMetaData().getUserName());
            execute(guest, "SET ROLE guest");
            execute(owner, "GRANT SELECT ON rich, roster TO guest");
            assertThat(rows(guest, "SELECT id FROM roster")).hasSize(3);
            assertThat(assertFails("42501", () -> rows(guest, "SELECT who FROM rich"))
                            .getMessage())
                    .contains("also needs privileges on table public.member");
            execute(owner, "GRANT ALL ON member TO guest");
            assertThat(rows(guest, "SELECT who FROM rich")).containsExactlyInAnyOrder("Ann", "Bob");
            assertFails("42501", () -> execute(guest, "DELETE FROM rich"));
            execute(owner, "REVOKE SELECT ON rich FROM guest");
            assertFails("42501", () -> rows(guest, "SELECT who FROM rich"));
            assertFails("0A000", () -> rows(superuser, "SELECT sum(pay) FROM rich"));
        }
    }

    private static String plant(String sql) {
        return sql.replace("SECRET", SECRET.text());
    }
}
