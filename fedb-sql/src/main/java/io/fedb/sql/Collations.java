package io.fedb.sql;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.CaseRule;
import io.fedb.sql.catalog.Catalog.Collation;
import io.fedb.sql.catalog.Catalog.Order;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what the enclave can match of PostgreSQL's collations. */
public final class Collations {
    /** The OID of the database's own collation. */
    public static final int DEFAULT_OID = 100;

    /** For columns that are not text. */
    public static final Collation NONE = new Collation("", Order.CODE_POINT, CaseRule.ASCII);

    // The catalogs' columns differ from version to version, so they are read as JSON.
    private static final String QUERY = """
            SELECT c.j ->> 'collname', c.j ->> 'collisdeterministic',
                   CASE WHEN own THEN coalesce(d.j ->> 'datlocprovider', 'c') ELSE c.j ->> 'collprovider' END,
                   CASE WHEN own THEN d.j ->> 'datcollate' ELSE c.j ->> 'collcollate' END,
                   CASE WHEN own THEN d.j ->> 'datctype' ELSE c.j ->> 'collctype' END,
                   CASE WHEN own THEN coalesce(d.j ->> 'datlocale', d.j ->> 'daticulocale')
                        ELSE coalesce(c.j ->> 'colllocale', c.j ->> 'colliculocale', c.j ->> 'collcollate') END,
                   CASE WHEN own THEN d.j ->> 'daticurules' ELSE c.j ->> 'collicurules' END
            FROM (SELECT pg_catalog.to_jsonb(c) AS j, c.collprovider = 'd' AS own
                  FROM pg_catalog.pg_collation c WHERE c.oid = $1::pg_catalog.text::pg_catalog.oid) c,
                 (SELECT pg_catalog.to_jsonb(d) AS j
                  FROM pg_catalog.pg_database d WHERE d.datname = pg_catalog.current_database()) d""";

    private static final Pattern LIBC_EN_US = Pattern.compile("en_US(\\.(?i:utf-?8))?");

    /** The root locale, or English of any region. Keywords and variants, such as en-US-u-kn, change the order. */
    private static final Pattern ICU_ROOT = Pattern.compile("(?i)|root|und|en([-_]([a-z]{2}|\\d{3}))?(\\.utf-?8)?");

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
            return new Collation(name, libcOrder(order), libcCase(row.get(4)));
        } else if (provider.equals("b")) {
            boolean simpleCase = isPosix(order) || isUnicodeC(order);
            return new Collation(name, Order.CODE_POINT, simpleCase ? libcCase(order) : CaseRule.UNKNOWN);
        } else if (provider.equals("i") && ICU_ROOT.matcher(order).matches()) {
            boolean tailored = !row.get(6).isEmpty();
            return new Collation(name, tailored ? Order.UNKNOWN : Order.ICU_ROOT, CaseRule.ICU_ROOT);
        }
        return new Collation(name, Order.UNKNOWN, CaseRule.UNKNOWN);
    }

    private static Order libcOrder(String locale) {
        if (isPosix(locale) || isUnicodeC(locale)) {
            return Order.CODE_POINT;
        }
        return LIBC_EN_US.matcher(locale).matches() ? Order.LIBC_EN_US : Order.UNKNOWN;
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
