package io.fedb.system;

import static io.fedb.system.Migration.confidentialColumns;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Changing a column's type, and whether it is confidential, in place. */
class RetypeTest {
    @Test
    void aColumnChangesItsTypeAndKeepsItsRules() throws SQLException {
        Migration.compare("""
                CREATE TABLE retyped (id int, n int CONFIDENTIAL NOT NULL DEFAULT 7 CHECK (n > 0) UNIQUE DEFERRABLE, s varchar(9) CONFIDENTIAL, pay numeric(8,3) CONFIDENTIAL, UNIQUE (id, pay))
                CREATE INDEX ON retyped (n)
                INSERT INTO retyped VALUES (1, 1, '12345', 1.005), (1, 2, '22   ', 1.014), (3, 40000, NULL, 99999.999)
                ALTER TABLE retyped ALTER n TYPE bigint
                ? retyped
                INSERT INTO retyped (id, n) VALUES (4, 5000000000), (5, DEFAULT)
                ! INSERT INTO retyped (n) VALUES (0)
                ! INSERT INTO retyped (n) VALUES (2)
                ! ALTER TABLE retyped ALTER n TYPE int
                ! ALTER TABLE retyped ALTER n TYPE bigint USING n - 1
                ! ALTER TABLE retyped ALTER n TYPE bigint USING NULL
                ! ALTER TABLE retyped ALTER n TYPE bigint USING 3
                ! ALTER TABLE retyped ALTER n TYPE date USING DATE '2020-01-01'
                ! ALTER TABLE retyped ALTER missing TYPE int
                ALTER TABLE retyped ALTER COLUMN n SET DATA TYPE numeric(12,1) USING n + id
                ! ALTER TABLE retyped ALTER s TYPE varchar(3)
                ! ALTER TABLE retyped ALTER s TYPE int
                ALTER TABLE retyped ALTER s TYPE varchar(3) USING s::varchar(3)
                ALTER TABLE retyped ALTER s TYPE int USING s::int
                ! ALTER TABLE retyped ALTER pay TYPE numeric(7,2)
                ! ALTER TABLE retyped ALTER pay TYPE numeric(8,2)
                ALTER TABLE retyped ALTER pay TYPE numeric(10,4), ALTER id TYPE bigint
                ! ALTER TABLE retyped ALTER id TYPE text USING 'x', ALTER pay TYPE int
                ALTER TABLE retyped ALTER id TYPE text USING 'x' || id
                ! INSERT INTO retyped VALUES ('x1', 99, 1, 1.005)
                ? retyped
                SELECT * FROM retyped ORDER BY n
                DELETE FROM retyped
                VACUUM retyped
                ! ALTER TABLE retyped ALTER s TYPE uuid
                """);
        assertThat(confidentialColumns("retyped")).containsExactly("n", "s", "pay");
    }

    @Test
    void defaultsAndNotNullAreDroppedBeforeTheTypeChanges() {
        Migration.compare("""
                CREATE TABLE reordered (p text NOT NULL DEFAULT 'x', c text CONFIDENTIAL NOT NULL DEFAULT 'x')
                INSERT INTO reordered VALUES ('1', '2'), ('', '')
                ALTER TABLE reordered ALTER p DROP DEFAULT, ALTER p DROP NOT NULL, ALTER p TYPE int USING nullif(p, '')::int, ALTER p SET DEFAULT 4
                ALTER TABLE reordered ALTER c SET DEFAULT 5, ALTER c TYPE int USING nullif(c, '')::int, ALTER c DROP DEFAULT, ALTER c DROP NOT NULL
                INSERT INTO reordered DEFAULT VALUES
                TABLE reordered
                """);
    }

