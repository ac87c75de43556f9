package io.fedb.system;

import static io.fedb.system.Migration.confidentialColumns;
import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fedb.sql.ddl.Conversion;
import io.fedb.sql.ddl.Conversion.Step;
import io.fedb.sql.ddl.Retagging;
import io.fedb.sql.syntax.Name;
import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code fedb protect} keeps, refuses and survives. */
class ProtectTest {
    /** All that PostgreSQL knows of the schema {@code kept}, without OIDs and the numbers of domains and tags. */
    private static final String DEFINITIONS = """
            WITH r AS (SELECT c.oid AS id, c.oid::regclass AS name, * FROM pg_class c
                WHERE relnamespace = 'kept'::regnamespace AND c.oid NOT IN (SELECT objid FROM pg_depend WHERE refobjid = 'fedb.fence'::regproc))
            SELECT regexp_replace(line, '(fedb\\.p|fedb_tag_)\\d+', '\\1', 'g') COLLATE "C" FROM r, LATERAL (
                SELECT (name, relkind, relowner, reloptions, relrowsecurity, relreplident,
                    ARRAY(SELECT unnest(coalesce(relacl, acldefault(translate(relkind::text, 'SpvIi', 'srrrr')::"char", relowner)))::text ORDER BY 1),
                    pg_get_expr(relpartbound, id), pg_get_viewdef(id), obj_description(id, 'pg_class'),
                    (SELECT reloptions FROM pg_class WHERE oid = r.reltoastrelid),
                    (SELECT inhparent::regclass FROM pg_inherits WHERE inhrelid = id),
                    (SELECT (pg_get_indexdef(id), indisvalid, indisclustered, indisreplident) FROM pg_index WHERE indexrelid = id),
                    (SELECT (seqtypid, seqstart, seqincrement, seqmax, pg_sequence_last_value(id)) FROM pg_sequence WHERE seqrelid = id))::text
                UNION ALL SELECT (name, attname, atttypid::regtype, atttypmod, attnotnull, attidentity, attgenerated, attstorage,
                    attstattarget, attoptions, attacl, pg_get_expr(adbin, id), col_description(id, attnum),
                    pg_get_serial_sequence(name::text, attname))::text
                FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = id AND adnum = attnum
                WHERE attrelid = id AND attnum > 0 AND NOT attisdropped AND relkind IN ('r', 'p')
                UNION ALL SELECT (name, conname, pg_get_constraintdef(oid), coninhcount, obj_description(oid, 'pg_constraint'))::text
                FROM pg_constraint WHERE conrelid = id AND NOT (conparentid <> 0 AND confrelid::regclass::text LIKE 'kept.event\\_%')
                UNION ALL SELECT (pg_get_triggerdef(oid), tgenabled, obj_description(oid, 'pg_trigger'))::text
                FROM pg_trigger WHERE tgrelid = id AND tgconstraint = 0
                UNION ALL SELECT (name, polname, polcmd, polpermissive, polroles, pg_get_expr(polqual, id),
                    pg_get_expr(polwithcheck, id), obj_description(oid, 'pg_policy'))::text FROM pg_policy WHERE polrelid = id
                UNION ALL SELECT (pg_get_statisticsobjdef(oid), obj_description(oid, 'pg_statistic_ext'))::text
                FROM pg_statistic_ext WHERE stxrelid = id) lines (line) ORDER BY 1""";

    private static final String USES = """
            SELECT * FROM kept."Staff list" ORDER BY id
            INSERT INTO kept."Staff list" (team, "e'mail") VALUES (2, 'c@x') RETURNING *
            INSERT INTO kept."Staff list" (team, "e'mail") VALUES (2, 'A@X') RETURNING id
            INSERT INTO kept."Staff list" (team, "e'mail") VALUES (2, 'nobody') RETURNING id
            INSERT INTO kept."Staff list" (team, "e'mail") VALUES (1, 'd@x') RETURNING id
            INSERT INTO kept."Staff list" (team, "e'mail", boss, pay) VALUES (2, 'd@x', 5, 3) RETURNING id
            INSERT INTO kept.visit VALUES (7, 1) RETURNING day
            UPDATE kept.roster SET team = 2 WHERE id = 5 RETURNING id
            SELECT *, kept.headcount() FROM kept.sizes ORDER BY 1
            SELECT * FROM kept.event ORDER BY id
            INSERT INTO kept.event (day, cost) VALUES (3, 1) RETURNING *
            INSERT INTO kept.event_1 (day, who) VALUES (1, 'ann') ON CONFLICT ON CONSTRAINT event_1_day_who_key DO NOTHING RETURNING id
            INSERT INTO kept.event_2a (day, cost) VALUES (30, 0) RETURNING id
            INSERT INTO kept.remark VALUES (9, 1) RETURNING day
            DELETE FROM kept.event WHERE who = 'ann' RETURNING id
            UPDATE kept.event SET day = 2 WHERE who = 'bob' RETURNING *""";

