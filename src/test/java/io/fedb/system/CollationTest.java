package io.fedb.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Text in databases whose collation is en_US. */
class CollationTest {
    enum Provider {
        LIBC,
        ICU
    }

    private static final List<String> TEXTS = List.of("""
            Smith|smith|SMITH|Smith-Jones|Smith Jones|Smithson|Smith, Jr.|O'Brien|O’Brien|OBrien|O'brien|Oberon|McDonald
            MacDonald|Mc Donald|de la Cruz|De La Cruz|Delacroix|van der Berg|Vandenberg|Müller|Mueller|Muller|Mu\u0308ller
            MÜLLER|Strauß|Strauss|Ångström|Angstrom|Ærø|Aero|Østergård|Þórsdóttir|José|Jose|Jose\u0301|Ibáñez|Nguyễn|Nguyen
            Nguye\u0302\u0303n|Đặng|Łukasz|Lukasz|Dvořák|İpek|Ipek|Işık|Ștefan|Ştefan|Œillet|Col·lell|Collell|côte|coté|côté|cote
            Παπαδόπουλος|ΠΑΠΑΔΟΠΟΥΛΟΣ|παπαδοπουλος|Οδυσσέας|ΟΔΥΣΣΕΑΣ|Άλκηστις|Αλκηστις|Ευφροσύνη|Ζωΐτσα|Ἀθηνᾶ|ᾠδή|Σ.
            Οδός Ερμού 12|ΟΔΟΣ ΕΡΜΟΥ 12Α|Иванов|иванов|Иванова|Ёлкин|Елкин|Ежов|Йорданов|И\u0306орданов|Иорданов|Їжакевич
            Ґалаґан|Галаган|Ђорђевић|Љубица|ул. Тверская, д. 7|ул Тверская д 7|Тверская 7-а|10 Downing St.|10 Downing St
            10, Downing St|100 Main St|1 Main St|2 Main St|#2 Main St|221B Baker Street|221b Baker Street|221-B Baker Street
            12½ Elm Rd|12 1/2 Elm Rd|Apt. 4/12|Apt 41/2|Hauptstraße 5|Hauptstrasse 5|Haupt-Straße 5| leading|trailing |
            ann@example.com|Ann@example.com|ann.lee@example.com|ann_lee@example.com|ann-lee@example.com|annlee@example.com
            ann+lee@example.com|ann1@example.com|ann.1@example.com|иван@пример.example|μαρία@δοκιμή.example|$5|€5|(none)
            李明|李 明|王芳|김민준|さくら|サクラ|محمد|שרה|สมชาย|เอก|अर्जुन|Kim 😀""".split("[|\n]", -1));

    private static final Map<Provider, Twin> TWINS = new EnumMap<>(Provider.class);
    private static final Map<Provider, String> URLS = new EnumMap<>(Provider.class);
    private static LocalPostgres postgres;
    private static int version;

    @BeforeAll
    static void start() throws Exception {
        postgres = LocalPostgres.start(Map.of("fsync", "off"), "en_US.UTF-8");
        try (Connection superuser = Sql.connect(postgres.superuserUrl("postgres"))) {
            version = superuser.getMetaData().getDatabaseMajorVersion();
            create(Provider.LIBC, "");
            if (version < 15) {
                // ICU cannot yet be a database's provider.
                create(Provider.ICU, "COLLATE \"en-US-x-icu\"");
                return;
            }
            Sql.execute(superuser, "ALTER DATABASE template1 IS_TEMPLATE false");
            Sql.execute(superuser, "DROP DATABASE template1");
            Sql.execute(
                    superuser, "CREATE DATABASE template1 TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'");
            create(Provider.ICU, "");
        }
    }

    @AfterAll
    static void stop() {
        postgres.close();
    }

    private static void create(Provider provider, String collate) throws Exception {
        String database = provider.name().toLowerCase(Locale.ROOT);
        postgres.createDatabase(database + "_twin");
        URLS.put(provider, LocalFedb.init(postgres, database).embeddedUrl());
        Twin twin = new Twin(postgres.url(database + "_twin"), Map.of(Route.EMBEDDED, URLS.get(provider)));
        TWINS.put(provider, twin);
        twin.setUp(
                "CREATE COLLATION english (locale = 'en_US.UTF-8')",
                "CREATE COLLATION counting (provider = icu, locale = 'en-US-u-kn')",
                "CREATE COLLATION tailored (provider = icu, %s)"
                        .formatted(
                                version < 16 ? "locale = 'en@colCaseFirst=upper'" : "locale = 'en', rules = '&b < a'"),
                """
                CREATE TABLE person (id int PRIMARY KEY, team int, plain text %1$s, name text CONFIDENTIAL %1$s,
                    other varchar(40) CONFIDENTIAL %1$s, code char(6) CONFIDENTIAL %1$s,
                    raw text CONFIDENTIAL COLLATE "C", root text CONFIDENTIAL COLLATE "und-x-icu")""".formatted(collate),
                "CREATE INDEX ON person (name)",
                "CREATE INDEX ON person (code)",
                "CREATE INDEX ON person (raw)");
        List<String> texts = texts();
        twin.compareInText(session -> {
            PreparedStatement insert = session.prepare("INSERT INTO person VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
            for (int id = 0; id < texts.size(); id++) {
                String name = texts.get(id);
                String other = texts.get((id + 1) % texts.size());
                String code = name == null || name.length() > 6 ? null : name;
                Sql.bind(insert, id, id % 7, other, name, other, code, name, name)
                        .addBatch();
            }
            insert.executeBatch();
        });
    }

    /** The texts, and seeded variations of them with a mark, a digit or a sign put in. */
    private static List<String> texts() {
        Random random = new Random(14651);
        String extras = " -.,'’_12aAéσΣи\u0301\u0306\u0308\u0323";
        List<String> texts = new ArrayList<>(TEXTS);
        for (int i = 0; i < (Shared.LONG ? 20_000 : 600); i++) {
            StringBuilder text = new StringBuilder(TEXTS.get(random.nextInt(TEXTS.size())));
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = text.offsetByCodePoints(0, random.nextInt(text.codePointCount(0, text.length()) + 1));
                text.insert(at, extras.charAt(random.nextInt(extras.length())));
            }
            texts.add(text.toString());
        }
        texts.add(null);
        return texts;
    }

