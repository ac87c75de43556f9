package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test damages a copy of one database, which has a checkpoint, a log after it, and no server. */
@SoftwareMode
class CheckTest {
    private static final String ODD = "\"Odd \"\"T\"";
    private static final AtomicInteger COPIES = new AtomicInteger();

    private static LocalFedb fedb;

    @BeforeAll
    static void fill() throws Exception {
        fedb = LocalFedb.init(Shared.postgres(), "checked");
        try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
            execute(connection, """
                    CREATE TABLE long (id int PRIMARY KEY, note text CONFIDENTIAL);
                    INSERT INTO long SELECT n, repeat('secret' || n, 1000) FROM generate_series(100, 199) n;
                    CREATE TABLE "Odd ""T" (k text PRIMARY KEY, team int, "P ay" int CONFIDENTIAL) PARTITION BY HASH (k);
                    CREATE TABLE part PARTITION OF "Odd ""T" FOR VALUES WITH (MODULUS 1, REMAINDER 0);
                    INSERT INTO "Odd ""T" VALUES ('kept', 1, 1), ('gone', 1, 2), ('it''s', 1, 3), ('none', 1, NULL);
                    CREATE TABLE person (ssn text CONFIDENTIAL PRIMARY KEY, team int, pay int DEFAULT 1 CHECK (pay > 0));
                    ALTER TABLE person ALTER pay SET CONFIDENTIAL; CREATE INDEX ON person (pay) WHERE team > 0;
                    CREATE UNIQUE INDEX ON person (team, lower(ssn)) INCLUDE (pay) WHERE pay > 5;
                    CREATE VIEW rich AS SELECT ssn FROM person WHERE pay > 5; CREATE VIEW teams AS SELECT team FROM person""");
            execute(connection, "DELETE FROM " + ODD + " WHERE k = 'gone'");
            new Store(fedb.directUrl()).collect();
            execute(connection, "UPDATE " + ODD + " SET \"P ay\" = 4 WHERE k = 'it''s'");
        }
        try (Connection other = Sql.connect(Shared.postgres().url("postgres"))) {
            Sql.await(
                    "the server has stopped",
                    () -> rows(other, "SELECT 1 FROM pg_stat_activity WHERE datname = 'checked'")
                            .isEmpty());
        }
    }

    @Test
    void passesASoundDatabaseWithItsKeyOnly() throws Exception {
        assertThat(check(copy("SELECT 1")).exitedWith(0))
                .isEqualTo("Checked in software mode. FIDs: 102; pages: 5; log records: 1.\nNo problems found.\n");
        Ran.on(fedb, "check", "--key", Shared.embedded().keyFile()).exitedWith(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DELETE FROM fedb.log | 1 | public.part."P ay": no value for the row with k = 'it''s' AND ctid = '(0,5)'
            UPDATE fedb.log SET record = set_bit(record, 400, 1 - get_bit(record, 400)) | 2 | The store: row (0,
            UPDATE part SET "P ay" = "P ay" + 251 WHERE k = 'kept' | 1 | no value for the row with k = 'kept'
            UPDATE long SET note = note + 251e6::int WHERE id = 100 | 1 | long.note: no value for the row with id = '100'
            CREATE TABLE c (n fedb.p1); ALTER DOMAIN fedb.p1 DROP CONSTRAINT written_through_fedb; INSERT INTO c VALUES (7), ((SELECT max("P ay") FROM part)) | 2 | public.c.n: no value for the row with ctid = '(0,2)'
            ALTER TABLE long ALTER note TYPE bigint | 1 | public.long.note: the catalog has it as confidential, but its type is bigint
            DROP TABLE long | 1 | public.long.note: the catalog has it as confidential, but it is gone
            DROP INDEX person_team_lower_pay_idx | 1 | public.person: the unique key "person_team_lower_pay_idx" has lost its index
            CREATE VIEW total AS SELECT sum(pay) FROM person | 1 | Made past FEDB: "total"
            CREATE FUNCTION top() RETURNS int8 LANGUAGE sql AS 'SELECT max(pay) FROM person' | 1 | "top"
            CREATE OR REPLACE VIEW teams AS SELECT team FROM person WHERE pay > 0 | 1 | view public.teams computes
            ALTER TABLE long ADD CHECK (note > 0) | 1 | "long"
            CREATE INDEX doubled ON long ((note * 2)) | 1 | index public.doubled computes
            ALTER TABLE long ADD CONSTRAINT once UNIQUE (note); CREATE TABLE c (n int8 REFERENCES long (note)) | 2 | constraint c_n_fkey
            """)
    void namesWhatIsWrong(String damage, int problems, String finding) throws Exception {
        assertThat(check(copy(damage)).exitedWith(5)).contains(finding, "problems found: " + problems + ".");
    }

    /** The rows that it names are just those that an application cannot read. */
    @Test
    void namesTheRowsOfADamagedPage() throws Exception {
        String database = copy("""
                UPDATE fedb.page SET sealed = set_bit(sealed, 900, 1 - get_bit(sealed, 900))
                WHERE id = (SELECT id FROM fedb.page WHERE length(sealed) > 1e5 ORDER BY id OFFSET 1 LIMIT 1)""");
        String output = check(database, "--all").exitedWith(5);
        assertThat(output)
                .containsPattern("row \\d+ of fedb.page is not authentic")
                .doesNotContain("secret");
        List<Integer> named = Pattern.compile("long.note: a damaged page for the row with id = '(\\d+)'")
                .matcher(output)
                .results()
                .map(found -> Integer.valueOf(found.group(1)))
                .toList();
        assertThat(check(database).exitedWith(5)).contains("and " + (named.size() - 20) + " more");
        String url = LocalFedb.embeddedUrl(Shared.postgres().url(database), fedb.keyFile());
        String read = "SELECT count(upper(note)) FROM long WHERE id = ANY (?)";
        try (Connection connection = Sql.connect(url)) {
            for (int id : List.of(named.get(0), named.get(named.size() - 1))) {
                Sql.assertFails("XX001", () -> row(connection, read, (Object) new int[] {id}));
            }
            int[] others =
                    IntStream.range(100, 200).filter(id -> !named.contains(id)).toArray();
            assertThat(row(connection, read, (Object) others)).isEqualTo("" + others.length);
        }
    }

    @Test
    void failsWhereItCannotGoOnOrCannotSee() throws Exception {
        assertThat(check(copy("DELETE FROM fedb.page")).exitedWith(5)).contains("of fedb.page is missing");
        assertThat(check(copy("ALTER TABLE long ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY"))
                        .exitedWith(4))
                .contains("Not checked: public.long.note has row security")
                .doesNotContain("No problems");
    }

    @Test
    void findsNothingWrongBesideWritesAndCollections() throws Exception {
        String database = copy("SELECT 1");
        String directUrl = Shared.postgres().url(database);
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger rounds = new AtomicInteger();
        try (Connection connection = Sql.connect(LocalFedb.embeddedUrl(directUrl, fedb.keyFile()))) {
            Ran.fedb("collect", "--restored", "--database", Shared.postgres().uri(database))
                    .exitedWith(0);
            Background<Boolean> writer = new Background<>(() -> {
                for (; !done.get(); rounds.incrementAndGet()) {
                    execute(connection, "UPDATE part SET \"P ay\" = \"P ay\" + 1");
                    new Store(directUrl).collect();
                }
                return true;
            });
            try {
                while (rounds.get() < (Shared.LONG ? 100 : 4) && !writer.isDone()) {
                    assertThat(check(database).exitedWith(0)).contains("FIDs: 102;");
                }
            } finally {
                done.set(true);
                writer.join();
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "fedb.long", matches = "true")
    void runsOnAHotStandby() throws Exception {
        try (LocalPostgres replica = Shared.postgres().replicate()) {
            assertThat(Ran.fedb("check", "--database", replica.uri("checked"), "--key", fedb.keyFile())
                            .exitedWith(0))
                    .contains("FIDs: 102;");
        }
    }

    private static String copy(String damage) throws SQLException {
        String name = "checked_" + COPIES.incrementAndGet();
        try (Connection superuser = Sql.connect(Shared.postgres().superuserUrl("postgres"))) {
            execute(superuser, "CREATE DATABASE " + name + " TEMPLATE checked OWNER " + LocalPostgres.USER);
        }
        try (Connection direct = Sql.connect(Shared.postgres().url(name))) {
            execute(direct, damage);
        }
        return name;
    }

    private static Ran check(String database, String... more) {
        List<Object> arguments = new ArrayList<>(
                List.of("check", "--database", Shared.postgres().uri(database), "--key", fedb.keyFile()));
        arguments.addAll(List.of(more));
        return Ran.fedb(arguments.toArray());
    }
}
