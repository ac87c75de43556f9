package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static io.fedb.sql.Sql.quoteLiteral;

import io.fedb.protocol.FedbException;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings the rows that a table already has into line with a change, by writing through the planner. It takes a range of
 * pages at a time, so that no side's memory grows with the table.
 */
record ExistingRows(TableEdit edit) {
    private static final int PAGES_TO_WRITE = 256;

    /** These rows pass through the driver. */
    private static final int PAGES_TO_REVEAL = 16;

    /** Applications wait for these rows. */
    private static final int PAGES_IN_USE = 32;

    /** The table and any partitions, as {@code t}. */
    static final String TREE = """
            pg_catalog.pg_class t WHERE (t.oid = pg_catalog.to_regclass($1)
                OR t.oid IN (SELECT relid FROM pg_catalog.pg_partition_tree(pg_catalog.to_regclass($1))))""";

    void tag(Catalog.Key key) {
        // Rows that an old snapshot misses fail the CHECK on a simple key's tag column.
        forEachRange(
                key.isSimple() ? null : "adding a confidential key to",
                PAGES_TO_WRITE,
                range -> update(rewriteOneOf(key.columns()), range));
    }

    /** Tags the rows that meet a plain condition in a few pages, and gives the page after those. It is the same at the end. */
    long tagSome(Catalog.Key key, String condition, long first) {
        Extent extent = extent(PAGES_IN_USE);
        if (first >= extent.pages()) {
            return first;
        }
        // The planner hides tag columns, so PostgreSQL alone finds the rows. The lock keeps them in their places.
        String find = "SELECT ctid FROM " + edit.sql() + " WHERE " + condition + " AND " + extent.from(first)
                + " FOR NO KEY UPDATE";
        Runnable write = () -> unobserved(() -> {
            List<String> places = edit.tables().strings(find);
            if (!places.isEmpty()) {
                update(
                        rewriteOneOf(key.columns()),
                        extent.from(first) + " AND ctid = ANY (" + quoteLiteral(Relations.array(places)) + ")");
            }
        });
        if (edit.checks().stream().allMatch(Check::valid)) {
            write.run();
        } else {
            excuseFromChecks();
            write.run();
            edit.save();
        }
        return extent.after(first);
    }

    /** The lowest page with a row that meets a plain condition, or the empty string. */
    String firstPageWith(String condition) {
        List<String> found = new ArrayList<>();
        unfiltered(() -> found.add(
                edit.tables().string("SELECT pg_catalog.min(ctid) FROM " + edit.sql() + " WHERE " + condition)));
        return found.get(0).replaceAll("\\(|,.*", "");
    }

    /** Writing a row that breaks the check raises the check's error, and the others stay untouched. */
    void test(Check check) {
        forEachRange(
                "adding a confidential CHECK to",
                PAGES_TO_WRITE,
                range -> update(
                        rewriteOneOf(Expressions.columns(check.sql())), "NOT (" + check.sql() + ") AND " + range));
    }

    /** Gives a confidential column a value, which may be DEFAULT, in every row. */
    void fill(String column, String value) {
        forEachRange(
                "filling a confidential column of",
                PAGES_TO_WRITE,
                range -> update(quoteIdentifier(column) + " = " + value, range));
    }

    /** Copies a confidential column's values, in clear, to a plain column of the type. */
    void reveal(String from, String to, DeclaredType type) {
        DdlSession session = edit.tables().session();
        forEachRange("DROP CONFIDENTIAL in", PAGES_TO_REVEAL, range -> {
            List<List<@Nullable String>> rows = session.execute("SELECT tableoid, ctid, " + quoteIdentifier(from)
                    + " FROM " + edit.sql() + " WHERE " + quoteIdentifier(from) + " IS NOT NULL AND "
                    + quoteIdentifier(to) + " IS NULL AND " + range);
            session.query(
                    "UPDATE " + edit.sql() + " t SET " + quoteIdentifier(to) + " = CAST(v.value AS " + type.sql() + """
                    ) FROM ROWS FROM (pg_catalog.unnest($1::pg_catalog.oid[]), pg_catalog.unnest($2::pg_catalog.tid[]),
                        pg_catalog.unnest($3::pg_catalog.text[])) v (relation, place, value)
                    WHERE t.tableoid = v.relation AND t.ctid = v.place AND\s"""
                            + range,
                    array(rows, 0),
                    array(rows, 1),
                    array(rows, 2));
        });
    }

    private static String array(List<List<@Nullable String>> rows, int index) {
        return Relations.array(
                rows.stream().map(row -> Objects.requireNonNull(row.get(index))).toList());
    }

    private String rewriteOneOf(List<String> columns) {
        String column =
                columns.stream().filter(edit::isConfidential).findFirst().orElseThrow();
        return quoteIdentifier(column) + " = " + edit.unchanged(column);
    }

    private void update(String assignment, String condition) {
        edit.tables().session().execute("UPDATE " + edit.sql() + " SET " + assignment + " WHERE " + condition);
    }

    /**
     * Gives the work conditions that together cover every row. A row that it writes may come up again.
     *
     * @param change describes one that would be wrong, and not fail, if it missed rows
     */
    private void forEachRange(@Nullable String change, int batch, Consumer<String> work) {
        Extent extent = extent(batch);
        if (extent.pages() == 0) {
            return;
        }
        requireNewestRows(change);
        excuseFromChecks();
        unobserved(() -> {
            for (long first = 0; first < extent.pages(); first = extent.after(first)) {
                work.accept(extent.from(first));
            }
        });
    }

    /** The pages of the largest partition, and how many to take at a time. */
    private record Extent(long pages, long step) {
        long after(long first) {
            return Math.min(first + step, pages);
        }

