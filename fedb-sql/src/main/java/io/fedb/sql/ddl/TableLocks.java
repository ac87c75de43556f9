package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteLiteral;

import java.util.List;
import java.util.concurrent.TimeUnit;

/** Takes a conversion's locks, without keeping the application waiting for longer than {@code lock_timeout}. */
record TableLocks(ConversionSession work) {
    /** The tables at the other end of foreign keys, if this role can lock them. */
    private static final String NEIGHBOURS = """
            SELECT DISTINCT other::regclass FROM member m JOIN pg_constraint ON m.oid IN (conrelid, confrelid),
                unnest(ARRAY[conrelid, confrelid]) other
            WHERE contype = 'f' AND conparentid = 0 AND other NOT IN (SELECT oid FROM member)
                AND has_table_privilege(other, 'UPDATE, DELETE, TRUNCATE')""";

    /**
     * A statement for each lock. Views come before what they read, as in a query, but any that an earlier attempt could not
     * get comes first of all: so the order comes to be the application's own. LOCK would take a view's tables too.
     */
    private static final String EXCLUSIVE = """
            , above (relation, depth) AS (
                SELECT oid, 0 FROM member
                UNION SELECT ev_class, depth + 1 FROM above
                JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = relation
                JOIN pg_rewrite r ON classid = r.tableoid AND objid = r.oid AND ev_class <> relation WHERE depth < 16),
            wanted (relation, depth) AS (
                SELECT relation, depth FROM above WHERE depth > 0
                UNION ALL SELECT oid, 0 FROM member WHERE level = 0
                UNION ALL SELECT other, -1 FROM (%s) neighbour (other)
                UNION ALL SELECT objid, -2 FROM member m JOIN pg_depend ON refobjid = m.oid AND refobjsubid > 0
                JOIN pg_sequence ON classid = 'pg_class'::regclass AND seqrelid = objid)
            SELECT statement FROM wanted JOIN pg_class c ON c.oid = relation, LATERAL (SELECT CASE
                WHEN relkind IN ('r', 'p') THEN 'LOCK ' || c.oid::regclass
                WHEN relkind IN ('v', 'S') AND relpersistence <> 't' AND pg_has_role(relowner, 'USAGE')
                    THEN format('ALTER TABLE %%s OWNER TO %%s', c.oid::regclass, relowner::regrole) END) taking (statement)
            GROUP BY statement ORDER BY array_position((SELECT contended FROM %s), statement), max(depth) DESC""";

    /** Autovacuum gives way only after {@code deadlock_timeout}. Waiting for this lock holds up no query or write. */
    void stopVacuum(List<String> tables) {
        long timeout = milliseconds("lock_timeout");
        if (timeout > 0) {
            work.set("lock_timeout", "" + (timeout + 2 * milliseconds("deadlock_timeout")));
        }
        tables.forEach(table -> work.run("LOCK " + table + " IN SHARE UPDATE EXCLUSIVE MODE"));
        work.set("lock_timeout", "" + timeout);
    }

    /** Takes all that the swap needs within one timeout, or notes the lock that it could not get. */
    boolean tryForSwap() {
        stopVacuum(work.texts("SELECT unnest(ARRAY[source, shadow]) FROM member WHERE level = 0"));
        stopVacuum(work.texts(NEIGHBOURS));
        stopVacuum(List.of(work.conversion().own("log")));
        // A dump or a collection may be reading it.
        work.run("LOCK " + work.members().get(0).shadowSql());
        List<String> statements =
                work.texts(EXCLUSIVE.formatted(NEIGHBOURS, work.conversion().progressTable()));
        long timeout = milliseconds("lock_timeout");
        long start = System.nanoTime();
        for (String statement : statements) {
            long left = timeout - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            work.set("lock_timeout", "" + (timeout == 0 ? 0 : Math.max(left, 1)));
            work.run("DO "
                    + quoteLiteral("BEGIN EXECUTE " + quoteLiteral(statement) + "; SET LOCAL fedb.locked = 't';"
                            + " EXCEPTION WHEN lock_not_available THEN SET LOCAL fedb.locked = 'f'; END"));
            work.set("lock_timeout", "" + timeout);
            if (!work.value("SHOW fedb.locked").equals("t")) {
                work.updateProgress(
                        "contended = $1::pg_catalog.text || pg_catalog.array_remove(contended, $1)", statement);
                return false;
            }
        }
        return true;
    }

    private long milliseconds(String setting) {
        return Long.parseLong(work.value(
                "SELECT (EXTRACT(epoch FROM pg_catalog.current_setting($1)::pg_catalog.interval) * 1000)::bigint",
                setting));
    }
}
