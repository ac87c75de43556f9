package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static io.fedb.sql.Sql.quoteLiteral;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.sql.ddl.Conversion.Step;
import io.fedb.sql.ddl.ConversionSession.Member;
import io.fedb.sql.syntax.Publication;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fills a shadow and keeps it up to date. Leaves are copied in the order of their OIDs, and pages in theirs.
 *
 * <p>The invariant: after each step, the shadow has exactly the rows that the step's snapshot showed before the place
 * reached, and the log has every change since. So no key is ever violated on the way. A row is known by its place, which
 * only a rewrite changes without a trigger firing.
 */
final class ShadowRows {
    private static final long PAST_ALL_LEAVES = 0xFFFF_FFFFL;
    private static final int ROWS_OF_A_PAGE = 16;

    private final ConversionSession work;
    private final int pages;
    private final String log;

    ShadowRows(ConversionSession work, int pages) {
        this.work = work;
        this.pages = pages;
        this.log = work.conversion().own("log");
    }

    /** The trigger's lock waits for the writers that would not fire it. */
    void watch() {
        Conversion conversion = work.conversion();
        String trigger = quoteIdentifier(TableEdit.TAG_PREFIX + conversion.prefix());
        new TableLocks(work).stopVacuum(List.of(conversion.sql()));
        work.requireUnchanged();
        work.run("CREATE TRIGGER " + trigger + " AFTER INSERT OR UPDATE OR DELETE ON " + conversion.sql()
                + " FOR EACH ROW EXECUTE FUNCTION " + conversion.own("note") + "()");
        work.members()
                .forEach(member ->
                        work.run("ALTER TABLE ONLY " + member.sourceSql() + " ENABLE ALWAYS TRIGGER " + trigger));
        work.noteFingerprint();
        work.advance(Step.COPY);
    }

    void copy() {
        applyLog();
        long reached = Long.parseLong(work.progress("leaf"));
        if (reached == PAST_ALL_LEAVES) {
            return;
        }
        // Read after the snapshot was taken, so the sizes cover all that it shows.
        List<List<String>> ahead = work.rows("""
                SELECT * FROM (
                    SELECT oid, size, stored, sum(size) OVER (ORDER BY oid) - size, sum(size) OVER () FROM member, LATERAL (
                        SELECT pg_relation_size(oid) / page, pg_table_size(oid) / page
                        FROM (SELECT current_setting('block_size')::bigint) block (page)) sizes (size, stored)
                    WHERE relkind = 'r') leaves
                WHERE oid >= '%d'::oid ORDER BY oid LIMIT 1""".formatted(reached));
        if (ahead.isEmpty()) {
            work.updateProgress("share = 1, leaf = $1", "" + PAST_ALL_LEAVES);
            work.advance(Step.INDEX);
            return;
        }
        long[] found = ahead.get(0).stream().mapToLong(Long::parseLong).toArray();
        long leaf = found[0];
        long size = found[1];
        long first = Long.parseLong(work.progress("page"));
        // Long values make each page stand for more.
        long end = first + Math.max(1, pages * size / Math.max(found[2], 1));
        Member member = Objects.requireNonNull(leaves().get(leaf));
        String range = "ctid >= '(" + first + ",0)' AND ctid < '(" + end + ",0)'";
        insert(member, range);
        work.updateProgress(
                "leaf = $1, page = $2, share = $3, copied = copied + (SELECT pg_catalog.count(*) FROM "
                        + member.sourceSql() + " WHERE " + range + ")",
                "" + (end < size ? leaf : leaf + 1),
                "" + (end < size ? end : 0),
                "" + (found[3] + Math.min(end, size)) / (double) Math.max(found[4], 1));
    }

    /** The trigger is the only witness of a change, and some types travel as text, so both are checked. */
    void verify() {
        applyLog();
        work.set("enable_seqscan", "on");
        String values = comparableValues();
        for (Member leaf : leaves().values()) {
            List<@Nullable String> original = digests(leaf.sourceSql(), "ctid", values);
            List<@Nullable String> copy = digests(leaf.shadowSql(), ShadowTable.PLACE, values);
            if (!original.subList(0, 2).equals(copy.subList(0, 2))) {
                throw work.outdated("had changes that no trigger saw");
            } else if (!original.equals(copy)) {
                throw new FedbException(
                        "22000",
                        "the copy of " + leaf.sourceSql() + " has other values than the table. A column's type may not"
                                + " survive a cast to text and back; ALTER TABLE ... SET CONFIDENTIAL needs no such cast");
            }
        }
        work.advance(Step.SWAP);
    }

