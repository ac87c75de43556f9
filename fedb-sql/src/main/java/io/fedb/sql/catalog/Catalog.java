package io.fedb.sql.catalog;

import io.fedb.protocol.Type;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The confidential tables of one database, by name. The driver stores it sealed, so that neither PostgreSQL nor the
 * server can make a column look plain.
 */
public record Catalog(long version, List<Table> tables, List<View> views) {
    public static final Catalog EMPTY = new Catalog(0, List.of());

    private static final int CHANGE_BITS = 20;

    public Catalog(long version, List<Table> tables) {
        this(version, tables, List.of());
    }

    /** The high bits of the version: the millisecond at which an operator last confirmed a restore, or 0. */
    public long era() {
        return version >> CHANGE_BITS;
    }

    /** The same catalog as newer than any that a driver has seen. Only a clock knows what the restore has lost. */
    public Catalog confirmedAt(Instant now) {
        return new Catalog(Math.max(era() + 1, now.toEpochMilli()) << CHANGE_BITS, tables, views);
    }

    public @Nullable Table table(String schema, String name) {
        return tables.stream()
                .filter(table -> table.schema().equals(schema) && table.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public @Nullable View view(String schema, String name) {
        return views.stream()
                .filter(view -> view.schema().equals(schema) && view.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /**
     * A view that reads confidential tables.
     *
     * @param sql the defining query with its names qualified, whose literals may be secret
     * @param confidential the columns that have or depend on confidential values
     * @param options any of {@link #PLAIN} and {@link #CHECKED}
     */
    public record View(
            String schema,
            String name,
            List<String> columns,
            String sql,
            List<String> confidential,
            List<String> options) {
        /** It reads only plain columns, so PostgreSQL has the real view and not a stand-in. */
        public static final String PLAIN = "plain";

        /** It was made WITH CHECK OPTION. */
        public static final String CHECKED = "checked";

        public boolean isPlain() {
            return options.contains(PLAIN);
        }

        /** Leaves out the query. */
        @Override
        public String toString() {
            return schema + "." + name;
        }
    }

    public record TableName(String schema, String name) {}

    /**
     * A table with its confidential columns. Of the plain ones it has only the names.
     *
     * @param parent the partitioned table that this one is attached to, whose columns, keys and checks it repeats
     */
    public record Table(
            String schema,
            String name,
            List<Column> columns,
            List<Key> keys,
            List<Check> checks,
            @Nullable TableName parent,
            Layout layout) {
        public Table(String schema, String name, List<Column> columns, List<Key> keys, List<Check> checks) {
            this(schema, name, columns, keys, checks, null, Layout.UNKNOWN);
        }

        public Table with(Layout next) {
            return new Table(schema, name, columns, keys, checks, parent, next);
        }

        public Table at(TableName place, @Nullable TableName under) {
            return new Table(place.schema(), place.name(), columns, keys, checks, under, layout);
        }

        /** The columns that PostgreSQL has and applications do not: tags and companions. */
        public List<String> hiddenColumns() {
            return Stream.concat(
                            keys.stream().map(Key::tagColumn),
                            columns.stream().flatMap(column -> Stream.ofNullable(column.companion())))
                    .toList();
        }

        public TableName qualifiedName() {
            return new TableName(schema, name);
        }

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
     * @param companion of an OPTIONAL column: the hidden plain column that holds its public values
     */
    public record Column(
            String name,
            int partition,
            Type type,
            int typeModifier,
            Collation collation,
            @Nullable String defaultSql,
            @Nullable String companion) {
        public Column(
                String name,
                int partition,
                Type type,
                int typeModifier,
                Collation collation,
                @Nullable String defaultSql) {
            this(name, partition, type, typeModifier, collation, defaultSql, null);
        }

        public Column named(String newName) {
            return new Column(newName, partition, type, typeModifier, collation, defaultSql, companion);
        }

        public Column withCompanion(@Nullable String hidden) {
            return new Column(name, partition, type, typeModifier, collation, defaultSql, hidden);
        }

        public boolean isOptional() {
            return companion != null;
        }

        public Column withDefault(@Nullable String sql) {
            return new Column(name, partition, type, typeModifier, collation, sql, companion);
        }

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
     * A unique key that reads at least one confidential column. PostgreSQL enforces it on a hidden uuid column of tags.
     *
     * @param name of the constraint or index
     * @param id separates this key's tags from those of all others
     * @param columns all that the parts and the predicate read
     * @param parts the expressions whose values are tagged; none if those are simply the columns
     * @param predicate of a partial index, outside which the tag is NULL
     * @param routing plain columns that follow the tag in the index, as a partitioned table needs
     */
    public record Key(
            String name,
            int id,
            List<String> columns,
            String tagColumn,
            List<String> parts,
            @Nullable String predicate,
            KeyKind kind,
            List<String> routing) {
        public Key(String name, int id, List<String> columns, String tagColumn) {
            this(name, id, columns, tagColumn, List.of(), null, KeyKind.UNIQUE, List.of());
        }

        /** Whether every row's tag is that of its columns' values, and is NULL if one of them is. */
        public boolean isSimple() {
            return parts.isEmpty() && predicate == null && kind != KeyKind.NULLS_NOT_DISTINCT;
        }

        /** Whether its tags are still being filled. It then comes after the key that it is to replace, if any. */
        public boolean awaitsIndex() {
            return name.equals(tagColumn);
        }

        public Key named(String newName) {
            return new Key(newName, id, columns, tagColumn, parts, predicate, kind, routing);
        }

        /** Leaves out the expressions, which may be secret. */
        @Override
        public String toString() {
            return name + " on " + columns;
        }
    }

    public enum KeyKind {
        UNIQUE,
        NULLS_NOT_DISTINCT,
        PRIMARY
    }

    /**
     * A CHECK constraint that reads a confidential column. PostgreSQL never sees it.
     *
     * @param valid false if rows from before it are excused
     */
    public record Check(String name, String sql, boolean valid) {
        public Check(String name, String sql) {
            this(name, sql, true);
        }

        public Check validated() {
            return new Check(name, sql);
        }

        /** Leaves out the condition, which is secret. */
        @Override
        public String toString() {
            return name;
        }
    }
}
