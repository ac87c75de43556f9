package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