    @Test
    void aColumnBecomesConfidentialAndPlainAgainWithItsRules() throws SQLException {
        String uses = """
                INSERT INTO converted (id, email) VALUES (9, 'Z@x')
                ! INSERT INTO converted (id, email) VALUES (10, 'z@X')
                ! INSERT INTO converted (id, email) VALUES (10, 'nobody')
                ! INSERT INTO converted (id, email, grade) VALUES (10, 'y@x', 'C')
                ! INSERT INTO converted (id, email, pay) VALUES (10, 'y@x', -1)
                ! INSERT INTO converted (id, email, pay) VALUES (9, 'y@x', 1)
                ! INSERT INTO converted (id) VALUES (10)
                SELECT * FROM converted ORDER BY email
                DELETE FROM converted WHERE id = 9
                """;
        Migration.compare("""
                CREATE TABLE converted (id int PRIMARY KEY, email varchar(20) COLLATE "C" NOT NULL CHECK (email LIKE '%@%'), grade varchar(1) DEFAULT 'A' CHECK (grade IN ('A', 'B')), pay numeric(8,2) DEFAULT 1.5 CHECK (pay BETWEEN 0 AND 1000 * id), boss int REFERENCES converted DEFERRABLE INITIALLY DEFERRED, UNIQUE (boss, pay))
                ALTER TABLE converted ADD seen timestamptz, ADD photo bytea, ADD ratio float8, ADD code char(4)
                CREATE INDEX ON converted (pay)
                INSERT INTO converted VALUES (1, 'a@x', 'B', 3, 1, '1850-01-01 10:00:00.123Z', '\\x00ff5c22', 0.1::float8 + 0.2::float8, 'a'), (2, 'B"\\@x', NULL, NULL, 1, 'infinity', '', 'NaN', 'NULL')
                + ALTER TABLE converted ALTER pay SET CONFIDENTIAL, ALTER COLUMN grade SET CONFIDENTIAL
                ? converted
                CREATE UNIQUE INDEX ON converted (lower(email)) WHERE id > 0
                + ALTER TABLE converted ALTER email SET CONFIDENTIAL, ALTER pay SET CONFIDENTIAL, ALTER seen SET CONFIDENTIAL
                + ALTER TABLE converted ALTER photo SET CONFIDENTIAL, ALTER ratio SET CONFIDENTIAL
                ALTER TABLE converted ALTER code TYPE char(5) CONFIDENTIAL
                """ + uses);
        List<String> columns = List.of("email", "grade", "pay", "seen", "photo", "ratio", "code");
        assertThat(confidentialColumns("converted")).isEqualTo(columns);
        Migration.compare("+ ALTER TABLE converted ALTER " + String.join(" DROP CONFIDENTIAL, ALTER ", columns)
                + " DROP CONFIDENTIAL\n? converted\n" + uses);
        assertThat(confidentialColumns("converted")).isEmpty();
    }

    @Test
    void aConversionOfManyPagesLeavesNoPlaintextAndCanBeRolledBack() throws SQLException {
        int count = Shared.LONG ? 200_000 : 3000;
        String digest = "SELECT count(*), count(DISTINCT word), sum(length(word)), max(word) FROM swept";
        try (Connection connection = Route.SERVER.connect();
                Connection direct = Sql.connect(Shared.postgres().superuserUrl("served"))) {
            execute(connection, "CREATE TABLE swept (id int, word text UNIQUE) WITH (fillfactor = 10)");
            execute(connection, "CREATE INDEX ON swept (word, id)");
            execute(
                    connection,
                    "INSERT INTO swept SELECT i, 'swept-word-' || i FROM generate_series(1, " + count + ") i");
            execute(connection, "ANALYZE swept");
            String before = row(connection, digest);
            assertThat(holdersOfPlaintext(direct)).contains("swept", "swept_word_key", "statistics");

            connection.setAutoCommit(false);
            execute(connection, "ALTER TABLE swept ALTER word SET CONFIDENTIAL");
            assertThat(row(connection, digest)).isEqualTo(before);
            connection.rollback();
            assertThat(row(direct, digest)).isEqualTo(before);

            connection.setAutoCommit(true);
            execute(connection, "ALTER TABLE swept ALTER word SET CONFIDENTIAL");
            assertThat(holdersOfPlaintext(direct)).isEmpty();
            assertThat(row(connection, digest)).isEqualTo(before);

            connection.setAutoCommit(false);
            execute(connection, "ALTER TABLE swept ALTER word DROP CONFIDENTIAL");
            connection.rollback();
            assertThat(confidentialColumns("swept")).containsExactly("word");
            execute(connection, "ALTER TABLE swept ALTER word DROP CONFIDENTIAL");
            assertThat(row(connection, digest)).isEqualTo(before);
            connection.commit();
            assertThat(row(direct, digest)).isEqualTo(before);
        }
    }

    @Test
    void whatWouldNeedTheValuesStopsAConversionByName() throws SQLException {
        try (Connection connection = Route.SERVER.connect()) {
            execute(connection, """
                    CREATE TABLE stuck (id int PRIMARY KEY, up int REFERENCES stuck, a int, b int GENERATED ALWAYS AS (a + 1) STORED,
                        c text, d text, e jsonb, f int CONFIDENTIAL, g int)""");
            execute(connection, "CREATE INDEX ON stuck (lower(c))");
            execute(connection, "CREATE INDEX ON stuck USING hash (d)");
            for (String column : List.of("id", "up", "a", "b", "c", "d", "e")) {
                assertThat(assertFails(
                                        "0A000",
                                        () -> execute(
                                                connection, "ALTER TABLE stuck ALTER " + column + " SET CONFIDENTIAL"))
                                .getMessage())
                        .contains('"' + column + '"');
            }
            assertFails("0A000", () -> execute(connection, "ALTER TABLE stuck ALTER g TYPE bigint USING f"));
            assertFails("42703", () -> execute(connection, "ALTER TABLE stuck ALTER z DROP CONFIDENTIAL"));
            connection.setAutoCommit(false);
            execute(connection, "CREATE TABLE \"Sent on\" (n int); CREATE PUBLICATION feed FOR TABLE \"Sent on\"");
            assertThat(assertFails(
                                    "0A000",
                                    () -> execute(connection, "ALTER TABLE \"Sent on\" ALTER n SET CONFIDENTIAL"))
                            .getMessage())
                    .contains("publication feed");
        }
    }

