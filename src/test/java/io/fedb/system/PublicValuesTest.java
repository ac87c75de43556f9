package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** What PostgreSQL and the enclave each get of an OPTIONAL column's values. */
class PublicValuesTest {
    private static final Secret SECRET = Secret.word("whereSheLives");

    private static Tap tap;
    private static String url;
    private static Connection connection;

    @BeforeAll
    static void start() throws IOException, SQLException {
        tap = Tap.recording(Shared.postgres().port());
        url = tap.divert(LocalFedb.init(Shared.postgres(), "public_values").embeddedUrl());
        connection = Sql.connect(url);
        execute(connection, """
                CREATE TABLE spot (id int PRIMARY KEY, near boolean, label text, place text CONFIDENTIAL OPTIONAL UNIQUE,
                    street text CONFIDENTIAL OPTIONAL, owner text CONFIDENTIAL);
                CREATE INDEX ON spot (street);
                CREATE TABLE flat (label text)""");
        execute(
                connection,
                "INSERT INTO spot VALUES (1, true, 'a', ?, ?, ?)",
                SECRET.text(),
                SECRET.text(),
                SECRET.text());
        execute(connection, "INSERT INTO spot VALUES (2, false, 'b', fedb.public('park'), fedb.public('lane'), 'Bo')");
    }

