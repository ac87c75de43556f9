package io.fedb.cli;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.TagIndex;
import io.fedb.sql.ddl.Retagging;
import io.fedb.sql.ddl.Retagging.Step;
import io.fedb.sql.syntax.Name;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Takes unique keys through the steps of {@link Retagging}, one after the other, while their tables are in use. */
record TagRotation(PatientSession session, Source keys, PrintWriter out) {
    static final int LOCK_TIMEOUT_MILLIS = 200;

    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);
    private static final long PAUSE_MILLIS = 100;

    /** Autovacuum has no user. */
    private static final String OLD_SNAPSHOT = """
            SELECT pid FROM pg_catalog.pg_stat_activity
            WHERE datname = pg_catalog.current_database() AND usesysid IS NOT NULL AND pid <> pg_catalog.pg_backend_pid()
                AND pg_catalog.age(backend_xmin) >= pg_catalog.age(?::pg_catalog.xid8::pg_catalog.xid)""";

    /** No row for an index that PostgreSQL cannot build concurrently, or that would be too strict until the swap. */
    private static final String TABLESPACE = """
            SELECT spcname FROM pg_catalog.pg_index JOIN pg_catalog.pg_class c ON c.oid = indexrelid
            LEFT JOIN pg_catalog.pg_tablespace s ON s.oid = reltablespace
            WHERE indexrelid = pg_catalog.to_regclass(?) AND relkind = 'i' AND indimmediate""";

    private static final String INCLUDED = """
            SELECT attname FROM pg_catalog.pg_index JOIN pg_catalog.pg_attribute ON attrelid = indrelid
            WHERE indexrelid = pg_catalog.to_regclass(?) AND attnum = indkey[indnkeyatts + ?::pg_catalog.int4]""";

    /** A unique key whose tags are not of the newest tag key. */
    record Stale(Catalog.Table table, Catalog.Key key) {
        Name index() {
            return Name.of(table.schema(), key.name());
        }
    }

    interface Source {
        List<Stale> stale() throws SQLException;
    }

    void run() throws SQLException, InterruptedException {
        for (List<Stale> left = keys.stale(); !left.isEmpty(); left = keys.stale()) {
            Stale first = left.get(0);
            say("Making new tags for " + first.index().sql() + ".");
            run(first, Step.START);
            fill(first);
            run(first, Step.VALIDATE);
            outwaitSnapshots();
            for (Stale now : keys.stale()) {
                if (now.index().equals(first.index())) {
                    buildIndex(now);
                }
            }
            run(first, Step.SWAP);
        }
    }

    private void run(Stale stale, Step step) throws SQLException, InterruptedException {
        session.transact(new Retagging(stale.index(), step).sql(), false, false);
    }

    private void fill(Stale stale) throws SQLException, InterruptedException {
        long reported = System.nanoTime();
        for (String page = "0";
                !page.isEmpty();
                page = session.row("SHOW " + Retagging.NEXT_PAGE).get(0)) {
            if (System.nanoTime() - reported > BETWEEN_REPORTS.toNanos()) {
                reported = System.nanoTime();
                say("At page " + page + ".");
            }
            run(stale, Step.FILL);
        }
    }

    /** They see rows without their new tags, and a search by those would miss them. */
    private void outwaitSnapshots() throws SQLException, InterruptedException {
        String now = session.row("SELECT pg_catalog.pg_current_xact_id()").get(0);
        List<String> reported = List.of();
        for (List<String> old = session.row(OLD_SNAPSHOT, now); !old.isEmpty(); old = session.row(OLD_SNAPSHOT, now)) {
            if (!old.equals(reported)) {
                reported = old;
                say("Waiting for the snapshot of process " + old.get(0) + ".");
            }
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    /** The statement runs with the key, so PostgreSQL's answers get into it only as quoted names. */
    private void buildIndex(Stale stale) throws SQLException, InterruptedException {
        String old = stale.index().sql();
        Catalog.Key next = Retagging.successor(stale.table(), stale.key());
        List<String> tablespace = session.row(TABLESPACE, old);
        if (next == null || tablespace.isEmpty()) {
            return;
        }
        List<String> included = new ArrayList<>();
        for (List<String> column = session.row(INCLUDED, old, "0");
                !column.isEmpty();
                column = session.row(INCLUDED, old, "" + included.size())) {
            included.add(quoteIdentifier(column.get(0)));
        }
        TagIndex index = new TagIndex(stale.table(), next);
        // It waits for transactions, but nobody's reads or writes queue behind it.
        session.run("SET lock_timeout = 0; SET default_tablespace = ''");
        session.run("CREATE UNIQUE INDEX CONCURRENTLY IF NOT EXISTS " + quoteIdentifier(next.name()) + " ON "
                + quoteIdentifier(stale.table().schema(), stale.table().name()) + " " + index.columns()
                + (included.isEmpty() ? "" : " INCLUDE (" + String.join(", ", included) + ")")
                + (tablespace.get(0).isEmpty() ? "" : " TABLESPACE " + quoteIdentifier(tablespace.get(0)))
                + index.where());
        session.run("SET lock_timeout = " + LOCK_TIMEOUT_MILLIS);
    }

    private void say(String news) {
        out.println(news);
        out.flush();
    }
}
