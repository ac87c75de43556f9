package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** Primary, partial and expression keys on confidential columns. */
class UniqueKeysTest {
    @Test
    void aPrimaryKeyMayBeConfidential() {
        Migration.compare("""
                CREATE TABLE pk_one (ssn text CONFIDENTIAL PRIMARY KEY UNIQUE, name text CONFIDENTIAL, team int DEFAULT 4)
                ? pk_one
                INSERT INTO pk_one VALUES ('1', 'Ann', 1), ('2', 'Bob', 1)
                ! INSERT INTO pk_one VALUES ('1', 'Cy', 2)
                ! INSERT INTO pk_one (name) VALUES ('Cy')
                ! UPDATE pk_one SET ssn = NULL
                ! UPDATE pk_one SET ssn = '1' WHERE ssn = '2'
                ! ALTER TABLE pk_one ALTER ssn DROP NOT NULL
                ! ALTER TABLE pk_one ADD PRIMARY KEY (name)
                INSERT INTO pk_one VALUES ('1', 'Anna', 3) ON CONFLICT (ssn) DO UPDATE SET name = excluded.name
                INSERT INTO pk_one VALUES ('2', 'Rob', 3) ON CONFLICT ON CONSTRAINT pk_one_pkey DO NOTHING
                SELECT a.ssn, a.name, a.team, count(*) FROM pk_one a, pk_one b GROUP BY a.ssn
                ! SELECT b.name FROM pk_one a, pk_one b GROUP BY a.ssn
                ALTER TABLE pk_one DROP CONSTRAINT pk_one_pkey
                INSERT INTO pk_one VALUES ('1', 'Cy', 2), ('2', 'Di', NULL)
                ! ALTER TABLE pk_one ADD PRIMARY KEY (ssn)
                ! ALTER TABLE pk_one ADD PRIMARY KEY (ssn, team)
                DELETE FROM pk_one WHERE team IS NULL
                ALTER TABLE pk_one ADD CONSTRAINT pk_pair PRIMARY KEY (team, ssn) INCLUDE (name)
                ? pk_one
                SELECT name, count(*) FROM pk_one GROUP BY ssn, team
                ! SELECT name FROM pk_one GROUP BY ssn
                ! UPDATE pk_one SET team = 1
                ALTER TABLE pk_one DROP COLUMN team
                ? pk_one
                SELECT * FROM pk_one
                ! CREATE TABLE pk_two (a int CONFIDENTIAL PRIMARY KEY, PRIMARY KEY (a))
                """);
    }

