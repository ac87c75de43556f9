package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.catalog.Layout;
import io.fedb.sql.catalog.TagIndex;
import io.fedb.sql.syntax.Name;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of a table. Each has an entry that repeats its parent's, with the same domains and tags, so that rows
 * can move between them and each can be used by its own name.
 */
record Partitions(TableEdit edit) {
    boolean isPartitioned() {
        return edit.tables()
                .string("SELECT relkind FROM pg_catalog.pg_class WHERE oid = pg_catalog.to_regclass($1)", edit.sql())
                .equals("p");
    }

    /** Whether a table that is not one of these partitions has the column's domain, as a detached one does. */
    boolean sharesWithOthers(Column column) {
        Set<TableName> family = edit.tables().withPartitions(Set.of(edit.table().qualifiedName()));
        return edit.tables().catalog().tables().stream()
                .filter(table -> !family.contains(table.qualifiedName()))
                .flatMap(table -> table.columns().stream())
                .anyMatch(other -> other.partition() == column.partition());
    }

    /** Keys and columns come to a table and its partitions together. */
    void refuseOnly() {
        if (!edit.tables()
                .strings(
                        "SELECT 1 FROM pg_catalog.pg_inherits WHERE inhparent = pg_catalog.to_regclass($1) LIMIT 1",
                        edit.sql())
                .isEmpty()) {
            throw FedbException.unsupported(
                    "ONLY is not supported with " + edit.sql() + ", which has partitions and confidential columns");
        }
    }

    /** A row written through the parent would escape a rule that only its partition had. */
    void refuseOwnRules() {
        Table own = edit.table();
        TableName name = own.parent();
        Table parent = name == null ? null : edit.tables().catalog().table(name.schema(), name.name());
        if (parent != null
                && !(own.columns().equals(parent.columns())
                        && own.checks().equals(parent.checks())
                        && own.keys().size() == parent.keys().size())) {
            throw Refusals.onTable("changing a DEFAULT, CHECK or type in one partition alone", own);
        }
    }

    /** The entries that the table's partitions must have now, at every depth. */
    List<Table> entries() {
        Catalog catalog = edit.tables().catalog();
        Set<TableName> family = edit.tables().withPartitions(Set.of(edit.table().qualifiedName()));
        Map<TableName, Table> known = new LinkedHashMap<>();
        Set<TableName> taken = new HashSet<>();
        for (Table table : catalog.tables()) {
            taken.add(table.qualifiedName());
            if (family.contains(table.qualifiedName())) {
                known.put(table.qualifiedName(), table);
            }
        }
        known.remove(edit.table().qualifiedName());
        // PostgreSQL is believed only about tables that have no entry to lose.
        for (List<@Nullable String> row : edit.tables().session().query("""
                SELECT n.nspname, c.relname, pn.nspname, p.relname, c.relkind IN ('r', 'p')
                FROM pg_catalog.pg_partition_tree(pg_catalog.to_regclass($1)) t
                JOIN pg_catalog.pg_class c ON c.oid = t.relid JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
                JOIN pg_catalog.pg_class p ON p.oid = t.parentrelid JOIN pg_catalog.pg_namespace pn ON pn.oid = p.relnamespace
                WHERE t.level > 0""", edit.sql())) {
            TableName name = new TableName(String.valueOf(row.get(0)), String.valueOf(row.get(1)));
            if (!"t".equals(row.get(4)) && !edit.table().columns().isEmpty()) {
                throw Refusals.onTable("a foreign partition", edit.table());
            } else if (!taken.contains(name)) {
                TableName parent = new TableName(String.valueOf(row.get(2)), String.valueOf(row.get(3)));
                known.put(
                        name,
                        new Table(name.schema(), name.name(), List.of(), List.of(), List.of(), parent, Layout.UNKNOWN));
            }
        }
        return known.values().stream().map(this::repeatedIn).toList();
    }

    /** Runs DETACH PARTITION. The table keeps the domains and tags that its rows have. */
    void detach(Name name, String action) {
        Table partition = edit.tables().entryOf(name);
        edit.alter(action);
        if (partition != null) {
            edit.tables().replace(List.of(Tables.withParent(partition, null)));
            new TableEdit(edit.tables(), partition.schema(), partition.name()).addTriggers();
        }
    }

