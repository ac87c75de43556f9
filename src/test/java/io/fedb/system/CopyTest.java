package io.fedb.system;

import static io.fedb.system.Shared.twin;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.copy.CopyIn;

/** COPY on confidential tables, whose formats the driver reads and writes in PostgreSQL's place. */
class CopyTest {
    static final List<String> FORMATS = List.of(
            "",
            "(DELIMITER '|', NULL 'nil')",
            "(FORMAT csv)",
            "WITH (FORMAT CSV, HEADER, DELIMITER ';', NULL 'a', QUOTE '''', ESCAPE '\\')",
            "CSV HEADER DELIMITER AS '|'",
            "(FORMAT binary)");

    private static final String AWKWARD = "ab,;|\"'\\\t\r\né N.x17";

    @BeforeAll
    static void createTables() {
        twin().setUp(
                        "CREATE TABLE parcel (id int GENERATED ALWAYS AS IDENTITY, tags text[], label text CONFIDENTIAL,"
                                + " weight numeric(6,2) CONFIDENTIAL DEFAULT 1, code varchar(8) CONFIDENTIAL UNIQUE,"
                                + " sent timestamptz CONFIDENTIAL, scan bytea CONFIDENTIAL)",
                        "CREATE TABLE pair (a text CONFIDENTIAL, b text CONFIDENTIAL)");
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void copiesOutTheSameBytesAndReadsThemBack(String format) {
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            Random random = new Random(3);
            for (int id = 0; id < 60; id++) {
                session.run(
                        "INSERT INTO parcel OVERRIDING SYSTEM VALUE VALUES (?, '{x,\"y z\"}', ?, ?, ?, '2020-02-03"
                                + " 04:05+06', ?)",
                        id,
                        id == 0 ? null : awkward(random, 6),
                        id * 1.25,
                        "c" + id,
                        awkward(random, 4).getBytes(UTF_8));
            }
            byte[] data = copyOut(session, "COPY parcel TO STDOUT " + format);
            copyOut(
                    session,
                    "COPY (SELECT upper(label) AS l FROM parcel WHERE weight > 9 ORDER BY id) TO STDOUT " + format);
            copyOut(session, "COPY (SELECT label FROM parcel WHERE weight < 0) TO STDOUT " + format);
            session.run("DELETE FROM parcel");
            session.note("count", session.copier().copyIn("COPY parcel FROM STDIN " + format, stream(data), 7));
            session.run("SELECT * FROM parcel ORDER BY id");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(DELIMITER ',')",
                "(FORMAT csv)",
                "(FORMAT csv, ESCAPE '\\', FORCE_NULL (a), FORCE_NOT_NULL (b))"
            })
    void readsRandomBytesAsPostgresDoes(String format) {
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            Random random = new Random(4);
            for (int i = 0; i < 250; i++) {
                String end = List.of("\n", "\r\n", "\r", "").get(random.nextInt(4));
                // Versions of PostgreSQL differ on a stray end marker.
                String text = (awkward(random, 5) + "," + awkward(random, 5) + end + "p,q" + end).replace("\\.", "");
                try {
                    session.copier().copyIn("COPY pair FROM STDIN " + format, stream(text.getBytes(UTF_8)), 3);
                    session.run("SELECT * FROM pair");
                } catch (SQLException e) {
                    session.note("SQLSTATE for " + text, e.getSQLState());
                }
                session.connection().rollback();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"x\tc1", "x\ttoo long a code", "x", "x\ty\tz"})
    void aBadRowNamesItsLineAndKeepsNothing(String bad) {
        String good = lines(1_200, i -> "x\tc" + i);
        byte[] data = (good + bad + "\nx\tlast\n").getBytes(UTF_8);
        twin().compareOnce(session -> {
            SQLException failure = session.fails(
                    bad, () -> session.copier().copyIn("COPY parcel (label, code) FROM STDIN", stream(data)));
            assertThat(failure.getMessage()).contains("line 1201");
            session.run("SELECT count(*) FROM parcel");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"1\tnot a date\tx", "1\t\\N\tx", "1\t2020-01-01\tc7", "1\t2020-01-01\tbad"})
    void aBadRowInALaterBatchNamesItsLine(String bad) {
        // The rows that WHERE leaves out count as lines too.
        byte[] data = (lines(9_000, i -> i % 2 + "\t2020-01-01\tc" + i) + bad + "\n").getBytes(UTF_8);
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("CREATE TABLE strict (kept int CONFIDENTIAL, day date NOT NULL, code text CONFIDENTIAL UNIQUE"
                    + " CHECK (code <> 'bad'))");
            SQLException failure = session.fails(
                    bad, () -> session.copier().copyIn("COPY strict FROM STDIN WHERE kept = 1", stream(data)));
            assertThat(failure.getMessage()).contains("line 9001");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "weight > 2.5",
                "id % 2 = 0 AND label LIKE 'a%'",
                "id < 2 OR weight = 3.01",
                "code IS NULL",
                "nothing"
            })
    void aConditionLeavesRowsOut(String condition) {
        byte[] data = "1,ab,1\n2,ac,2.504\n3,b,3.005\n4,,4\n".getBytes(UTF_8);
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            String sql = "COPY parcel (id, label, weight) FROM STDIN CSV WHERE " + condition;
            if (condition.equals("nothing")) {
                session.fails(sql, () -> session.copier().copyIn(sql, stream(data)));
            } else {
                session.note("count", session.copier().copyIn(sql, stream(data)));
                session.run("SELECT * FROM parcel");
            }
        });
    }

    @Test
    void aKeyMayLackItsConfidentialColumn() {
        byte[] data = "a\tAnn\na\tBob\n".getBytes(UTF_8);
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("CREATE TABLE keyed (team text, name text CONFIDENTIAL, mail text CONFIDENTIAL)");
            session.run("CREATE UNIQUE INDEX ON keyed (lower(team), mail)");
            session.note("count", session.copier().copyIn("COPY keyed (team, name) FROM STDIN", stream(data)));
            session.run("SELECT * FROM keyed ORDER BY name");
        });
    }

    @Test
    void aRowMayReferToAMuchLaterOne() {
        byte[] data = lines(10_000, i -> i + "\t" + (9_999 - i) + "\tsomeone").getBytes(UTF_8);
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("CREATE TABLE chain (id int PRIMARY KEY, boss int REFERENCES chain, name text CONFIDENTIAL)");
            session.note("count", session.copier().copyIn("COPY chain FROM STDIN", stream(data)));
            session.run("SELECT name, count(*) FROM chain GROUP BY name");
        });
    }

    @Test
    void aPartitionedTableIsNotCopiedOutAsIfEmpty() {
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run("CREATE TABLE shelved (k int, name text CONFIDENTIAL) PARTITION BY LIST (k)");
            Sql.assertFails("42809", () -> session.copier().copyOut("COPY shelved TO STDOUT"));
        });
    }

    @Test
    void eachRowGetsItsOwnDefault() {
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.run(
                    "CREATE TABLE drawn (name text CONFIDENTIAL, token uuid CONFIDENTIAL DEFAULT gen_random_uuid())");
            session.note(
                    "count", session.copier().copyIn("COPY drawn (name) FROM STDIN", stream("a\nb\n".getBytes(UTF_8))));
            session.run("SELECT count(DISTINCT token), max(name) FROM drawn");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"WIN1252", "Latin-1", "latin9", "ISO_8859_5", "KOI8R", "windows1250"})
    void readsSingleByteEncodings(String encoding) {
        byte[] data = {'{', (byte) 0xE9, '}', ',', (byte) 0x80, (byte) 0xA4, (byte) 0xFF, '\n'};
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            session.copier()
                    .copyIn(
                            "COPY parcel (tags, label) FROM STDIN (FORMAT csv, ENCODING '" + encoding + "')",
                            stream(data));
            session.run("SELECT tags, label FROM parcel");
        });
    }

    @Test
    void aCancelledCopyKeepsNothing() {
        twin().compareOnce(session -> {
            CopyIn copy = session.copier().copyIn("COPY pair FROM STDIN");
            copy.writeToCopy(new byte[] {'a', '\t', 'b', '\n'}, 0, 4);
            copy.flushCopy();
            copy.cancelCopy();
            session.run("SELECT count(*) FROM pair");
        });
    }

    @Test
    void aFileAsASpreadsheetSavesItGivesTheSameRows() {
        twin().compareOnce(session -> {
            session.connection().setAutoCommit(false);
            // PostgreSQL itself would store the byte order mark.
            String saved = session.isPlaintext() ? "a,1\nb,2\n" : "\uFEFFa,1\r\nb,2";
            session.copier().copyIn("COPY parcel (label, code) FROM STDIN CSV", stream(saved.getBytes(UTF_8)), 1);
            session.run("SELECT label, code, weight FROM parcel");
        });
    }

    private static byte[] copyOut(Session session, String sql) throws SQLException, IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        session.note("count of " + sql, session.copier().copyOut(sql, out));
        session.note(sql, out.toString(ISO_8859_1));
        return out.toByteArray();
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(i -> line.apply(i) + "\n").collect(Collectors.joining());
    }

    private static String awkward(Random random, int maxLength) {
        return random.ints(random.nextInt(maxLength), 0, AWKWARD.length())
                .mapToObj(i -> AWKWARD.substring(i, i + 1))
                .collect(Collectors.joining());
    }

    private static ByteArrayInputStream stream(byte[] data) {
        return new ByteArrayInputStream(data);
    }
}
