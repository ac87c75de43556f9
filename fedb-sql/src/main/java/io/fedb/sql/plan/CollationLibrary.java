package io.fedb.sql.plan;

import io.fedb.protocol.program.TextRules;
import io.fedb.sql.Database;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The library that PostgreSQL collates with at present.
 *
 * @param description for messages
 * @param option the {@link TextRules} option that matches it, or null if the enclave has none
 */
record CollationLibrary(String description, @Nullable Integer option) {
    private static final Pattern GLIBC_VERSION = Pattern.compile("2\\.(\\d\\d)");
    private static final int OLDEST_GLIBC = 28;
    private static final int NEWEST_GLIBC = 42;

    // Any collation of the locale gives the version. Only PostgreSQL 15 and later can give the database's own.
    private static final String LIBC_OF_COLLATION = """
            SELECT pg_catalog.pg_collation_actual_version(oid) FROM pg_catalog.pg_collation
            WHERE collprovider = 'c' AND pg_catalog.starts_with(collcollate::pg_catalog.text, 'en_US') LIMIT 1""";
    private static final String LIBC_OF_DATABASE = """
            SELECT pg_catalog.pg_database_collation_actual_version(oid) FROM pg_catalog.pg_database
            WHERE datname = pg_catalog.current_database()""";
    private static final String HAS_DATABASE_VERSION =
            "SELECT pg_catalog.to_regproc('pg_catalog.pg_database_collation_actual_version')";

    private static final String ICU_VERSION = """
            SELECT pg_catalog.pg_collation_actual_version(oid) FROM pg_catalog.pg_collation
            WHERE collname = 'und-x-icu' AND collnamespace = 'pg_catalog'::pg_catalog.regnamespace""";

    // Two changes leave ICU's version as it was. Release 73 made U+2019 a form of the apostrophe, and a build with
    // reduced data puts the rare Han characters after the common ones, and not among them by radical.
    private static final String ICU_TRAITS = """
            SELECT pg_catalog.chr(8217) || 'a' < '''b' COLLATE pg_catalog."und-x-icu",
                   pg_catalog.chr(13312) < pg_catalog.chr(40869) COLLATE pg_catalog."und-x-icu"
            """;
    private static final int FIRST_ICU_WITH_ONE_APOSTROPHE = 73;

    /** For en_US. Other C libraries number their versions differently, or give none. */
    static CollationLibrary libc(Database database) {
        String version = value(database, LIBC_OF_COLLATION);
        if (version.isEmpty() && !value(database, HAS_DATABASE_VERSION).isEmpty()) {
            version = value(database, LIBC_OF_DATABASE);
        }
        Matcher glibc = GLIBC_VERSION.matcher(version);
        int minor = glibc.matches() ? Integer.parseInt(glibc.group(1)) : 0;
        boolean matched = minor >= OLDEST_GLIBC && minor <= NEWEST_GLIBC;
        return new CollationLibrary(describe("libc", version), matched ? TextRules.GLIBC_EN_US_ORDER : null);
    }

    static CollationLibrary icu(Database database) {
        String version = value(database, ICU_VERSION);
        String description = describe("ICU collator", version);
        Integer release = TextRules.ICU_RELEASES.get(version);
        if (release == null) {
            return new CollationLibrary(description, null);
        }
        List<String> traits = List.of(release >= FIRST_ICU_WITH_ONE_APOSTROPHE ? "t" : "f", "t");
        return traits.equals(database.query(ICU_TRAITS).get(0))
                ? new CollationLibrary(description, release)
                : new CollationLibrary(description + ", with other data than ICU " + release, null);
    }

    private static String describe(String library, String version) {
        return library + (version.isEmpty() ? " of unknown version" : " version " + version);
    }

    private static String value(Database database, String query) {
        List<List<@Nullable String>> rows = database.query(query);
        return rows.isEmpty() ? "" : Objects.requireNonNullElse(rows.get(0).get(0), "");
    }
}