    /** Runs ATTACH PARTITION, after it has moved the table's values to the parent's domains and tagged them as its keys. */
    void attach(Name name, String bounds) {
        Table parent = edit.table();
        Table entry = edit.tables().entryOf(name);
        if (entry == null
                || !Tables.confidentialColumns(List.of(entry)).equals(Tables.confidentialColumns(List.of(parent)))) {
            throw Refusals.onTable("attaching a table whose confidential columns differ", parent);
        } else if (entry.parent() != null) {
            throw new FedbException("42809", quoteIdentifier(entry.name()) + " is already a partition");
        } else if (edit.tables().withPartitions(Set.of(entry.qualifiedName())).contains(parent.qualifiedName())) {
            throw new FedbException("42P07", "circular inheritance not allowed");
        }
        requireSameRules(parent, entry);
        edit.lockAsOwner();
        TableEdit child = new TableEdit(edit.tables(), entry.schema(), entry.name());
        child.lockAsOwner();
        Keys keys = new Keys(child);
        keys.drop(key -> true);
        child.checks().clear();
        for (Column column : parent.columns()) {
            if (Objects.requireNonNull(entry.column(column.name())).partition() != column.partition()) {
                new ColumnRewrite(child, column.name()).into(column, child.unchanged(column.name()));
            }
            child.setDefault(column.name(), column.defaultSql());
        }
        // The parent's triggers take their place.
        parent.columns().forEach(new Companions(child)::dropGuard);
        parent.keys().forEach(keys::addTags);
        parent.checks().forEach(child::addCheck);
        edit.alter("ATTACH PARTITION " + child.sql() + " " + bounds);
        edit.tables().replace(List.of(Tables.withParent(child.table(), parent.qualifiedName())));
    }

    private static void requireSameRules(Table parent, Table child) {
        for (Column column : parent.columns()) {
            Column own = Objects.requireNonNull(child.column(column.name()));
            boolean sameType = own.isOptional() == column.isOptional()
                    && own.type() == column.type()
                    && own.typeModifier() == column.typeModifier();
            if (!sameType || !own.collation().equals(column.collation())) {
                throw new FedbException(
                        sameType ? "42P21" : "42804",
                        "child table " + quoteIdentifier(child.name()) + " has a different "
                                + (sameType ? "collation" : "type") + " for column " + quoteIdentifier(column.name()));
            }
        }
        List<Catalog.Check> wanted =
                parent.checks().stream().map(Catalog.Check::validated).toList();
        List<Catalog.Check> given =
                child.checks().stream().map(Catalog.Check::validated).toList();
        if (!given.containsAll(wanted)) {
            throw new FedbException(
                    "42804",
                    "child table " + quoteIdentifier(child.name()) + " lacks one of its parent's CHECK constraints");
        }
        Function<Catalog.Key, List<Object>> meaning =
                key -> List.of(TagIndex.expressions(key), String.valueOf(key.predicate()), key.kind());
        if (!wanted.containsAll(given)
                || !parent.keys().stream()
                        .map(meaning)
                        .toList()
                        .containsAll(child.keys().stream().map(meaning).toList())) {
            throw Refusals.onTable("attaching a table with a confidential key or CHECK that its parent lacks", child);
        }
    }

    private Table repeatedIn(Table partition) {
        Table parent = edit.table();
        List<Catalog.Key> keys = parent.keys().stream()
                .map(key -> key.named(indexName(partition, key)))
                .toList();
        // An attached table keeps its own order.
        Layout layout = partition.layout().isUnknown() ? parent.layout() : edit.changed(partition.layout());
        return new Table(
                partition.schema(),
                partition.name(),
                parent.columns(),
                keys,
                parent.checks(),
                partition.parent(),
                layout);
    }

    /** PostgreSQL names a partition's index after the tag column, so it gets the name that it would have on plaintext. */
    private String indexName(Table partition, Catalog.Key key) {
        for (Catalog.Key own : partition.keys()) {
            if (own.id() == key.id()
                    && !own.name().equals(key.name())
                    && !own.name().startsWith(TableEdit.TAG_PREFIX)) {
                return own.name();
            }
        }
        Tables tables = edit.tables();
        List<List<@Nullable String>> found =
                tables.session().query("""
                SELECT c.relname, EXISTS (SELECT FROM pg_catalog.pg_constraint WHERE conindid = c.oid)
                FROM pg_catalog.pg_index i JOIN pg_catalog.pg_class c ON c.oid = i.indexrelid
                JOIN pg_catalog.pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[0]
                WHERE i.indrelid = pg_catalog.to_regclass($1) AND i.indisunique AND a.attname = $2""", quoteIdentifier(partition.schema(), partition.name()), key.tagColumn());
        if (found.isEmpty()) {
            // The tags are still being filled.
            return key.tagColumn();
        }
        String name = String.valueOf(found.get(0).get(0));
        if (!name.contains(TableEdit.TAG_PREFIX)) {
            return name;
        }
        String better = new UniqueKey(
                        null,
                        "t".equals(found.get(0).get(1)),
                        key.kind(),
                        TagIndex.expressions(key),
                        null,
                        List.of(),
                        "")
                .defaultName(new ConstraintNames(tables, partition.schema(), partition.name()));
        tables.session()
                .query("ALTER INDEX " + quoteIdentifier(partition.schema(), name) + " RENAME TO "
                        + quoteIdentifier(better));
        return better;
    }
}
