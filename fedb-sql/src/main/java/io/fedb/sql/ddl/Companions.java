package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static java.util.Objects.requireNonNull;

import io.fedb.protocol.Fid;
import io.fedb.sql.catalog.Catalog.Column;

/**
 * Keeps the hidden columns in which PostgreSQL has the public values of OPTIONAL ones. Where a companion has a value,
 * the column itself has {@link Fid#publicMark}, so NOT NULL, tags and probes need to know of nothing else.
 */
record Companions(TableEdit edit) {
    /** Shares the tags' prefix, which hides and reserves it. The column's partition follows. */
    static final String PREFIX = TableEdit.TAG_PREFIX + "public_";

    static Column optional(Column column) {
        return column.withCompanion(PREFIX + column.partition());
    }

    /** Makes a confidential column OPTIONAL. */
    void add(String name) {
        Column column = optional(requireNonNull(edit.table().column(name)));
        addColumn(column);
        guard(column);
        edit.putColumn(name, column);
    }

    void addColumn(Column column) {
        edit.alter("ADD COLUMN " + sql(column) + " " + type(column));
    }

    /**
     * Keeps an UPDATE past FEDB from changing one of the two columns alone, as {@code SET c = NULL} would. A CHECK would
     * make each INSERT half as dear again.
     */
    void guard(Column column) {
        if (column.isOptional()) {
            edit.tables().session().query("""
                    CREATE TRIGGER %1$s AFTER UPDATE OF %2$s, %1$s ON %3$s FOR EACH ROW
                    WHEN (((NEW.%2$s = %4$s) IS TRUE) = (NEW.%1$s IS NULL)) EXECUTE FUNCTION fedb.reject_split_cell()""".formatted(
                    sql(column), quoteIdentifier(column.name()), edit.sql(), Fid.publicMark(column.partition())));
        }
    }

    void dropGuard(Column column) {
        if (column.isOptional()) {
            edit.dropTrigger(requireNonNull(column.companion()));
        }
    }

    /** Does nothing for a column that is not OPTIONAL. */
    void drop(Column column) {
        if (column.isOptional()) {
            dropGuard(column);
            edit.alter("DROP COLUMN " + sql(column));
        }
    }

    /** Follows a change of type that changes no value. */
    void widen(Column column) {
        dropGuard(column);
        edit.alter("ALTER " + sql(column) + " TYPE " + type(column));
        guard(column);
    }

    /** Gives a column the companion that it had under another domain, with its indexes and privileges. */
    void rename(Column from, Column to) {
        edit.alter("RENAME " + sql(from) + " TO " + sql(to));
    }

    /** The same, with the values of the new companion, which it replaces. */
    void succeed(Column from, Column to) {
        dropGuard(from);
        edit.alter("ALTER " + sql(from) + " TYPE " + type(to) + " USING " + sql(to) + ", DROP COLUMN " + sql(to));
        rename(from, to);
    }

    private String type(Column column) {
        return DeclaredType.of(column.type().oid(), column.typeModifier(), edit.tables())
                        .sql()
                + DeclaredType.collate(column.collation(), edit.tables());
    }

    private static String sql(Column column) {
        return quoteIdentifier(requireNonNull(column.companion()));
    }
}
