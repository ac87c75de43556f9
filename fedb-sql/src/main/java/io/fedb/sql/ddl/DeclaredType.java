package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.Type;
import io.fedb.sql.Collations;
import io.fedb.sql.catalog.Catalog.Collation;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.TypeName;
import org.jspecify.annotations.Nullable;

/** A column's type, as parsed and as written. */
record DeclaredType(TypeName name, String sql) {
    static DeclaredType read(Cursor in) {
        int start = in.position();
        return new DeclaredType(in.typeName(), in.textFrom(start));
    }

    /** The type with this OID and {@code atttypmod}. */
    static DeclaredType of(int oid, int modifier, Tables tables) {
        Cursor in = Expressions.cursor(tables.string("SELECT pg_catalog.format_type(" + Integer.toUnsignedString(oid)
                + "::pg_catalog.oid, " + modifier + ")"));
        DeclaredType type = read(in);
        in.expectEnd();
        return type;
    }

    /** The COLLATE clause that gives a column the collation, if it needs one. */
    static String collate(Collation collation, Tables tables) {
        return collation.equals(Collations.NONE)
                        || collation.equals(Collations.of(Collations.DEFAULT_OID, tables.session()))
                ? ""
                : " COLLATE " + quoteIdentifier(collation.name());
    }

    /** A confidential column of this type, which has no partition yet. */
    Column column(String column, @Nullable Name collation, Tables tables) {
        return new Column(
                column, 0, confidential(column), name.typeModifier(), collation(column, collation, tables), null);
    }

    /** The enclave's type for a confidential column of this type. */
    Type confidential(String column) {
        Type type = name.type();
        if (type == null || name.array()) {
            throw Refusals.onColumn(
                    name.array() ? "an array type" : "type " + name.name().last(), column);
        }
        return type;
    }

    /** Has PostgreSQL check the modifiers, and finds what the enclave can match of the column's collation. */
    private Collation collation(String column, @Nullable Name collation, Tables tables) {
        Type type = confidential(column);
        tables.session().query("SELECT NULL::" + sql + (collation == null ? "" : " COLLATE " + collation.sql()));
        if (!type.isText()) {
            return Collations.NONE;
        }
        int oid = collation == null
                ? Collations.DEFAULT_OID
                : Integer.parseUnsignedInt(tables.string(
                        "SELECT $1::pg_catalog.text::pg_catalog.regcollation::pg_catalog.oid", collation.sql()));
        return Collations.of(oid, tables.session());
    }

    /** Whether every value of the old type is, unchanged, a value of this one. */
    boolean holdsAll(Type old, int oldModifier) {
        Type type = name.type();
        boolean varying = type != Type.CHAR && old != Type.CHAR && type != null && type.isText() && old.isText();
        if (name.array() || (type != old && !varying)) {
            return false;
        }
        int modifier = name.typeModifier();
        if (modifier == oldModifier || modifier < 0) {
            return true;
        }
        return switch (old) {
            case TIME, TIMESTAMP, TIMESTAMPTZ ->
                modifier >= (oldModifier < 0 ? TypeName.MAX_FRACTION_DIGITS : oldModifier);
            case VARCHAR -> oldModifier >= 0 && modifier > oldModifier;
            // The low half is the scale, which the stored digits already show.
            case NUMERIC ->
                oldModifier >= 0
                        && modifier > oldModifier
                        && (short) (modifier - TypeName.HEADER_BYTES) == (short) (oldModifier - TypeName.HEADER_BYTES);
            default -> false;
        };
    }
}
