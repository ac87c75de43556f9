package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.sql.ddl.Conversion;
import io.fedb.sql.ddl.Retagging;
import io.fedb.testkit.LocalFedb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unique keys get new tags, and are otherwise what they were. */
class TagRotationTest {
    private static final String SCHEMA = """
            CREATE TABLE "Per son" (ssn text CONFIDENTIAL, team int, "E mail" text CONFIDENTIAL, gone boolean,
                age int CONFIDENTIAL, CONSTRAINT "P K" PRIMARY KEY (ssn) INCLUDE (team) WITH (fillfactor = 70));
            CREATE UNIQUE INDEX living ON "Per son" (team, lower("E mail")) WHERE gone IS NOT TRUE AND team < 9;
            INSERT INTO "Per son" VALUES ('1', 1, 'A', true, 1), ('2', 1, 'a', NULL, -2), ('3', 1, NULL, NULL, 3);
            ALTER TABLE "Per son" ADD CHECK (age > 0) NOT VALID;
            ALTER TABLE "Per son" ADD CHECK (team > 1) NOT VALID;
            ALTER TABLE "Per son" REPLICA IDENTITY USING INDEX "P K", CLUSTER ON "P K";
            COMMENT ON CONSTRAINT "P K" ON "Per son" IS 'who''s %s';
            CREATE VIEW "By ssn" WITH (security_barrier) AS
                SELECT ssn, team, (team || '')::varchar(5) COLLATE "C" AS "La bel", count(*) FROM "Per son" GROUP BY ssn;
            CREATE TABLE visit (year int, code text CONFIDENTIAL, PRIMARY KEY (year, code) DEFERRABLE) PARTITION BY LIST (year);
            CREATE TABLE visit_1 PARTITION OF visit FOR VALUES IN (1);
            CREATE TABLE visit_2 PARTITION OF visit FOR VALUES IN (2);
            INSERT INTO visit VALUES (1, 'x'), (2, 'x');
            ALTER INDEX visit_1_pkey RENAME TO "first Year";
            ALTER INDEX visit_2_pkey RENAME TO visit_1_pkey;
            ALTER INDEX "first Year" SET (fillfactor = 60);
            ALTER TABLE visit_1 CLUSTER ON "first Year";
            CREATE FUNCTION object() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''fired''; END';
            CREATE TRIGGER objects AFTER UPDATE ON visit FOR EACH ROW EXECUTE FUNCTION object();
            ALTER TABLE visit ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY""";

    /** All but the numbers of the tag columns. */
    private static final String DEFINITIONS = """
            SELECT regexp_replace(line, 'fedb_tag_\\d+', 'tag', 'g') FROM pg_class c, LATERAL (
                SELECT concat(pg_get_indexdef(indexrelid), indisvalid, indisclustered, indisreplident) FROM pg_index WHERE indrelid = c.oid
                UNION ALL SELECT concat(relname, conname, pg_get_constraintdef(oid), obj_description(oid, 'pg_constraint'))
                FROM pg_constraint WHERE conrelid = c.oid AND contype NOT IN ('n', 't')
                UNION ALL SELECT concat(pg_get_triggerdef(oid), tgenabled) FROM pg_trigger WHERE tgrelid = c.oid AND tgconstraint = 0
                UNION ALL SELECT concat(pg_get_viewdef(c.oid), reloptions)
                UNION ALL SELECT concat(relname, relforcerowsecurity, attname, attnotnull, attacl) FROM pg_attribute
                WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) lines (line)
            WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v') ORDER BY 1""";

