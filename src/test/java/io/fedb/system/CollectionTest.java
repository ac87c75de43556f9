package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a collection frees, which tables it reads, and when it is in doubt. */
class CollectionTest extends CollectionBase {
    @Test
    void freesOverwrittenAndDeletedValues() throws Exception {
        String erased = row(direct, "SELECT word FROM kept WHERE id = 2");
        execute(app, "UPDATE kept SET word = 'uno' WHERE id = 1");
        execute(app, "DELETE FROM kept WHERE id = 2");

        assertThat(store.collect()).isEqualTo(2);
        assertThat(store.collect()).isZero();
        assertThat(words()).containsExactly("uno", "three");
        execute(direct, "INSERT INTO kept VALUES (2, " + erased + ")");
        assertFails("XX001", this::words);
    }

    @Test
    void freesValuesThatNoRowEverShowed() throws Exception {
        execute(app, "INSERT INTO kept VALUES (1, 'conflict') ON CONFLICT DO NOTHING");
        app.setAutoCommit(false);
        Savepoint savepoint = app.setSavepoint();
        execute(app, "INSERT INTO kept VALUES (4, 'logged, then rolled back')");
        app.setSavepoint();
        execute(app, "INSERT INTO kept VALUES (6, 'never logged, so freed by the rollback')");
        app.rollback(savepoint);
        app.commit();
        app.setAutoCommit(true);
        Connection lost = connect();
        lost.setAutoCommit(false);
        execute(lost, "INSERT INTO kept VALUES (5, 'never committed')");
        lost.abort(Runnable::run);

        assertThat(status()).contains("\"live\":3,\"dead\":3");
        assertThat(store.collect()).isEqualTo(3);
        assertThat(status()).contains("\"live\":3,\"dead\":0");
        assertThat(words()).containsExactly("one", "two", "three");
    }