    private Connection connection;
    private Connection direct;

    @BeforeEach
    void connect() throws SQLException {
        connection = Route.SERVER.connect();
        direct = Route.SERVER.connectDirectly();
    }

    @AfterEach
    void nothingIsLeftBehind() throws SQLException {
        connection.close();
        try (Connection closing = direct) {
            assertThat(rows(closing, """
                    SELECT relname FROM pg_class WHERE relname LIKE '%fedb\\_protect%'
                    UNION SELECT proname FROM pg_proc WHERE proname LIKE 'fedb\\_protect%'
                    UNION SELECT conname FROM pg_constraint WHERE conname LIKE 'fedb\\_protect%' AND contype <> 'n'""")).isEmpty();
        }
    }

    /** The second round starts from tables that have confidential columns, keys and checks already. */
    @Test
    void itLeavesWhatAlterTableWould() throws Exception {
        createKept();
        execute(connection, "ALTER TABLE kept.\"Staff list\" ALTER \"e'mail\" SET CONFIDENTIAL");
        execute(connection, "ALTER TABLE kept.event ALTER who SET CONFIDENTIAL");
        List<String> halfway = rows(direct, DEFINITIONS);
        execute(connection, "ALTER TABLE kept.\"Staff list\" ALTER pay SET CONFIDENTIAL, ALTER seen SET CONFIDENTIAL");
        execute(connection, "ALTER TABLE kept.event ALTER cost SET CONFIDENTIAL");
        List<String> definitions = rows(direct, DEFINITIONS);
        List<String> outcomes = useKept();

        createKept();
        protect(0, "kept.\"Staff list\".\"e'mail\"", "KEPT.event.who");
        assertDefinitions(halfway);
        protect(0, "kept.\"Staff list\".pay", "kept.event.cost", "kept.\"Staff list\".seen", "kept.event.who");
        assertDefinitions(definitions);
        assertThat(useKept()).isEqualTo(outcomes);
    }