    @Test
    void everyKindOfKeyKeepsItsDefinition() throws Exception {
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "retagged");
        KeyHolder keys = new KeyHolder(Shared.postgres().uri(fedb.database()), fedb.keyFile());
        try (Connection application = Sql.connect(fedb.embeddedUrl());
                Connection direct = Sql.connect(fedb.directUrl())) {
            execute(application, SCHEMA);
            execute(direct, "GRANT SELECT (fedb_tag_1) ON \"Per son\" TO PUBLIC");
            List<String> definitions = rows(direct, DEFINITIONS);
            List<String> people = rows(application, "TABLE \"Per son\" ORDER BY ssn");

            execute(direct, "SELECT setval('fedb.key_id', 1)");
            keys.assertRefused("rotate tag --url " + fedb.embeddedUrl(), "set it above 3");
            execute(direct, "SELECT setval('fedb.key_id', 4)");
            keys.run("rotate tag --url " + fedb.embeddedUrl());
            keys.run("retire tag-1");

            assertThat(rows(direct, DEFINITIONS)).isEqualTo(definitions);
            assertThat(rows(application, "TABLE \"Per son\" ORDER BY ssn")).isEqualTo(people);
            assertThat(row(application, "SELECT age FROM \"Per son\" WHERE ssn = '2'"))
                    .isEqualTo("-2");
            assertThat(row(application, "SELECT team, count FROM \"By ssn\" WHERE ssn = '2'"))
                    .isEqualTo("1|1");
            assertFails("23514", () -> execute(application, "INSERT INTO \"Per son\" VALUES ('4', 2, 'z', NULL, -1)"));
            execute(application, "ALTER TABLE \"Per son\" DROP CONSTRAINT \"Per son_team_check\"");
            execute(application, "ALTER TABLE visit DISABLE ROW LEVEL SECURITY");
            assertDuplicate(application, "INSERT INTO \"Per son\" VALUES ('3', 2)", "P K");
            assertDuplicate(application, "INSERT INTO \"Per son\" VALUES ('4', 1, 'A')", "living");
            assertDuplicate(application, "INSERT INTO visit VALUES (2, 'x')", "visit_1_pkey");
        }
    }

    @Test
    void aRotationIsTakenUpAgainAndMissesNoRow() throws Exception {
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "interrupted");
        KeyHolder keys = new KeyHolder(Shared.postgres().uri(fedb.database()), fedb.keyFile());
        String rotate = "rotate tag --url " + fedb.embeddedUrl();
        try (Connection reader = Sql.connect(fedb.embeddedUrl());
                Connection direct = Sql.connect(fedb.directUrl())) {
            execute(reader, """
                    CREATE TABLE word (n int, text text CONFIDENTIAL UNIQUE);
                    INSERT INTO word SELECT n, 'w' || n FROM generate_series(1, 6000) n""");
            execute(direct, "CREATE TABLE old_tag AS SELECT fedb_tag_1 AS tag FROM word");

            reader.setAutoCommit(false);
            reader.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            rows(reader, "SELECT 1");
            KeyHolder.Running first = keys.start(rotate).awaitOutput("Waiting for the snapshot");
            keys.assertRefused("retire tag-1", "tags of public.word");
            RotationTest.restartEnclave(direct, fedb.embeddedUrl());
            first.fail();
        }
        try (Connection application = Sql.connect(fedb.embeddedUrl());
                Connection direct = Sql.connect(fedb.directUrl())) {
            assertFails("55006", () -> execute(application, "CREATE TABLE copy (LIKE word INCLUDING ALL)"));

            // This drops the successor, and the steps are then taken by hand.
            execute(application, "ALTER TABLE word ADD CONSTRAINT passing CHECK (n > 0)");
            execute(application, "ALTER TABLE word DROP CONSTRAINT passing");
            assertFails("55000", () -> execute(application, "ALTER INDEX word_text_key RETAG FILL"));
            execute(application, "VACUUM FULL word");
            execute(application, "ALTER INDEX word_text_key RETAG START");
            execute(application, "ALTER INDEX word_text_key RETAG FILL");
            assertFails("42704", () -> execute(application, "ALTER INDEX word_text_key RETAG SWAP"));
            assertDuplicate(application, "INSERT INTO word VALUES (1, 'w6000')", "word_text_key");
            assertThat(row(application, "SELECT n FROM word WHERE text = 'w6000'"))
                    .isEqualTo("6000");
            // As if the rest had moved to pages that were done.
            execute(application, "SET " + Retagging.NEXT_PAGE + " = 100000");
            execute(application, "ALTER INDEX word_text_key RETAG FILL");
            assertThat(row(application, "SHOW " + Retagging.NEXT_PAGE)).isEqualTo("32");

            assertThat(keys.run(rotate)).contains("Going on with the rotation to tag-2");
            keys.run("retire tag-1");
            assertThat(execute(application, "INSERT INTO word SELECT * FROM word ON CONFLICT (text) DO NOTHING"))
                    .isZero();
            String tag = row(direct, "SELECT conname FROM pg_constraint WHERE conname ~ '^fedb_tag_'");
            assertThat(row(direct, "SELECT count(*), count(tag) FROM word LEFT JOIN old_tag ON tag = " + tag))
                    .isEqualTo("6000|0");
        }
    }

    @Test
    void aRotationFinishesAfterOtherChangesToItsTable() throws Exception {
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "overtaken");
        KeyHolder keys = new KeyHolder(Shared.postgres().uri(fedb.database()), fedb.keyFile());
        try (Connection application = Sql.connect(fedb.embeddedUrl())) {
            execute(application, """
                    CREATE TABLE stay (year int, code text CONFIDENTIAL, ward int, UNIQUE (year, code)) PARTITION BY LIST (year);
                    CREATE TABLE stay_1 PARTITION OF stay (CONSTRAINT own CHECK (ward > 0)) FOR VALUES IN (1);
                    CREATE TABLE stay_2 PARTITION OF stay FOR VALUES IN (2);
                    CREATE TABLE stay_3 (year int, code text CONFIDENTIAL, ward int);
                    INSERT INTO stay VALUES (1, 'x'), (2, 'x');
                    INSERT INTO stay_3 VALUES (3, 'x');
                    ALTER INDEX stay_year_code_key RETAG START;
                    ALTER TABLE stay DETACH PARTITION stay_2;
                    ALTER TABLE stay ATTACH PARTITION stay_3 FOR VALUES IN (3)""");
            execute(application, "ALTER TABLE stay_1 DROP CONSTRAINT own");

            keys.run("rotate tag --url " + fedb.embeddedUrl());
            keys.run("retire tag-1");
            for (int year = 1; year <= 3; year++) {
                assertDuplicate(
                        application,
                        "INSERT INTO stay_%d VALUES (%<d, 'x')".formatted(year),
                        "stay_" + year + "_year_code_key");
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void itLeavesAloneAnotherDatabaseAndAConversion() throws Exception {
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "mistaken");
        KeyHolder keys = new KeyHolder(Shared.postgres().uri(fedb.database()), fedb.keyFile());
        keys.assertRefused("rotate tag --url " + Shared.embedded().embeddedUrl(), "different databases");
        assertThat(keys.run("list")).doesNotContain("tag-2");

        try (Connection application = Sql.connect(fedb.embeddedUrl())) {
            execute(application, "CREATE TABLE busy (a int CONFIDENTIAL UNIQUE, b int)");
            execute(application, "BEGIN");
            execute(application, new Conversion("public", "busy", List.of("b")).statement(Conversion.Step.START, 1));
            execute(application, "COMMIT");
            keys.assertRefused("rotate tag --url " + fedb.embeddedUrl(), "fedb protect is unfinished");
            // The next step of a rotation that was at another table when the conversion began.
            assertFails("55006", () -> execute(application, "ALTER INDEX busy_a_key RETAG START"));
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void anIndexThatIsBuiltInTheSwapKeepsItsTablespace() throws Exception {
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "spaced");
        KeyHolder keys = new KeyHolder(Shared.postgres().uri(fedb.database()), fedb.keyFile());
        try (Connection application = Sql.connect(fedb.embeddedUrl());
                Connection admin = Sql.connect(Shared.postgres().superuserUrl(fedb.database()))) {
            execute(admin, "SET allow_in_place_tablespaces = on");
            execute(admin, "CREATE TABLESPACE apart LOCATION ''");
            try {
                execute(application, "CREATE TABLE spaced (a int CONFIDENTIAL UNIQUE DEFERRABLE)");
                execute(
                        admin,
                        "ALTER INDEX spaced_a_key SET TABLESPACE apart; GRANT CREATE ON TABLESPACE apart TO PUBLIC");
                keys.run("rotate tag --url " + fedb.embeddedUrl());
                assertThat(rows(admin, "SELECT indexname FROM pg_indexes WHERE tablespace = 'apart'"))
                        .containsExactly("spaced_a_key");
            } finally {
                execute(admin, "DROP TABLE IF EXISTS spaced");
                execute(admin, "DROP TABLESPACE apart");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWaitingStatementThatNamesADroppedTagColumnRunsAgain(boolean planned) throws Exception {
        String table = "retagged_" + planned;
        String upsert = "INSERT INTO " + table + " VALUES (?) ON CONFLICT (n) DO NOTHING";
        try (Connection migration = Route.SERVER.connect();
                Connection application = Route.SERVER.connect();
                Connection direct = Route.SERVER.connectDirectly()) {
            execute(migration, "CREATE TABLE " + table + " (n int CONFIDENTIAL UNIQUE)");
            execute(migration, "INSERT INTO " + table + " VALUES (4)");
            if (planned) {
                execute(application, upsert, 4);
            }
            migration.setAutoCommit(false);
            execute(migration, "LOCK " + table);
            Background<Integer> waiting = new Background<>(() -> execute(application, upsert, 4));
            waiting.awaitWaitEvent(direct, "relation");
            execute(migration, "ALTER TABLE " + table + " DROP CONSTRAINT " + table + "_n_key, ADD UNIQUE (n)");
            migration.commit();
            assertThat(waiting.join()).isZero();
        }
    }

    private static void assertDuplicate(Connection connection, String sql, String key) {
        SQLException refusal = assertFails("23505", () -> execute(connection, sql));
        assertThat(refusal.getMessage()).contains('"' + key + '"');
    }
}
