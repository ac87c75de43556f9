package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** Tables are changed past FEDB so that a secret would seem to go to a plain column. The driver never sends it. */
class LyingDatabaseTest {
    private static final Secret SECRET = Secret.word("divertedsecret");
    private static final String WORD = SECRET.text();

    private static Tap tap;
    private static Connection application;
    private static Connection direct;

    @BeforeAll
    static void connect() throws Exception {
        tap = Tap.recording(Shared.served().port());
        application = Sql.connect(tap.divert(Route.SERVER.url()));
        direct = Route.SERVER.connectDirectly();
        execute(direct, "SET search_path = lied");
    }

    @AfterAll
    static void disconnect() throws Exception {
        application.close();
        direct.close();
        tap.close();
    }

    @BeforeEach
    void create() throws SQLException {
        execute(application, """
                CREATE SCHEMA lied; CREATE SCHEMA lied_too; SET search_path = lied;
                CREATE TABLE ward (id int, team text, illness text CONFIDENTIAL); CREATE TABLE bed (id int)""");
        execute(application, "INSERT INTO ward VALUES (1, 'a', ?); INSERT INTO bed VALUES (1)", WORD);
    }

    @AfterEach
    void nothingLeaked() throws SQLException {
        execute(application, "DROP SCHEMA lied_too CASCADE; DROP SCHEMA lied CASCADE");
        assertThat(Secret.foundIn(tap.drain(), List.of(SECRET))).isEmpty();
    }