    @AfterAll
    static void stop() throws IOException, SQLException {
        connection.close();
        tap.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&preferQueryMode=simple", "&reWriteBatchedInserts=true&prepareThreshold=-1"})
    void onlyATrueFlagShowsAValue(String properties) throws SQLException {
        List<Secret> secrets = Secret.ofEachType(properties.length());
        try (Connection own = Sql.connect(url + properties)) {
            own.setAutoCommit(false);
            for (Secret secret : secrets) {
                execute(own, "CREATE TABLE flagged (id int, v " + secret.type() + " CONFIDENTIAL OPTIONAL)");
                for (List<Boolean> flags : List.of(Arrays.asList(false, null), List.of(false, true))) {
                    tap.drain();
                    try (PreparedStatement insert =
                            own.prepareStatement("INSERT INTO flagged VALUES (1, fedb.public(?, ?))")) {
                        for (Boolean flag : flags) {
                            insert.setObject(1, secret.text(), Types.OTHER);
                            insert.setObject(2, flag, Types.BOOLEAN);
                            insert.addBatch();
                        }
                        insert.executeBatch();
                    }
                    assertThat(Secret.foundIn(tap.drain(), List.of(secret)))
                            .as("%s with %s", secret, flags)
                            .hasSize(Boolean.TRUE.equals(flags.get(1)) ? 1 : 0);
                }
                assertThat(rows(own, "SELECT fedb.is_public(v) FROM flagged WHERE v = " + secret.literal()))
                        .containsExactlyInAnyOrder("f", "f", "f", "t");
                own.rollback();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE spot SET street = fedb.public('SECRET', false)",
                "UPDATE spot SET street = fedb.public(label || 'SECRET', 1 > 2)",
                "UPDATE spot SET street = fedb.public('x', 'SECRET' = 'a')",
                "UPDATE spot SET street = fedb.public('x', 'on'); UPDATE spot SET street = fedb.public('SECRET', '  OFF ')",
                "INSERT INTO spot (id, street) SELECT id + 10, fedb.public('x', 'SECRET' = 'a') FROM spot",
                "UPDATE spot SET street = fedb.public(street, fedb.is_public(street))",
                "INSERT INTO spot (id, street) SELECT id + 10, fedb.public('SECRET', 'no') FROM spot",
                "INSERT INTO spot (id, street) SELECT n, fedb.public(v, f) FROM (VALUES (8, 'SECRET', false), (9, 'x', true)) s (n, v, f)",
                "INSERT INTO spot (id, street) VALUES (2, fedb.public('SECRET', NULL)) ON CONFLICT (id) DO UPDATE SET street = excluded.street",
                "SELECT * FROM spot WHERE street BETWEEN fedb.public('a') AND 'SECRET' OR place = 'SECRET' ORDER BY street LIMIT 1"
            })
    void keepsTheSecret(String statement) throws SQLException {
        connection.setAutoCommit(false);
        try {
            tap.drain();
            execute(connection, statement.replace("SECRET", SECRET.text()));
            assertThat(Secret.foundIn(tap.drain(), List.of(SECRET))).isEmpty();
        } finally {
            connection.rollback();
            connection.setAutoCommit(true);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE spot SET street = fedb.public(street)",
                "UPDATE spot SET street = fedb.public(upper(owner), true)",
                "UPDATE spot SET street = fedb.public(place, fedb.is_public(street))",
                "UPDATE spot SET street = fedb.public(label, owner = 'SECRET')",
                "UPDATE spot SET street = fedb.public('SECRET', near)",
                "UPDATE spot SET street = fedb.public((SELECT label FROM spot WHERE owner = 'SECRET'), true)",
                "UPDATE spot SET street = upper(fedb.public('SECRET', false))",
                "UPDATE spot SET owner = fedb.public('SECRET')",
                "UPDATE spot SET label = fedb.public('SECRET', false)",
                "INSERT INTO flat VALUES (fedb.public('SECRET', false))",
                "INSERT INTO spot (id, street) SELECT 9, fedb.public(count(*)::text) FROM spot WHERE owner = 'SECRET'",
                "INSERT INTO spot (id, street, owner) SELECT 9, fedb.public(v), v FROM (VALUES ('SECRET')) s (v)",
                "INSERT INTO spot (id, street, owner) SELECT 9, fedb.public(v, true), v FROM (VALUES ('SECRET')) s (v)",
                "INSERT INTO spot (id, street, place) SELECT 9, fedb.public(v, true), fedb.public(v, false) FROM (VALUES ('SECRET')) s (v)",
                "SELECT fedb.public('SECRET', false)",
                "SELECT id FROM spot WHERE owner = fedb.public('SECRET')",
                "SELECT id FROM spot WHERE street = fedb.public('SECRET', false)",
                "SELECT id FROM spot WHERE fedb.is_public(owner)",
                "SELECT id FROM spot ORDER BY street LIMIT 1 FOR UPDATE",
                "ALTER TABLE spot ALTER street SET DEFAULT fedb.public('SECRET', false)",
                "PREPARE later AS UPDATE spot SET street = fedb.public('SECRET', false)",
                "CREATE INDEX ON spot (fedb.public(owner)) WHERE label <> 'SECRET'",
                "CREATE VIEW said AS SELECT fedb.public('SECRET', false)",
                "CREATE VIEW said AS SELECT fedb.public('SECRET', false), street FROM spot",
                "CREATE UNIQUE INDEX ON spot (fedb.public(street))"
            })
    void refusesBeforeSending(String statement) {
        tap.drain();
        Sql.assertFails("0A000", () -> execute(connection, statement.replace("SECRET", SECRET.text())));
        assertThat(Secret.foundIn(tap.drain(), List.of(SECRET))).isEmpty();
    }

    /** JDBC gives each {@code ?} a number of its own, but lets {@code $1} through beside it. */
    @ParameterizedTest
    @ValueSource(strings = {"fedb.public(?) WHERE owner = $1", "fedb.public(?, true), place = $1"})
    void refusesAParameterThatIsAlsoSecret(String rest) {
        tap.drain();
        Sql.assertFails("0A000", () -> execute(connection, "UPDATE spot SET street = " + rest, SECRET.text()));
        assertThat(Secret.foundIn(tap.drain(), List.of(SECRET))).isEmpty();
    }

    @Test
    void searchesShowNoMatchOfAKnownValue() throws SQLException {
        assertThat(explain("WHERE street = 'x'")).contains("<probe of");
        assertThat(explain("WHERE place = 'x'")).contains("the same key is used again");
        for (String column : List.of("street", "place")) {
            assertThat(explain("WHERE " + column + " = fedb.public('x')"))
                    .contains("= $1")
                    .doesNotContain("Reveals");
        }
        assertThat(explain("WHERE street IS NULL")).doesNotContain("filter");
        assertThat(explain("ORDER BY street LIMIT 1")).doesNotContain("<probe of", "ORDER BY");
    }

    @Test
    void isPublicGivesItsColumnItsName() throws SQLException {
        assertThat(rows(connection, "SELECT is_public FROM (SELECT fedb.is_public(street)::int FROM spot) s"))
                .containsExactlyInAnyOrder("0", "1");
        assertThat(rows(
                        connection,
                        "SELECT fedb.is_public(street) FROM spot s (id, is_public) ORDER BY is_public DESC"))
                .containsExactly("t", "f");
    }

    @Test
    void isPublicCanStandBesideAPublicOperand() throws SQLException {
        String search = "SELECT id FROM spot WHERE NOT (%s AND street > fedb.public('a'))";
        assertThat(row(connection, search.formatted("fedb.is_public(street)"))).isEqualTo("1");
        assertThat(row(connection, search.formatted("NOT fedb.is_public(place)")))
                .isEqualTo("2");
    }

    @Test
    void aGroupOfEqualValuesHasNoOneKind() throws SQLException {
        execute(connection, """
                CREATE TABLE alike (v int CONFIDENTIAL OPTIONAL);
                INSERT INTO alike VALUES (1), (1), (fedb.public(1))""");
        String kinds = "SELECT v, fedb.is_public(v), count(*) FROM alike GROUP BY ";
        Sql.assertFails("42803", () -> rows(connection, kinds + "v"));
        assertThat(rows(connection, kinds + "1, 2")).containsExactlyInAnyOrder("1|f|2", "1|t|1");
        assertThat(row(connection, "SELECT v, count(*) FILTER (WHERE fedb.is_public(v)) FROM alike GROUP BY v"))
                .isEqualTo("1|1");
    }

    @Test
    void aKeyFindsThePublicValueThatIsStored() throws SQLException {
        try (Connection own = Sql.connect(url)) {
            own.setAutoCommit(false);
            execute(own, "SET LOCAL extra_float_digits = 0");
            execute(own, "UPDATE spot SET place = fedb.public(?) WHERE id = 1", 0.1 + 0.2);
            execute(own, "INSERT INTO spot (id, place) VALUES (3, fedb.public(?, true))", 0.1 + 0.7);
            for (String id : List.of("1", "3")) {
                String stored = row(own, "SELECT place FROM spot WHERE id = " + id);
                assertThat(row(own, "SELECT id FROM spot WHERE place = ? AND fedb.is_public(place)", stored))
                        .isEqualTo(id);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mixed", "plain"})
    void aLockedSubqueryKeepsEveryDigit(String column) throws SQLException {
        String copy = """
                WITH next AS (SELECT id, %s AS x FROM digits WHERE rank > 0 ORDER BY id LIMIT 1 FOR UPDATE)
                UPDATE digits SET copied = next.x FROM next WHERE digits.id = next.id RETURNING copied""".formatted(column);
        try (Connection own = Sql.connect(url)) {
            own.setAutoCommit(false);
            execute(own, """
                    CREATE TABLE digits (id int PRIMARY KEY, rank int CONFIDENTIAL, plain float8,
                        mixed float8 CONFIDENTIAL OPTIONAL, copied float8 CONFIDENTIAL)""");
            execute(own, "INSERT INTO digits VALUES (1, 1, ?, fedb.public(?))", 0.1 + 0.2, 0.1 + 0.2);
            assertThat(row(own, copy)).isEqualTo("0.30000000000000004");

            execute(own, "SET LOCAL extra_float_digits = 0");
            assertThat(Sql.assertFails("0A000", () -> row(own, copy)).getMessage())
                    .contains("extra_float_digits");
        }
    }

    @Test
    void privilegesOnAColumnCoverBothKinds() throws SQLException {
        try (Connection superuser = Sql.connect(Shared.postgres().superuserUrl("public_values"));
                Connection clerk = Sql.connect(url)) {
            execute(superuser, "CREATE ROLE spot_clerk; GRANT spot_clerk TO " + LocalPostgres.USER);
            execute(connection, """
                    CREATE TABLE shared (id int, v int CONFIDENTIAL OPTIONAL);
                    CREATE TABLE "Shared too" (id int, v int);
                    GRANT SELECT (id, V), INSERT ("v") ON shared, public."Shared too" TO spot_clerk WITH GRANT OPTION""");
            execute(clerk, "SET ROLE spot_clerk");
            execute(clerk, "INSERT INTO shared (v) VALUES (1), (fedb.public(2))");
            assertThat(rows(clerk, "SELECT v FROM shared UNION ALL SELECT v FROM \"Shared too\" ORDER BY 1"))
                    .containsExactly("1", "2");
            execute(clerk, "GRANT SELECT (v) ON TABLE shared TO PUBLIC");

            execute(connection, "REVOKE ALL (v) ON shared FROM spot_clerk CASCADE");
            assertThat(rows(superuser, """
                    SELECT attname FROM pg_attribute
                    WHERE attrelid = 'shared'::regclass AND has_column_privilege('spot_clerk', attrelid, attnum, 'SELECT, INSERT')""")).containsExactly("id");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1              | fedb.public(7) | ?
            fedb.public(1) | 7              | ?
            1              | fedb.public(7) | fedb.public(?)
            fedb.public(1) | 7              | fedb.public(?)
            """)
    void aWaitingUpdateSeesAValueThatChangedItsKind(String before, String after, String bound) throws Exception {
        execute(connection, "CREATE TABLE flipping (v int CONFIDENTIAL OPTIONAL)");
        try (Connection holder = Sql.connect(url);
                Connection waiter = Sql.connect(url)) {
            holder.setAutoCommit(false);
            for (int level : List.of(
                    Connection.TRANSACTION_READ_COMMITTED,
                    Connection.TRANSACTION_REPEATABLE_READ,
                    Connection.TRANSACTION_SERIALIZABLE)) {
                execute(connection, "DELETE FROM flipping; INSERT INTO flipping VALUES (" + before + ")");
                execute(holder, "UPDATE flipping SET v = " + after);
                waiter.setTransactionIsolation(level);
                Background<Integer> update =
                        new Background<>(() -> execute(waiter, "UPDATE flipping SET v = v + 1 WHERE v > " + bound, 0));
                update.awaitWaitEvent(connection, "transactionid");
                holder.commit();
                if (level == Connection.TRANSACTION_READ_COMMITTED) {
                    assertThat(update.join()).isEqualTo(1);
                    assertThat(row(connection, "SELECT v, fedb.is_public(v) FROM flipping"))
                            .isEqualTo("8|f");
                } else {
                    Sql.assertFails("40001", update::join);
                }
            }
        } finally {
            execute(connection, "DROP TABLE flipping");
        }
    }

    @Test
    void indexServesThePublicValues() throws SQLException {
        execute(connection, "CREATE INDEX spot_streets ON spot (fedb.public(street) DESC) WHERE label <> 'z'");
        assertThat(row(connection, "SELECT pg_get_indexdef('spot_streets'::regclass)"))
                .contains("(fedb_tag_public_2 DESC)");
        execute(connection, "DROP INDEX spot_streets");
    }

    @Test
    void publicValuesCostTheEnclaveNothing(@TempDir Path folder) throws Exception {
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "public_stored");
        Store store = new Store(fedb.directUrl());
        try (Connection application = Sql.connect(fedb.embeddedUrl());
                Connection direct = store.connectDirectly()) {
            execute(application, "CREATE TABLE t (id int PRIMARY KEY, v int CONFIDENTIAL OPTIONAL, w text)");
            execute(application, "INSERT INTO t VALUES (0, 0)");
            String log = row(direct, "SELECT count(*) FROM fedb.log");
            execute(application, "INSERT INTO t SELECT n, fedb.public(n), 'w' FROM generate_series(1, 8) n");
            execute(application, "INSERT INTO t VALUES (9, fedb.public(?, ?)), (10, fedb.public('10'))", 9, true);
            assertThat(row(direct, "SELECT count(*) FROM fedb.log")).isEqualTo(log);
            assertThat(status(fedb)).contains("\"live\":1,\"dead\":0");

            assertThat(execute(application, "UPDATE t SET v = v WHERE fedb.is_public(v) AND v > 7"))
                    .isEqualTo(3);
            execute(application, "UPDATE t SET v = fedb.public(0) WHERE id = 0");
            assertThat(status(fedb)).contains("\"live\":3,\"dead\":1");
            assertThat(store.collect()).isEqualTo(1);
            Ran.on(fedb, "check", "--key", fedb.keyFile()).exitedWith(0);
            execute(direct, "INSERT INTO t (id, v) SELECT -1, v FROM t WHERE id = 1");
            Sql.assertFails("XX001", () -> rows(application, "SELECT max(v) FROM t"));
            assertThat(Ran.on(fedb, "check", "--key", fedb.keyFile()).output())
                    .contains("no value for the row with id = '-1'");
            execute(direct, "DELETE FROM t WHERE id = -1");

            execute(direct, "ANALYZE t");
            application.setAutoCommit(false);
            execute(application, "LOCK t");
            assertThat(status(fedb)).contains("\"live\":3,\"dead\":0,\"exact\":false");
            application.setAutoCommit(true);

            assertThat(Ran.fedb("protect", "--url", fedb.embeddedUrl(), "t.v").output())
                    .contains("is CONFIDENTIAL OPTIONAL");
            Ran.fedb("protect", "--url", fedb.embeddedUrl(), "t.w").exitedWith(0);
            Sql.assertFails("23514", () -> execute(direct, "UPDATE t SET v = NULL"));
            assertThat(kinds(application)).isEqualTo("55|8");
        }
        try (Connection restored = Sql.connect(restore(fedb, folder).embeddedUrl())) {
            assertThat(kinds(restored)).isEqualTo("55|8");
        }
    }

    @Test
    void rotationAndConversionKeepEachValuesKind() throws Exception {
        LocalFedb fedb = LocalFedb.init(Shared.postgres(), "public_rotated");
        try (Connection application = Sql.connect(fedb.embeddedUrl())) {
            execute(application, """
                    CREATE TABLE t (k int, v int CONFIDENTIAL OPTIONAL CHECK (v > 0), w text, UNIQUE (k, v)) PARTITION BY LIST (k);
                    CREATE TABLE odd PARTITION OF t FOR VALUES IN (1);
                    CREATE TABLE even PARTITION OF t DEFAULT;
                    CREATE INDEX ON t (fedb.public(v));
                    INSERT INTO t SELECT n % 2, fedb.public(n, n > 2), 'w' FROM generate_series(1, 10) n""");
            new KeyHolder(Shared.postgres().uri(fedb.database()), fedb.keyFile())
                    .run("rotate tag --url " + fedb.embeddedUrl());
            Ran.fedb("protect", "--url", fedb.embeddedUrl(), "t.w").exitedWith(0);

            execute(application, "UPDATE t SET k = 1 - k");
            assertThat(kinds(application)).isEqualTo("55|8");
            Sql.assertFails("23505", () -> execute(application, "INSERT INTO t VALUES (0, 3)"));
            Sql.assertFails("23505", () -> execute(application, "INSERT INTO t VALUES (0, fedb.public(1))"));
            assertThat(row(application, "SELECT count(*) FROM pg_indexes WHERE indexdef LIKE '%(fedb_tag_public%'"))
                    .isEqualTo("3");
        }
    }

    @Test
    void otherWaysToWriteLeaveNoPublicValueBehind() throws Exception {
        execute(connection, "CREATE TABLE edited (id serial PRIMARY KEY, v int CONFIDENTIAL OPTIONAL DEFAULT 7)");
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO edited (v) VALUES (fedb.public(?, ?))", new String[] {"id"})) {
            for (int id = 1; id <= 4; id++) {
                Sql.bind(insert, id, true).execute();
                ResultSet keys = insert.getGeneratedKeys();
                assertThat(keys.next()).isTrue();
                assertThat(keys.getInt(1)).isEqualTo(id);
            }
        }
        try (Statement statement = connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
                ResultSet result = statement.executeQuery("SELECT * FROM edited WHERE id = 1")) {
            result.next();
            result.updateInt("v", result.getInt("v") + 4);
            result.updateRow();
        }
        execute(connection, """
                UPDATE edited SET v = NULL WHERE id = 2;
                UPDATE edited SET v = DEFAULT WHERE id = 3;
                INSERT INTO edited VALUES (4, 8) ON CONFLICT (id) DO UPDATE SET v = excluded.v""");
        connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY edited (v) FROM STDIN", new StringReader("9"));
        assertThat(rows(connection, "SELECT v, fedb.is_public(v) FROM edited ORDER BY id"))
                .containsExactly("5|f", "null|f", "7|f", "8|f", "9|f");
    }

    @Test
    void preparedStatementsFollowAColumnThatBecomesOptional() throws SQLException {
        execute(
                connection,
                "CREATE TABLE late (id int PRIMARY KEY, v int CONFIDENTIAL); INSERT INTO late VALUES (1, 1)");
        String update = "UPDATE late SET v = ? WHERE id = 1 RETURNING v";
        try (Connection other = Sql.connect(url + "&prepareThreshold=1")) {
            assertThat(row(other, "SELECT v FROM late")).isEqualTo("1");
            assertThat(row(other, update, 2)).isEqualTo("2");
            execute(connection, "ALTER TABLE late ALTER v SET CONFIDENTIAL OPTIONAL");
            execute(connection, "UPDATE late SET v = fedb.public(3)");
            assertThat(row(other, "SELECT v FROM late")).isEqualTo("3");
            assertThat(row(other, update, 4)).isEqualTo("4");
            assertThat(row(connection, "SELECT v, fedb.is_public(v) FROM late")).isEqualTo("4|f");
        }
    }

    @Test
    void aColumnChangesItsKind() throws SQLException {
        execute(connection, "CREATE TABLE changing (v int UNIQUE); INSERT INTO changing VALUES (1)");
        String companions =
                "SELECT count(*) FROM pg_attribute WHERE attrelid = 'changing'::regclass AND attname LIKE '%public%'";
        int next = 2;
        for (String change : List.of("SET CONFIDENTIAL", "TYPE int CONFIDENTIAL", "DROP CONFIDENTIAL")) {
            execute(connection, "ALTER TABLE changing ALTER v SET CONFIDENTIAL OPTIONAL");
            execute(connection, "INSERT INTO changing VALUES (fedb.public(?))", next++);
            assertThat(row(connection, "SELECT count(*) FROM changing WHERE fedb.is_public(v)"))
                    .isEqualTo("1");
            execute(connection, "ALTER TABLE changing ALTER v " + change);
            assertThat(row(connection, companions)).isEqualTo("0");
            Sql.assertFails("0A000", () -> execute(connection, "INSERT INTO changing VALUES (fedb.public(9))"));
            Sql.assertFails("23505", () -> execute(connection, "INSERT INTO changing VALUES (2)"));
        }
        assertThat(rows(connection, "SELECT * FROM changing ORDER BY v")).containsExactly("1", "2", "3", "4");
    }

    private static String explain(String clauses) throws SQLException {
        return String.join("\n", rows(connection, "EXPLAIN SELECT id FROM spot " + clauses));
    }

    private static String status(LocalFedb fedb) {
        return Ran.on(fedb, "status", "--json").exitedWith(0).replaceAll("\\s", "");
    }

    private static String kinds(Connection application) throws SQLException {
        return row(application, "SELECT sum(v), count(*) FILTER (WHERE fedb.is_public(v)) FROM t");
    }

    private static LocalFedb restore(LocalFedb from, Path folder) throws Exception {
        ReleasedFormatsTest.dump(from, folder);
        LocalFedb copy = LocalFedb.init(Shared.postgres(), "public_restored");
        ReleasedFormatsTest.restore(folder, copy);
        return copy;
    }
}
