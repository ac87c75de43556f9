package io.fedb.sql;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.CaseRule;
import io.fedb.sql.catalog.Catalog.Collation;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds what the enclave can match of PostgreSQL's collations. */
public final class Collations {
    /** The OID of the database's own collation. */
    public static final int DEFAULT_OID = 100;

    /** For columns that are not text. */
    public static final Collation NONE = new Collation("", true, CaseRule.ASCII);

    // The catalogs' columns differ from version to version, so they are read as JSON.
    private static final String QUERY = """
            SELECT c.j ->> 'collname', c.j ->> 'collisdeterministic',
                   CASE WHEN own THEN coalesce(d.j ->> 'datlocprovider', 'c') ELSE c.j ->> 'collprovider' END,
                   CASE WHEN own THEN d.j ->> 'datcollate' ELSE c.j ->> 'collcollate' END,
                   CASE WHEN own THEN d.j ->> 'datctype' ELSE c.j ->> 'collctype' END,
                   CASE WHEN own THEN coalesce(d.j ->> 'datlocale', d.j ->> 'daticulocale')
                        ELSE c.j ->> 'colllocale' END
            FROM (SELECT pg_catalog.to_jsonb(c) AS j, c.collprovider = 'd' AS own
                  FROM pg_catalog.pg_collation c WHERE c.oid = $1::pg_catalog.text::pg_catalog.oid) c,
                 (SELECT pg_catalog.to_jsonb(d) AS j
                  FROM pg_catalog.pg_database d WHERE d.datname = pg_catalog.current_database()) d""";

    private Collations() {}

    /** Gives {@link #NONE} for OID 0, and refuses a nondeterministic collation. */
    public static Collation of(int oid, Database database) {
        if (oid == 0) {
            return NONE;
        }
        List<List<@Nullable String>> rows = database.query(QUERY, Integer.toUnsignedString(oid));
        if (rows.isEmpty()) {
            throw new FedbException("42704", "collation " + Integer.toUnsignedString(oid) + " does not exist");
        }
        List<String> row = rows.get(0).stream()
                .map(value -> Objects.requireNonNullElse(value, ""))
                .toList();
        if (!row.get(1).equals("true")) {
            throw FedbException.unsupported("the nondeterministic collation " + Sql.quoteIdentifier(row.get(0))
                    + " is not supported with confidential columns");
        }
        String provider = row.get(2);
        boolean libc = provider.equals("c");
        String order = row.get(libc ? 3 : 5);
        String name = oid == DEFAULT_OID && !order.isEmpty() ? order : row.get(0);
        if (libc) {
            return new Collation(name, isPosix(order) || isUnicodeC(order), libcCase(row.get(4)));
        }
        boolean builtin = provider.equals("b");
        boolean simpleCase = builtin && (isPosix(order) || isUnicodeC(order));
        return new Collation(name, builtin, simpleCase ? libcCase(order) : CaseRule.UNKNOWN);
    }

    private static CaseRule libcCase(String locale) {
        if (isPosix(locale)) {
            return CaseRule.ASCII;
        }
        boolean turkic = locale.toLowerCase(Locale.ROOT).matches("(tr|az|crh|ku|tt)[_.-].*|turkish.*|azer.*");
        return turkic ? CaseRule.UNKNOWN : CaseRule.UNICODE;
    }

    private static boolean isPosix(String locale) {
        return locale.equals("C") || locale.equals("POSIX");
    }

    private static boolean isUnicodeC(String locale) {
        return locale.equalsIgnoreCase("C.UTF-8") || locale.equalsIgnoreCase("C.utf8");
    }
}