    @Test
    void aResultSetUpdatesByAConfidentialKey() {
        Shared.twin().compareInText(session -> {
            session.run("CREATE TABLE pk_edit (ssn text CONFIDENTIAL PRIMARY KEY, pay int CONFIDENTIAL)");
            session.run("INSERT INTO pk_edit VALUES ('a', 1), ('b', 2)");
            Statement statement = session.keep(
                    session.connection().createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE));
            ResultSet rows = statement.executeQuery("SELECT ssn, pay FROM pk_edit WHERE pay = 2");
            rows.next();
            rows.updateInt("pay", 5);
            rows.updateRow();
            session.run("SELECT * FROM pk_edit");
        });
    }

    @Test
    void aPartialKeyBindsOnlyItsRows() {
        Migration.compare("""
                CREATE TABLE soft (id int, email varchar(40) CONFIDENTIAL, gone timestamptz, pay int CONFIDENTIAL, desk int)
                INSERT INTO soft VALUES (1, 'a', NULL, 1, 1), (2, 'a', '2020-01-01Z', 1, 1), (3, 'a', '2020-01-01Z', 9, 1)
                ! CREATE UNIQUE INDEX ON soft (email) WHERE gone IS NOT NULL
                CREATE UNIQUE INDEX ON soft (email) WHERE gone IS NULL
                ? soft
                CREATE UNIQUE INDEX IF NOT EXISTS soft_email_idx ON soft (email) WHERE pay > 3
                SELECT id FROM soft WHERE email = 'a'
                UPDATE soft SET pay = 2 WHERE email = 'a' AND id < 3
                ! INSERT INTO soft (id, email) VALUES (4, 'a')
                ! UPDATE soft SET gone = NULL WHERE id = 2
                ! INSERT INTO soft (id, email) VALUES (4, 'a') ON CONFLICT (email) DO NOTHING
                INSERT INTO soft (id, email) VALUES (4, 'a') ON CONFLICT (email) WHERE gone IS NULL DO NOTHING
                INSERT INTO soft AS s (id, email) VALUES (5, 'a') ON CONFLICT (email) WHERE (s.gone IS NULL) AND id > 0 DO UPDATE SET id = excluded.id
                UPDATE soft SET gone = now() WHERE id = 5
                INSERT INTO soft (id, email) VALUES (6, 'a')
                CREATE UNIQUE INDEX soft_rich ON soft (desk) WHERE pay > 5
                ! UPDATE soft SET pay = pay + 4 WHERE id = 2
                INSERT INTO soft (id, pay, desk) VALUES (7, 6, 1), (8, 5, 1) ON CONFLICT (desk) WHERE pay > 5 DO NOTHING
                INSERT INTO soft AS s (id, email, pay) VALUES (10, 'a', 1) ON CONFLICT (email) WHERE gone IS NULL DO UPDATE SET gone = '2021-01-01Z', pay = coalesce(s.pay, 0) + excluded.pay
                INSERT INTO soft (id, email) VALUES (11, 'a')
                ALTER TABLE soft RENAME pay TO wage
                ALTER TABLE soft RENAME gone TO left_at
                ! INSERT INTO soft (id, wage, desk) VALUES (9, 6, 1)
                ! INSERT INTO soft (id, email) VALUES (9, 'a')
                ALTER TABLE soft DROP left_at
                DROP INDEX soft_rich
                INSERT INTO soft VALUES (9, 'a', 6, 1)
                SELECT * FROM soft
                ! CREATE UNIQUE INDEX ON soft (email) WHERE missing
                ! CREATE UNIQUE INDEX ON soft (email) WHERE wage
                """);
    }

    @Test
    void aKeyMayHaveExpressions() {
        Migration.compare("""
                CREATE TABLE folded (id int, org int, email varchar(40) CONFIDENTIAL, seen timestamptz CONFIDENTIAL)
                INSERT INTO folded VALUES (1, 1, 'Ann@x', NULL), (2, 2, 'ANN@x', NULL)
                ! CREATE UNIQUE INDEX ON folded (lower(email))
                CREATE UNIQUE INDEX ON folded (org, lower(email) DESC)
                ! INSERT INTO folded VALUES (3, 1, 'aNN@x')
                INSERT INTO folded VALUES (3, 1, 'aNN@x') ON CONFLICT (lower(email), org) DO UPDATE SET id = 30
                ! INSERT INTO folded VALUES (3, 1, 'aNN@x') ON CONFLICT (upper(email), org) DO NOTHING
                ! UPDATE folded SET org = 1
                INSERT INTO folded AS f VALUES (3, 2, 'ann@X') ON CONFLICT (org, lower(email)) DO UPDATE SET email = f.email || excluded.email
                INSERT INTO folded VALUES (6, 2, 'ann@x')
                SELECT id FROM folded WHERE email = 'ann@x'
                SELECT id FROM folded WHERE lower(email) = 'ann@x'
                DROP INDEX folded_org_lower_idx
                CREATE UNIQUE INDEX ON folded (coalesce(email, ''))
                INSERT INTO folded (id) SELECT 4
                ! INSERT INTO folded (id) SELECT 5
                ! INSERT INTO folded (id, email) VALUES (5, '')
                ! CREATE UNIQUE INDEX ON folded ((seen::date))
                ! CREATE UNIQUE INDEX ON folded (email) WHERE seen > now()
                ! CREATE UNIQUE INDEX ON folded (abs(email))
                SELECT * FROM folded
                """);
    }

    /** PostgreSQL 14 lacks the clause, but never sees it. */
    @Test
    void nullsMayCountAsEqual() throws SQLException {
        try (Connection connection = Route.SERVER.connect()) {
            execute(connection, """
                    CREATE TABLE nulled (a int CONFIDENTIAL, b date CONFIDENTIAL, c uuid, d bytea CONFIDENTIAL,
                        e boolean CONFIDENTIAL, f time CONFIDENTIAL, UNIQUE NULLS NOT DISTINCT (a, b, c, d, e, f))""");
            execute(connection, "INSERT INTO nulled (a, b) VALUES (NULL, NULL), (0, NULL), (NULL, 'epoch')");
            assertFails("23505", () -> execute(connection, "INSERT INTO nulled DEFAULT VALUES"));
            assertFails("23505", () -> execute(connection, "UPDATE nulled SET a = NULL WHERE a = 0"));
            assertThat(row(connection, "SELECT count(*) FROM nulled WHERE a IS NULL"))
                    .isEqualTo("2");
        }
    }

    @Test
    void tagsShowNothingOutsideTheKeyAndCannotGoStale() throws Exception {
        try (Connection connection = Route.SERVER.connect();
                Connection direct = Route.SERVER.connectDirectly()) {
            execute(connection, "CREATE TABLE tag_guard (id int, org int, live boolean, email text CONFIDENTIAL)");
            execute(connection, "CREATE UNIQUE INDEX tag_guard_key ON tag_guard (org, email) WHERE live");
            execute(connection, "INSERT INTO tag_guard VALUES (1, 1, true, 'a'), (2, 1, false, 'a')");
            String tag = row(direct, "SELECT pg_get_indexdef('tag_guard_key'::regclass, 1, false)");
            assertThat(row(direct, "SELECT id FROM tag_guard WHERE " + tag + " IS NULL"))
                    .isEqualTo("2");
            assertFails("23514", () -> execute(direct, "UPDATE tag_guard SET org = 2 WHERE id = 1"));
            assertFails("23514", () -> execute(direct, "UPDATE tag_guard SET live = NOT live"));
            assertThat(execute(direct, "UPDATE tag_guard SET id = id + 1, org = org"))
                    .isEqualTo(2);
            execute(connection, "CREATE UNIQUE INDEX ON tag_guard (id) WHERE email <> 'predicate-secret'");
            assertFails("23505", () -> execute(connection, "UPDATE tag_guard SET id = 1"));
            assertThat(row(direct, "SELECT count(*) FROM pg_indexes WHERE indexdef LIKE '%predicate-' || 'secret%'"))
                    .isEqualTo("0");
        }
        assertThat(Files.readString(Shared.postgres().logFile())).doesNotContain("predicate-secret");
    }

    @Test
    void aForeignKeyToAConfidentialKeyIsRefusedByName() throws SQLException {
        try (Connection connection = Route.SERVER.connect()) {
            execute(connection, "CREATE TABLE pk_target (ssn uuid CONFIDENTIAL PRIMARY KEY)");
            for (String sql : new String[] {
                "CREATE TABLE pk_source (r uuid REFERENCES pk_target)",
                "CREATE TABLE pk_source (r uuid REFERENCES pk_target (ssn))",
                "CREATE TABLE pk_source (ssn uuid CONFIDENTIAL PRIMARY KEY, r uuid REFERENCES pk_source)"
            }) {
                assertThat(assertFails("0A000", () -> execute(connection, sql)).getMessage())
                        .contains("foreign key", "\"ssn\"");
            }
        }
    }
}
