package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.catalog.Catalog.Column;

/**
 * Stops statements that were relayed as plain, and then waited for the lock of DDL that made one of their columns
 * confidential: they would read identifiers, or compute on them. The fence is an empty index. PostgreSQL evaluates its
 * predicate before it plans any statement on the table, and that fails in a transaction older than the DDL's commit.
 */
record Fence(TableEdit edit) {
    private static final String PREFIX = TableEdit.TAG_PREFIX + "fence_";

    /** The partition, which is new, names the fence. */
    void raise(Column column) {
        remove();
        DdlSession session = edit.tables().session();
        session.query("SELECT fedb.raise_fence(" + column.partition() + ")");
        session.query("CREATE INDEX " + PREFIX + column.partition() + " ON " + edit.sql() + " ((0)) WHERE fedb.fence("
                + column.partition() + ")");
    }

    void remove() {
        for (String index : edit.tables().strings("""
                SELECT relname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_index ON indexrelid = c.oid
                JOIN pg_catalog.pg_depend ON classid = c.tableoid AND objid = c.oid
                WHERE indrelid = pg_catalog.to_regclass($1) AND NOT relispartition
                    AND refobjid = 'fedb.fence'::pg_catalog.regproc""", edit.sql())) {
            edit.tables()
                    .session()
                    .query("DROP INDEX " + quoteIdentifier(edit.table().schema(), index));
        }
    }
}
