package io.fedb.sql.catalog;

import io.fedb.protocol.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The confidential tables of one database, by name. The driver stores it sealed, so that neither PostgreSQL nor the
 * server can make a column look plain.
 */
public record Catalog(long version, List<Table> tables) {
    public static final Catalog EMPTY = new Catalog(0, List.of());

    public @Nullable Table table(String schema, String name) {
        return tables.stream()
                .filter(table -> table.schema().equals(schema) && table.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** A table with its confidential columns. PostgreSQL alone knows the plain ones. */
    public record Table(String schema, String name, List<Column> columns, List<Key> keys, List<Check> checks) {
        public @Nullable Column column(String name) {
            return columns.stream()
                    .filter(column -> column.name().equals(name))
                    .findFirst()
                    .orElse(null);
        }
    }

    /**
     * A confidential column. PostgreSQL stores it under the same name, as the domain {@code fedb.p<partition>}.
     *
     * @param typeModifier as in {@code atttypmod}; -1 for none
     * @param defaultSql the DEFAULT expression, which PostgreSQL never sees
     */
    public record Column(
            String name,
            int partition,
            Type type,
            int typeModifier,
            Collation collation,
            @Nullable String defaultSql) {
        /** Leaves out the default, which is secret. */
        @Override
        public String toString() {
            return name + " " + type.sqlName() + " in partition " + partition;
        }
    }

    /**
     * What the enclave can match of a text column's collation, fixed when the column is made.
     *
     * @param name for messages
     * @param codePointOrder whether text orders by code point; if not, ordering it is refused
     */
    public record Collation(String name, boolean codePointOrder, CaseRule caseRule) {}

    public enum CaseRule {
        ASCII,
        UNICODE,
        /** Changing case is refused. */
        UNKNOWN
    }

    /**
     * A unique key with at least one confidential column. PostgreSQL enforces it on a hidden uuid column of tags.
     *
     * @param name of the constraint or index
     * @param id separates this key's tags from those of all others
     */
    public record Key(String name, int id, List<String> columns, String tagColumn) {}

    /** A CHECK constraint that reads a confidential column. PostgreSQL never sees it. */
    public record Check(String name, String sql) {
        /** Leaves out the condition, which is secret. */
        @Override
        public String toString() {
            return name;
        }
    }
}
