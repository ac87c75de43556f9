package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.syntax.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table constraint, or one clause of a column's definition.
 *
 * @param columns those of a key, or those that an expression reads
 * @param body the expression of a DEFAULT or CHECK
 * @param options what follows a key's columns or a CHECK's expression, such as DEFERRABLE
 * @param target the table that a foreign key references, and its columns; or the collation
 * @param sql all of it, as PostgreSQL may get it if it is plain
 */
record Constraint(
        Kind kind,
        @Nullable String name,
        List<String> columns,
        String body,
        String options,
        @Nullable Target target,
        String sql)
        implements Element {

    enum Kind {
        NULL("NULL"),
        NOT_NULL("NOT NULL"),
        DEFAULT("DEFAULT"),
        CHECK("CHECK"),
        COLLATE("COLLATE"),
        UNIQUE("UNIQUE"),
        UNIQUE_NULLS("UNIQUE NULLS NOT DISTINCT"),
        PRIMARY_KEY("PRIMARY KEY"),
        FOREIGN_KEY("a foreign key"),
        EXCLUDE("EXCLUDE"),
        GENERATED("a generated or identity column"),
        STORAGE("STORAGE or COMPRESSION");

        private final String construct;

        Kind(String construct) {
            this.construct = construct;
        }

        String construct() {
            return construct;
        }
    }

    record Target(Name name, List<String> columns) {}

    Constraint named(String newName) {
        String clause = "CONSTRAINT " + quoteIdentifier(newName) + " " + sql;
        return new Constraint(kind, newName, columns, body, options, target, clause);
    }

    boolean isKey() {
        return kind == Kind.UNIQUE || kind == Kind.UNIQUE_NULLS || kind == Kind.PRIMARY_KEY;
    }

    boolean hasOption(String words) {
        return (" " + options.replace('(', ' ') + " ").contains(" " + words + " ");
    }

    /** Leaves out the text, which may be secret. */
    @Override
    public String toString() {
        return kind + " " + columns;
    }
}
