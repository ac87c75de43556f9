package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Brings the rows that a table already has into line with a new key, check or default, by writing through the planner. */
record ExistingRows(TableEdit edit) {
    /** Rows that this misses fail the tag column's own CHECK, which PostgreSQL then validates. */
    void tag(List<String> members) {
        if (!isEmpty()) {
            update(rewriteOneOf(members));
        }
    }

    /** Writing a row that breaks the check raises the check's error, and the others stay untouched. */
    void test(Check check) {
        if (!isEmpty()) {
            requireNewestRows("CHECK");
            update(rewriteOneOf(Expressions.columns(check.sql())) + " WHERE NOT (" + check.sql() + ")");
        }
    }

    void fillWithDefault(String column) {
        if (!isEmpty()) {
            requireNewestRows("DEFAULT");
            update(quoteIdentifier(column) + " = DEFAULT");
        }
    }

    private String rewriteOneOf(List<String> columns) {
        Table table = edit.table();
        String column = quoteIdentifier(columns.stream()
                .filter(name -> table.column(name) != null)
                .findFirst()
                .orElseThrow());
        return column + " = " + column;
    }

    private boolean isEmpty() {
        return edit.tables()
                .string("SELECT pg_catalog.pg_relation_size(pg_catalog.to_regclass($1))", edit.sql())
                .equals("0");
    }

    /** An older snapshot would miss the rows that were committed before the table was locked. */
    private void requireNewestRows(String construct) {
        if (!edit.tables().string("SHOW transaction_isolation").startsWith("read ")) {
            throw FedbException.unsupported("adding a confidential " + construct + " to " + edit.sql()
                    + ", which has rows, needs the READ COMMITTED isolation level");
        }
    }

    private void update(String assignment) {
        edit.validateAndSave();
        Tables tables = edit.tables();
        if (tables.string("SELECT pg_catalog.row_security_active(pg_catalog.to_regclass($1))", edit.sql())
                .equals("t")) {
            throw Refusals.onTable("changing the definition under row security", edit.table());
        }
        // To the application no row changes, so its triggers must not fire.
        List<List<@Nullable String>> triggers = tables.session().query("""
                SELECT tgname, tgenabled FROM pg_catalog.pg_trigger
                WHERE tgrelid = pg_catalog.to_regclass($1) AND NOT tgisinternal AND tgenabled <> 'D'""", edit.sql());
        triggers.forEach(trigger -> edit.alter("DISABLE TRIGGER " + nameOf(trigger)));
        tables.session().execute("UPDATE " + edit.sql() + " SET " + assignment);
        for (List<@Nullable String> trigger : triggers) {
            String when = "A".equals(trigger.get(1)) ? "ALWAYS " : "R".equals(trigger.get(1)) ? "REPLICA " : "";
            edit.alter("ENABLE " + when + "TRIGGER " + nameOf(trigger));
        }
    }

    private static String nameOf(List<@Nullable String> trigger) {
        return quoteIdentifier(Objects.requireNonNull(trigger.get(0)));
    }
}
