package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Routines, triggers, policies and the like work on the plain columns of confidential tables, and only on those. */
class PlainCodeTest {
    private static final Secret SECRET = Secret.word("neverinanyroutine");

    private final Watched watched = Watched.get();

    @BeforeAll
    static void createTables() {
        Watched.get().twin().setUp("""
                CREATE TABLE patient (id int PRIMARY KEY, ward int, edits int DEFAULT 0, bed int,
                    illness text CONFIDENTIAL, fee int CONFIDENTIAL, UNIQUE (bed, illness));
                CREATE TABLE journal (patient int, illness text);
                INSERT INTO patient (id, ward, illness, fee) VALUES (1, 1, 'flu', 5), (2, 1, 'gout', 7), (3, 2, 'flu', 9);
                CREATE FUNCTION count_edit() RETURNS trigger LANGUAGE plpgsql AS $$
                    BEGIN NEW.edits := OLD.edits + 1; RETURN NEW; END $$;
                CREATE TRIGGER count_edit BEFORE UPDATE ON patient FOR EACH ROW EXECUTE FUNCTION count_edit();
                CREATE FUNCTION log_edit() RETURNS trigger LANGUAGE plpgsql AS $$
                    BEGIN INSERT INTO journal VALUES (OLD.id, TG_OP); RETURN coalesce(NEW, OLD); END $$;
                CREATE TRIGGER log_edit AFTER UPDATE OF fee OR DELETE ON patient FOR EACH ROW
                    WHEN (OLD.ward = 1) EXECUTE FUNCTION log_edit();
                CREATE FUNCTION beds(w int) RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM patient p WHERE p.ward = w';
                CREATE PROCEDURE transfer(who int) LANGUAGE plpgsql AS $$
                    BEGIN
                        UPDATE patient SET ward = ward * 2 WHERE id = who; -- whatever the illness
                        IF NOT FOUND THEN RAISE 'cannot update patient %', who; END IF;
                    END $$;
                CREATE VIEW charted AS SELECT id FROM patient JOIN journal ON patient = id WHERE ward IN (SELECT 1);
                CREATE VIEW wards AS SELECT DISTINCT ward FROM patient;
                CREATE FUNCTION doubled(fees int) RETURNS int LANGUAGE sql AS 'SELECT fees * 2';
                CREATE VIEW fees AS SELECT fee FROM patient;
                CREATE FUNCTION charts(patient int) RETURNS SETOF text LANGUAGE sql
                    AS 'SELECT illness FROM journal WHERE patient = $1'""");
    }

