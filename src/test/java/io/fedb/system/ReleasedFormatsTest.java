package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.cli.Fedb;
import io.fedb.protocol.FedbSchema;
import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens dumps of databases that earlier versions wrote. The keys beside them protect nothing else. */
class ReleasedFormatsTest {
    static final Path RELEASED = Path.of("resources", "released");
    private static final List<String> KEYS = List.of("client.key", "server.key");

    private static final String DEFINITIONS = """
            SELECT concat(pg_get_functiondef(oid), has_function_privilege('public', oid, 'EXECUTE')) FROM pg_proc
            WHERE pronamespace = 'fedb'::regnamespace AND proname <> 'is_current'
            UNION ALL
            SELECT concat_ws(' ', relname, attname, atttypid::regtype, attnotnull, attstorage, pg_get_viewdef(c.oid))
            FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
            WHERE relnamespace = 'fedb'::regnamespace
            ORDER BY 1
            """;

    static List<String> formats() throws IOException {
        try (Stream<Path> folders = Files.list(RELEASED)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void opensWholeAndGoesOn(String format) throws Exception {
        String plain = Shared.plainDatabase(format + "-twin");
        new Twin(plain, Map.of()).compareOnce(session -> fill(session, number(format)));
        try (LocalFedb fedb = LocalFedb.init(Shared.postgres(), format)) {
            List<String> fresh = definitions(fedb);
            restore(RELEASED.resolve(format), fedb);

            Twin twin = new Twin(
                    plain, Map.of(Route.SERVER, fedb.serve(Shared.QUICK_START).url()));
            twin.compareOnce(session -> read(session, number(format)));
            assertThat(definitions(fedb)).isEqualTo(fresh);
            twin.compareOnce(session -> {
                session.fails("INSERT INTO kept (email) VALUES ('ann@x.test')");
                session.fails("INSERT INTO kept (team, badge) VALUES ('a', 7)");
                session.fails("UPDATE kept SET pay = -1");
                session.run("INSERT INTO kept (id, email) VALUES (100, 'new@x.test')");
                session.run("INSERT INTO kept VALUES (101, 'by position', 'Cy')");
                session.run("UPDATE kept SET pay = pay + 1");
                session.run("ALTER TABLE kept ADD COLUMN later int CONFIDENTIAL DEFAULT 5");
            });
            fedb.serve(Shared.QUICK_START);
            twin.compareOnce(session -> read(session, number(format)));
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void enrolsANewServer(String format, @TempDir Path home) throws Exception {
        try (LocalFedb fedb = LocalFedb.init(Shared.postgres(), format + "-enrolled")) {
            restore(RELEASED.resolve(format), fedb);
            Path key = Files.move(fedb.directory(), home.resolve("lost")).resolve("client.key");
            String uri = Shared.postgres().uri(fedb.database());

            assertThat(Fedb.run("enroll", "--database", uri, "--key", "" + key, "--dir", "" + fedb.directory()))
                    .isZero();
            try (Connection connection = Sql.connect(fedb.embeddedUrl())) {
                assertThat(Sql.row(connection, "SELECT max(pay) FROM kept")).isEqualTo("250.50");
            }
        }
    }

    @Test
    void aLaterFormatIsRefused() throws Exception {
        try (LocalFedb fedb = LocalFedb.init(Shared.postgres(), "later_format");
                Connection direct = Sql.connect(fedb.directUrl())) {
            Sql.execute(direct, "UPDATE fedb.store SET format = format + 1");

            assertThat((Throwable) Sql.assertFails("0A000", () -> Sql.connect(fedb.embeddedUrl())))
                    .hasMessageContaining("upgrade FEDB");
        }
    }

    /** {@code -Dfedb.release=format-N} adds this version's database. */
    @Test
    @EnabledIfSystemProperty(named = "fedb.release", matches = ".+")
    void release() throws Exception {
        Path folder = Files.createDirectory(RELEASED.resolve(System.getProperty("fedb.release")));
        try (LocalFedb fedb = LocalFedb.init(Shared.postgres(), "release").serve(Shared.QUICK_START);
                Session session = new Session(Sql.connect(fedb.url()), false, false)) {
            fill(session, FedbSchema.FORMAT);
            // So that the dump has both a checkpoint and a log record.
            new Store(fedb.directUrl()).collect();
            session.run("UPDATE kept SET pay = pay + 0");
            dump(fedb, folder);
        }
    }

    static void dump(LocalFedb fedb, Path folder) throws IOException, InterruptedException {
        for (String key : KEYS) {
            Files.writeString(
                    folder.resolve(key), Files.readString(fedb.directory().resolve(key)));
        }
        Path dump = folder.resolve("dump.sql");
        Process process = new ProcessBuilder(
                        "pg_dump", "--inserts", "--no-owner", Shared.postgres().uri(fedb.database()))
                .redirectOutput(dump.toFile())
                .start();
        assertThat(process.waitFor()).isZero();
        Files.writeString(dump, Files.readString(dump).replaceAll("(?m)^(--.*|\\\\(un)?restrict .*|)\n", ""));
    }

    private static int number(String format) {
        return Integer.parseInt(format.substring("format-".length()));
    }

    private static void fill(Session session, int format) throws IOException, SQLException {
        if (session.isPlaintext()) {
            Sql.execute(session.connection(), MixedColumnsTest.PLAIN_PUBLIC);
        }
        for (String file : format < 3 ? List.of("released.sql") : List.of("released.sql", "released-3.sql")) {
            for (Template statement : Template.load(file)) {
                statement.run(session);
            }
        }
    }

    private static void read(Session session, int format) throws SQLException {
        if (format >= 3) {
            session.run("SELECT * FROM kept_mixed WHERE lat > 1 OR lat IS NULL ORDER BY lat");
            session.run("SELECT id FROM kept_mixed WHERE label = 'far'");
        }
        session.run("SELECT * FROM kept ORDER BY pay, id");
        session.run("SELECT id FROM kept WHERE email = 'bob@x.test'");
        session.run("SELECT id FROM kept WHERE pay BETWEEN 100 AND 110");
        session.run("SELECT * FROM \"Old Schema\".\"Kept\" ORDER BY \"Word\"");
    }

    static void restore(Path folder, LocalFedb fedb) throws IOException, SQLException {
        try (Connection direct = Sql.connect(fedb.directUrl());
                Statement statement = direct.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("DROP SCHEMA fedb CASCADE; " + Files.readString(folder.resolve("dump.sql")));
        }
        for (String key : KEYS) {
            Files.writeString(fedb.directory().resolve(key), Files.readString(folder.resolve(key)));
        }
    }

    private static List<String> definitions(LocalFedb fedb) throws SQLException {
        try (Connection direct = Sql.connect(fedb.directUrl())) {
            return Sql.rows(direct, DEFINITIONS);
        }
    }
}