    @ParameterizedTest
    @EnumSource
    void sorts(Provider provider) {
        run(provider, """
                SELECT id, name FROM person ORDER BY name, id
                SELECT id FROM person ORDER BY team, other DESC NULLS LAST, id
                SELECT id, code FROM person ORDER BY code, id
                SELECT name FROM person ORDER BY name LIMIT 20 OFFSET 5
                SELECT name FROM person ORDER BY name DESC LIMIT 20
                SELECT name FROM person WHERE name < 'smith' ORDER BY name DESC LIMIT 20
                SELECT name FROM person WHERE name LIKE 'M%' ORDER BY name LIMIT 5
                SELECT id FROM person WHERE code > 'Jose' ORDER BY code, id LIMIT 9
                SELECT id FROM person ORDER BY lower(name) || other, id
                SELECT id FROM person ORDER BY length(name), plain, id
                SELECT DISTINCT upper(name) FROM person ORDER BY 1
                SELECT name, count(*) FROM person GROUP BY name ORDER BY name""");
    }

    @ParameterizedTest
    @EnumSource
    void compares(Provider provider) {
        run(provider, """
                SELECT id FROM person WHERE name < other
                SELECT id, greatest(name, other, 'm'), least(name, plain) FROM person
                SELECT id FROM person WHERE name >= plain
                SELECT id FROM person WHERE name BETWEEN 'a' AND 'Mü'
                SELECT id FROM person WHERE name NOT BETWEEN SYMMETRIC 'я' AND 'α'
                SELECT id FROM person WHERE code <= 'Jose  '""");
        TWINS.get(provider).compareInText(session -> {
            for (String bound : List.of("smith", "O’Brien", "10 Downing St", "Ελένη", "Йорданов", "")) {
                session.run("SELECT id FROM person WHERE name > ?", bound);
                session.run("SELECT id FROM person WHERE name = ? OR name LIKE ?", bound, bound + "_%");
                session.run("SELECT id FROM person WHERE (name, id) > (?, 3) ORDER BY name, id LIMIT 10", bound);
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void findsExtremes(Provider provider) {
        run(provider, """
                SELECT min(name), max(name), min(other), max(code), max(raw), max(root) FROM person
                SELECT team, min(DISTINCT name) FILTER (WHERE name > 'b'), max(name) FROM person GROUP BY team
                SELECT team FROM person WHERE name < 'zz' GROUP BY team HAVING max(name) > 'Vandenberg'
                SELECT team FROM person WHERE name > 'c' GROUP BY team ORDER BY min(name), team""");
    }

    @ParameterizedTest
    @EnumSource
    void changesCase(Provider provider) {
        run(provider, """
                SELECT id, upper(name), lower(name), upper(code), upper(raw), lower(root) FROM person
                SELECT id FROM person WHERE name ILIKE other""");
        TWINS.get(provider).compareInText(session -> {
            for (String pattern : List.of("mü%", "%ΟΣ", "%σ%", "%ß%", "%SS%", "i_ek", "İ%", "ИВАН%", "ANN\\_%")) {
                session.run("SELECT id FROM person WHERE name ILIKE ?", pattern);
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void followsColumnsAndCollateClauses(Provider provider) {
        run(provider, """
                SELECT id FROM person ORDER BY root, id
                SELECT raw FROM person ORDER BY raw LIMIT 30
                SELECT raw FROM person ORDER BY raw COLLATE english LIMIT 30
                SELECT raw FROM person ORDER BY raw COLLATE "en-x-icu" LIMIT 30
                SELECT name FROM person ORDER BY name COLLATE "C" LIMIT 30
                SELECT id FROM person WHERE raw < 'b' COLLATE "en-GB-x-icu"
                SELECT id FROM person WHERE raw < (other COLLATE english) OR root < 'Ж'""");
        run(Provider.LIBC, "SELECT id FROM person WHERE raw < other OR other < root");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT id FROM person ORDER BY name COLLATE "sv-x-icu"                | sv-x-icu
            SELECT id FROM person ORDER BY name COLLATE "en-US-u-va-posix-x-icu"  | posix
            SELECT id FROM person WHERE name < other COLLATE counting             | counting
            SELECT max(name COLLATE tailored) FROM person                         | tailored
            SELECT upper(name COLLATE "tr-x-icu") FROM person                     | tr-x-icu
            """)
    void refusesOtherCollationsByName(String sql, String collation) throws SQLException {
        try (Connection connection = Sql.connect(URLS.get(Provider.LIBC))) {
            assertThat((Throwable) Sql.assertFails("0A000", () -> Sql.execute(connection, sql)))
                    .hasMessageContaining(collation);
        }
    }

    private static void run(Provider provider, String statements) {
        TWINS.get(provider).compareInText(session -> {
            for (String sql : statements.lines().toList()) {
                session.run(sql);
            }
        });
    }
}
