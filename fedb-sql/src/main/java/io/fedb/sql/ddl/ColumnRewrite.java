package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.Column;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives a column new cells: of another type, or confidential where they were plain, or the reverse. The cells go into a
 * spare column first. PostgreSQL then rewrites the table with them in the column's own place, which leaves nothing of
 * the old cells in its files, indexes or statistics.
 */
record ColumnRewrite(TableEdit edit, String name) {
    private static final String SPARE = "fedb_new_cells";

    /** Makes the column confidential, with the type and collation of the other and the values of an expression. */
    Column toNewDomain(Column like, boolean optional, String value) {
        Column made = edit.createDomain(like.named(SPARE));
        Column target = optional ? Companions.optional(made) : made;
        into(target, value);
        return target;
    }

    /** Moves the values to a domain that exists. The column must have no key or check, and loses its DEFAULT. */
    void into(Column target, String value) {
        edit.putColumn(SPARE, target.named(SPARE).withDefault(null));
        String domain = TableEdit.domainOf(target);
        edit.alter("ADD COLUMN " + SPARE + " " + domain);
        if (target.isOptional()) {
            new Companions(edit).addColumn(target);
        }
        edit.validateAndSave();
        requireAssignable(value);
        new ExistingRows(edit).fill(SPARE, "(" + value + ")");
        swap(domain, target.named(name).withDefault(null));
    }

    void toPlain(Column old) {
        ColumnRules rules = ColumnRules.takeDown(edit, name);
        DeclaredType type = DeclaredType.of(old.type().oid(), old.typeModifier(), edit.tables());
        String declared = type.sql() + DeclaredType.collate(old.collation(), edit.tables());
        edit.alter("ADD COLUMN " + SPARE + " " + declared);
        new ExistingRows(edit).reveal(name, SPARE, type);
        swap(declared, null);
        rules.restore();
    }

    /** Even if there are no rows, the value must be one that the column could take. */
    private void requireAssignable(String value) {
        try {
            edit.tables().plan("UPDATE " + edit.sql() + " SET " + SPARE + " = (" + value + ")", Set.of());
        } catch (FedbException e) {
            throw new FedbException(e.sqlState(), String.valueOf(e.getMessage()).replace(SPARE, name), e);
        }
    }

    private void swap(String type, @Nullable Column next) {
        Column old = edit.table().column(name);
        Companions companions = new Companions(edit);
        if (old != null && old.isOptional() && next != null && next.isOptional()) {

            companions.succeed(old, next);
        } else if (old != null) {
            companions.drop(old);
        }
        String column = quoteIdentifier(name);
        edit.alter("ALTER " + column + " DROP DEFAULT, ALTER " + column + " TYPE " + type + " USING " + SPARE
                + ", DROP COLUMN " + SPARE);
        if (next != null) {
            companions.guard(next);
        }
        edit.putColumn(SPARE, null);
        edit.putColumn(name, next);
        if (old != null) {
            edit.tables().dropDomain(old);
        }
    }
}
