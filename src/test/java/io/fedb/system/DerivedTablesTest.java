package io.fedb.system;

import static io.fedb.system.Migration.confidentialColumns;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Tables that are made from confidential ones, or moved, stay confidential. */
class DerivedTablesTest {
    @Test
    void likeCopiesWhatItIsAskedTo() throws SQLException {
        Migration.compare("""
                CREATE TABLE template (id int PRIMARY KEY, email text CONFIDENTIAL NOT NULL UNIQUE DEFERRABLE, pay int CONFIDENTIAL DEFAULT 3 CHECK (pay > 0), off boolean)
                CREATE UNIQUE INDEX ON template (pay) WHERE off
                CREATE INDEX ON template (email, id)
                CREATE TABLE template_bare (a int CONFIDENTIAL, LIKE template, CHECK (pay <> a))
                CREATE TABLE template_full (LIKE template INCLUDING ALL)
                CREATE TABLE template_some (LIKE template INCLUDING ALL EXCLUDING INDEXES EXCLUDING DEFAULTS)
                ! CREATE TABLE template_twice (LIKE template, email text CONFIDENTIAL)
                ! CREATE TABLE template_typo (LIKE template, CHECK (pya > 1))
                DROP TABLE template
                ? template_bare
                ? template_full
                ? template_some
                INSERT INTO template_bare VALUES (1, 1, 'a', -1), (1, 1, 'a', DEFAULT)
                ! INSERT INTO template_bare VALUES (1, 1, 'a', 1)
                INSERT INTO template_full VALUES (1, 'a', DEFAULT, true), (2, 'b', DEFAULT, false)
                ! INSERT INTO template_full VALUES (3, 'a')
                ! INSERT INTO template_full VALUES (3, 'c', 3, true)
                INSERT INTO template_some VALUES (1, 'a'), (1, 'a')
                ! INSERT INTO template_some VALUES (1, 'a', 0)
                TABLE template_bare
                TABLE template_full
                TABLE template_some
                """);
        assertThat(confidentialColumns("template_bare")).containsExactly("a", "email", "pay");
    }

    @Test
    void aQueryMakesATable() throws SQLException {
        Migration.compare("""
                CREATE TABLE origin_rows (id int, team varchar(5), name varchar(9) CONFIDENTIAL COLLATE "C" UNIQUE, pay numeric(6,2) CONFIDENTIAL)
                INSERT INTO origin_rows VALUES (1, 'a', 'ann', 1), (2, 'a', 'Bob', 2.5), (3, 'b', NULL, NULL)
                CREATE TABLE origin_copy AS TABLE origin_rows
                CREATE TABLE IF NOT EXISTS origin_copy AS TABLE origin_rows
                ! CREATE TABLE origin_copy AS TABLE origin_rows
                CREATE UNLOGGED TABLE origin_sums (grp) WITH (fillfactor = 90) AS SELECT team, sum(pay), max(name) || '!' AS last FROM origin_rows GROUP BY team WITH DATA
                CREATE TABLE origin_empty AS SELECT name FROM origin_rows WITH NO DATA
                CREATE TABLE origin_ids AS SELECT id FROM origin_rows
                SELECT id, upper(name), pay > 2 AS rich INTO TABLE origin_into FROM origin_rows WHERE pay > 0
                SELECT id INTO TEMP origin_temp FROM origin_rows WHERE name = 'Bob'
                ! CREATE TABLE origin_bad AS SELECT name, name FROM origin_rows
                ! CREATE TABLE origin_bad (a, b) AS SELECT name FROM origin_rows
                ! CREATE TABLE origin_bad AS SELECT 1 / (pay - 1) FROM origin_rows
                ? origin_copy
                ? origin_sums
                ? origin_into
                SELECT * FROM origin_copy ORDER BY name
                TABLE origin_sums
                TABLE origin_empty
                TABLE origin_ids
                TABLE origin_into
                TABLE origin_temp
                """);
        assertThat(confidentialColumns("origin_copy")).containsExactly("name", "pay");
        assertThat(confidentialColumns("origin_sums")).containsExactly("sum", "last");
        assertThat(confidentialColumns("origin_into")).containsExactly("upper", "rich");
        try (Connection connection = Route.SERVER.connect()) {
            assertThat(assertFails("0A000", () -> execute(connection, "SELECT name INTO TEMP scratch FROM origin_rows"))
                            .getMessage())
                    .contains("temporary", "\"name\"");
        }
    }

    @Test
    void aViewMakesATableAndHoldsItsColumnsToTheirTypes() {
        Migration.compare("""
                CREATE TABLE viewed (id int, n varchar(5) CONFIDENTIAL, m int CONFIDENTIAL, p int)
                INSERT INTO viewed VALUES (1,'a',2,3)
                CREATE VIEW viewed_v AS SELECT id, n, p FROM viewed WHERE m > 1
                CREATE TABLE viewed_c AS SELECT * FROM viewed_v
                TABLE viewed_c
                ! ALTER TABLE viewed ALTER n TYPE varchar(9)
                ! ALTER TABLE viewed ALTER m TYPE bigint
                ALTER TABLE viewed ADD PRIMARY KEY (m)
                CREATE SCHEMA vieweds
                ALTER TABLE viewed SET SCHEMA vieweds
                TABLE viewed_v
                """);
    }

    @Test
    void aTableMovesBetweenSchemas() throws SQLException {
        Migration.compare("""
                CREATE SCHEMA moved_a
                CREATE TABLE mover (k int, word text CONFIDENTIAL, UNIQUE (k, word)) PARTITION BY LIST (k)
                CREATE TABLE mover_all PARTITION OF mover DEFAULT
                INSERT INTO mover VALUES (1, 'a')
                ! ALTER TABLE mover SET SCHEMA missing
                ALTER TABLE mover SET SCHEMA moved_a
                ! INSERT INTO moved_a.mover VALUES (1, 'a')
                ALTER SCHEMA moved_a RENAME TO moved_b
                ALTER TABLE moved_b.mover ADD n int CONFIDENTIAL DEFAULT 2
                SELECT * FROM mover_all WHERE n = 2
                TRUNCATE moved_b.mover
                INSERT INTO moved_b.mover VALUES (1, 'a')
                DROP SCHEMA moved_b CASCADE
                CREATE TABLE mover_all (word text)
                INSERT INTO mover_all VALUES ('plain')
                """);
        assertThat(confidentialColumns("mover_all")).isEmpty();
    }
}
