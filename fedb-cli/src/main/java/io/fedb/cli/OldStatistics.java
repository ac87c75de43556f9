package io.fedb.cli;

import java.sql.SQLException;
import java.util.List;

/** The dead rows of PostgreSQL's statistics, which keep samples of a dropped table's values until they are rewritten. */
record OldStatistics(PatientSession session) {
    /** The second has those of a statistics object that was dropped for being in the way. */
    private static final List<String> CATALOGS = List.of("pg_catalog.pg_statistic", "pg_catalog.pg_statistic_ext_data");

    private static final int POLLS = 50;
    private static final int POLL_MILLIS = 200;

    private static final String MAY_REWRITE = """
            SELECT pg_catalog.pg_has_role(datdba, 'USAGE'), pg_catalog.pg_snapshot_xmax(pg_catalog.pg_current_snapshot())::xid
            FROM pg_catalog.pg_database WHERE datname = pg_catalog.current_database()""";

    /** A rewrite keeps the rows that an older snapshot might see. This query's own stands for every open transaction. */
    private static final String OLDER_SNAPSHOT = """
            SELECT 1 FROM (
                SELECT backend_xmin FROM pg_catalog.pg_stat_activity WHERE (datname <> pg_catalog.current_database()) IS NOT TRUE
                UNION ALL SELECT pg_catalog.unnest(ARRAY[xmin, catalog_xmin]) FROM pg_catalog.pg_replication_slots) holders (oldest)
            WHERE pg_catalog.age(oldest) > pg_catalog.age(?::xid)""";

    private static final String FILE = "SELECT pg_catalog.pg_relation_filenode(pg_catalog.to_regclass(?))";

    /** Says what came of it. */
    String erase() throws SQLException, InterruptedException {
        String left = "Dead rows of PostgreSQL's statistics may still hold samples of the plaintext. ";
        String byHand = " run VACUUM FULL " + String.join(", ", CATALOGS) + ".";
        List<String> found = session.row(MAY_REWRITE);
        if (!found.get(0).equals("t")) {
            return left + "Have the database's owner" + byHand;
        }
        for (int polls = 0; !session.row(OLDER_SNAPSHOT, found.get(1)).isEmpty(); polls++) {
            if (polls == POLLS) {
                return left + "An older transaction or replication slot keeps them; run this command again later.";
            }
            Thread.sleep(POLL_MILLIS);
        }
        for (String catalog : CATALOGS) {
            List<String> file = session.row(FILE, catalog);
            session.run("VACUUM FULL " + catalog);
            // VACUUM skips what it may not do, with only a warning.
            if (session.row(FILE, catalog).equals(file)) {
                return left + "Have a superuser" + byHand;
            }
        }
        return "The table's files, TOAST, indexes and statistics hold none of the plaintext.";
    }
}
