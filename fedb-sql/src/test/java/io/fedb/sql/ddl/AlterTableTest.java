package io.fedb.sql.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Column;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlterTableTest extends DatabaseTest {
    private static final List<String> COLUMNS = List.of("id integer", "team integer", "name fedb.p", "pay fedb.p");

    private static final String FIRST_PAGE = "ctid >= '(0,0)' AND ctid < '(1,0)'";

    @BeforeEach
    void createPerson() {
        session.run("""
                CREATE TABLE team (id int PRIMARY KEY);
                CREATE TABLE person (id int PRIMARY KEY, team int, name varchar(40) CONFIDENTIAL, pay numeric(9,2) CONFIDENTIAL)""");
        session.direct("INSERT INTO team VALUES (1), (2); INSERT INTO person VALUES (1, 1, " + fid("person", "name", 1)
                + "), (2, 2, " + fid("person", "name", 1) + "), (3, 1, NULL)");
    }

    @Test
    void passesActionsOnPlainColumns() {
        long version = session.catalog.version();
        session.run("""
                alter table if exists person add constraint fk foreign key (team) references team on delete set null;
                alter table if exists person drop constraint if exists fk;
                alter table if exists missing.person drop constraint if exists fk;
                ALTER TABLE ONLY person ADD note text DEFAULT 'x' CHECK (note <> ''), ALTER team TYPE bigint USING team + 1;
                ALTER TABLE person RENAME note TO remark;
                ALTER TABLE team ADD person int REFERENCES person, ADD CHECK (person > 0);
                ALTER TABLE person ALTER name SET STATISTICS 10, SET (fillfactor = 80), OWNER TO app""");

        assertThat(stored("person"))
                .containsExactly("id integer", "team bigint", "name fedb.p", "pay fedb.p", "remark text");
        assertThat(session.catalog.version())
                .as("plans depend on plain columns")
                .isGreaterThan(version);
        assertThat(session.planned).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER TABLE person ADD UNIQUE (team, name)                | ALTER TABLE person DROP CONSTRAINT person_team_name_key
            ALTER TABLE person ADD CONSTRAINT k UNIQUE (name, team)   | ALTER TABLE person RENAME CONSTRAINT k TO j; ALTER TABLE person DROP CONSTRAINT j
            CREATE UNIQUE INDEX ON person (team DESC, name)           | DROP INDEX person_team_name_idx
            CREATE UNIQUE INDEX k ON app.person USING btree (name, team) WITH (fillfactor = 70) | ALTER INDEX k RENAME TO j; DROP INDEX IF EXISTS nothing, app.j
            """)
    void tagsExistingRowsAndDropsTheTagsWithTheKey(String add, String drop) {
        session.direct("""
                CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE EXCEPTION ''fired''; END';
                CREATE TRIGGER usual BEFORE UPDATE ON person EXECUTE FUNCTION fail();
                CREATE TRIGGER always BEFORE UPDATE ON person EXECUTE FUNCTION fail();
                CREATE TRIGGER off BEFORE UPDATE ON person EXECUTE FUNCTION fail();
                ALTER TABLE person ENABLE ALWAYS TRIGGER always, DISABLE TRIGGER off""");
        session.run(add);

        String tag = table("person").keys().get(0).tagColumn();
        assertThat(session.planned)
                .containsExactly("UPDATE \"app\".\"person\" SET \"name\" = \"name\" WHERE " + FIRST_PAGE);
        assertThat(session.direct(
                        "SELECT tgname, tgenabled FROM pg_trigger WHERE tgrelid = 'person'::regclass AND tgname <> '"
                                + tag + "'"))
                .containsExactlyInAnyOrder("usual O", "always A", "off D");
        assertFailsDirectly(
                "INSERT INTO person SELECT 4, team, name, pay, " + tag + " FROM person WHERE id = 1", "23505");

        session.run(drop);
        assertThat(stored("person")).isEqualTo(COLUMNS);
        assertThat(table("person").keys()).isEmpty();
    }

    @Test
    void leavesNothingBehindWhenRowsAreNotUnique() {
        assertFails("ALTER TABLE person ADD UNIQUE (name)", "23505");
        assertThat(stored("person")).isEqualTo(COLUMNS);
    }

    @Test
    void keepsAKeyThatPostgresKeeps() {
        session.run(
                "CREATE UNIQUE INDEX k ON person (name, team); CREATE UNIQUE INDEX IF NOT EXISTS k ON person (pay)");
        session.run("ALTER TABLE person DROP CONSTRAINT IF EXISTS k; ALTER TABLE person ADD CONSTRAINT c UNIQUE (pay)");

        assertFails("DROP INDEX c", "2BP01");
        assertFails("CREATE UNIQUE INDEX k ON person (pay)", "42P07");
        assertThat(table("person").keys()).extracting(Catalog.Key::name).containsExactly("k", "c");
    }

    @Test
    void addsAConfidentialColumnToAPlainTable() {
        session.run(
                "ALTER TABLE team ADD CHECK (b > a + 73519), ADD a int CONFIDENTIAL DEFAULT 73519, ADD COLUMN b int CONFIDENTIAL UNIQUE");

        assertThat(stored("team")).containsExactly("id integer", "a fedb.p", "b fedb.p", "fedb_tag_ uuid");
        assertThat(session.planned)
                .containsExactly(
                        "UPDATE \"app\".\"team\" SET \"a\" = DEFAULT WHERE " + FIRST_PAGE,
                        "UPDATE \"app\".\"team\" SET \"b\" = \"b\" WHERE " + FIRST_PAGE,
                        "UPDATE \"app\".\"team\" SET \"b\" = \"b\" WHERE NOT (b > a + 73519) AND " + FIRST_PAGE);
        assertFails("ALTER TABLE team ADD c int CONFIDENTIAL NOT NULL", "23502");
        assertFails("ALTER TABLE team ADD a int CONFIDENTIAL DEFAULT 73519", "42701");
    }

    @Test
    void droppingAColumnDropsItsConstraintsAndDomain() {
        session.run(
                "ALTER TABLE person ADD UNIQUE (team, name), ADD CHECK (pay > team * 73519), ADD CHECK (pay > 73519)");
        Column pay = table("person").column("pay");

        session.run("ALTER TABLE person DROP team");
        assertThat(stored("person")).containsExactly("id integer", "name fedb.p", "pay fedb.p");
        assertThat(table("person").checks()).extracting(Check::name).containsExactly("person_pay_check");

        session.run("ALTER TABLE person DROP COLUMN pay, DROP COLUMN IF EXISTS name CASCADE");
        assertThat(session.catalog.tables()).isEmpty();
        assertThat(hasDomain(pay)).isFalse();
    }

    @Test
    void renamesThroughKeysAndChecks() {
        session.run("""
                ALTER TABLE person ADD CONSTRAINT k UNIQUE (team, name), ADD CONSTRAINT c CHECK (person.name <> 'name73519' OR team > 0);
                ALTER TABLE person RENAME name TO "Full Name"; ALTER TABLE person RENAME COLUMN team TO squad;
                ALTER TABLE person RENAME CONSTRAINT c TO d; ALTER TABLE person RENAME TO people""");

        assertThat(table("person")).isNull();
        assertThat(table("people").column("Full Name")).isNotNull();
        assertThat(table("people").keys().get(0).columns()).containsExactly("squad", "Full Name");
        assertThat(table("people").checks().get(0).name()).isEqualTo("d");
        assertThat(table("people").checks().get(0).sql())
                .isEqualToNormalizingWhitespace("\"Full Name\" <> 'name73519' or \"squad\" > 0");
    }

    @Test
    void changesDefaultsChecksAndNullability() {
        session.run("ALTER TABLE person ALTER pay SET DEFAULT 73519, ADD CONSTRAINT c CHECK (pay < 73519) NOT VALID");
        assertThat(table("person").column("pay").defaultSql()).isEqualTo("73519");
        assertThat(session.planned).isEmpty();
        assertFails("ALTER TABLE person ADD CONSTRAINT c CHECK (id > 0)", "42710");
        assertFails("ALTER TABLE person ALTER name SET NOT NULL", "23502");

        session.run(
                "ALTER TABLE person VALIDATE CONSTRAINT c; ALTER TABLE person DROP CONSTRAINT c, ALTER pay DROP DEFAULT");
        assertThat(session.planned).hasSize(1);
        assertThat(table("person").checks()).isEmpty();
        assertThat(table("person").column("pay").defaultSql()).isNull();
    }

    @Test
    void onlyTheOwnerChangesWhatPostgresIsNotToldOf() throws Exception {
        try (var admin = postgres.getPostgresDatabase().getConnection();
                var statement = admin.createStatement()) {
            statement.execute("ALTER TABLE app.person OWNER TO keeper");
        }
        assertFails("ALTER TABLE person ALTER pay SET DEFAULT 73519", "42501");
        assertFails("ALTER TABLE person ADD CHECK (pay < 73519) NOT VALID", "42501");
        assertFails("ALTER TABLE person ALTER name TYPE text", "42501");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name SET DATA TYPE varchar(40) CONFIDENTIAL         | true
            name TYPE varchar(80) USING (name::varchar(80))     | true
            name TYPE text COLLATE "C"                          | true
            pay TYPE numeric(12,2)                              | true
            pay TYPE numeric                                    | true
            team TYPE bigint                                    | true
            name TYPE varchar(39)                               | false
            name TYPE char(40)                                  | false
            name TYPE text USING upper(name)                    | false
            pay TYPE numeric(12,3)                              | false
            pay TYPE float8                                     | false
            """)
    void rewritesCellsOnlyIfAValueCanChange(String change, boolean kept) {
        session.run("ALTER TABLE person ADD UNIQUE (team, name)");
        String sql = "ALTER TABLE person ALTER COLUMN " + change;
        session.planned.clear();
        session.run(sql);
        assertThat(session.planned.isEmpty()).isEqualTo(kept);
        session.direct("CREATE TABLE twin.person (team int, name varchar(40), pay numeric(9,2))");
        session.direct(sql.replace("person", "twin.person").replace("CONFIDENTIAL", ""));
        assertThat(table("person").columns().stream()
                        .map(column -> column.type().oid() + " " + column.typeModifier()))
                .containsExactlyElementsOf(session.direct("""
                        SELECT atttypid, atttypmod FROM pg_attribute
                        WHERE attrelid = 'twin.person'::regclass AND attnum > 1 ORDER BY attnum"""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER TABLE person INHERIT team                                        | INHERIT
            ALTER TABLE person ADD FOREIGN KEY (pay) REFERENCES team               | foreign key
            ALTER TABLE person ADD g numeric GENERATED ALWAYS AS (pay * 73519) STORED | generated
            ALTER TABLE person ADD CHECK (person::text <> '73519')                 | whole row
            ALTER TABLE person ALTER pay ADD GENERATED ALWAYS AS IDENTITY          | ADD GENERATED
            ALTER TABLE person ADD UNIQUE (team, name), ADD FOREIGN KEY (team) REFERENCES team ON UPDATE CASCADE | "team"
            ALTER TABLE heir ADD a int CONFIDENTIAL DEFAULT 73519                  | inherited
            ALTER TABLE person ALTER id TYPE numeric USING pay                     | USING
            ALTER TABLE person ALTER pay TYPE int USING team, DROP team            | USING
            """)
    void refuses(String sql, String construct) {
        session.direct("CREATE TABLE heir () INHERITS (team)");
        assertFails(sql, "0A000", construct);
    }

    @Test
    void sendsNoExpressionThatMayBeMeantForAConfidentialColumn() {
        assertFails("ALTER TABLE person ADD CHECK (pey < 73519)", "42703");
        assertFails("ALTER TABLE person ALTER pey SET DEFAULT 73519", "42703");
        assertFails("ALTER TABLE nowhere.person ADD a int CONFIDENTIAL DEFAULT 73519", "3F000");

        session.direct("CREATE TABLE other.person (pay int); SET search_path = other");
        assertFails("ALTER TABLE person ALTER pay SET DEFAULT 73519", "0A000", "schema");
        assertFails("ALTER TABLE person RENAME pay TO wage", "0A000", "schema");
        assertFails("ALTER TABLE person RENAME TO people", "0A000", "schema");
        assertFails("ALTER TABLE person SET SCHEMA twin", "0A000", "schema");
        assertFails("ALTER TABLE IF EXISTS nothing ADD a int CONFIDENTIAL", "42P01");
        session.run("ALTER TABLE other.person ALTER pay SET DEFAULT 1; ALTER TABLE other.person SET SCHEMA twin");
        assertThat(stored("twin.person")).containsExactly("pay integer");
    }

    @Test
    void needsTheNewestRowsToTestACheck() {
        session.direct("SET default_transaction_isolation = 'repeatable read'");
        assertFails("ALTER TABLE person ADD CHECK (pay < 73519)", "0A000", "READ COMMITTED");
    }
}
