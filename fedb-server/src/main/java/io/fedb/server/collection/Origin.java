package io.fedb.server.collection;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The last restore from a dump.
 *
 * @param restoredBelow above the slots that came with it; 0 if there was none
 * @param sparedUntil null once those may be freed
 */
record Origin(long restoredBelow, @Nullable String sparedUntil) {
    static Origin read(Queries database) throws SQLException {
        return database.one(
                "SELECT restored_below, CASE WHEN spared_until > now() THEN spared_until::timestamptz(0) END FROM fedb.origin",
                row -> new Origin(row.getLong(1), row.getString(2)));
    }

    long sparedBelow() {
        return sparedUntil == null ? 0 : restoredBelow;
    }
}
