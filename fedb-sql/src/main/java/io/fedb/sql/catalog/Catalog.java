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
     * The rules that a text column's collation follows. The version of their library is not kept here, since it changes
     * with PostgreSQL's machine.
     *
     * @param name for messages
     */
    public record Collation(String name, Order order, CaseRule caseRule) {
        public Collation(String name, boolean codePointOrder, CaseRule caseRule) {
            this(name, codePointOrder ? Order.CODE_POINT : Order.UNKNOWN, caseRule);
        }

        /** Whether the enclave's indexes, which are in byte order, are also in this collation's. */
        public boolean codePointOrder() {
            return order == Order.CODE_POINT;
        }
    }

    public enum Order {
        CODE_POINT,
        LIBC_EN_US,
        ICU_ROOT,
        /** Ordering is refused. */
        UNKNOWN
    }

    public enum CaseRule {
        ASCII,
        UNICODE,
        ICU_ROOT,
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