    @AfterEach
    void nothingLeaked() {
        watched.assertNotSent(SECRET);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE patient SET fee = fee + 1 WHERE illness = 'flu' RETURNING edits; SELECT charts(1)",
                "DELETE FROM patient WHERE fee > 6",
                "CALL transfer(1); SELECT beds(2), doubled(id), fee FROM patient",
                "DO $$ BEGIN DELETE FROM patient WHERE ward = 1 AND id IN (SELECT 2); END $$",
                "DO $$ BEGIN INSERT INTO journal (patient, illness) VALUES (7, 'patient'); END $$",
                "DO $$ BEGIN INSERT INTO journal SELECT id, 'x' FROM patient ON CONFLICT DO NOTHING; END $$",
                "DO $$ BEGIN DELETE FROM journal USING (SELECT id FROM (patient JOIN pg_am ON (true)) WHERE ward = 2) few; END $$",
                "CREATE VIEW low AS SELECT id, ward, bed FROM patient WHERE ward < 5 WITH CHECK OPTION; UPDATE low SET ward = 4",
                "CREATE VIEW costs AS SELECT edits, ward, fee FROM patient; ALTER TABLE patient ALTER fee SET DEFAULT 1; UPDATE costs SET fee = DEFAULT",
                "PREPARE move (int) AS UPDATE patient SET ward = 9 WHERE id = $1; EXECUTE move (2); DEALLOCATE move",
                "DECLARE c CURSOR FOR SELECT id, ward FROM patient ORDER BY id; FETCH 2 FROM c",
                "CREATE MATERIALIZED VIEW census AS SELECT ward, count(*) FROM patient GROUP BY 1; TABLE census",
                "CREATE FUNCTION top() RETURNS int RETURN (SELECT max(ward) FROM patient); SELECT top()",
                "CREATE POLICY own ON patient AS RESTRICTIVE USING (EXISTS (SELECT * FROM journal)) WITH CHECK (ward > 0)",
                "CREATE VIEW census AS SELECT DISTINCT ward FROM patient; TABLE census",
                """
                DO $$ <<top>> DECLARE n int := 1; r record; few CURSOR (most int) FOR SELECT id FROM patient WHERE id < most;
                BEGIN
                    FOR k IN 1..2 LOOP UPDATE public.patient p SET ward = p.ward + k + top.n WHERE id NOT BETWEEN n AND 2; END LOOP;
                    FOR r IN SELECT id, count(*) OVER (PARTITION BY ward ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) seen
                        FROM patient, pg_am ORDER BY seen, 1 LOOP DELETE FROM patient WHERE id = r.id + 9; END LOOP;
                    IF NOT EXISTS (SELECT 1 FROM patient) THEN RAISE 'none' USING errcode = '22000', hint = 'add one'; END IF;
                    WITH a AS (SELECT 1 AS x), b (y) AS (SELECT x FROM a)
                    UPDATE patient SET ward = y + z + extract(year FROM timestamp with time zone '2020-02-02') + value::int
                    FROM b, (VALUES (1)) v (z), json_each_text('{"a": 1}') WHERE make_interval(days => id) < interval '2 days';
                EXCEPTION WHEN unique_violation OR others THEN UPDATE patient SET ward = 1 / 0 WHERE found;
                END $$""",
                """
                CREATE FUNCTION near(IN low int, OUT total bigint) LANGUAGE plpgsql AS $$
                BEGIN SELECT count(*) INTO total FROM patient WHERE ward >= low OR total > 0; END $$; SELECT near(2);
                CREATE POLICY two ON patient FOR UPDATE TO app, pg_monitor USING (ward > 0) WITH CHECK (patient.id > 0)"""
            })
    void plainCodeMatchesTheTwin(String sql) {
        watched.twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run(sql);
            session.run("TABLE patient; TABLE journal; TABLE charted; TABLE wards");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DO $$ BEGIN PERFORM FROM journal, patient p WHERE p.illness = 'SECRET'; END $$",
                "DO $$ BEGIN INSERT INTO patient VALUES (9, 9, 9, 9, 'SECRET'); END $$",
                "DO $$ BEGIN PERFORM FROM patient p WHERE p::text LIKE '%SECRET%'; END $$",
                "DO $$ BEGIN PERFORM FROM patient p (a, b, c, d, e) WHERE e = 'SECRET'; END $$",
                "DO $$ BEGIN PERFORM FROM (SELECT * FROM patient) p (a, b, c, d, e) WHERE e = 'SECRET'; END $$",
                "DO $$ BEGIN PERFORM FROM (TABLE patient) p (a, b, c, d, e) WHERE e = 'SECRET'; END $$",
                "DO $$ BEGIN PERFORM FROM (patient CROSS JOIN pg_am) j (a, b, c, d, e) WHERE e::text = 'SECRET'; END $$",
                "DO $$ BEGIN PERFORM FROM ((SELECT FROM journal) a JOIN (patient CROSS JOIN pg_am) ON (true)) AS j WHERE j::text = 'SECRET'; END $$",
                "DO $$ BEGIN EXECUTE format('UPDATE %I SET illness = %L', 'patient', 'SECRET'); END $$",
                "DO $$ DECLARE r patient := ROW(9, 9, 9, 9, 'SECRET'); BEGIN END $$",
                "DO $$ BEGIN UPDATE patient SET bed = 1; END $$",
                "DO $$ BEGIN ALTER TABLE patient RENAME TO client; END $$",
                "CREATE FUNCTION f(p patient) RETURNS int RETURN 1",
                "CREATE FUNCTION f() RETURNS SETOF record LANGUAGE sql AS 'SELECT p.* FROM patient p'",
                "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.ward := NEW.fee; RETURN NEW; END';"
                        + " CREATE TRIGGER f BEFORE INSERT ON patient FOR EACH ROW EXECUTE FUNCTION f()",
                "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM to_jsonb(NEW); RETURN NEW; END';"
                        + " CREATE TRIGGER f AFTER INSERT ON patient FOR EACH ROW EXECUTE FUNCTION f()",
                "CREATE TRIGGER f AFTER UPDATE ON patient FOR EACH ROW WHEN (OLD.* <> NEW.*) EXECUTE FUNCTION log_edit()",
                "CREATE TRIGGER f AFTER INSERT ON patient REFERENCING NEW TABLE AS t EXECUTE FUNCTION log_edit()",
                "CREATE POLICY f ON patient USING (patient::text LIKE '%SECRET%')",
                "CREATE POLICY f ON journal USING (EXISTS (SELECT FROM patient WHERE fee::text = 'SECRET'))",
                "PREPARE f AS UPDATE patient SET bed = 1"
            })
    void codeThatMayReachValuesIsRefused(String sql) throws SQLException {
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED))) {
            connection.setAutoCommit(false);
            assertThat(assertFails("0A000", () -> execute(connection, sql.replace("SECRET", SECRET.text())))
                            .getMessage())
                    .contains("confidential");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DO $$ BEGIN UPDATE patient SET ilness = 'SECRET'; END $$",
                "DO $$ BEGIN UPDATE patient SET ward = 1, name = 'SECRET'; END $$",
                "DO $$ BEGIN DELETE FROM patient p WHERE lower(p.ilness) LIKE 'SECRET'; END $$",
                "DO $$ BEGIN IF EXISTS (SELECT FROM patient WHERE 'SECRET' IN (id, journal)) THEN RETURN; END IF; END $$",
                "DO $$ DECLARE v text := 'SECRET'; BEGIN UPDATE patient SET ilness = v; END $$",
                "CREATE PROCEDURE f(v text) LANGUAGE plpgsql AS 'BEGIN UPDATE patient SET ilness = v; END'",
                "CREATE FUNCTION f() RETURNS int RETURN (SELECT id FROM patient WHERE ilness = 'SECRET')",
                "CREATE POLICY f ON patient TO app USING (ilness = 'SECRET')",
                "CREATE TRIGGER f AFTER UPDATE ON patient FOR EACH ROW WHEN (NEW.ilness = 'SECRET') EXECUTE FUNCTION log_edit()",
                "CREATE VIEW ids AS SELECT id FROM patient; DO $$ BEGIN PERFORM FROM ids i WHERE i.illness = 'SECRET'; END $$",
                "CREATE INDEX ON patient (id) WHERE ilness = 'SECRET'",
                "ALTER TABLE patient ALTER ward TYPE text USING ilness || 'SECRET'",
                "ALTER TABLE patient ADD g boolean GENERATED ALWAYS AS (ilness = 'SECRET') STORED",
                "ALTER TABLE patient ADD EXCLUDE (id WITH =) WHERE (ilness = 'SECRET')"
            })
    void aMisspeltColumnSendsNothing(String sql) throws SQLException {
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED))) {
            connection.setAutoCommit(false);
            assertFails("42703", () -> execute(connection, sql.replace("SECRET", SECRET.text())));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"extended", "simple"})
    void aColumnAddedWithoutFedbIsIndexedConcurrently(String mode) throws SQLException {
        String index = "CREATE INDEX CONCURRENTLY widened_open ON widened (id) WHERE %s = '%s'";
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED) + "&preferQueryMode=" + mode);
                Connection superuser = watched.superuser(Route.EMBEDDED)) {
            execute(connection, "CREATE TABLE widened (id int, illness text CONFIDENTIAL)");
            try {
                execute(superuser, "ALTER TABLE widened ADD state text");
                assertFails("42703", () -> execute(connection, index.formatted("ilness", SECRET.text())));
                execute(connection, index.formatted("state", "open"));
                assertThat(rows(superuser, "SELECT indisvalid FROM pg_index WHERE indrelid = 'widened'::regclass"))
                        .containsExactly("t");
            } finally {
                execute(connection, "DROP TABLE widened");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            VIEW past AS SELECT id, bed FROM patient                                          | UPDATE past SET bed = 1
            VIEW past AS SELECT DISTINCT to_jsonb(p) FROM patient p                           | TABLE past
            FUNCTION past() RETURNS bigint RETURN (SELECT sum(fee) FROM patient)              | SELECT past()
            FUNCTION past() RETURNS int LANGUAGE sql AS $$SELECT fee FROM public.fees$$       | SELECT past()
            FUNCTION past() RETURNS json LANGUAGE sql AS $$SELECT to_json(p) FROM patient p$$ | SELECT past()
            FUNCTION past() RETURNS record LANGUAGE sql AS $$SELECT * FROM journal, patient$$   | SELECT past()
            """)
    void whatWasMadeWithoutFedbIsFound(String definition, String use) throws Exception {
        try (Connection superuser = watched.superuser(Route.EMBEDDED)) {
            execute(superuser, "CREATE " + definition);
            try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED))) {
                assertFails("0A000", () -> execute(connection, use));
            } finally {
                execute(superuser, "DROP " + definition.substring(0, definition.indexOf(' ')) + " past");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER TABLE capped ADD CHECK (fee < cap) | CREATE TRIGGER t BEFORE INSERT ON capped FOR EACH ROW EXECUTE FUNCTION no_cap()
            CREATE TRIGGER t BEFORE INSERT ON capped FOR EACH ROW EXECUTE FUNCTION no_cap() | ALTER TABLE capped ADD CHECK (fee < cap)
            CREATE TRIGGER t BEFORE INSERT ON capped FOR EACH ROW EXECUTE FUNCTION no_cap() | ALTER TABLE capped ADD UNIQUE (fee, cap)
            CREATE TRIGGER t BEFORE INSERT ON capped FOR EACH ROW EXECUTE FUNCTION no_cap() | ALTER TABLE capped RENAME fee TO spare
            CREATE PROCEDURE p() LANGUAGE sql AS $$UPDATE capped SET cap = 0$$              | ALTER TABLE capped ADD CHECK (fee < cap)
            """)
    void codeAndARuleThatItWouldEscapeAreRefusedInEitherOrder(String first, String second) throws SQLException {
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED))) {
            connection.setAutoCommit(false);
            execute(connection, """
                    CREATE TABLE capped (cap int, fee int CONFIDENTIAL);
                    CREATE FUNCTION no_cap() RETURNS trigger LANGUAGE plpgsql AS $$ DECLARE spare int := 0;
                    BEGIN NEW.cap := spare; RETURN CASE WHEN TG_OP = 'DELETE' THEN OLD ELSE NEW END; END $$""");
            execute(connection, first);
            assertThat(assertFails("0A000", () -> execute(connection, second)).getMessage())
                    .contains("CHECK");
        }
    }

    /** The driver judges new code, and fedb.computing the code that is already there. They must agree. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "PERFORM DISTINCT g FROM patient g",
                "PERFORM g FROM patient g",
                "PERFORM patient FROM patient",
                "SELECT DISTINCT g INTO r FROM patient g",
                "SELECT 'row ' || g INTO r FROM patient g",
                "SELECT id, g, id INTO r FROM patient g",
                "SELECT id, g AS whole INTO r FROM patient AS g",
                "SELECT id, patient INTO r FROM patient",
                "SELECT id, patient FROM patient INTO r",
                "SELECT format('%s %s', patient, id) INTO r FROM patient",
                "SELECT patient::text INTO r FROM patient",
                "SELECT abs(abs(id)), extract(day FROM now()), patient INTO r FROM patient",
                "SELECT g.to_json INTO r FROM patient g",
                "SELECT patient.concat INTO r FROM patient",
                "SELECT ARRAY[g] INTO r FROM patient g",
                "SELECT CASE WHEN id > 0 THEN g END INTO r FROM patient g",
                "SELECT id INTO r FROM patient g ORDER BY g",
                "SELECT id INTO r FROM patient ORDER BY patient DESC",
                "SELECT count(*) INTO r FROM patient a, patient b WHERE a < b",
                "SELECT to_json(\"G\") INTO r FROM patient \"G\"",
                "SELECT DISTINCT ON (id) * INTO r FROM patient",
                "SELECT * INTO r FROM ONLY (patient)",
                "DELETE FROM patient g RETURNING g INTO r",
                "UPDATE patient SET id = 1 RETURNING patient INTO r",
                "UPDATE patient SET id = 1 RETURNING * INTO r",
                "INSERT INTO patient VALUES (1, 5)"
            })
    void bothChecksFindCodeThatTakesWholeRows(String statement) throws SQLException {
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED))) {
            connection.setAutoCommit(false);
            assertFails("0A000", () -> execute(connection, "DO " + body(statement)));
        }
        assertThat(isFoundInTheDatabase(statement)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) INTO r FROM (SELECT 1 WHERE true) one, patient p WHERE p.ward > 0",
                "SELECT id, ward INTO r FROM pg_am, patient ORDER BY patient.id, ward",
                "PERFORM 1 WHERE 1 IN (SELECT id FROM pg_am, patient WHERE ward = 1)",
                "SELECT p.id INTO r FROM patient p, pg_am a WHERE p.id = 1 FOR UPDATE OF a, p",
                "SELECT id, patient INTO r FROM patient JOIN journal ON patient = id WHERE patient > 0 ORDER BY patient",
                "PERFORM 1 FROM patient p; PERFORM 1 FROM pg_am p WHERE p.oid > 0",
                "IF true THEN LOCK pg_am, patient; END IF"
            })
    void codeOnPlainColumnsIsNotTakenForMore(String statement) throws SQLException {
        assertThat(isFoundInTheDatabase(statement)).isFalse();
    }

    @Test
    void aConversionNamesTheCodeThatWouldGiveFids() throws SQLException {
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED))) {
            connection.setAutoCommit(false);
            execute(connection, """
                    CREATE TABLE guest (id int, tip int);
                    CREATE FUNCTION greet() RETURNS SETOF text LANGUAGE sql AS $$SELECT 'row ' || g FROM guest g$$""");
            assertThat(assertFails("0A000", () -> execute(connection, "ALTER TABLE guest ALTER tip SET CONFIDENTIAL"))
                            .getMessage())
                    .contains("greet");
        }
    }

    @Test
    void rowSecurityBindsProbesTailsAndWritesThatReadFirst() {
        watched.twin().setUp("""
                CREATE TABLE invoice (id int PRIMARY KEY, tenant int, due int CONFIDENTIAL, ref text CONFIDENTIAL UNIQUE);
                CREATE INDEX ON invoice (due);
                INSERT INTO invoice VALUES (1, 1, 10, 'a'), (2, 2, 0, 'b'), (3, 1, 30, 'c'), (4, 2, 40, 'd');
                CREATE POLICY tenants ON invoice USING (tenant = current_setting('app.tenant')::int);
                ALTER TABLE invoice ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY""");
        watched.twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("""
                    SET LOCAL app.tenant = 1;
                    SELECT id FROM invoice WHERE 100 / due > 1; SELECT sum(due) FROM invoice;
                    SELECT id FROM invoice ORDER BY due DESC LIMIT 1; SELECT id FROM invoice WHERE ref = 'd';
                    UPDATE invoice SET due = due + 1; DELETE FROM invoice WHERE due > 20;
                    SET LOCAL app.tenant = 2; TABLE invoice""");
            session.fails("UPDATE invoice SET tenant = 1, due = due + 1");
        });
    }

    @Test
    void aDeleteThatWouldLockUnderOtherPoliciesIsRefused() throws SQLException {
        try (Connection connection = Sql.connect(watched.url(Route.EMBEDDED))) {
            connection.setAutoCommit(false);
            execute(connection, """
                    CREATE TABLE memo (tenant int, body text CONFIDENTIAL); INSERT INTO memo VALUES (1, 'a'), (1, 'b');
                    CREATE POLICY reads ON memo FOR SELECT USING (true);
                    CREATE POLICY updates ON memo FOR UPDATE USING (tenant = 1);
                    CREATE POLICY deletes ON memo FOR DELETE USING (tenant = 1);
                    ALTER TABLE memo ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY""");
            assertThat(rows(connection, "DELETE FROM memo WHERE body = 'a' RETURNING body"))
                    .containsExactly("a");
            execute(connection, "DROP POLICY updates ON memo");
            assertFails("0A000", () -> rows(connection, "DELETE FROM memo WHERE body = 'b' RETURNING body"));
        }
    }

    private boolean isFoundInTheDatabase(String statement) throws SQLException {
        try (Connection superuser = watched.superuser(Route.EMBEDDED)) {
            superuser.setAutoCommit(false);
            execute(superuser, "CREATE PROCEDURE past() LANGUAGE plpgsql AS " + body(statement));
            return rows(superuser, "SELECT * FROM fedb.computing()").contains("past");
        }
    }

    private static String body(String statement) {
        return "$$ DECLARE r record; BEGIN " + statement + "; END $$";
    }
}