    private String status() {
        return Ran.fedb("status", "--json", "--database", POSTGRES.get().uri(fedb.database()))
                .exitedWith(0)
                .replaceAll("\\s", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TRUNCATE kept", "ALTER TABLE kept DROP COLUMN word", "DROP TABLE kept"})
    void freesDroppedValuesUnlessTheDropRollsBack(String drop) throws Exception {
        Connection dropping = connect();
        dropping.setAutoCommit(false);
        execute(dropping, drop);
        Store.Collecting collecting = store.startCollecting().awaitWaitFor(dropping);
        dropping.rollback();
        assertThat(collecting.freed()).isZero();
        assertThat(words()).containsExactly("one", "two", "three");

        execute(app, drop);
        assertThat(store.collect()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        CREATE TABLE audit AS SELECT * FROM kept                                        | word
        CREATE UNLOGGED TABLE audit AS SELECT * FROM kept                               | word
        CREATE MATERIALIZED VIEW audit AS SELECT * FROM kept                            | word
        CREATE TABLE audit AS SELECT id, word AS "a ""b"" ?" FROM kept                  | "a ""b"" ?"
        CREATE TABLE audit AS SELECT id, ARRAY[word] AS w FROM kept                     | w[1]
        CREATE TABLE audit AS SELECT id, kept AS held FROM kept                         | (held).word
        CREATE TABLE audit AS SELECT id, ARRAY[kept] AS w FROM kept                     | (w[1]).word
        CREATE DOMAIN d AS %s; CREATE TABLE audit AS SELECT id, word::d FROM kept       | word
        CREATE TYPE r AS RANGE (subtype = %s); \
            CREATE TABLE audit AS SELECT id, r(word, NULL) AS w FROM kept               | lower(w)
        CREATE TYPE c AS (n numeric, w %s); \
            CREATE TABLE audit AS SELECT id, (9999999999999999999, word)::c FROM kept   | ("row").w
        CREATE TABLE audit (LIKE kept) PARTITION BY LIST (id); CREATE TABLE a1 PARTITION OF audit FOR VALUES IN (1); \
            CREATE TABLE a2 PARTITION OF audit DEFAULT; INSERT INTO audit TABLE kept    | word
        CREATE TABLE audit (LIKE kept); CREATE TABLE child () INHERITS (audit); INSERT INTO child TABLE kept | word
        """)
    void copiesMadePastFedbKeepValues(String copy, String fid) throws Exception {
        execute(direct, copy.formatted(domain()));
        execute(direct, "DELETE FROM kept");
        assertThat(store.collect()).isZero();

        execute(direct, "INSERT INTO kept SELECT id, " + fid + " FROM audit");
        execute(direct, "DROP SCHEMA past CASCADE");
        execute(direct, "DELETE FROM kept WHERE id = 3");
        assertThat(store.collect()).isEqualTo(1);
        Sql.await("FEDB has seen the copy go", () -> isReadable("kept"));
        assertThat(words()).containsExactly("one", "two");
    }

    @Test
    void aNumberOutsideTheDomainIsNoReference() throws Exception {
        execute(direct, "CREATE TABLE numbers AS SELECT word::bigint FROM kept");
        execute(app, "DELETE FROM kept");

        assertThat(store.collect()).isEqualTo(3);
    }

    @Test
    void readsEveryBlockOfALargeTable() throws Exception {
        execute(app, "INSERT INTO kept SELECT n, 'many' FROM generate_series(4, 2500) n");
        execute(direct, "CREATE TABLE wide (LIKE kept, filler text) WITH (fillfactor = 10)");
        execute(direct, "INSERT INTO wide SELECT *, repeat('x', 900) FROM kept WHERE id <> 1025");
        execute(direct, "DELETE FROM kept");

        assertThat(row(direct, "SELECT pg_relation_size('wide') / 8192")).isEqualTo("2499");
        assertThat(store.collect()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        CREATE TEMPORARY TABLE audit (LIKE kept)                          | DROP TABLE audit | temporary table
        CREATE TABLE audit (LIKE kept); REVOKE ALL ON audit FROM app      | DROP TABLE audit | cannot be read
        ALTER TABLE kept ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY \
            | ALTER TABLE kept DISABLE ROW LEVEL SECURITY                                    | row security
        ALTER DOMAIN %s RENAME TO moved             | ALTER DOMAIN fedb.moved RENAME TO %2$s | is missing
        INSERT INTO kept SELECT 9, word + 502 FROM kept WHERE id = 1 | DELETE FROM kept WHERE id = 9 | has no value
        SET application_name = pg_restore                           | RESET application_name | pg_restore
        ALTER TABLE fedb.origin DROP CONSTRAINT origin_pkey \
            | ALTER TABLE fedb.origin ADD PRIMARY KEY (only_row)                             | has not finished
        """)
    void freesNothingInDoubtAndSaysWhyOnce(String cause, String cure, String reason) throws Exception {
        String domain = domain();
        int printed = fedb.server().output().length();
        execute(app, "DELETE FROM kept WHERE id = 3");
        store.collect();
        execute(app, "UPDATE kept SET word = 'dos' WHERE id = 2");
        execute(direct, cause.formatted(domain));
        try {
            store.assertCollectsNothingBecause(reason);
            store.assertCollectsNothingBecause(reason);
        } finally {
            execute(direct, cure.formatted(domain, domain.replace("fedb.", "")));
        }

        assertThat(fedb.server().output().substring(printed)).containsOnlyOnce(reason);
        assertThat(store.collect()).isEqualTo(1);
    }

    @Test
    void aDoubtLeavesOtherTablesToBeCollected() throws Exception {
        execute(app, "CREATE TABLE past.other (n int CONFIDENTIAL)");
        execute(app, "INSERT INTO past.other VALUES (1)");
        execute(app, "DROP TABLE past.other");
        execute(app, "DELETE FROM kept");
        Connection superuser = connectAsSuperuser();
        execute(superuser, "CREATE FOREIGN DATA WRAPPER away; CREATE SERVER away FOREIGN DATA WRAPPER away");
        execute(superuser, "CREATE FOREIGN TABLE past.remote (word " + domain() + ") SERVER away");

        assertThat(store.startCollecting().work().join())
                .returns(1L, outcome -> outcome.freed())
                .returns(List.of("past.remote is a foreign table"), outcome -> outcome.doubts());
    }

    @Test
    void collectsAnotherRolesTablesAndSeesOnlyTheirIdentifiers() throws Exception {
        String password = POSTGRES.get().password();
        execute(
                connectAsSuperuser(),
                "CREATE ROLE hr LOGIN PASSWORD '" + password + "'; CREATE SCHEMA AUTHORIZATION hr");
        Connection hr = open(fedb.url() + "&user=hr");
        execute(hr, "CREATE TABLE hr.pay (name text, amount int CONFIDENTIAL)");
        execute(hr, "INSERT INTO hr.pay VALUES ('Ann', 1)");
        execute(hr, "CREATE TABLE hr.parts (id int, n int CONFIDENTIAL) PARTITION BY LIST (id)");
        execute(hr, "CREATE TABLE hr.part PARTITION OF hr.parts DEFAULT");
        execute(hr, "INSERT INTO hr.parts VALUES (1, 1)");
        assertThat(store.collect()).isZero();
        execute(hr, "ALTER TABLE hr.pay ADD COLUMN \"Bonus\" int CONFIDENTIAL");
        execute(hr, "UPDATE hr.pay SET amount = 2, \"Bonus\" = 3");

        assertThat(store.collect()).isEqualTo(1);
        assertThat(row(hr, "SELECT * FROM hr.pay")).isEqualTo("Ann|2|3");
        assertFails("42501", () -> rows(direct, "SELECT name FROM hr.pay"));
        assertFails("42501", () -> rows(hr, "SELECT fedb.request_collection()"));
        assertFails("42501", () -> rows(hr, "SELECT fedb.confirm_restore()"));
        execute(hr, "DROP TABLE hr.pay, hr.parts");
    }

    @Test
    void theCommandFailsUnlessEveryColumnWasCollected() throws Exception {
        String uri = POSTGRES.get().uri(fedb.database());
        execute(app, "DELETE FROM kept");
        execute(direct, "CREATE TEMPORARY TABLE audit (LIKE kept)");
        assertThat(Fedb.run("collect", "--database", uri)).isEqualTo(1);

        execute(direct, "DROP TABLE audit");
        assertThat(Fedb.run("collect", "--database", uri)).isZero();
        assertThat(row(direct, "SELECT freed FROM fedb.collection")).isEqualTo("3");
    }

    private String domain() throws Exception {
        return row(direct, "SELECT pg_typeof((NULL::kept).word)");
    }

    private boolean isReadable(String table) {
        try {
            rows(app, "SELECT id FROM " + table);
            return true;
        } catch (SQLException refused) {
            return false;
        }
    }
}