    /** Each plain column in a form that PostgreSQL can hash, and of a confidential one whether it is NULL. */
    private String comparableValues() {
        return work.rows("""
                SELECT attname, atttypid, attname = ANY (converted) OR typnamespace = 'fedb'::regnamespace
                FROM member m JOIN pg_attribute ON attrelid = m.oid JOIN pg_type t ON t.oid = atttypid
                WHERE level = 0 AND attnum > 0 AND attname !~ '^fedb_tag_'""").stream()
                .map(row -> {
                    String column = quoteIdentifier(row.get(0));
                    if (row.get(2).equals("t")) {
                        return column + " IS NULL";
                    }
                    boolean hashable = Type.ofOid(Integer.parseUnsignedInt(row.get(1))) != null;
                    return hashable ? column : "ROW(" + column + ")::pg_catalog.text";
                })
                .collect(Collectors.joining(", "));
    }

    /** The number of rows, a sum over their places, and one over their places and values. */
    private List<@Nullable String> digests(String table, String place, String values) {
        return work.session().query("""
                SELECT pg_catalog.count(*), pg_catalog.sum(pg_catalog.hashtidextended(%1$s, 0)),
                    pg_catalog.sum(pg_catalog.hashint8extended(pg_catalog.hash_record_extended(ROW(%1$s, %2$s), 0), 0))
                FROM %3$s""".formatted(place, values, table)).get(0);
    }

    /** Whether the log has more than so many changes. */
    boolean isBehindBy(long changes) {
        return !work.value("SELECT 1 FROM " + log + " OFFSET " + changes + " LIMIT 1")
                .isEmpty();
    }

    /** Needs one snapshot, or the table's lock. */
    void applyLog() {
        // Without statistics, each batch might read a whole table.
        work.set("enable_seqscan", "off");
        if (!isBehindBy(0)) {
            return;
        }
        forEachBatch(
                "old_place",
                (leaf, places) -> work.run(
                        "DELETE FROM " + leaf.shadowSql() + " WHERE " + ShadowTable.PLACE
                                + " = ANY ($1::pg_catalog.text::pg_catalog.tid[])",
                        places));
        forEachBatch(
                "new_place",
                (leaf, places) -> insert(leaf, "ctid = ANY (" + quoteLiteral(places) + "::pg_catalog.tid[])"));
        work.run("DELETE FROM " + log);
    }

    /** Gives the logged places that have been copied, as arrays. */
    private void forEachBatch(String column, BiConsumer<Member, String> action) {
        Map<Long, Member> leaves = leaves();
        work.withoutPath(() -> work.session().query("""
                DECLARE fedb_changes NO SCROLL CURSOR FOR SELECT leaf, array_agg(place) FROM (
                    SELECT leaf, place, row_number() OVER (ORDER BY leaf, place) / %d FROM (
                        SELECT DISTINCT l.leaf, %s FROM %s l, %s p WHERE (l.leaf, %2$s) < (p.leaf, format('(%%s,0)', page)::tid)
                    ) changed (leaf, place) WHERE place IS NOT NULL
                ) numbered (leaf, place, batch) GROUP BY leaf, batch""".formatted(
                        pages * ROWS_OF_A_PAGE, column, log, work.conversion().progressTable())));
        while (true) {
            List<List<@Nullable String>> batch = work.session().query("FETCH fedb_changes");
            if (batch.isEmpty()) {
                break;
            }
            Member leaf = leaves.get(Long.valueOf(batch.get(0).get(0)));
            if (leaf == null) {
                throw work.outdated("had another partition");
            }
            action.accept(leaf, String.valueOf(batch.get(0).get(1)));
        }
        work.run("CLOSE fedb_changes");
    }

    /** No value passes through the driver, and the planner sees to it that none leaves a confidential column. */
    private void insert(Member leaf, String condition) {
        List<String> columns = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (List<String> row : work.rows("""
                SELECT attname, EXISTS (SELECT FROM pg_attribute companion
                    WHERE companion.attrelid = m.oid AND companion.attname = '%s' || substr(typname, 2))
                FROM member m JOIN pg_attribute ON attrelid = m.oid JOIN pg_type t ON t.oid = atttypid
                WHERE level = 0 AND attnum > 0 AND NOT attisdropped AND attgenerated = '' AND attname !~ '^fedb_tag_'
                ORDER BY attnum""".formatted(Companions.PREFIX))) {
            String column = quoteIdentifier(row.get(0));
            columns.add(column);
            values.add(row.get(1).equals("t") ? Publication.keeping(column) : column);
        }
        work.session()
                .execute("INSERT INTO " + leaf.shadowSql() + " (" + String.join(", ", columns) + ", "
                        + ShadowTable.PLACE + ") SELECT " + String.join(", ", values) + ", ctid FROM "
                        + leaf.sourceSql() + " WHERE " + condition);
    }

    private Map<Long, Member> leaves() {
        return work.members().stream().filter(Member::leaf).collect(Collectors.toMap(Member::oid, member -> member));
    }
}