    @Test
    void allThatIsInTheWayIsNamedBeforeAnythingChanges() throws SQLException {
        execute(connection, """
                CREATE TABLE blocked (id int PRIMARY KEY, code text UNIQUE, pay int, free int, odd jsonb);
                CREATE TABLE blocking (code text CONSTRAINT by_code REFERENCES blocked (code));
                CREATE VIEW blocking_view AS SELECT pay FROM blocked;
                CREATE VIEW harmless_view AS SELECT id FROM blocked;
                CREATE MATERIALIZED VIEW blocking_ids AS SELECT id FROM blocked;
                CREATE FUNCTION blocking_sum() RETURNS bigint LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT sum(pay) FROM blocked); END';
                CREATE FUNCTION blocking_raise() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.pay = 1; RETURN NEW; END';
                CREATE TRIGGER raises BEFORE INSERT ON blocked FOR EACH ROW EXECUTE FUNCTION blocking_raise();
                CREATE STATISTICS blocking_statistics ON id, pay FROM blocked;
                CREATE PUBLICATION blocking_feed FOR TABLE blocked;
                ALTER TABLE blocked ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY""");
        for (String output : List.of(
                protect(1, "--dry-run", "blocked.code", "blocked.pay"), protect(1, "blocked.code", "blocked.pay"))) {
            assertThat(output)
                    .contains(
                            "foreign key by_code", "view public.blocking_view", "materialized view public.blocking_ids")
                    .contains(
                            "function public.blocking_sum()",
                            "trigger raises",
                            "blocking_statistics",
                            "BYPASSRLS",
                            "blocking_feed");
        }
        execute(connection, """
                DROP MATERIALIZED VIEW blocking_ids;
                DROP PUBLICATION blocking_feed;
                ALTER TABLE blocked NO FORCE ROW LEVEL SECURITY""");
        assertThat(protect(1, "blocked.odd")).contains("\"odd\"", "Nothing was changed");
        assertThat(protect(1, "blocked.missing")).contains("\"missing\"");
        assertThat(protect(1, "missing.pay")).contains("missing", "does not exist");
        assertThat(protect(2, "blocked")).contains("TABLE.COLUMN");
        assertThat(protect(0, "--dry-run", "blocked.free")).contains("Nothing is in the way");
        assertThat(confidentialColumns("blocked")).isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void itWaitsForARotationOfTags() throws SQLException {
        execute(connection, "CREATE TABLE retagged (a int CONFIDENTIAL CONSTRAINT retagged_a UNIQUE, b int)");
        execute(connection, new Retagging(Name.of("public", "retagged_a"), Retagging.Step.START).sql());
        assertThat(protect(1, "retagged.b")).contains("fedb keys rotate tag");
        execute(connection, "DROP TABLE retagged");
    }

    @Test
    void onlyAKeyHolderCanConvert() throws SQLException {
        execute(connection, "CREATE TABLE keyless (a int, b int CONFIDENTIAL)");
        assertThat(protect(0, "--dry-run", "keyless.b")).contains("confidential already");
        for (String sql : List.of(
                "ALTER TABLE keyless ALTER a SET CONFIDENTIAL",
                "ALTER TABLE keyless ALTER b DROP CONFIDENTIAL",
                new Conversion("public", "keyless", List.of("a")).statement(Step.START, 1))) {
            assertFails("42601", () -> execute(direct, sql));
        }
    }

    /** The table has no key, and equal rows. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUNCATE %s; INSERT INTO %1$s VALUES (1, 2)",
                "VACUUM FULL %s",
                "ALTER TABLE %s ADD z int DEFAULT 3",
                "ALTER TABLE %s DISABLE TRIGGER USER; UPDATE %1$s SET n = 0; ALTER TABLE %1$s ENABLE TRIGGER USER"
            })
    void itStartsAgainIfTheCopyIsOutdated(String change) throws SQLException {
        assumeTrue(Shared.LONG || change.contains("TRIGGER"));
        String table = "outdated" + Integer.toHexString(change.hashCode());
        Conversion conversion = halfCopied(table);
        execute(direct, change.formatted(table));
        assertFails(Conversion.OUTDATED, () -> take(conversion, Step.COPY));
        List<String> before = rows(direct, "SELECT * FROM " + table + " ORDER BY 1, 2");
        assertThat(protect(0, table + ".n")).contains("Starting again");
        assertThat(rows(connection, "SELECT * FROM " + table + " ORDER BY 1, 2"))
                .isEqualTo(before);
        assertThat(confidentialColumns(table)).containsExactly("n");
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void itFollowsWritesGrantsAndCollectionsUpToTheSwap() throws Exception {
        Conversion conversion = halfCopied("followed");
        String shuffle = """
                UPDATE followed SET n = n + 1 WHERE k % 3 = 0; DELETE FROM followed WHERE n % 11 = 0;
                SET session_replication_role = replica; INSERT INTO followed VALUES (5, 5), (5, 5)""";
        try (Connection superuser = Sql.connect(Shared.postgres().superuserUrl("served"))) {
            for (Step due = due(conversion); due != Step.SWAP; due = due(conversion)) {
                execute(superuser, shuffle);
                // Frees places for other rows.
                execute(superuser, "VACUUM followed");
                take(conversion, due);
            }
            assertThat(Ran.on(Shared.served(), "collect").output()).containsIgnoringCase("freed");
            execute(superuser, shuffle);
        }
        execute(direct, "GRANT SELECT ON followed TO pg_monitor; CREATE VIEW followed_keys AS SELECT k FROM followed");
        List<String> before = rows(direct, "SELECT * FROM followed ORDER BY 1, 2");
        take(conversion, Step.SWAP);
        assertThat(rows(connection, "SELECT * FROM followed ORDER BY 1, 2")).isEqualTo(before);
        assertThat(row(
                        direct,
                        "SELECT count(*), has_table_privilege('pg_monitor', 'followed', 'SELECT') FROM followed_keys"))
                .isEqualTo(before.size() + "|t");
        assertThat(protect(0, "followed.n")).contains("Resuming");
    }

    @Test
    void aCopyThatLacksARowIsNeverSwappedIn() throws SQLException {
        Conversion conversion = halfCopied("lacking");
        execute(direct, "DELETE FROM lacking WHERE k = 1");
        execute(direct, "DELETE FROM " + conversion.progressTable().replace("progress", "log"));
        assertThat(protect(0, "lacking.n")).contains("changes that no trigger saw");
        assertThat(row(connection, "SELECT count(*), min(n) FROM lacking WHERE k = 1"))
                .isEqualTo("0|null");
    }

    @Test
    void norIsOneWithAnotherValue() throws SQLException {
        Conversion conversion = halfCopied("differing");
        String shadow =
                conversion.progressTable().replace("progress", row(direct, "SELECT 'differing'::regclass::oid"));
        execute(direct, "UPDATE " + shadow + " SET k = 3 - k WHERE k IN (1, 2)");
        assertThat(protect(1, "differing.n")).contains("has other values", "No data is lost");
        protect(0, "--abandon", "differing.n");
        assertThat(confidentialColumns("differing")).isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void valuesSurviveWhateverTheSessionWouldPrint() throws SQLException {
        execute(direct, """
                CREATE TABLE exact AS SELECT * FROM (VALUES
                    (1, 'NaN'::numeric, ''::bpchar, '-0'::float8, 1e-45::real, '-infinity'::date, '24:00'::time, ARRAY[0.1::float8 + 0.2, NULL],
                        point(pi(), 1e-300), 'a<b/>'::xml, '{"a": 1,  "a": 2}'::json, '-1 year 2 days -3 s'::interval, 1.10::money, 'b  '::bpchar),
                    (2, 1e-400 + 1e300, 'ü𝄞  ', 5e-324, '-inf', '4713-01-01 BC', '00:00:00.000001', '{}', NULL, '', 'null', '0', 0::money, ''),
                    (3, 1.500, NULL, 0.1::float8 + 0.2, 'NaN', '5874897-12-31', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                ) given (id, a, b, c, d, e, f, floats, place, page, doc, span, price, padded)""");
        List<String> before = rows(direct, "TABLE exact ORDER BY id");
        execute(connection, "SET extra_float_digits = -3; SET array_nulls = off; SET xmloption = document");
        execute(connection, "SET IntervalStyle = sql_standard");
        Conversion conversion = new Conversion("public", "exact", List.of("a", "b", "c", "d", "e", "f"));
        take(conversion, Step.START);
        takeUntil(conversion, Step.FINISH);
        take(conversion, Step.FINISH);
        execute(connection, "RESET ALL");
        assertThat(rows(connection, "TABLE exact ORDER BY id")).isEqualTo(before);
    }

    /** Neither GRANT nor REVOKE waits for the swap's lock. */
    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void aPrivilegeThatIsRevokedDuringTheSwapStaysRevoked() throws Exception {
        Conversion conversion = halfCopied("revoked");
        execute(direct, "GRANT SELECT ON revoked TO pg_monitor");
        takeUntil(conversion, Step.SWAP);
        try (Connection superuser = Sql.connect(Shared.postgres().superuserUrl("served"))) {
            execute(superuser, """
                    CREATE FUNCTION pause_swap() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
                        IF current_query() LIKE '%DROP COLUMN fedb_source_row' THEN PERFORM pg_advisory_xact_lock(21); END IF;
                    END $$;
                    CREATE EVENT TRIGGER pause_swap ON ddl_command_start EXECUTE FUNCTION pause_swap();
                    SELECT pg_advisory_lock(21)""");
            try {
                Background<SQLException> swap =
                        new Background<>(() -> assertFails("40001", () -> take(conversion, Step.SWAP)));
                Sql.await(
                        "the swap pauses",
                        () -> !rows(direct, "SELECT FROM pg_locks WHERE objid = 21 AND NOT granted")
                                .isEmpty());
                execute(superuser, "REVOKE SELECT ON revoked FROM pg_monitor; SELECT pg_advisory_unlock(21)");
                swap.join();
            } finally {
                execute(superuser, "DROP FUNCTION pause_swap CASCADE");
            }
        }
        protect(0, "revoked.n");
        assertThat(row(direct, "SELECT has_table_privilege('pg_monitor', 'revoked', 'SELECT')"))
                .isEqualTo("f");
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void itOutlivesACrashOfTheServerAndOfPostgres() throws Exception {
        try (LocalPostgres postgres = LocalPostgres.start();
                LocalFedb fedb = LocalFedb.init(postgres, "crashed").serve(Shared.QUICK_START)) {
            connection.close();
            connection = Sql.connect(fedb.url());
            execute(connection, "CREATE TABLE crashed AS SELECT i AS k, i * 7 AS n FROM generate_series(1, 2000) i");
            Conversion conversion = new Conversion("public", "crashed", List.of("n"));
            for (Step step : List.of(Step.START, Step.WATCH, Step.COPY)) {
                take(conversion, step);
            }
            execute(connection, "UPDATE crashed SET k = -k, n = -n WHERE k % 2 = 0");
            execute(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ");
            execute(connection, conversion.statement(Step.COPY, 4));
            fedb.kill();
            postgres.crash();
            postgres.restart();
            fedb.serve(Shared.QUICK_START);

            assertThat(Ran.fedb("protect", "--url", fedb.url(), "crashed.n").exitedWith(0))
                    .contains("Resuming")
                    .doesNotContain("Starting again");
            try (Connection after = Sql.connect(fedb.url())) {
                assertThat(row(after, "SELECT count(*), sum(k) FROM crashed WHERE n = k * 7"))
                        .isEqualTo("2000|-1000");
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void itCanBeAbandonedEvenAfterItsTableIsDropped() throws SQLException {
        halfCopied("given_up");
        assertThat(protect(1, "given_up.k")).contains("other columns", "--abandon");
        assertThat(protect(0, "--abandon", "given_up.k")).contains("The table is as it was");
        assertThat(row(direct, "INSERT INTO given_up VALUES (1, 2) RETURNING n"))
                .isEqualTo("2");
        halfCopied("dropped_meanwhile");
        execute(connection, "DROP TABLE dropped_meanwhile");
        protect(0, "--abandon", "dropped_meanwhile.n");
    }

    @Test
    void theSwapGivesWayToALongTransactionAndFencesOffOlderSnapshots() throws Exception {
        Conversion conversion = halfCopied("contended");
        takeUntil(conversion, Step.SWAP);
        try (Connection holder = Route.SERVER.connect();
                Connection dump = Route.SERVER.connectDirectly()) {
            holder.setAutoCommit(false);
            execute(holder, "INSERT INTO contended VALUES (-1, 1)");
            execute(connection, "SET lock_timeout = 50");
            take(conversion, Step.SWAP);
            assertThat(due(conversion)).isEqualTo(Step.SWAP);
            holder.commit();

            execute(dump, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT 1");
            execute(connection, "RESET lock_timeout");
            takeUntil(conversion, Step.FINISH);
            assertFails("26000", () -> row(dump, "SELECT count(*) FROM contended WHERE k = -1"));
        }
        take(conversion, Step.FINISH);
        assertThat(row(connection, "SELECT n FROM contended WHERE k = -1")).isEqualTo("1");
    }

    /** Has copied the first pages of a table, one step at a time. */
    private Conversion halfCopied(String table) throws SQLException {
        execute(
                connection,
                "CREATE TABLE " + table + " AS SELECT i / 2 AS k, i / 2 * 7 AS n FROM generate_series(1, 800) i");
        Conversion conversion = new Conversion("public", table, List.of("n"));
        for (Step step : List.of(Step.START, Step.WATCH, Step.COPY)) {
            take(conversion, step);
        }
        assertThat(due(conversion)).isEqualTo(Step.COPY);
        return conversion;
    }

    private void takeUntil(Conversion conversion, Step last) throws SQLException {
        for (Step due = due(conversion); due != last; due = due(conversion)) {
            take(conversion, due);
        }
    }

    private void take(Conversion conversion, Step step) throws SQLException {
        execute(connection, "BEGIN" + (step.needsOneSnapshot() ? " ISOLATION LEVEL REPEATABLE READ" : ""));
        try {
            execute(connection, conversion.statement(step, 4));
        } finally {
            execute(connection, "COMMIT");
        }
    }

    private Step due(Conversion conversion) throws SQLException {
        return Step.valueOf(row(direct, "SELECT step FROM " + conversion.progressTable()));
    }

    private void createKept() throws IOException, SQLException {
        try (InputStream script = ProtectTest.class.getResourceAsStream("/statements/belongings.sql")) {
            for (String sql : new String(script.readAllBytes(), UTF_8).lines().toList()) {
                execute(direct, sql);
            }
        }
    }

    /** Shows only the differences. */
    private void assertDefinitions(List<String> expected) throws SQLException {
        List<String> surplus = new ArrayList<>(rows(direct, DEFINITIONS));
        List<String> missing = new ArrayList<>(expected);
        missing.removeIf(surplus::remove);
        assertThat(surplus).as("in the place of %s", missing).isEmpty();
        assertThat(missing).isEmpty();
    }

    /** Also drops the schema. */
    private List<String> useKept() throws SQLException {
        List<String> outcomes = new ArrayList<>();
        for (String sql : USES.lines().toList()) {
            try {
                outcomes.addAll(rows(connection, sql));
            } catch (SQLException e) {
                assertThat(e.getSQLState()).as("%s", e).startsWith("23");
                outcomes.add(e.getSQLState());
            }
        }
        execute(connection, "DROP SCHEMA kept CASCADE");
        return outcomes;
    }

    private static String protect(int status, String... arguments) {
        return Ran.fedb(Stream.concat(Stream.of("protect", "--url", Route.SERVER.url()), Stream.of(arguments))
                        .toArray())
                .exitedWith(status);
    }
}
