package io.fedb.sql.ddl;

import io.fedb.sql.syntax.Cursor;

/** One item of a table's definition. */
sealed interface Element permits ColumnDefinition, Constraint, Like {
    static Element read(Cursor in) {
        return ConstraintReader.atTableConstraint(in) ? new ConstraintReader(in).ofTable() : ColumnDefinition.read(in);
    }
}
