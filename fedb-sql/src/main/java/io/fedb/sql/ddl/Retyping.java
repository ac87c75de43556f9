package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Collations;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.ddl.AlterAction.Retype;
import java.util.List;

/** SET DATA TYPE, SET CONFIDENTIAL and DROP CONFIDENTIAL on one column, which exists. */
record Retyping(TableEdit edit, Mentions mentions, String name) {
    private static final List<Type> INTEGERS = List.of(Type.SMALLINT, Type.INTEGER, Type.BIGINT);

    /** All the values become confidential, unless the column is OPTIONAL and stays so. */
    void setConfidential(boolean optional) {
        edit.lockAsOwner();
        Column old = edit.table().column(name);
        if (old != null && old.isOptional() && !optional) {
            refuseUnderView();
            rewrite(old, false, quoteIdentifier(name));
        } else if (old != null && optional && !old.isOptional()) {
            new Companions(edit).add(name);
        } else if (old != null) {
            // The owner's way to accept what was done to the plain columns past FEDB.
            edit.setLayout(Layouts.described(edit.sql(), edit.tables()));
        } else {
            Field plain = describe();
            Type type = DeclaredType.of(plain.typeOid(), plain.typeModifier(), edit.tables())
                    .confidential(name);
            int collation = Integer.parseUnsignedInt(edit.tables().string("""
                    SELECT attcollation FROM pg_catalog.pg_attribute
                    WHERE attrelid = pg_catalog.to_regclass($1) AND attname = $2""", edit.sql(), name));
            rewrite(
                    new Column(
                            name,
                            0,
                            type,
                            plain.typeModifier(),
                            Collations.of(collation, edit.tables().session()),
                            null),
                    optional,
                    quoteIdentifier(name));
        }
    }

    void dropConfidential() {
        edit.lockAsOwner();
        Column old = edit.table().column(name);
        if (old != null) {
            refuseUnderView();
            new ColumnRewrite(edit, name).toPlain(old);
            if (edit.table().columns().isEmpty()) {
                new Fence(edit).remove();
            }
        }
    }

    /** A confidential column stays so, with or without the word. Without it, an OPTIONAL one stays so too. */
    void retype(Retype retype, String sql) {
        Column old = edit.table().column(name);
        if (old == null && !retype.confidential()) {
            retypePlain(retype, sql);
            return;
        }
        edit.lockAsOwner();
        refuseUnderView();
        Column next = retype.type().column(name, retype.collation(), edit.tables());
        boolean optional = retype.optional() || (old != null && old.isOptional() && !retype.confidential());
        if (old != null && (optional || !old.isOptional()) && keepsCells(old, next, retype)) {
            edit.tables()
                    .session()
                    .query("SELECT fedb.retype_partition(" + old.partition() + ", "
                            + next.type().oid() + ", " + next.typeModifier() + ")");
            Column widened = new Column(
                    name,
                    old.partition(),
                    next.type(),
                    next.typeModifier(),
                    next.collation(),
                    old.defaultSql(),
                    old.companion());
            edit.putColumn(name, widened);
            if (old.isOptional()) {
                new Companions(edit).widen(widened);
            } else if (optional) {
                new Companions(edit).add(name);
            }
        } else {
            boolean unchanged = optional && retype.value().equals(quoteIdentifier(name));
            rewrite(next, optional, unchanged ? edit.unchanged(name) : retype.value());
        }
    }

    private boolean keepsCells(Column old, Column next, Retype retype) {
        return retype.using() == null
                && retype.type().holdsAll(old.type(), old.typeModifier())
                && (old.collation().equals(next.collation()) || !feelsCollation())
                && !edit.partitions().sharesWithOthers(old);
    }

    /** As PostgreSQL would, if it were told of the change. */
    private void refuseUnderView() {
        if (!edit.tables().strings("""
                SELECT 1 FROM pg_catalog.pg_depend
                JOIN pg_catalog.pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
                WHERE classid = 'pg_catalog.pg_rewrite'::pg_catalog.regclass
                    AND attrelid = pg_catalog.to_regclass($1) AND attname = $2""", edit.sql(), name).isEmpty()) {
            throw FedbException.unsupported(
                    "cannot alter column " + quoteIdentifier(name) + ", which a view or rule uses");
        }
    }

    /** A simple key's tags are the same under every collation. */
    private boolean feelsCollation() {
        return edit.keys().stream()
                        .anyMatch(key -> !key.isSimple() && key.columns().contains(name))
                || edit.checks().stream()
                        .anyMatch(check -> Expressions.columns(check.sql()).contains(name));
    }

    private void rewrite(Column like, boolean optional, String value) {
        ColumnRules rules = ColumnRules.takeDown(edit, name);
        boolean wasPlain = !edit.isConfidential(name);
        if (wasPlain) {
            rules.takeDownPlainOnes(mentions);
        }
        Column column = new ColumnRewrite(edit, name).toNewDomain(like, optional, value);
        rules.restore();
        if (wasPlain) {
            new Fence(edit).raise(column);
        }
    }

    private void retypePlain(Retype retype, String sql) {
        if (!edit.constrainedColumns().contains(name)) {
            edit.alter(sql);
        } else if (keepsPlainValues(retype) && !feelsCollation()) {
            Keys keys = new Keys(edit);
            edit.keys().forEach(keys::dropTrigger);
            edit.alter(sql);
            edit.keys().forEach(keys::addTrigger);
        } else {
            ColumnRules rules = ColumnRules.takeDown(edit, name);
            edit.alter(sql);
            rules.restore();
        }
    }

    private boolean keepsPlainValues(Retype retype) {
        Field old = describe();
        Type from = Type.ofOid(old.typeOid());
        Type to = retype.type().name().type();
        if (retype.using() != null
                || from == null
                || to == null
                || retype.type().name().array()) {
            return false;
        }
        // Equal integers of different widths have equal tags.
        return (INTEGERS.contains(from) && INTEGERS.contains(to))
                || retype.type().holdsAll(from, old.typeModifier());
    }

    private Field describe() {
        return edit.tables()
                .session()
                .describe("SELECT " + quoteIdentifier(name) + " FROM " + edit.sql(), List.of())
                .fields()
                .get(0);
    }
}
