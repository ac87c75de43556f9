package io.fedb.cli;

import io.fedb.protocol.Fid;
import io.fedb.server.checkpoint.StoredValues;
import io.fedb.server.checkpoint.StoredValues.State;
import io.fedb.server.collection.Holder;
import io.fedb.server.collection.Queries;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;

/** Looks up every FID in the tables, and names the rows of those that have no value. */
final class RowCheck {
    private static final int ROWS_PER_FETCH = 10_000;

    private static final String DOMAINS =
            "SELECT typname FROM pg_type WHERE typnamespace = 'fedb'::regnamespace AND typname ~ '^p[0-9]{1,5}$'";

    /** Tags and FIDs would tell the reader nothing. */
    private static final String KEY_COLUMNS = """
            SELECT quote_ident(attname) FROM pg_constraint
            JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey) JOIN pg_type t ON t.oid = atttypid
            WHERE conrelid = ?::oid AND contype = 'p' AND has_column_privilege(conrelid, attnum, 'SELECT')
                AND typnamespace <> 'fedb'::regnamespace AND attname !~ '^fedb_tag_'
            ORDER BY array_position(conkey, attnum)""";

    private static final String COMPANION = """
            SELECT quote_ident(attname) FROM pg_attribute
            WHERE attrelid = ?::oid AND attname = 'fedb_tag_public_' || ? AND has_column_privilege(attrelid, attnum, 'SELECT')""";

    private final Queries database;
    private final Findings findings;
    private final Collection<List<Holder>> tables;
    private long fids;

    /** Locks the tables, which is best done as soon as the transaction has its snapshot. */
    RowCheck(Queries database, Findings findings) throws SQLException {
        this.database = database;
        this.findings = findings;
        List<Holder> readable = new ArrayList<>();
        for (Holder holder : Holder.of(database, database.strings(DOMAINS).toArray(String[]::new))) {
            // FEDB reads no FID from an array, a row or a temporary table.
            if (!holder.bare() || holder.table().startsWith("pg_temp_")) {
                continue;
            }
            if (holder.obstacle() == null) {
                readable.add(holder);
            } else {
                findings.unchecked(holder.table() + "." + holder.column() + " " + holder.obstacle());
            }
        }
        tables = Holder.byTable(readable);
        for (List<Holder> columns : tables) {
            if (columns.get(0).lock(database).isEmpty()) {
                throw new Failure(Exit.UNAVAILABLE, columns.get(0).table() + " was being altered; run it again");
            }
        }
    }

    /** Gives how many FIDs there are. */
    long run(StoredValues values) throws SQLException {
        for (List<Holder> columns : tables) {
            StringJoiner cells = new StringJoiner(", ");
            for (Holder holder : columns) {
                cells.add(fidsOf(holder));
            }
            String sql =
                    "SELECT " + cells + ", ctid FROM ONLY " + columns.get(0).table();
            List<String> key = database.strings(KEY_COLUMNS, columns.get(0).relation());
            try (PreparedStatement select = database.connection().prepareStatement(sql)) {
                select.setFetchSize(ROWS_PER_FETCH);
                for (ResultSet rows = select.executeQuery(); rows.next(); ) {
                    check(rows, columns, key, values);
                }
            }
        }
        return fids;
    }

    /** SQL that is NULL for a public value, and leaves a mark only where its value is known to be gone. */
    private String fidsOf(Holder holder) throws SQLException {
        List<String> companion = database.strings(COMPANION, holder.relation(), holder.partition());
        return companion.isEmpty()
                ? "nullif(" + holder.column() + ", " + Fid.publicMark(holder.partition()) + ")"
                : "CASE WHEN " + companion.get(0) + " IS NULL THEN " + holder.column() + " END";
    }

    private void check(ResultSet row, List<Holder> columns, List<String> key, StoredValues values) throws SQLException {
        for (int i = 0; i < columns.size(); i++) {
            long fid = row.getLong(i + 1);
            if (row.wasNull()) {
                continue;
            }
            fids++;
            Holder holder = columns.get(i);
            State state = values.state(holder.partition(), fid);
            if (state == State.PRESENT) {
                continue;
            }
            String place = holder.table() + "." + holder.column();
            if (findings.count(place)) {
                findings.show(
                        place,
                        (state == State.MISSING ? "no value" : "a damaged page") + " for the row with "
                                + describe(holder.table(), key, row.getString(columns.size() + 1)));
            }
        }
    }

    private String describe(String table, List<String> key, String ctid) throws SQLException {
        StringJoiner row = new StringJoiner(" AND ");
        for (String column : key) {
            // Unlike a cast, format runs no code that the type's owner wrote.
            String sql = "SELECT format('%L', " + column + ") FROM ONLY " + table + " WHERE ctid = ?::tid";
            row.add(column + " = " + database.one(sql, found -> found.getString(1), ctid));
        }
        return row.add("ctid = '" + ctid + "'").toString();
    }
}