    @Test
    void noValueFindsAMovedColumnByPosition() throws Exception {
        execute(direct, "ALTER TABLE ward DROP team, ADD team text");

        assertRefused("order", () -> execute(application, "INSERT INTO ward VALUES (2, 'b', ?)", WORD));
        assertRefused("order", () -> execute(application, "SELECT FROM ward w(a, b, c) WHERE c = ?", WORD));
        assertRefused("position", () -> execute(application, "SELECT FROM (TABLE ward) w(a, b, c) WHERE c = ?", WORD));
        assertRefused("position", () -> execute(application, "TABLE ward UNION ALL SELECT 2, 'b', ?", WORD));
        assertRefused("order", () -> copy("ward", "2\tb\t" + WORD));
        assertRefused("order", () -> execute(application, "CREATE VIEW all_wards AS SELECT * FROM ward"));
        assertRefused("order", () -> execute(application, "CREATE TABLE old_ward AS TABLE ward"));
        execute(application, "INSERT INTO ward (id, team, illness) VALUES (2, 'b', ?)", WORD);

        execute(application, "ALTER TABLE ward ADD note text");
        assertRefused("order", () -> execute(application, "INSERT INTO ward VALUES (2, 'b', ?)", WORD));
        execute(application, "ALTER TABLE ward ALTER illness SET CONFIDENTIAL");
        execute(application, "INSERT INTO ward VALUES (3, ?, 'c')", WORD);
        assertThat(rows(application, "SELECT id FROM ward WHERE illness = ?", WORD))
                .containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void changesThatMoveNoConfidentialColumnAreFollowed() throws Exception {
        execute(direct, "ALTER TABLE ward RENAME team TO crew; ALTER TABLE ward ADD note text");
        execute(application, "INSERT INTO ward VALUES (2, 'b', ?, 'n')", WORD);
        copy("ward", "3\tc\t" + WORD + "\tm");
        assertThat(rows(application, "SELECT crew, note FROM ward WHERE illness = ? AND id > 1 ORDER BY id", WORD))
                .containsExactly("b|n", "c|m");
    }

    @Test
    void copySkipsOnlyTheColumnsThatWereDeclaredGenerated() throws Exception {
        execute(application, """
                CREATE TABLE cot (id int, twice int GENERATED ALWAYS AS (id * 2) STORED, illness text CONFIDENTIAL);
                CREATE TABLE spare_cot (LIKE cot INCLUDING ALL)""");
        copy("cot", "1\t" + WORD);
        copy("spare_cot", "1\t" + WORD);
        execute(application, "ALTER TABLE spare_cot ALTER twice DROP EXPRESSION");
        copy("spare_cot", "1\t2\t" + WORD);
        execute(direct, "ALTER TABLE cot ALTER twice DROP EXPRESSION");
        assertRefused("order", () -> copy("cot", "1\t" + WORD));
    }

    @Test
    void anAttachedPartitionKeepsItsOwnOrder() throws Exception {
        execute(application, """
                CREATE TABLE stay (id int, gone int, illness text CONFIDENTIAL) PARTITION BY LIST (id);
                CREATE TABLE stay1 PARTITION OF stay FOR VALUES IN (1);
                CREATE TABLE stay2 (illness text CONFIDENTIAL, id int, gone int);
                ALTER TABLE stay ATTACH PARTITION stay2 FOR VALUES IN (2);
                ALTER TABLE stay DROP gone, ADD cure text CONFIDENTIAL;
                ALTER TABLE stay RENAME illness TO complaint""");
        execute(application, "INSERT INTO stay1 VALUES (1, ?, 'x'); INSERT INTO stay2 VALUES (?, 2, 'y')", WORD, WORD);
        assertThat(rows(application, "SELECT id, cure FROM stay WHERE complaint = ? ORDER BY id", WORD))
                .containsExactly("1|x", "2|y");
    }

    /** The new column takes the name from the outer one, as it would honestly, but PostgreSQL gets no value. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM ward WHERE EXISTS (SELECT FROM bed WHERE illness = ?)",
                "SELECT id FROM ward WHERE id IN (SELECT id FROM (SELECT * FROM bed) b WHERE upper(illness) = upper(?))",
                "SELECT id FROM (SELECT id, illness AS cure FROM ward) w WHERE EXISTS (SELECT FROM bed WHERE cure = ?)",
                "SELECT id FROM ward w, (SELECT ? AS cure) c WHERE EXISTS (SELECT FROM bed WHERE cure = w.illness)",
                "SELECT 1 FROM (SELECT * FROM bed UNION ALL SELECT id, team, illness FROM ward) b WHERE illness = ?",
                "DELETE FROM ward WHERE EXISTS (SELECT FROM bed WHERE illness = ?) RETURNING id"
            })
    void aPlainTableThatClaimsANameGetsNoValue(String sql) throws SQLException {
        execute(direct, "ALTER TABLE bed ADD illness text, ADD cure text");
        assertThat(rows(application, sql, WORD)).isEmpty();
    }

    @Test
    void aNameThatBothTablesHaveStillWorks() throws SQLException {
        execute(application, "ALTER TABLE bed ADD illness text DEFAULT 'none'");
        assertThat(rows(application, "SELECT id FROM ward WHERE id IN (SELECT id FROM bed WHERE illness = ?)", "none"))
                .containsExactly("1");
        execute(application, "UPDATE ward SET team = (SELECT illness FROM bed WHERE bed.id = ward.id)");
        execute(application, "INSERT INTO ward (id, team, illness) SELECT *, ? FROM bed", WORD);
        assertThat(rows(application, "SELECT team FROM ward WHERE illness = ?", WORD))
                .containsExactly("none", "none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            qualify  | SELECT FROM ill WHERE EXISTS (SELECT FROM bed WHERE illness = %s)
            qualify  | UPDATE ill SET id = 2 WHERE EXISTS (SELECT FROM bed WHERE illness = %s)
            qualify  | CREATE VIEW worse AS SELECT id FROM ward WHERE EXISTS (SELECT FROM bed WHERE illness = %s)
            qualify  | PREPARE kept AS SELECT id FROM ward WHERE EXISTS (SELECT FROM bed WHERE illness = %s)
            position | INSERT INTO ward SELECT bed.*, %s FROM bed
            position | INSERT INTO ill SELECT bed.*, %s FROM bed
            position | SELECT FROM (SELECT bed.*, ward.illness FROM bed, ward) b(x, y) WHERE y = %s
            position | SELECT id, team, illness, id, team FROM ward UNION ALL SELECT bed.*, %s, other.* FROM bed, bed other
            """)
    void whatWouldRestOnAPlainTablesColumnsIsRefused(String reason, String sql) throws SQLException {
        execute(application, "CREATE VIEW ill AS SELECT id, team, illness FROM ward");
        execute(direct, "ALTER TABLE bed ADD illness text");
        assertRefused(reason, () -> execute(application, sql.formatted(SECRET.literal())));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE ward RENAME TO former",
                "ALTER TABLE ward RENAME illness TO former; ALTER TABLE ward ADD illness text",
                "ALTER TABLE ward ALTER illness TYPE text",
                "DROP TABLE ward; CREATE TABLE ward (id int, team text, illness text)",
                "DROP TABLE ward; CREATE VIEW ward AS SELECT 1 AS id, '' AS team, '' AS illness",
                "ALTER TABLE ward SET SCHEMA lied_too; CREATE TABLE ward (id int, team text, illness text)"
            })
    void aReplacedTableIsAnError(String change) throws SQLException {
        execute(direct, change);
        for (String sql : List.of("INSERT INTO ward VALUES (2, 'b', ?)", "SELECT id FROM ward WHERE illness = ?")) {
            assertThat(assertFails("", () -> execute(application, sql, WORD)).getSQLState())
                    .isIn("0A000", "42P01", "55000");
        }
    }

    @Test
    void aNamesakeWithAnotherOrderGetsNoValue() throws SQLException {
        execute(application, "CREATE TABLE lied_too.ward (id int, illness text CONFIDENTIAL, team text)");
        execute(application, "SET search_path = lied, lied_too");
        execute(direct, "ALTER TABLE ward RENAME TO former");
        assertRefused("order", () -> execute(application, "INSERT INTO ward VALUES (2, 'b', ?)", WORD));
    }

    private static void copy(String table, String line) throws Exception {
        application
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + table + " FROM STDIN", new StringReader(line + "\n"));
    }

    private static void assertRefused(String reason, Executable action) {
        assertThat((Throwable) assertFails("0A000", action)).hasMessageContaining(reason);
    }
}