        String from(long first) {
            return "ctid >= '(" + first + ",0)' AND ctid < '(" + after(first) + ",0)'";
        }
    }

    private Extent extent(int batch) {
        List<@Nullable String> sizes =
                edit.tables().session().query("""
                SELECT pg_catalog.max(pg_catalog.pg_relation_size(t.oid)) / pg_catalog.current_setting('block_size')::pg_catalog.int8,
                       pg_catalog.sum(pg_catalog.pg_relation_size(t.oid)),
                       pg_catalog.sum(coalesce(pg_catalog.pg_relation_size(t.reltoastrelid), 0))
                FROM\s""" + TREE, edit.sql()).get(0);
        long pages = Long.parseLong(String.valueOf(sizes.get(0)));
        // Long values and further partitions make each page stand for more.
        long stored = Long.parseLong(String.valueOf(sizes.get(1))) + Long.parseLong(String.valueOf(sizes.get(2)));
        return new Extent(pages, Math.max(1, batch * pages * 8192 / Math.max(stored, 1)));
    }

    /** Stores the entry without the checks that were added as NOT VALID, until it is next saved. */
    private void excuseFromChecks() {
        List<Check> checks = List.copyOf(edit.checks());
        edit.checks().removeIf(check -> !check.valid());
        edit.validateAndSave();
        edit.checks().clear();
        edit.checks().addAll(checks);
    }

    /** An older snapshot would miss the rows that were committed before the table was locked. */
    void requireNewestRows(@Nullable String change) {
        if (change != null
                && !edit.tables().string("SHOW transaction_isolation").startsWith("read ")) {
            throw FedbException.unsupported(
                    change + " " + edit.sql() + ", which has rows, needs the READ COMMITTED isolation level");
        }
    }

    /** To the application no row changes, so its triggers and rules must not fire, nor its policies hide any. */
    private void unobserved(Runnable writes) {
        DdlSession session = edit.tables().session();
        List<List<@Nullable String>> observers = session.query("""
                SELECT relation::pg_catalog.regclass, kind, name,
                       CASE enabled WHEN 'A' THEN 'ALWAYS' WHEN 'R' THEN 'REPLICA' ELSE '' END
                FROM (SELECT tgrelid, 'TRIGGER', tgname, tgenabled FROM pg_catalog.pg_trigger
                      WHERE NOT tgisinternal OR tgconstraint = 0
                      UNION ALL SELECT ev_class, 'RULE', rulename, ev_enabled FROM pg_catalog.pg_rewrite
                ) observer (relation, kind, name, enabled)
                WHERE enabled <> 'D' AND relation IN (SELECT t.oid FROM\s""" + TREE + ")", edit.sql());
        observers.forEach(observer -> turn("DISABLE", observer));
        unfiltered(() -> withoutUnvalidatedChecks(writes));
        observers.forEach(observer -> turn("ENABLE " + observer.get(3), observer));
    }

    /** Only the owner gets here, and policies bind the owner only if they are forced. */
    private void unfiltered(Runnable work) {
        boolean forced = edit.tables()
                .string("SELECT pg_catalog.row_security_active(pg_catalog.to_regclass($1))", edit.sql())
                .equals("t");
        if (forced) {
            edit.alter("NO FORCE ROW LEVEL SECURITY");
        }
        work.run();
        if (forced) {
            edit.alter("FORCE ROW LEVEL SECURITY");
        }
    }

    /** PostgreSQL would test every row that is written against the plain checks that old rows were excused from. */
    private void withoutUnvalidatedChecks(Runnable writes) {
        DdlSession session = edit.tables().session();
        List<List<@Nullable String>> checks = session.query("""
                SELECT conrelid::pg_catalog.regclass, pg_catalog.quote_ident(conname), pg_catalog.pg_get_constraintdef(oid),
                    pg_catalog.quote_nullable(pg_catalog.obj_description(oid, 'pg_constraint'))
                FROM pg_catalog.pg_constraint
                WHERE contype = 'c' AND NOT convalidated AND coninhcount = 0 AND conrelid IN (SELECT t.oid FROM\s""" + TREE + ")", edit.sql());
        checks.forEach(check -> session.query("ALTER TABLE " + check.get(0) + " DROP CONSTRAINT " + check.get(1)));
        writes.run();
        testDeferredConstraints();
        for (List<@Nullable String> check : checks) {
            session.query("ALTER TABLE " + check.get(0) + " ADD CONSTRAINT " + check.get(1) + " " + check.get(2));
            session.query("COMMENT ON CONSTRAINT " + check.get(1) + " ON " + check.get(0) + " IS " + check.get(3));
        }
    }

    /** ALTER TABLE refuses a table that has such tests pending. */
    private void testDeferredConstraints() {
        DdlSession session = edit.tables().session();
        String deferred = String.join(", ", edit.tables().strings("""
                SELECT DISTINCT connamespace::pg_catalog.regnamespace || '.' || pg_catalog.quote_ident(conname)
                FROM pg_catalog.pg_constraint WHERE condeferred AND conrelid IN (SELECT t.oid FROM\s""" + TREE + ")", edit.sql()));
        if (!deferred.isEmpty()) {
            session.query("SET CONSTRAINTS " + deferred + " IMMEDIATE");
            session.query("SET CONSTRAINTS " + deferred + " DEFERRED");
        }
    }

    private void turn(String verb, List<@Nullable String> observer) {
        edit.tables()
                .session()
                .query("ALTER TABLE ONLY " + observer.get(0) + " " + verb + " " + observer.get(1) + " "
                        + quoteIdentifier(Objects.requireNonNull(observer.get(2))));
    }
}