    @Test
    void aConversionIsNotSeenByTriggersOrStoppedByPolicies() {
        Migration.compare("""
                CREATE TABLE overseen (id int, n int, touched int DEFAULT 0)
                INSERT INTO overseen VALUES (1, 5), (2, 6)
                CREATE FUNCTION oversee() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.touched = 1; RETURN NEW; END'
                CREATE TRIGGER oversee BEFORE UPDATE ON overseen FOR EACH ROW EXECUTE FUNCTION oversee()
                CREATE POLICY one ON overseen USING (id = 1)
                ALTER TABLE overseen ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY
                + ALTER TABLE overseen ALTER n SET CONFIDENTIAL
                UPDATE overseen SET n = n + 1
                ALTER TABLE overseen NO FORCE ROW LEVEL SECURITY
                TABLE overseen
                """);
    }

    @Test
    void aConversionKeepsViewsCommentsReplicaIdentityAndExcusedRows() {
        Migration.compare("""
                CREATE TABLE trimmed (code text PRIMARY KEY WITH (fillfactor = 60), k int, n int, UNIQUE (k, n) DEFERRABLE INITIALLY DEFERRED)
                INSERT INTO trimmed VALUES ('a', -1, -1), ('b', 2, 2)
                ALTER TABLE trimmed ADD CHECK (k > 0) NOT VALID, ADD CHECK (n > 0) NOT VALID, REPLICA IDENTITY USING INDEX trimmed_pkey, CLUSTER ON trimmed_k_n_key
                COMMENT ON CONSTRAINT trimmed_pkey ON trimmed IS 'it''s kept'; COMMENT ON INDEX trimmed_pkey IS 'too'
                CREATE VIEW trimmed_keys AS SELECT k FROM trimmed WHERE k < 9; CREATE VIEW trimmed_again AS SELECT k AS j FROM trimmed_keys
                + ALTER TABLE trimmed ALTER code SET CONFIDENTIAL, ALTER n SET CONFIDENTIAL
                ALTER TABLE trimmed ALTER n TYPE bigint, ADD UNIQUE (n), ADD z int CONFIDENTIAL DEFAULT 1
                SELECT obj_description(oid), obj_description(conindid), indisreplident, (SELECT reloptions FROM pg_class WHERE oid = conindid) FROM pg_constraint JOIN pg_index ON indexrelid = conindid WHERE conname = 'trimmed_pkey'
                SELECT indisclustered FROM pg_index WHERE indexrelid = 'trimmed_k_n_key'::regclass
                ! INSERT INTO trimmed VALUES ('c', -3, 3)
                ! INSERT INTO trimmed VALUES ('c', 3, -3)
                ! ALTER TABLE trimmed VALIDATE CONSTRAINT trimmed_n_check
                UPDATE trimmed_again SET j = 5 WHERE j = 2
                ! INSERT INTO trimmed VALUES ('c', 5, 2)
                TABLE trimmed
                DELETE FROM trimmed WHERE n < 0
                ALTER TABLE trimmed VALIDATE CONSTRAINT trimmed_n_check
                ! ALTER TABLE trimmed ALTER n TYPE int USING -n
                """);
    }

    @Test
    void aFenceSurvivesSavepointsAndCopies() throws SQLException {
        try (Connection connection = Sql.connect(Route.SERVER.url() + "&autosave=always")) {
            connection.setAutoCommit(false);
            execute(connection, "CREATE TABLE fenced AS SELECT 5 AS n");
            execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
            execute(connection, "ALTER TABLE fenced ALTER n SET CONFIDENTIAL");
            execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
            execute(connection, "ALTER TABLE fenced ALTER n TYPE bigint");
            execute(connection, "CREATE TABLE fenced_copy (LIKE fenced INCLUDING ALL)");
            connection.commit();
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            assertThat(row(connection, "SELECT sum(n) FROM fenced")).isEqualTo("5");
            assertThat(rows(connection, "SELECT tablename FROM pg_indexes WHERE tablename LIKE 'fenced%'"))
                    .containsExactly("fenced");
        }
    }

    private static List<String> holdersOfPlaintext(Connection direct) throws SQLException {
        execute(direct, "CHECKPOINT");
        return rows(direct, """
                SELECT relname FROM pg_class
                WHERE CASE WHEN relname LIKE 'swept%' OR oid = (SELECT reltoastrelid FROM pg_class WHERE relname = 'swept')
                    THEN position('swept-word'::bytea IN pg_read_binary_file(pg_relation_filepath(oid))) > 0 END
                UNION SELECT 'statistics' FROM pg_stats s WHERE tablename = 'swept' AND histogram_bounds::text LIKE '%swept-word%'""");
    }
}
