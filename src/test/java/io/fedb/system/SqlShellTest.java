package io.fedb.system;

import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlShellTest {
    private static final Route ROUTE = Route.SERVER;

    @TempDir
    Path directory;

    @BeforeAll
    static void createTable() throws SQLException {
        try (Connection connection = ROUTE.connect()) {
            execute(connection, "CREATE TABLE typed_in (id int NOT NULL, word text CONFIDENTIAL)");
        }
    }

    @BeforeEach
    void emptyTable() throws SQLException {
        try (Connection connection = ROUTE.connect()) {
            execute(connection, "DELETE FROM typed_in");
        }
    }

    @Test
    void showsValuesAndDescribesTables() throws IOException {
        assertThat(script("""
                        INSERT INTO typed_in VALUES (1, 'a;b -- ?'), (2, NULL),
                            (10, E'名\\n\\033[2J'); /* ;
                        it's; */ SELECT *
                        FROM typed_in ORDER BY id;
                        \\d typed_in
                        DELETE FROM typed_in WHERE word = $$a;b -- ?$$""").exitedWith(0)).isEqualTo("""
                        OK, 3 rows
                        id | word
                        ---+--------------
                         1 | a;b -- ?
                         2 | (null)
                        10 | 名\\n\\u001B[2J
                        (3 rows)
                        Column | Type    | Nullable | Confidential
                        -------+---------+----------+-------------
                        id     | integer | not null |\s
                        word   | text    |          | yes
                        OK, 1 row
                        """);
        assertThat(sql("-c", "\\d").exitedWith(0)).containsPattern("public +\\| typed_in +\\| word\n");
    }

    @Test
    void marksOptionalColumns() throws IOException {
        assertThat(script("""
                        BEGIN;
                        CREATE TABLE typed_partly (always text CONFIDENTIAL, sometimes text CONFIDENTIAL OPTIONAL);
                        \\d
                        \\d typed_partly
                        ROLLBACK""").exitedWith(0))
                .containsPattern("typed_partly +\\| always, sometimes \\(optional\\)\n")
                .containsPattern("always .*\\| yes\nsometimes .*\\| optional\n");
    }

    @Test
    void csvAndCopyGiveBackWhatWentIn() throws Exception {
        String csv = "id,word\n1,\"\"\n2,\n3,\"say \"\"a,b\"\"\nü\"\n";
        script("COPY typed_in FROM STDIN (FORMAT csv, HEADER);\n" + csv + "\\.\nSELECT 1")
                .exitedWith(0);

        assertThat(sql("--csv", "-c", "TABLE typed_in ORDER BY id").exitedWith(0))
                .isEqualTo(csv);
        assertThat(sql("-c", "COPY (TABLE typed_in ORDER BY id) TO STDOUT (FORMAT csv, HEADER)")
                        .exitedWith(0))
                .isEqualTo(csv);
        assertThat(sql("-c", "COPY typed_in TO STDOUT (FORMAT binary)").exitedWith(1))
                .contains("only text");
    }

    @Test
    void aLongResultIsPrintedAsItComes() {
        String output = sql("--csv", "-c", "SELECT 1 / (2500 - n) FROM generate_series(1, 3000) n")
                .exitedWith(1);
        assertThat(output.lines().filter("0"::equals)).hasSize(2000);
        assertThat(output).contains("22012");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndCommitsOnlyWhatItSays() throws Exception {
        assertThat(script("""
                        BEGIN; INSERT INTO typed_in VALUES (1, 'kept'); TABLE typed_in; COMMIT;
                        BEGIN; INSERT INTO typed_in VALUES (2, 'undone'); TABLE typed_in; ROLLBACK;
                        VACUUM typed_in;

                        INSERT INTO typed_in VALUES (3x,
                            'straddlingsecret');
                        INSERT INTO typed_in VALUES (4, 'never');""").exitedWith(1)).contains("fedb sql: line 5: ", "42601");
        assertThat(script("BEGIN; DELETE FROM typed_in;").exitedWith(1)).contains("left open");
        assertThat(script("\nDELETE FROM typed_in WHERE word <> 'open;\n").exitedWith(1))
                .contains("line 2: a quotation");
        assertThat(words()).containsExactly("kept");
        assertThat(Files.readString(Shared.postgres().logFile(), ISO_8859_1)).doesNotContain("straddlingsecret");
    }

    @Test
    void aRoutinesSemicolonsDoNotEndIt() throws IOException {
        assertThat(script("""
                        CREATE FUNCTION pg_temp.one() RETURNS int BEGIN ATOMIC
                            SELECT CASE WHEN true THEN 2 END; SELECT 1;
                        END; DO $body$ BEGIN
                            RAISE NOTICE 'noticed;';
                        END $body$; SELECT pg_temp.one();""").exitedWith(0)).contains("noticed;", "  1\n(1 row)");
    }

    @Test
    void aFileAsPeopleSaveItRunsOrSaysWhy() throws Exception {
        String clean = "insert into typed_in values (1, 'é\n\nb');\n\nCOPY typed_in FROM stdin;\n2\tc\n\\.\n";
        script("\uFEFF" + clean.replace("\n", "\r\n")).exitedWith(0);
        script("-- Here it is data.\nINSERT INTO typed_in VALUES (3, 'd\r\ne')").exitedWith(0);
        for (byte[] other : List.of(clean.getBytes(ISO_8859_1), clean.getBytes(UTF_16))) {
            assertThat(sql("-f", Files.write(directory.resolve("other.sql"), other))
                            .exitedWith(1))
                    .contains("line 1 is not UTF-8");
        }
        assertThat(script(clean.replace('\n', '\r')).exitedWith(1)).contains("bare carriage return");
        assertThat(script("DELETE FROM\u00A0typed_in WHERE word = 'c'").exitedWith(1))
                .contains("no-break");
        script("DELETE FROM typed_in WHERE word = 'c\u00A0'").exitedWith(0);
        script("COPY typed_in FROM stdin;\n4\tf\n\\. \r\nSELECT 1").exitedWith(0);
        assertThat(words()).containsExactly("é\n\nb", "c", "d\r\ne", "f");
    }

    @Test
    void aTerminalGoesOnAfterErrorsAndLeavesNoHistory() throws Exception {
        Path home = Files.createDirectory(directory.resolve("home"));
        Path screen = directory.resolve("screen");
        Process process = inTerminal(home, screen);
        try (OutputStream keys = process.getOutputStream();
                Connection direct = ROUTE.connectDirectly()) {
            type(keys, "", screen, "served=> ");
            type(keys, "INSERT INTO typed_in VALUES (1, 'ü!! \\d');\n", screen, "OK, 1 row");
            type(keys, "COPY typed_in (absent) FROM STDIN;\npastedsecret;\n\\.\n", screen, "42703");
            type(keys, "\033[200~\\copy typed_in FROM stdin\n5\tpastedsecret;\033[201~\n", screen, "were not run");
            type(keys, "SELECT pg_sleep(600);\n", screen, "");
            Sql.await(
                    "it sleeps",
                    () -> !rows(direct, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query ~ '600'")
                            .isEmpty());
            type(keys, "\003", screen, "57014");
            type(keys, "BEGIN; DELETE FROM typed_in; SELECT 1 / 0; COMMIT;\n", screen, "Rolled back");
            type(keys, "SELECT upper(word) FROM typed_\t;\n", screen, "Ü!! \\D");
            type(keys, "DELETE FROM typed_in\n", screen, "served-> ");
            type(keys, "\004", screen, "");
            Sql.await("it ends", () -> !process.isAlive());
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(screen)).isZero();
        assertThat(words()).containsExactly("ü!! \\d");
        assertThat(home).isEmptyDirectory();
        assertThat(Files.readString(Shared.postgres().logFile(), ISO_8859_1)).doesNotContain("pastedsecret");
    }

    @Test
    void aTerminalTakesExitAsPsqlDoes() throws Exception {
        Path screen = directory.resolve("screen");
        Process process = inTerminal(directory, screen);
        try (OutputStream keys = process.getOutputStream()) {
            type(keys, "", screen, "served=> ");
            type(keys, "exit\n", screen, "");
            Sql.await("it ends", () -> !process.isAlive());
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(Files.readString(screen)).isZero();
    }

    /** script(1) gives it a real terminal. */
    private static Process inTerminal(Path home, Path screen) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        "script",
                        "-qec",
                        // A build in the background ignores SIGINT, and so would its children.
                        "exec env --default-signal=INT \"$JAVA\" " + Shared.QUICK_START
                                + " -Duser.home=. io.fedb.cli.Fedb sql",
                        "/dev/null")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile());
        builder.environment()
                .put(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("FEDB_URL", ROUTE.url());
        builder.environment().put("HOME", home.toString());
        builder.environment().put("SHELL", "/bin/sh");
        builder.environment().put("TERM", "xterm");
        builder.environment().put("LC_ALL", "C");
        return builder.start();
    }

    private static void type(OutputStream keys, String text, Path screen, String awaited) throws Exception {
        keys.write(text.getBytes(UTF_8));
        keys.flush();
        try {
            Sql.await("it shows " + awaited, () -> new String(Files.readAllBytes(screen), UTF_8).contains(awaited));
        } catch (AssertionError e) {
            throw new AssertionError(Files.readString(screen, ISO_8859_1), e);
        }
    }

    private Ran script(String text) throws IOException {
        return sql("-f", Files.writeString(directory.resolve("script.sql"), text));
    }

    private static Ran sql(Object... arguments) {
        return Ran.fedb(Stream.concat(Stream.of("sql", "--url", ROUTE.url()), Stream.of(arguments))
                .toArray());
    }

    private static List<String> words() throws SQLException {
        try (Connection connection = ROUTE.connect()) {
            return rows(connection, "SELECT word FROM typed_in ORDER BY id");
        }
    }
}
